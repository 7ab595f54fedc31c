// Records copied out of a project with all that they need, and the text in which they cross the clipboard.
#pragma once

#include <map>

#include "core/base/bytes.hpp"
#include "core/base/limits.hpp"
#include "core/document/model.hpp"

namespace troupe {

/// What an X11 clipboard takes in one piece is a little under 16 MiB.
inline constexpr std::size_t most_clipping_bytes = 12 * limits::mebibyte;

struct Clipping {
  /// As the command `paste` takes them.
  JsonObject records;
  /// Around the objects, in their scene.
  Box bounds;
  /// By hash. Any of those that the records name may be lacking.
  std::map<std::string, Bytes> files;

  /// Leaves out the largest files until it fits `most_clipping_bytes`, and fails if the records alone do not.
  Result<std::string> text() const;
  /// Says what is wrong with text that is not a clipping, or is a damaged one.
  static Result<Clipping> parse(std::string_view text);
};

/// `chosen`, with what is under them and every asset that any of it names. They are objects, scenes, assets or parts,
/// and none is under another. Each object stands at the top level, with the pose that it has in its scene.
JsonObject copied_records(const Model& model, std::span<const Record* const> chosen);

}  // namespace troupe
