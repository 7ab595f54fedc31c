// Imports a TrueType, OpenType or BMFont file as a font asset.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe {

/// Whether it starts as a font file does, damaged or not.
bool is_font_file(ByteView bytes);

/// A bitmap font brings the image that it names. Refuses a damaged font, and a bitmap font without its image.
Result<> import_font(Bytes bytes, const std::filesystem::path& path, ImportBuilder& builder);

}  // namespace troupe
