// When actions are enabled: the conditions that several tables of them share.
#pragma once

#include "client/editor/panels/actions.hpp"

namespace troupe::editor::when {

inline bool always(Desk&) { return true; }
inline bool editable(Desk& desk) { return desk.workspace.editable(); }
inline bool has_scene(Desk& desk) { return desk.workspace.scene() != nullptr; }
inline bool can_add(Desk& desk) { return editable(desk) && has_scene(desk); }
inline bool has_selection(Desk& desk) { return !desk.workspace.selection.empty(); }
inline bool can_change(Desk& desk) { return editable(desk) && has_selection(desk); }
inline bool objects_chosen(Desk& desk) {
  const Record* first = can_change(desk) ? desk.workspace.model().find(desk.workspace.selection.ids()[0]) : nullptr;
  return first != nullptr && first->is(Family::object);
}
inline bool groups_chosen(Desk& desk) {
  return can_change(desk) && std::ranges::any_of(desk.workspace.selection.ids(), [&](const RecordId& id) {
           const Record* record = desk.workspace.model().find(id);
           return record != nullptr && record->is("group");
         });
}

}  // namespace troupe::editor::when
