// Adding, ordering and removing variables, fields and ports, wherever they are listed.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

inline bool is_declared(const Record& record) {
  return record.is("variable") || record.is("field") || record.is("port");
}

/// Adds a `variable`, `field` or `port` with a free name that starts with `stem`, selects it, and asks for its name.
void add_declared(Desk& desk, const Record& holder, std::string_view kind, std::string_view stem,
                  JsonObject values = {});

/// The field in which a name is typed, while `GraphKit::renaming` asks for that of `record`. Returns whether it does.
bool draw_renaming(Desk& desk, const Record& record, float width);

/// The items of its menu.
void declared_items(Desk& desk, const Record& declared);

/// The control for what it starts with, or for a transition what it compares with, which `typed` gives the type of.
void first_value_control(Desk& desk, const Record& record, const Record& typed, std::string_view name, float width);

}  // namespace troupe::editor
