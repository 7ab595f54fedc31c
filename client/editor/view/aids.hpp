// What the scene view, its tools and the actions that arrange objects share.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/project/clipboard.hpp"
#include "client/editor/project/ghost.hpp"
#include "client/editor/project/points.hpp"
#include "client/editor/project/snapping.hpp"
#include "client/editor/view/choices.hpp"
#include "client/editor/view/marks.hpp"
#include "client/editor/view/pulses.hpp"

namespace troupe::editor {

/// Objects that are not made yet, drawn over the scene.
struct Phantom {
  std::shared_ptr<Ghost> ghost;
  Vec2 offset;
  bool solid = false;
  friend bool operator==(const Phantom&, const Phantom&) = default;

  /// What `plan` would make.
  static Result<Phantom> of(Workspace& workspace, const Json& plan);
};

struct Aids {
  /// There from the first `update_aids` on.
  std::optional<Clipboard> clipboard;
  Pulses pulses;
  Pickable pickable;
  Phantom phantom;
  /// Those of this frame.
  std::vector<Guide> guides;

  /// The tab that the rest belongs to.
  RecordId tab;
  /// A polygon or a path that is being drawn, in the scene's coordinates.
  std::optional<Path> sketch;
  /// The shape whose points are being edited, and those of them that are selected.
  RecordId shaping;
  PointSet points;

  /// The colliders and joints that the selection brings to show, as of these versions of it and the project.
  std::vector<RecordId> physical;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> physical_as_of;
};

/// The grid that shows, and that things snap to.
SnapGrid grid_of(Desk& desk);
/// For moving `moved`, as this person has chosen.
Snapper snapper_for(Desk& desk, std::span<const Item* const> moved);
/// Whether the key that suspends snapping is down.
bool snapping_suspended();
/// How far neighbours pull, in the scene.
double snap_reach(const Camera& camera);

void begin_sketch(Desk& desk, bool closed);
void end_sketch(Desk& desk);
/// The one selected record, if its points may be edited.
const Record* shapeable(Workspace& workspace);
void remove_points(Desk& desk);

}  // namespace troupe::editor
