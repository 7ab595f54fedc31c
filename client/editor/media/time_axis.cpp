#include "client/editor/media/time_axis.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::editor {
namespace {

constexpr double least_scale = 0.002;
constexpr double most_scale = 20'000;

}  // namespace

void TimeAxis::place(float left, float right, double seconds) {
  left_ = left;
  right_ = std::max(right, left + px(40));
  // What is being dragged must not move the marks from under the pointer.
  if (!fitted_ || (ImGui::IsMouseDown(ImGuiMouseButton_Left) && first_ != 0)) return;
  scale_ = std::clamp((right_ - left_ - px(28)) / std::max(seconds, 0.01), least_scale, most_scale);
  first_ = -px(14) / scale_;
}

void TimeAxis::navigate(bool over, bool wheel_zooms) {
  const ImGuiIO& io = ImGui::GetIO();
  panning_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) &&
             (panning_ || (over && ImGui::IsMouseClicked(ImGuiMouseButton_Middle)));
  float pan = panning_ ? io.MouseDelta.x : 0;
  if (over) pan += (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * px(40);
  const bool zooming = over && wheel_zooms && !io.KeyShift && io.MouseWheel != 0;
  if (pan == 0 && !zooming) return;
  fitted_ = false;
  const double held = time_at(zooming ? io.MousePos.x : left_);
  if (zooming) scale_ = std::clamp(scale_ * std::pow(1.25, io.MouseWheel), least_scale, most_scale);
  first_ = std::clamp(held - ((zooming ? io.MousePos.x - left_ : 0) + pan) / scale_, -px(14) / scale_,
                      props::seconds_range.max);
}

float TimeAxis::x_of(double time) const {
  return left_ + static_cast<float>(std::round(std::clamp((time - first_) * scale_, -1e5, 1e5)));
}

double TimeAxis::labelled() const {
  const double least = px(76) / scale_;
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

double TimeAxis::snapped(double time) const {
  const double unit = ImGui::GetIO().KeyCtrl ? 0.001 : std::max(mark(), 0.001);
  return tidy(std::round(time / unit) * unit);
}

double TimeAxis::pointer_time() const {
  return std::clamp(snapped(time_at(ImGui::GetMousePos().x)), 0.0, props::seconds_range.max);
}

void TimeAxis::paint_ruler(float top, float bottom) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float base = top + ruler_height();
  list.PushClipRect({left_, top}, {right_, std::max(base, bottom)}, true);
  list.AddRectFilled({left_, top}, {right_, base}, shade::raised);
  for (auto i = static_cast<std::int64_t>(std::max(0.0, first_ / mark() - 10));; ++i) {
    const double time = static_cast<double>(i) * mark();
    const float x = x_of(time);
    if (x > right_) break;
    list.AddRectFilled({x, base - px(i % 10 == 0 ? 14 : i % 5 == 0 ? 6 : 3)}, {x + 1, base}, shade::faint);
    if (i % 10 != 0) continue;
    list.AddRectFilled({x, base}, {x + 1, bottom}, shade::field);
    paint_text({x + px(4), top + px(1)}, fmt::format("{:g} s", tidy(time)), shade::muted);
  }
  list.PopClipRect();
}

void TimeAxis::paint_playhead(double time, float top, float bottom, ImU32 color) const {
  const float x = x_of(time);
  if (x < left_ || x > right_) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float base = top + ruler_height();
  list.AddRectFilled({x, base}, {x + px(1), bottom}, color);
  list.AddTriangleFilled({x - px(5), base - px(8)}, {x + px(6), base - px(8)}, {x + 0.5F, base + px(1)}, color);
}

}  // namespace troupe::editor
