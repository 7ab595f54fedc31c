// A folder of files that is built into the program, by `troupe_embed_folder`.
#pragma once

#include <span>
#include <string_view>

namespace troupe {

struct EmbeddedFile {
  /// From the folder, such as "art/fox.png".
  std::string_view path;
  std::string_view bytes;
};

/// In the order of their paths.
using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace troupe
