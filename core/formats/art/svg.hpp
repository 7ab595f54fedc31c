// The part of SVG that vector art covers, read and written.
#pragma once

#include "core/art/vectors/drawing.hpp"
#include "core/formats/import_builder.hpp"

namespace troupe::svg {

/// Going by the first bytes.
bool is_svg(ByteView start);
/// Warns of what it leaves out, and reads no other file. An error names the file.
Result<> import_svg(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder);

/// What is visible. A combination is written as its outline, and a texture as a picture within the file.
Result<std::string> svg_text(const Record& art, const art::TextureSource& textures);

}  // namespace troupe::svg
