#include "core/runtime/animation/easing.hpp"

#include <numbers>

#include "core/document/values.hpp"

namespace troupe {
namespace {

constexpr double pi = std::numbers::pi;

double bounce_out(double time) {
  // A fall, then three hops, each half as long as the last and a quarter as high.
  const double run = time * 2.75;
  if (run < 1) return run * run;
  double start = 1;
  double width = 1;
  for (; width > 0.25 && run >= start + width; width /= 2) start += width;
  const double from_top = run - start - width / 2;
  return 1 - width * width / 4 + from_top * from_top;
}

/// The slow start of each family of `props::easings`, from which its other two follow.
constexpr std::array<double (*)(double), 7> slow_starts{
    [](double t) { return t * t; },
    [](double t) { return 1 - std::cos(t * pi / 2); },
    [](double t) { return t * t * t; },
    [](double t) { return (std::exp2(10 * t) - 1) / 1023; },
    [](double t) { return t * t * (2.70158 * t - 1.70158); },
    [](double t) { return (std::exp2(10 * t) - 1) / 1023 * std::cos((1 - t) * 20 * pi / 3); },
    [](double t) { return 1 - bounce_out(1 - t); }};
static_assert(props::easings.size() == 2 + 3 * slow_starts.size());

double secant(const Curve::Knot& from, const Curve::Knot& to) {
  const Vec2 run = to.at - from.at;
  return run.x > 1e-9 ? run.y / run.x : 0;
}

}  // namespace

Curve::Curve(std::vector<Knot> knots) : knots_(std::move(knots)) {
  for (Knot& knot : knots_) knot.at.x = std::clamp(knot.at.x, 0.0, 1.0);
  std::ranges::stable_sort(knots_, {}, [](const Knot& knot) { return knot.at.x; });
  for (std::size_t i = 0; i < knots_.size(); ++i) {
    if (knots_[i].bend == "sloped") continue;
    const double before = i > 0 ? secant(knots_[i - 1], knots_[i]) : 0;
    const double after = i + 1 < knots_.size() ? secant(knots_[i], knots_[i + 1]) : 0;
    // The harmonic mean never carries the curve past a neighbour, and is level at a peak and at both ends.
    knots_[i].slope = before * after > 0 ? 2 * before * after / (before + after) : 0;
  }
}

Curve Curve::of(const Record& curve, const KeysOver& over) {
  std::vector<Knot> knots;
  for (const Record* part : curve.children) {
    if (!part->is("knot")) continue;
    const Values values(*part, over);
    knots.push_back({part->id, values.get(props::knot_at), props::bends[values.choice(props::bend)],
                     values.get(props::knot_slope)});
  }
  return Curve(std::move(knots));
}

double Curve::at(double time) const {
  if (knots_.empty()) return std::clamp(time, 0.0, 1.0);
  const auto next = std::ranges::upper_bound(knots_, time, {}, [](const Knot& knot) { return knot.at.x; });
  if (next == knots_.begin()) return next->at.y;
  const Knot& from = *std::prev(next);
  if (next == knots_.end() || from.bend == "hold") return from.at.y;
  const Vec2 run = next->at - from.at;
  const auto rise = [&](const Knot& knot) {
    return knot.bend == "straight" || knot.bend == "hold" ? run.y : knot.slope * run.x;
  };
  const double t = (time - from.at.x) / run.x;
  return from.at.y + t * t * (3 - 2 * t) * run.y + t * (1 - t) * ((1 - t) * rise(from) - t * rise(*next));
}

Easing::Easing(std::string_view preset) {
  const auto* found = std::ranges::find(props::easings, preset);
  if (found != props::easings.end()) preset_ = static_cast<std::size_t>(found - props::easings.begin());
}

Easing Easing::of(const Model& model, std::string_view preset, const RecordId& curve) {
  const Record* record = curve ? model.find_live(curve) : nullptr;
  if (record == nullptr || !record->is("curve")) return Easing(preset);
  return Easing(std::make_shared<const Curve>(Curve::of(*record)));
}

double Easing::operator()(double time) const {
  time = time > 0 ? std::min(time, 1.0) : 0;
  if (curve_ != nullptr) return curve_->at(time);
  if (preset_ == 0 || time == 0 || time == 1) return time;
  if (preset_ == 1) return 0;
  const auto start = slow_starts[(preset_ - 2) / 3];
  switch ((preset_ - 2) % 3) {
    case 0:
      return start(time);
    case 1:
      return 1 - start(1 - time);
    default:
      return time < 0.5 ? start(2 * time) / 2 : 1 - start(2 - 2 * time) / 2;
  }
}

Color blend(Color from, Color to, double share) {
  const auto mix = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(a + (b - a) * share, 0.0, 255.0)));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

Json blend(const Json& from, const Json& to, double share) {
  if (from.is_number() && to.is_number()) return std::lerp(*as_number(&from), *as_number(&to), share);
  if (from.is_string() && to.is_string()) {
    const auto first = Color::parse(from.get_string());
    const auto second = Color::parse(to.get_string());
    if (first && second) return Json(blend(*first, *second, share).text());
  }
  if (from.is_array() && to.is_array() && from.get_array().size() == to.get_array().size()) {
    JsonArray mixed;
    mixed.reserve(from.get_array().size());
    for (std::size_t i = 0; i < from.get_array().size(); ++i) mixed.push_back(blend(from.at(i), to.at(i), share));
    return mixed;
  }
  return share < 1 ? from : to;
}

}  // namespace troupe
