// A `vectorart` asset read into outlines and what they are painted with. It holds no pointer into the Model.
#pragma once

#include "core/art/vectors/combining.hpp"
#include "core/base/image.hpp"
#include "core/document/prefab.hpp"

namespace troupe::art {

/// A shape that is being drawn is a preview on the art: this, a word of its author's own, and the shape's keys, with a
/// path's outline under "d".
inline constexpr std::string_view sketch_prefix = "sketch/";

struct Stop {
  double offset = 0;
  Color color;
};
/// In order, from a stored list. At least one.
std::vector<Stop> read_stops(const Json& stored);
Json stops_json(std::span<const Stop> stops);

struct Coat {
  /// In the order of `props::coats`.
  enum class Type : std::uint8_t { none, color, linear, radial, texture };
  Type type = Type::none;
  Color color;
  std::vector<Stop> stops;
  Vec2 from;
  Vec2 to;
  double squash = 1;
  RecordId texture;

  bool has_handles() const { return type > Type::color; }
  /// Leads to the shape's coordinates from those in which `from` is 0,0 and `to` is 1,0.
  Transform frame() const;
};

struct Piece {
  /// None for a sketch.
  RecordId id;
  /// From the outline's coordinates to the art's.
  Transform place;
  Outline outline;
  Box bounds;
  Coat fill;
  Coat stroke;
  double stroke_width = 0;
  /// Into `props::caps` and `props::joins`.
  std::size_t cap = 0;
  std::size_t join = 0;
  bool even_odd = false;
  double opacity = 1;
};

struct Drawing {
  Vec2 size;
  /// From the back, without what is hidden.
  std::vector<Piece> pieces;
  /// The combinations that were too much work. Each shows its shapes' outlines side by side.
  std::vector<RecordId> uncombined;
  /// What its combinations took from the budget.
  std::int64_t combining = 0;
};

/// For all the drawings that are read together.
inline constexpr std::int64_t project_combining_budget = 3 * combining_budget;

/// It spends no more than `budget` on combinations, nor more than `combining_budget`.
Drawing read_drawing(const Record& art, const KeysOver& over = {}, std::int64_t budget = combining_budget);
/// In the shape's own coordinates. A group's is those of the shapes in it.
Result<Outline> outline_of(const Record& shape, const KeysOver& over = {});
/// From a shape's coordinates to the art's. For the art itself, it changes nothing.
Transform place_of(const Record& shape, const KeysOver& over = {});
/// Whether its form is made of the shapes under it.
bool holds_shapes(const Record& shape);

/// The keys of the records that make `outline` a path's, in order.
std::vector<JsonObject> point_values(const Outline& outline);

/// Gives the picture of a texture, or null.
using TextureSource = std::function<std::shared_ptr<const Image>(const RecordId&)>;

// These are defined in raster.cpp. Effort is in about nanoseconds, and the same on every machine.
inline constexpr double most_effort = 1e9;
double effort_of(const Drawing& drawing, std::optional<PixelArea> area = {}, double scale = 1);
/// The pixels `area` of the drawing, magnified `scale` times. It leaves out the pieces that pass `most_effort`.
Image draw(const Drawing& drawing, const PixelArea& area, double scale, const TextureSource& textures = {});

}  // namespace troupe::art
