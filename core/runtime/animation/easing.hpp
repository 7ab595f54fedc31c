// The ways from one value to another: presets, curves that people draw, and the blending of any two values.
#pragma once

#include "core/document/prefab.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe {

/// A `curve` asset, read. It keeps no pointer into the Model.
class Curve {
 public:
  struct Knot {
    RecordId id;
    /// With x from 0 to 1.
    Vec2 at;
    /// One of `props::bends`.
    Text bend = props::bends[0];
    /// As it is drawn, so worked out unless the knot is "sloped".
    double slope = 0;
  };

  /// With no knots it is the straight line from 0,0 to 1,1.
  explicit Curve(std::vector<Knot> knots = {});
  /// `over` gives previews.
  static Curve of(const Record& curve, const KeysOver& over = {});

  /// Level before the first knot and after the last.
  double at(double time) const;
  /// From left to right.
  const std::vector<Knot>& knots() const { return knots_; }

 private:
  std::vector<Knot> knots_;
};

/// Cheap to copy. It keeps no pointer into the Model.
class Easing {
 public:
  Easing() = default;
  /// One of `props::easings`; any other name is linear.
  explicit Easing(std::string_view preset);
  explicit Easing(std::shared_ptr<const Curve> curve) : curve_(std::move(curve)) {}
  /// The curve if that is a live one, else the preset.
  static Easing of(const Model& model, std::string_view preset, const RecordId& curve = {});

  /// How far the value has come after this share of the time, which is clamped to 0 to 1. It may overshoot. A preset
  /// gives exactly 0 and 1 at the ends.
  double operator()(double time) const;

 private:
  std::size_t preset_ = 0;
  std::shared_ptr<const Curve> curve_;
};

/// `from` at 0 and `to` at 1. Numbers, colours, and lists of equal length that hold them are mixed, beyond the ends
/// too; anything else is `from` until 1.
Json blend(const Json& from, const Json& to, double share);
Color blend(Color from, Color to, double share);

}  // namespace troupe
