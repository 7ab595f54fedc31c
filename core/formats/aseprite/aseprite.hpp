// Aseprite's own files, and the sheets that it exports, as textures with frames and animations.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe::aseprite {

/// Going by the first bytes.
bool is_native(ByteView bytes);
/// The first frame with its visible layers flattened, for a map that names the file as an image. An error reads well
/// after the file's name and a colon.
Result<Image> read_image(ByteView bytes);
/// `bytes` are those of the file at `path`. An error names the file and the place.
Result<> import_native(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder);
/// The same as pixel art, with its palette and layers. An error reads well after the file's name and a colon.
Result<> import_layers(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder);

/// In either JSON form.
bool is_sheet(const Json& content);
Result<> import_sheet(const Json& content, const std::filesystem::path& path, ImportBuilder& builder);

}  // namespace troupe::aseprite
