// Adding, ordering and removing variables, fields and ports, wherever they are listed.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

inline bool is_declared(const Record& record) {
  return record.is("variable") || record.is("field") || record.is("port");
}

/// Runs a plan whose first step makes one of these, selects that, and asks for its name.
void declare(Desk& desk, const Json& plan);
/// The same for a plain `variable` or `field`.
void add_declared(Desk& desk, const Record& holder, std::string_view kind);

/// The field in which a name is typed, while `GraphKit::renaming` asks for that of `record`. Returns whether it does.
bool draw_renaming(Desk& desk, const Record& record, float width);

/// The items of its menu.
void declared_items(Desk& desk, const Record& declared);

/// The control for what it starts with, or for a transition what it compares with, which `typed` gives the type of.
void first_value_control(Desk& desk, const Record& record, const Record& typed, std::string_view name, float width);

}  // namespace troupe::editor
