// The editor from start to exit: it sleeps until something changes, then draws the current screen.
#pragma once

#include <filesystem>

#include "core/base/id.hpp"
#include "core/base/result.hpp"

namespace troupe::editor {

struct Launch {
  ProjectId project;
  /// Empty for none, and "-" for standard input.
  std::filesystem::path script;
};

Result<> run_editor(const Launch& launch);

}  // namespace troupe::editor
