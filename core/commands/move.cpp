#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/moving.hpp"
#include "core/commands/placement.hpp"

namespace troupe {
namespace {

Result<std::string> move(Step& step) {
  const auto found = step.record("id");
  auto parent = step.record("parent");
  const auto before = step.record("before");
  const Json* keep = step.argument("keepInPlace");
  TROUPE_TRY(found);
  TROUPE_TRY(parent);
  TROUPE_TRY(before);
  const Record& record = **found;
  if (!step.mentions("parent")) parent = (*before != nullptr ? *before : &record)->parent;
  if (record.is(Family::comment)) return fail(R"(A comment is not moved in the tree: set its "on" and "at".)");
  if (*parent == nullptr && !record.lost()) TROUPE_TRY(check_parent(record.kind, nullptr));
  TROUPE_TRY(check_move(record, *parent));
  std::size_t moved = 0;
  if (*parent != record.parent) walk(record, [&](const Record&, std::size_t) { return ++moved > 0; });
  step.draft().count_reads(moved);
  if (*before != nullptr && (*before)->parent != *parent) {
    return fail(R"("before" names {}, which is not a child of "parent".)", in_quotes((*before)->title()));
  }
  const std::string whom = in_quotes(record.title());
  const bool reparented = *parent != record.parent;
  if (!reparented && (*before == &record || *before == next_sibling(step.model(), record))) return "Reorder " + whom;

  const Transform world = record.world();
  const Record* home = record.home();
  step.draft().set(record, "place", place_before(step.draft(), *parent, *before).json());
  if (!reparented || *parent == nullptr) return "Reorder " + whom;
  if (record.home() != home) rehome_children(step.draft(), record);
  if (keep != nullptr && keep->get_bool() && record.is(Family::object)) TROUPE_TRY(hold_still(step, record, world));
  return fmt::format("Move {} into {}", whom, in_quotes((*parent)->title()));
}

}  // namespace

Command move_command() {
  return {"move",
          "Puts a record under another parent, or elsewhere among its siblings. To shift it in the scene, `set` its "
          "`position`.",
          {{"id", Takes::id, true, "The record."},
           {"parent", Takes::id, false,
            "Its new parent. By default that of `before`, or its own. For a scene or an asset, a folder or null."},
           {"before", Takes::id, false, "The sibling that it goes just behind. Without it, it goes in front of all."},
           {"keepInPlace", Takes::flag, false,
            "Changes its position, rotation and scale so that it stays where it is in the scene. Without it, they "
            "count from the new parent."}},
          R"([{"command": "move", "id": "$crate", "parent": "$props", "keepInPlace": true}])",
          move};
}

}  // namespace troupe
