#include "client/editor/shell/frame_meter.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

Json percentiles(std::vector<double> times) {
  if (times.empty()) return nullptr;
  std::ranges::sort(times);
  const auto at = [&](double share) {
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(times.size())));
    return std::round(times[rank - 1] * 1000) / 1000;
  };
  return JsonObject{{"p50", at(0.5)}, {"p95", at(0.95)}, {"max", at(1)}};
}

}  // namespace

void FrameMeter::restart() {
  *this = {};
  recording_ = true;
  skip();
}

void FrameMeter::skip() {
  mark_ = platform::thread_milliseconds();
  driver_now_ = 0;
}

void FrameMeter::end_frame(bool changed_scene) {
  if (recording_) {
    own_.push_back(platform::thread_milliseconds() - mark_ - driver_now_);
    driver_.push_back(driver_now_);
    if (changed_scene) scene_own_.push_back(own_.back());
  }
  skip();
}

Json FrameMeter::report() const {
  return JsonObject{{"count", own_.size()},
                    {"ownMs", percentiles(own_)},
                    {"driverMs", percentiles(driver_)},
                    {"sceneCount", scene_own_.size()},
                    {"sceneOwnMs", percentiles(scene_own_)}};
}

}  // namespace troupe::editor
