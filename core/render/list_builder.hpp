// Appends triangles to a DrawList, joining them into batches and cutting off what lies far outside the picture.
#pragma once

#include <span>
#include <unordered_map>
#include <utility>

#include "core/base/geometry.hpp"
#include "core/render/atlas.hpp"

namespace troupe {

/// A Vertex before it is cut down to a range that a float holds well.
struct Corner {
  Vec2 at;
  Vec2 texel;
  Color color;
};

/// One of many small things: its top left and its two sides, in pixels.
struct Quad {
  float x;
  float y;
  float across_x;
  float across_y;
  float down_x;
  float down_y;
  Color color;

  Transform place() const { return {{across_x, across_y}, {down_x, down_y}, {x, y}}; }
};

/// Moves hard edges off the exact centres of pixels, where renderers differ. Half a pixel thus rounds up.
inline constexpr Vec2 tie_break{1.0 / 128, 1.0 / 128};

class ListBuilder {
 public:
  void begin(int width, int height, Color background, std::size_t work_limit = std::numeric_limits<std::size_t>::max());
  const DrawList& finish();
  /// Starts a picture of its own, whose work counts against this one's limit once it is given to `adopt`.
  ListBuilder nested(int width, int height, Color background) const;
  /// Finishes that picture, so that it can be drawn into this one.
  DrawList adopt(ListBuilder nested);

  /// The picture's own area.
  const Box& view() const { return view_; }
  std::size_t vertex_count() const { return vertex_count_; }
  /// Those of the finished list.
  std::span<Vertex> vertices() { return list_.vertices; }
  std::size_t work_limit() const { return work_limit_; }
  /// Counts work that leaves no vertices, as so many of them.
  void charge(std::size_t work) { other_work_ += work; }
  /// Whether the work is past its limit, so that whoever adds to the list should stop.
  bool exhausted() const { return vertex_count_ + other_work_ > work_limit_; }
  void set_owner(std::size_t index) { owner_ = static_cast<std::uint32_t>(index); }
  /// Notes a time from which the picture would differ.
  void expect_change(double time) { list_.changes_at = std::min(list_.changes_at, time); }
  /// Cuts what follows to the part that lies inside all of these, each of which leads from the unit square to pixels.
  void clip_to(std::span<const Transform> areas);
  /// Chooses what the triangles that follow take their colours from.
  void use(const Patch& patch, bool smooth) {
    if (patch.sheet.get() != sheet_ || smooth != smooth_) start_batch(patch, smooth);
  }
  /// See `Batch::glows`. Call `use` after it.
  void set_glow(bool glows) {
    if (std::exchange(glows_, glows) != glows) sheet_ = nullptr;
  }
  /// `use` for a patch of one colour, which looks the same with either filter.
  void use_flat(const Patch& patch) { use(patch, smooth_); }

  /// Shows `area` of the sheet where `place` takes the unit square.
  void add_quad(const Transform& place, const PixelArea& area, Color color);
  /// The same for many, several times as fast.
  void add_quads(std::span<const Quad> quads, const PixelArea& area);
  void add_triangles(std::span<const Corner> corners, std::span<const std::uint32_t> indices);

 private:
  /// Keeps the points `p` for which `dot(inwards, p) >= least`.
  struct Edge {
    Vec2 inwards;
    double least;
  };
  static constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

  bool inside_clip(Vec2 point) const;
  void start_batch(const Patch& patch, bool smooth);
  void close_batch();
  void make_room(std::size_t vertices, std::size_t indices);
  void append(std::span<const Corner> corners, std::span<const std::uint32_t> indices);
  void add_cut_quad(const Transform& place, const PixelArea& area, Color color);
  void add_clipped(const Corner& a, const Corner& b, const Corner& c);

  DrawList list_;
  /// Until `finish`, the list's vectors are longer than this: they keep the last frame's length, to be written over.
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::size_t other_work_ = 0;
  std::size_t work_limit_ = 0;
  Box view_;
  Box guard_;
  std::vector<Edge> clip_;
  std::unordered_map<const Sheet*, std::uint32_t> sheet_numbers_;
  const Sheet* sheet_ = nullptr;
  bool smooth_ = false;
  bool glows_ = false;
  std::uint32_t owner_ = 0;
};

// Every sprite and glyph comes through here, so the usual case writes straight into the list.
[[gnu::always_inline]] inline void ListBuilder::add_quad(const Transform& place, const PixelArea& area, Color color) {
  const Vec2 origin = smooth_ ? place.origin : place.origin + tie_break;
  const double reach = std::abs(place.x.x) + std::abs(place.x.y) + std::abs(place.y.x) + std::abs(place.y.y);
  if (!clip_.empty() || !guard_.grown(-reach).contains(origin))
    return add_cut_quad({place.x, place.y, origin}, area, color);
  if (list_.vertices.size() < vertex_count_ + 4 || list_.indices.size() < index_count_ + 6) make_room(4, 6);
  const auto corner = [color, owner = owner_](Vec2 at, int u, int v) {
    return Vertex{
        static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(u), static_cast<float>(v), color, owner};
  };
  const auto [left, top, width, height] = area;
  const auto first = static_cast<std::uint32_t>(vertex_count_);
  Vertex* vertex = &list_.vertices[std::exchange(vertex_count_, vertex_count_ + 4)];
  std::uint32_t* index = &list_.indices[std::exchange(index_count_, index_count_ + 6)];
  vertex[0] = corner(origin, left, top);
  vertex[1] = corner(origin + place.x, left + width, top);
  vertex[2] = corner(origin + place.x + place.y, left + width, top + height);
  vertex[3] = corner(origin + place.y, left, top + height);
#pragma GCC unroll 6
  for (const std::uint32_t offset : quad_indices) *index++ = first + offset;
}

}  // namespace troupe
