// Measures the editor's own CPU time a frame, apart from the time inside the graphics driver.
#pragma once

#include <vector>

#include "client/editor/shell/platform.hpp"
#include "core/base/json.hpp"

namespace troupe::editor {

class FrameMeter {
 public:
  /// Runs `call`, and counts its time as the driver's.
  template <class Call>
  void in_driver(const Call& call) {
    const double start = platform::thread_milliseconds();
    call();
    driver_now_ += platform::thread_milliseconds() - start;
  }

  /// Starts keeping figures, and forgets those so far.
  void restart();
  /// All of the thread's time since the last frame counts towards this one, so taking in edits does too.
  void end_frame(bool changed_scene);
  /// Leaves out the time since the last frame.
  void skip();

  /// `{"count", "ownMs", "driverMs", "sceneCount", "sceneOwnMs"}`; each time is `{"p50", "p95", "max"}`.
  Json report() const;

 private:
  bool recording_ = false;
  double mark_ = 0;
  double driver_now_ = 0;
  std::vector<double> own_;
  std::vector<double> scene_own_;
  std::vector<double> driver_;
};

}  // namespace troupe::editor
