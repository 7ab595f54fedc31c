#include "client/editor/tiles/tile_sheet.hpp"

#include <charconv>

#include "core/tiles/brushes.hpp"

namespace troupe::editor {
namespace {

int slot_along(double distance, double pitch, int count) {
  return static_cast<int>(std::clamp(std::floor(distance / pitch), 0.0, std::max(0.0, count - 1.0)));
}

double difference(Color a, Color b) {
  const auto channel = [&](int first, int second) { return std::abs(first * a.a - second * b.a) / 255; };
  const int sum = channel(a.r, b.r) + channel(a.g, b.g) + channel(a.b, b.b) + std::abs(a.a - b.a);
  return std::sqrt(sum);
}

/// How much each column, or each row, differs from the one before it, in standard deviations above the usual.
std::vector<double> seams_of(const Image& image, bool columns) {
  const int count = columns ? image.width : image.height;
  const int across = columns ? image.height : image.width;
  std::vector<double> seams(static_cast<std::size_t>(count));
  for (int other = 0; other < across; other += 1 + across / 256) {
    for (int at = 1; at < count; ++at) {
      seams[at] += columns ? difference(image.at(at - 1, other), image.at(at, other))
                           : difference(image.at(other, at - 1), image.at(other, at));
    }
  }
  // Lines that repeat the last are left out: in enlarged pixel art they would make every other look like a seam.
  const double changing = std::max(1.0, static_cast<double>(count - std::ranges::count(seams, 0.0)));
  // Tiles of one flat colour change at their seams alone, which then have no usual to stand out from.
  if (changing * 12 < count) {
    for (double& seam : seams) seam = seam == 0 ? 0 : 3;
    return seams;
  }
  double sum = 0;
  double squares = 0;
  for (const double seam : seams) {
    sum += seam;
    squares += seam * seam;
  }
  const double mean = sum / changing;
  const double deviation = std::sqrt(std::max(0.0, squares / changing - mean * mean)) + mean / 10 + 1e-9;
  for (double& seam : seams) seam = seam == 0 ? 0 : (seam - mean) / deviation;
  return seams;
}

/// Whether the tiles use the whole length, with or without a last gap or margin.
bool fills(double length, double side, const Cut& cut) {
  const double pitch = side + cut.spacing;
  const double rest = std::fmod(length - cut.margin + cut.spacing, pitch);
  return length >= side + cut.margin && (rest == 0 || rest == cut.margin || rest == cut.spacing);
}

/// Grows with the number of seams that the cut meets, and falls with the smooth lines that it takes for seams.
double evidence(const std::vector<double>& seams, double side, const Cut& cut) {
  double sum = 0;
  double count = 0;
  const auto pitch = static_cast<std::size_t>(side + cut.spacing);
  for (auto start = static_cast<std::size_t>(cut.margin) + pitch; start + pitch / 2 < seams.size(); start += pitch) {
    const double sides = (seams[start] + seams[start - static_cast<std::size_t>(cut.spacing)]) / 2;
    // Tiles whose edges were extruded into the gap meet in its middle.
    sum += cut.spacing == 2 ? std::max(sides, seams[start - 1]) : sides;
    ++count;
  }
  return count == 0 ? 0 : sum / std::sqrt(count);
}

std::optional<Vec2> size_in_name(std::string_view name) {
  for (std::size_t at = name.find('x'); at != name.npos; at = name.find('x', at + 1)) {
    const std::string_view before = name.substr(0, at);
    const std::string_view digits = before.substr(before.find_last_not_of("0123456789") + 1);
    int width = 0;
    int height = 0;
    std::from_chars(digits.begin(), digits.end(), width);
    std::from_chars(name.begin() + at + 1, name.end(), height);
    if (width >= 8 && height >= 8) return Vec2{static_cast<double>(width), static_cast<double>(height)};
  }
  return std::nullopt;
}

}  // namespace

TileSheet::TileSheet(std::shared_ptr<const Tileset> tileset) : tileset_(std::move(tileset)) {
  if (tileset_->sheet) {
    columns_ = tileset_->columns;
    rows_ = tileset_->rows;
    origin_ = {tileset_->margin, tileset_->margin};
    size_ = tileset_->tile_size;
    pitch_ = size_ + Vec2{tileset_->spacing, tileset_->spacing};
    return;
  }
  listed_ = tileset_->tiles();
  std::vector<double> sides;
  for (const TileId tile : listed_) {
    const Vec2 size = tileset_->picture(tile).size;
    sides.push_back(std::max({size.x, size.y, 1.0}));
  }
  std::ranges::sort(sides);
  // A few large pictures are shrunk, so that they do not leave the rest too small to see.
  const double side = sides.empty() ? 16 : sides[sides.size() * 2 / 3];
  const auto count = static_cast<double>(listed_.size());
  columns_ = static_cast<int>(std::ceil(std::sqrt(count * 0.6)));
  rows_ = listed_.empty() ? 0 : static_cast<int>(std::ceil(count / columns_));
  size_ = {side, side};
  pitch_ = size_ * 1.125;
}

Box TileSheet::content() const {
  if (tileset_->sheet) return {{}, tileset_->sheet->size};
  return {{}, slot_box({std::max(0, columns_ - 1), std::max(0, rows_ - 1)}).max};
}

CellBox TileSheet::slots_in(const Box& area) const {
  if (columns_ == 0 || rows_ == 0 || !area.overlaps(content())) return {};
  return {slot_near(area.min), slot_near(area.max)};
}

Box TileSheet::slot_box(Cell slot) const {
  const Vec2 corner = origin_ + Vec2{slot.x * pitch_.x, slot.y * pitch_.y};
  return {corner, corner + size_};
}

Cell TileSheet::slot_near(Vec2 point) const {
  return {slot_along(point.x - origin_.x, pitch_.x, columns_), slot_along(point.y - origin_.y, pitch_.y, rows_)};
}

Cell TileSheet::slot_of(TileId tile) const {
  if (tileset_->sheet || listed_.empty()) return {tile.column, tile.row};
  const auto index = static_cast<int>(std::ranges::lower_bound(listed_, tile) - listed_.begin());
  return {index % columns_, index / columns_};
}

std::optional<TileId> TileSheet::tile_in(Cell slot) const {
  if (slot.x < 0 || slot.y < 0 || slot.x >= columns_ || slot.y >= rows_) return std::nullopt;
  if (tileset_->sheet) return TileId{static_cast<std::uint16_t>(slot.x), static_cast<std::uint16_t>(slot.y)};
  const std::size_t index = static_cast<std::size_t>(slot.y) * columns_ + slot.x;
  return index < listed_.size() ? std::optional(listed_[index]) : std::nullopt;
}

std::optional<TileId> TileSheet::tile_at(Vec2 point) const {
  const Cell slot = slot_near(point);
  const Vec2 corner = slot_box(slot).min;
  return Box{corner, corner + pitch_}.contains(point) ? tile_in(slot) : std::nullopt;
}

TileIds TileSheet::tiles_in(const CellBox& slots) const {
  TileIds tiles;
  for (const Cell slot : rectangle_cells(slots).value_or(std::vector<Cell>())) {
    if (const auto tile = tile_in(slot)) tiles.insert(tiles.end(), *tile);
  }
  return tiles;
}

Box TileSheet::tile_box(TileId tile) const {
  const Box slot = slot_box(slot_of(tile));
  if (tileset_->sheet) return slot;
  const Vec2 size = tileset_->picture(tile).size;
  const Vec2 half = size * (std::min(1.0, size_.x / std::max({size.x, size.y, 1.0})) / 2);
  return {slot.center() - half, slot.center() + half};
}

Grid TileSheet::stamp_of(const TileIds& tiles) const {
  CellBox slots;
  for (const TileId tile : tiles) slots.add(slot_of(tile));
  Grid stamp;
  for (const TileId tile : tiles) stamp.set(slot_of(tile) - slots.min, tiles_text(Tile{tileset_->id, tile}));
  return stamp;
}

Cut guess_cut(std::string_view name, Vec2 size, const Image* image) {
  std::vector<Vec2> sizes;
  if (const auto named = size_in_name(name); named && named->x <= size.x && named->y <= size.y && *named != size) {
    sizes = {*named};
  } else {
    // The likelier ones first, which win where the image says nothing.
    for (const double side : {16, 32, 48, 24, 64, 8, 128, 18, 12, 20, 40, 70, 96, 256}) sizes.push_back({side, side});
  }
  const auto columns = image != nullptr ? seams_of(*image, true) : std::vector<double>();
  const auto rows = image != nullptr ? seams_of(*image, false) : std::vector<double>();
  Cut best{{std::clamp(size.x, 1.0, sizes[0].x), std::clamp(size.y, 1.0, sizes[0].y)}};
  double to_beat = -std::numeric_limits<double>::infinity();
  constexpr std::array<std::pair<double, double>, 6> gaps{{{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}}};
  for (const auto& [margin, spacing] : gaps) {
    for (const Vec2 tile : sizes) {
      const Cut cut{tile, margin, spacing};
      if (!fills(size.x, tile.x, cut) || !fills(size.y, tile.y, cut)) continue;
      const double score = evidence(columns, tile.x, cut) + evidence(rows, tile.y, cut);
      if (score <= to_beat) continue;
      best = cut;
      to_beat = std::max(score, 0.0) + 1;
    }
  }
  return best;
}

}  // namespace troupe::editor
