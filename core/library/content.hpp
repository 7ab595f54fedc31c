// The files of the built-in library, and how a plan that is built in refers to the files beside it.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/embedded.hpp"
#include "core/base/json.hpp"

namespace troupe {

EmbeddedFiles library_content();

/// The library's image, sound or font with this SHA-256, if it has one.
std::optional<ByteView> library_file(std::string_view hash);

/// The steps of the plan at `path`. A `file` among a step's values that is the path of another of the files becomes its
/// hash, and a step's `text` that is one becomes its content.
Result<JsonArray> embedded_steps(EmbeddedFiles files, std::string_view path);

}  // namespace troupe
