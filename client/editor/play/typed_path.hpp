// A path as a person types it into a field.
#pragma once

#include "client/editor/shell/platform.hpp"

namespace troupe::editor {

/// With "~/", or no "/" in front, it starts in the home folder.
inline std::filesystem::path typed_path(std::string_view text) {
  if (text.starts_with("~/")) text.remove_prefix(2);
  return platform::home_folder() / text;
}

}  // namespace troupe::editor
