// Seconds laid out from left to right, with a ruler, for timelines and waveforms.
#pragma once

#include "client/editor/kit/theme.hpp"

namespace troupe::editor {

class TimeAxis {
 public:
  /// Where it is in the window in this frame. Until it is zoomed or panned it shows `seconds`.
  void place(float left, float right, double seconds);
  void fit() { fitted_ = true; }
  /// While the pointer is `over` it: the middle button and a sideways wheel pan, and with `wheel_zooms` the wheel
  /// zooms.
  void navigate(bool over, bool wheel_zooms);

  float x_of(double time) const;
  double time_at(float x) const { return first_ + (x - left_) / scale_; }
  /// At the pointer and not below 0: on the ruler's small marks, or while Ctrl is held on a millisecond.
  double pointer_time() const;
  double snapped(double time) const;
  /// The seconds between two small marks.
  double mark() const { return labelled() / 10; }
  float left() const { return left_; }
  float right() const { return right_; }

  static float ruler_height() { return px(24); }
  /// With lines that go on down to `bottom`.
  void paint_ruler(float top, float bottom) const;
  void paint_playhead(double time, float top, float bottom, ImU32 color = shade::accent) const;

 private:
  double labelled() const;

  float left_ = 0;
  float right_ = 1;
  double first_ = 0;
  /// Pixels a second.
  double scale_ = 100;
  bool fitted_ = true;
  bool panning_ = false;
};

}  // namespace troupe::editor
