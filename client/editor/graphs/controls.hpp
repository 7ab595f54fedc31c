// The controls for constants and types, for the inspector, the tables of variables and the menus on nodes.
#pragma once

#include "client/editor/graphs/graph_kit.hpp"
#include "client/editor/kit/theme.hpp"

namespace troupe::editor {

/// Draws the control `width` wide, and returns the new value in a frame in which it changed. Scripts know it as `name`.
/// See `options_for` for `user`.
std::optional<Json> constant_control(Desk& desk, const graphs::Port& port, std::string_view name, const Json& value,
                                     float width, const Record* user);

/// Fills an open menu with what changes a constant that is chosen from a list, a colour, a list or a struct.
std::optional<Json> constant_menu(Desk& desk, const graphs::Port& port, const Json& value, const Record* user);

/// Fills an open menu with a searchable list of `options`, which is called once as it opens. With `free`, what is
/// typed can be taken too. Choosing closes the menu.
std::optional<Json> option_menu(Desk& desk, const std::function<std::vector<GraphKit::Listed>()>& options,
                                const Json& current, bool free = false);
GraphKit::Listed listed(const Option& option);

/// The items of a menu that gives a `variable`, `field` or `port` another type.
void type_items(Desk& desk, const Record& declared);
/// The dot, or for a list the four squares, in the colour of a type.
void paint_type(ImVec2 center, const graphs::Type& type);

}  // namespace troupe::editor
