#include "core/render/list_builder.hpp"

namespace troupe {
namespace {

/// How far outside the picture a vertex may lie.
constexpr double guard_margin = 4096;

constexpr Vertex vertex_of(const Corner& corner, std::uint32_t owner) {
  return {static_cast<float>(corner.at.x),
          static_cast<float>(corner.at.y),
          static_cast<float>(corner.texel.x),
          static_cast<float>(corner.texel.y),
          corner.color,
          owner};
}

Corner between(const Corner& a, const Corner& b, double share) {
  const auto mix = [&](std::uint8_t from, std::uint8_t to) {
    return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
  };
  return {a.at + (b.at - a.at) * share,
          a.texel + (b.texel - a.texel) * share,
          {mix(a.color.r, b.color.r), mix(a.color.g, b.color.g), mix(a.color.b, b.color.b), mix(a.color.a, b.color.a)}};
}

/// The part of a convex polygon where `dot(inwards, corner)` is at least `least`.
std::vector<Corner> clipped(const std::vector<Corner>& polygon, Vec2 inwards, double least) {
  const auto depth = [&](const Corner& corner) { return dot(inwards, corner.at) - least; };
  std::vector<Corner> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Corner& from = polygon[i];
    const Corner& to = polygon[(i + 1) % polygon.size()];
    const bool keeps_from = depth(from) >= 0;
    if (keeps_from) kept.push_back(from);
    if (keeps_from == (depth(to) >= 0)) continue;
    // Measured from the inner end, so that two triangles cut the edge that they share at the same point.
    const Corner& inner = keeps_from ? from : to;
    const Corner& outer = keeps_from ? to : from;
    kept.push_back(between(inner, outer, depth(inner) / (depth(inner) - depth(outer))));
    if (inwards.y == 0) kept.back().at.x = least / inwards.x;
    if (inwards.x == 0) kept.back().at.y = least / inwards.y;
  }
  return kept;
}

}  // namespace

void ListBuilder::begin(int width, int height, Color background, std::size_t work_limit) {
  list_.width = std::max(width, 0);
  list_.height = std::max(height, 0);
  list_.background = background;
  vertex_count_ = 0;
  index_count_ = 0;
  other_work_ = 0;
  work_limit_ = work_limit;
  list_.changes_at = std::numeric_limits<double>::infinity();
  clip_.clear();
  list_.batches.clear();
  list_.sheets.clear();
  sheet_numbers_.clear();
  sheet_ = nullptr;
  smooth_ = glows_ = false;
  view_ = {{0, 0}, {static_cast<double>(list_.width), static_cast<double>(list_.height)}};
  guard_ = view_.grown(guard_margin);
}

const DrawList& ListBuilder::finish() {
  close_batch();
  list_.vertices.resize(vertex_count_);
  list_.indices.resize(index_count_);
  list_.cut_short = exhausted();
  return list_;
}

ListBuilder ListBuilder::nested(int width, int height, Color background) const {
  ListBuilder inner;
  inner.begin(width, height, background, work_limit_ - std::min(work_limit_, vertex_count_ + other_work_));
  inner.owner_ = owner_;
  return inner;
}

DrawList ListBuilder::adopt(ListBuilder nested) {
  expect_change(nested.finish().changes_at);
  charge(nested.vertex_count_ + nested.other_work_);
  nested.list_.vertices.shrink_to_fit();
  nested.list_.indices.shrink_to_fit();
  return std::move(nested.list_);
}

void ListBuilder::clip_to(std::span<const Transform> areas) {
  clip_.clear();
  charge(areas.size());
  for (const Transform& area : areas) {
    const auto inward = Transform{area.x, area.y, area.origin + tie_break}.inverse();
    if (!inward) return clip_.assign(1, Edge{{}, 1});
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const Vec2 inwards{inward->x.*axis, inward->y.*axis};
      clip_.push_back({inwards, -(inward->origin.*axis)});
      clip_.push_back({-inwards, inward->origin.*axis - 1});
    }
  }
}

bool ListBuilder::inside_clip(Vec2 point) const {
  return std::ranges::all_of(clip_, [&](const Edge& edge) { return dot(edge.inwards, point) >= edge.least; });
}

void ListBuilder::start_batch(const Patch& patch, bool smooth) {
  close_batch();
  sheet_ = patch.sheet.get();
  smooth_ = smooth;
  const auto [entry, added] = sheet_numbers_.try_emplace(sheet_, static_cast<std::uint32_t>(list_.sheets.size()));
  if (added) list_.sheets.push_back(patch.sheet);
  list_.batches.push_back({entry->second, smooth, static_cast<std::uint32_t>(index_count_), 0, glows_});
}

void ListBuilder::close_batch() {
  if (list_.batches.empty()) return;
  Batch& batch = list_.batches.back();
  batch.count = static_cast<std::uint32_t>(index_count_) - batch.first;
  if (batch.count == 0) list_.batches.pop_back();
}

void ListBuilder::make_room(std::size_t vertices, std::size_t indices) {
  constexpr std::size_t spare = 1024;
  if (list_.vertices.size() < vertex_count_ + vertices) list_.vertices.resize(vertex_count_ + vertices + spare);
  if (list_.indices.size() < index_count_ + indices) list_.indices.resize(index_count_ + indices + spare);
}

void ListBuilder::append(std::span<const Corner> corners, std::span<const std::uint32_t> indices) {
  make_room(corners.size(), indices.size());
  const auto first = static_cast<std::uint32_t>(vertex_count_);
  for (const Corner& corner : corners) list_.vertices[vertex_count_++] = vertex_of(corner, owner_);
  for (const std::uint32_t index : indices) list_.indices[index_count_++] = first + index;
}

void ListBuilder::add_cut_quad(const Transform& place, const PixelArea& area, Color color) {
  const Vec2 low{static_cast<double>(area.x), static_cast<double>(area.y)};
  const Vec2 high{low.x + area.width, low.y + area.height};
  const std::array<Corner, 4> corners{{{place.origin, low, color},
                                       {place.origin + place.x, {high.x, low.y}, color},
                                       {place.origin + place.x + place.y, high, color},
                                       {place.origin + place.y, {low.x, high.y}, color}}};
  add_triangles(corners, quad_indices);
}

void ListBuilder::add_quads(std::span<const Quad> quads, const PixelArea& area) {
  const auto near = [middle_x = static_cast<float>(view_.center().x),
                     middle_y = static_cast<float>(view_.center().y)](const Quad& quad) {
    return std::max(std::abs(quad.x - middle_x), std::abs(quad.y - middle_y)) + std::abs(quad.across_x) +
               std::abs(quad.across_y) + std::abs(quad.down_x) + std::abs(quad.down_y) <
           static_cast<float>(guard_margin);
  };
  if (!clip_.empty() || !std::ranges::all_of(quads, near)) {
    for (const Quad& quad : quads) add_quad(quad.place(), area, quad.color);
    return;
  }
  make_room(4 * quads.size(), 6 * quads.size());
  const auto shift = static_cast<float>(smooth_ ? 0 : tie_break.x);
  const auto left = static_cast<float>(area.x);
  const auto top = static_cast<float>(area.y);
  const auto right = static_cast<float>(area.x + area.width);
  const auto bottom = static_cast<float>(area.y + area.height);
  const std::uint32_t owner = owner_;
  Vertex* vertex = list_.vertices.data() + vertex_count_;
  std::uint32_t* index = list_.indices.data() + index_count_;
  auto first = static_cast<std::uint32_t>(vertex_count_);
  for (const Quad quad : quads) {
    const float x = quad.x + shift;
    const float y = quad.y + shift;
    *vertex++ = {x, y, left, top, quad.color, owner};
    *vertex++ = {x + quad.across_x, y + quad.across_y, right, top, quad.color, owner};
    *vertex++ = {x + quad.across_x + quad.down_x, y + quad.across_y + quad.down_y, right, bottom, quad.color, owner};
    *vertex++ = {x + quad.down_x, y + quad.down_y, left, bottom, quad.color, owner};
#pragma GCC unroll 6
    for (const std::uint32_t corner : quad_indices) *index++ = first + corner;
    first += 4;
  }
  vertex_count_ += 4 * quads.size();
  index_count_ += 6 * quads.size();
}

void ListBuilder::add_triangles(std::span<const Corner> corners, std::span<const std::uint32_t> indices) {
  const auto inside = [&](const Corner& corner) { return guard_.contains(corner.at) && inside_clip(corner.at); };
  charge(corners.size() * clip_.size() / 32);
  if (std::ranges::all_of(corners, inside)) {
    append(corners, indices);
    return;
  }
  charge(corners.size() / 2);
  for (const Edge& edge : clip_) {
    const auto kept = [&](const Corner& corner) { return dot(edge.inwards, corner.at) >= edge.least; };
    if (std::ranges::none_of(corners, kept)) return;
  }
  for (std::size_t i = 0; i + 2 < indices.size() && !exhausted(); i += 3) {
    add_clipped(corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]);
  }
}

void ListBuilder::add_clipped(const Corner& a, const Corner& b, const Corner& c) {
  Box around;
  for (const Vec2 at : {a.at, b.at, c.at}) {
    if (!std::isfinite(at.x) || !std::isfinite(at.y)) return;
    around.add(at);
  }
  if (!around.overlaps(view_)) return;
  std::vector<Corner> polygon{a, b, c};
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
    polygon = clipped(clipped(polygon, axis, dot(axis, guard_.min)), -axis, -dot(axis, guard_.max));
  }
  for (const Edge& edge : clip_) polygon = clipped(polygon, edge.inwards, edge.least);
  // Rounding can carry a corner out again.
  for (Corner& corner : polygon) corner.at.x = std::clamp(corner.at.x, guard_.min.x, guard_.max.x);
  std::vector<std::uint32_t> fan;
  for (std::uint32_t i = 2; i < polygon.size(); ++i) fan.append_range(std::array{0U, i - 1, i});
  append(polygon, fan);
}

}  // namespace troupe
