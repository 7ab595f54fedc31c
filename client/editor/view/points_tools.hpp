// The tools that draw a new polygon or path, and that edit the points of one.
#pragma once

#include "client/editor/view/tool.hpp"

namespace troupe::editor {

std::unique_ptr<Tool> sketch_tool(Desk& desk);
std::unique_ptr<Tool> points_tool(Desk& desk);

}  // namespace troupe::editor
