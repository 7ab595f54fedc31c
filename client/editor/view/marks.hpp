// The clickable marks of objects that draw nothing, and what lies under the pointer.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "core/scene/hit_test.hpp"

namespace troupe::editor {

/// Half the width of a mark, in the interface's units.
inline constexpr float mark_radius = 9;

/// A group, an instance, a tilemap or a clip area has one only while nothing in it draws.
bool has_mark(const Stage& stage, const Item& item);

/// The scene point in the middle of the view, or a little below where a mark would cover what is put there.
Vec2 clear_spot(Workspace& workspace);

/// What the view shows, and so what can be picked.
struct Pickable {
  bool marks = true;
  HitOptions drawn;
};

inline bool is_tiles(const Item& item) { return std::holds_alternative<TilesLook>(item.look); }

/// The unlocked objects at a point of the window, front first, with marks in front of all and tile layers behind all.
/// An instance stands for what it shows.
std::vector<const Item*> pick_at(Workspace& workspace, Vec2 pixel, const Pickable& pickable = {});

/// The box that is dragged from a point in the scene to select.
class Marquee {
 public:
  explicit Marquee(Vec2 from) : from_(from) {}
  /// The unlocked objects that it touches. Tile layers are left out, and so is what it started on, such as a backdrop.
  std::vector<const Item*> pick(Workspace& workspace, Vec2 to, const Pickable& pickable);

 private:
  Vec2 from_;
  std::optional<BoxSearch> search_;
  /// The stage's version and the camera that `search_` is for.
  std::pair<std::uint64_t, RecordId> searched_;
};

}  // namespace troupe::editor
