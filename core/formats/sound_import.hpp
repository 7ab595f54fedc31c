// Imports a WAV, Ogg or FLAC file as a sound asset.
#pragma once

#include "core/formats/import_builder.hpp"
#include "core/formats/sound_file.hpp"

namespace troupe {

/// Decodes all of it, so that a damaged file is refused and the record's length is true.
Result<> import_sound(Bytes bytes, const std::filesystem::path& path, ImportBuilder& builder);

}  // namespace troupe
