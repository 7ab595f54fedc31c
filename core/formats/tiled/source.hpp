// Reads any of Tiled's files into one shape, which is that of its JSON.
#pragma once

#include <filesystem>

#include "core/base/json.hpp"

namespace troupe::tiled {

enum class FileKind { other, map, tileset, object_template, world, project };
FileKind kind_of(const Json& content);

struct SourceFile {
  /// A layer's "data" is one text, however the file has it: a list of numbers starts with "[".
  Json content;
  bool xml = false;
};

/// Also reads XML and JSON that is not Tiled's. In a file of Tiled's, a number or a flag that is not one is an error.
Result<SourceFile> read_source(const std::filesystem::path& path);

}  // namespace troupe::tiled
