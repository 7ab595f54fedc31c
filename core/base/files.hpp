// Whole files on disk, with errors that name the file.
#pragma once

#include <filesystem>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe {

/// Refuses what is not a regular file, or is larger than `limit` bytes.
Result<Bytes> read_file(const std::filesystem::path& path, std::size_t limit = std::size_t{1} << 30);

/// Writes beside `path` and renames, so that a reader sees the old content or the new. Makes missing folders.
Result<> write_file(const std::filesystem::path& path, ByteView bytes);

}  // namespace troupe
