// Text files as people's tools really save them.
#pragma once

#include <filesystem>

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"

namespace troupe {

/// Each gives UTF-8, and keeps any byte order mark and NUL. What stands for no character is dropped from UTF-16, and
/// is "?" in Windows-1252.
std::string from_utf16(ByteView bytes, bool big_endian);
std::string from_windows_1252(ByteView bytes);

/// UTF-8 with no byte order mark and no NUL, from UTF-8, UTF-16 or, failing those, Windows-1252.
std::string as_utf8(ByteView bytes);

/// Reads a file through `as_utf8`, and refuses one with git's conflict markers in it.
Result<std::string> read_text_file(const std::filesystem::path& path);
Result<Json> read_json_file(const std::filesystem::path& path);

/// Puts the file's path before a message about it.
std::unexpected<Error> fail_in(const std::filesystem::path& path, std::string_view message);

}  // namespace troupe
