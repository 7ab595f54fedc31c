// A timeline's tracks as rows of keys under a ruler, where keys are chosen, dragged and added.
#pragma once

#include "client/editor/media/keying.hpp"
#include "client/editor/media/time_axis.hpp"

namespace troupe::editor {

class DopeSheet {
 public:
  /// Fills the current window. A row's control sets `held`, and a click on its name `picked`, to its path.
  void draw(Keying& keying, std::optional<HeldValue>& held, std::string& picked);
  /// Ends a drag, and says whether there was one.
  bool cancel(Workspace& workspace);
  /// Whether the playhead is being dragged.
  bool scrubbing() const { return scrubbing_; }

  /// Copies the selected keys so that the first of them is at the playhead.
  static void copy_to_playhead(Keying& keying);

  TimeAxis axis;

 private:
  struct Spot {
    const Track* track = nullptr;
    const Keyframe* key = nullptr;
  };
  struct Drag {
    /// The stored time of each, and of the one under the pointer.
    std::vector<std::pair<RecordId, double>> keys;
    double grabbed = 0;
    double pointer = 0;
  };
  void draw_rows(Keying& keying, std::optional<HeldValue>& held, std::string& picked);
  void draw_head(Keying& keying, const Track& track, std::optional<HeldValue>& held, std::string& picked) const;
  void paint_lane(Keying& keying, const Track& track, float top) const;
  Spot spot_at(const Keying& keying, float top) const;
  void press(Keying& keying, const Spot& spot);
  void drag(Keying& keying);
  void sweep(Keying& keying, float top);

  bool scrubbing_ = false;
  std::optional<Drag> drag_;
  /// Where a box of selection began, and what was selected before it.
  std::optional<ImVec2> swept_from_;
  std::vector<RecordId> kept_;
};

/// The items of the context menus of keys and of a track.
void key_items(Keying& keying);
void track_items(Keying& keying, const Track& track);

}  // namespace troupe::editor
