// The geometry of moving, turning and scaling a selection. It needs no window.
#pragma once

#include "client/editor/project/selection.hpp"
#include "client/editor/project/snapping.hpp"

namespace troupe::editor {

/// The box that the handles stand on: along one object's own axes, or upright around several.
struct Frame {
  Transform world;
  Box local;
  /// What it turns about, in the scene.
  Vec2 pivot;
  /// Stretching would shear one of the objects, which a pose cannot hold.
  bool keeps_ratio = false;

  /// The scene point at `handle`, whose parts run from -1 to 1 across the box.
  Vec2 at(Vec2 handle) const { return world.point(local.center() + handle * local.size() / 2); }
};

/// The selected objects on the stage that a gesture may change: not locked, and not under another of them.
std::vector<const Item*> movable_items(const Stage& stage, const Selection& selection);
std::optional<Frame> frame_around(const Stage& stage, std::span<const Item* const> items);

class Gesture {
 public:
  enum class Kind { move, rotate, scale };
  struct Modifiers {
    /// Keeps a move on one axis, a turn on steps of 15 degrees, and a scale in proportion.
    bool constrain = false;
    /// Scales about the centre instead of the opposite handle.
    bool centered = false;
    /// What snapping adds to the way that the pointer has gone.
    Vec2 snap;
  };

  /// `grab` is the scene point where it starts, and `handle` the one held when scaling.
  Gesture(Kind kind, std::span<const Item* const> items, const Frame& frame, Vec2 grab, Vec2 handle = {});

  /// The keys that the objects have with the pointer at `pointer`. Others may have edited since it began.
  Previews previews(const Model& model, Vec2 pointer, Modifiers modifiers, std::size_t most = SIZE_MAX) const;
  /// The same as one transform of the scene.
  Transform change(Vec2 pointer, Modifiers modifiers) const;
  /// `modifiers` with the snap that puts `moving`, the objects' box at the start, or else the handle, on a line.
  Modifiers snapped(Vec2 pointer, Modifiers modifiers, const Box& moving, const Snapper& snapper,
                    std::vector<Guide>& guides) const;
  const std::vector<RecordId>& ids() const { return ids_; }
  /// The change so far, such as "15°".
  std::string readout(Vec2 pointer, Modifiers modifiers) const;
  Kind kind() const { return kind_; }
  /// "Move", "Rotate" or "Scale".
  std::string_view verb() const;

 private:
  struct Subject {
    Vec2 origin;
    Pose pose;
    /// See `Item::shift`.
    Vec2 parallax;
  };
  Vec2 offset(Vec2 pointer, Modifiers modifiers) const;
  double turn(Vec2 pointer, Modifiers modifiers) const;
  Vec2 anchor(Modifiers modifiers) const;
  Vec2 stretch(Vec2 pointer, Modifiers modifiers) const;

  Kind kind_;
  Frame frame_;
  Vec2 grab_;
  Vec2 handle_;
  std::vector<RecordId> ids_;
  std::vector<Subject> subjects_;
};

}  // namespace troupe::editor
