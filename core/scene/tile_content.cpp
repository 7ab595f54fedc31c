#include "core/scene/tile_content.hpp"

#include <numeric>

#include "core/document/grid_json.hpp"
#include "core/scene/artwork.hpp"
#include "core/scene/polygon.hpp"

namespace troupe {
namespace {

constexpr std::size_t remembered_changes = 1024;
constexpr Box unit_square{{0, 0}, {1, 1}};

Box moved(const Box& box, Vec2 by) { return {box.min + by, box.max + by}; }

Picture picture_from(const TilePicture& tile, const Model& model, ArtShelf& shelf) {
  const auto whole = [](double value) { return static_cast<int>(std::clamp(std::round(value), 0.0, 1e8)); };
  const Box& area = tile.area;
  return {.file = tile.file,
          .area = PixelArea{whole(area.min.x), whole(area.min.y), whole(area.size().x), whole(area.size().y)},
          .size = tile.size,
          .trim_start = tile.inset,
          .smooth = tile.smooth,
          .art = tile.drawn ? shelf.picture(model, tile.drawn).art : nullptr};
}

/// Adds the chunks in which two patches differ.
void add_differing(const Grid& old, const Grid& fresh, std::vector<Cell>& places) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (const std::string& value : fresh.values()) numbers.emplace(value, static_cast<std::uint32_t>(numbers.size()));
  std::vector<std::uint32_t> renumbered;
  for (const std::string& value : old.values())
    renumbered.push_back(numbers.contains(value) ? numbers[value] : UINT32_MAX);
  const auto same = [&](Grid::Ink was, Grid::Ink is) {
    return (was == 0) == (is == 0) && renumbered[old.paint(was).value] == fresh.paint(is).value;
  };
  for (const auto& [place, chunk] : old.chunks()) {
    const auto other = fresh.chunks().find(place);
    if (other == fresh.chunks().end() || !std::ranges::equal(chunk.inks, other->second.inks, same))
      places.push_back(place);
  }
  for (const auto& [place, chunk] : fresh.chunks()) {
    if (!old.chunks().contains(place)) places.push_back(place);
  }
}

/// Stable, and by counting wherever the lines lie close together.
void sort_by_line(std::vector<DrawnCell>& cells) {
  if (cells.empty()) return;
  const auto [first, last] = std::ranges::minmax(cells | std::views::transform(&DrawnCell::line));
  const auto lines = static_cast<std::size_t>(last - first) + 1;
  if (lines > 4 * cells.size()) {
    std::ranges::stable_sort(cells, {}, &DrawnCell::line);
    return;
  }
  std::vector<std::size_t> starts(lines + 1);
  for (const DrawnCell& cell : cells) ++starts[cell.line - first + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const DrawnCell& cell : std::vector(cells)) cells[starts[cell.line - first]++] = cell;
}

}  // namespace

TileContent::TileContent(std::shared_ptr<const Grid> grid, const Layout& layout)
    : grid_(std::move(grid)), layout_(layout), identity_(std::hash<std::string>{}(random_text(12))) {}

void TileContent::update(const Model& model, Tilesets& tilesets, ArtShelf& shelf, const Json* strokes) {
  shelf_ = &shelf;
  std::vector<Cell> stale;
  take_strokes(strokes, stale);
  if (!reader_ || model_ != &model || tilesets_revision_ != tilesets.revision()) return start_over(model, tilesets);
  if (const std::uint64_t seen = std::exchange(grid_revision_, grid_->revision()); seen != grid_revision_) {
    for (const auto& [place, chunk] : grid_->chunks()) {
      if (chunk.revision > seen) stale.push_back(place);
    }
  }
  if (stale.empty()) return;
  for (std::size_t i = 0, count = reader_->has_terrains() ? stale.size() : 0; i < count; ++i) {
    for (const Cell step : ring_steps) stale.push_back(stale[i] + step);
  }
  std::ranges::sort(stale);
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  bool may_shrink = false;
  for (const Cell place : stale) {
    const Box before = chunks_.contains(place) ? chunks_[place].bounds : Box{};
    read_again(place);
    Box after = chunks_.contains(place) ? chunks_[place].bounds : Box{};
    bounds_.add(after);
    const Box kept = after;
    after.add(before);
    may_shrink |= after != kept;
  }
  if (!may_shrink) return;
  bounds_ = {};
  for (const auto& [place, chunk] : chunks_) bounds_.add(chunk.bounds);
}

void TileContent::take_strokes(const Json* strokes, std::vector<Cell>& stale) {
  if (strokes == nullptr || !strokes->is_array() ? strokes_.is_null() : *strokes == strokes_) return;
  strokes_ = strokes != nullptr && strokes->is_array() ? *strokes : Json();
  Grid patch;
  for (std::size_t at = 0; strokes_.is_array() && at < strokes_.get_array().size(); ++at) {
    std::optional<Grid> stroke = patch_from_json(strokes_.get_array()[at]);
    if (stroke && patch.written() == 0) {
      patch = std::move(*stroke);
    } else if (stroke) {
      patch.overwrite(*stroke);
    }
  }
  add_differing(patch_, patch, stale);
  patch_ = std::move(patch);
  if (reader_) reader_->lay_over(&patch_);
}

void TileContent::start_over(const Model& model, Tilesets& tilesets) {
  model_ = &model;
  grid_revision_ = grid_->revision();
  tilesets_revision_ = tilesets.revision();
  chunks_.clear();
  stacks_.clear();
  reels_.clear();
  widest_extent_ = {{}, layout_.box({}).size()};
  bounds_ = {};
  reader_.emplace(model, tilesets, layout_, *grid_).lay_over(&patch_);
  for (const Cell place : reader_->chunks()) read_again(place);
  for (const auto& [place, chunk] : chunks_) bounds_.add(chunk.bounds);
  changes_.clear();
  ++numbering_;
  ++revision_;
}

void TileContent::read_again(Cell place) {
  static constexpr TileReader::ChunkLooks nothing{};
  Chunk fresh{.looks = reader_->read_chunk(place)};
  const Chunk* old = chunk(place);
  const TileReader::ChunkLooks& before = old != nullptr ? old->looks : nothing;
  if (fresh.looks == before) return;
  add_new_stacks();
  Box changed;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const TileReader::Look look = fresh.looks[index];
    if (look == 0 && before[index] == 0) continue;
    const Vec2 corner = layout_.box(Grid::cell_in(place, index)).min;
    const Box extent = moved(stacks_[look].extent, corner);
    fresh.bounds.add(extent);
    fresh.filled += look != 0 ? 1 : 0;
    fresh.animated |= stacks_[look].animated;
    if (look == before[index]) continue;
    changed.add(extent);
    changed.add(moved(stacks_[before[index]].extent, corner));
  }
  if (fresh.filled > 0) {
    chunks_[place] = fresh;
  } else {
    chunks_.erase(place);
  }
  ++revision_;
  changes_.push_back(changed);
  if (changes_.size() > remembered_changes) changes_.pop_front();
}

const Reel& TileContent::reel(const ShownTile& shown) {
  const Tileset* tileset = shown.tile.id ? shown.tileset : nullptr;
  const TileId id = tileset != nullptr ? *shown.tile.id : TileId{};
  const auto [entry, fresh] = reels_.try_emplace({tileset, id});
  Reel& made = entry->second;
  if (!fresh || tileset == nullptr) return made;
  made.pictures.clear();
  for (const TileFrame& frame : tileset->data(id).animation) {
    made.pictures.push_back(picture_from(tileset->picture(frame.tile), *model_, *shelf_));
    made.ends.push_back(std::max(frame.ms, 1.0) + (made.ends.empty() ? 0 : made.ends.back()));
    if (frame.ms > 0) continue;
    made.stops_at = made.ends.back();
    break;
  }
  if (made.pictures.empty())
    made.pictures.push_back(picture_from(tileset->picture(tileset->shown_at(id, 0)), *model_, *shelf_));
  if (made.pictures.size() == 1) made.ends.clear();
  return made;
}

void TileContent::add_new_stacks() {
  const Box cell = layout_.box({});
  while (stacks_.size() < reader_->look_count()) {
    DrawnStack stack;
    for (const ShownTile& shown : reader_->tiles(static_cast<TileReader::Look>(stacks_.size()))) {
      const Tileset* tileset = shown.tile.id ? shown.tileset : nullptr;
      const Vec2 size = tileset != nullptr ? tileset->picture(*shown.tile.id).size : cell.size();
      Transform place = tileset != nullptr ? layout_.place({}, shown.tile, size, tileset->tile_offset, tileset->fit)
                                           : layout_.place({}, {}, size);
      place = {place.x * size.x, place.y * size.y, place.origin - cell.min};
      stack.tiles.push_back({&reel(shown), place, shown.tile.alpha});
      stack.extent.add(place.around(unit_square));
      stack.animated |= stack.tiles.back().reel->animated();
    }
    widest_extent_.add(stack.extent);
    stacks_.push_back(std::move(stack));
  }
}

std::optional<std::vector<Box>> TileContent::changed_since(std::uint64_t revision) const {
  if (revision > revision_ || revision_ - revision > changes_.size()) return std::nullopt;
  return std::vector(changes_.end() - static_cast<std::ptrdiff_t>(revision_ - revision), changes_.end());
}

const TileContent::Chunk* TileContent::chunk(Cell place) const {
  const auto found = chunks_.find(place);
  return found != chunks_.end() ? &found->second : nullptr;
}

CellBox TileContent::cells_reaching(const Box& area) const {
  return layout_.cells_near({area.min - widest_extent_.max + layout_.box({}).size(), area.max - widest_extent_.min});
}

/// In no order, until `visit` returns false.
template <class Visit>
void TileContent::for_each_chunk(const Box& area, const Visit& visit) const {
  if (area.empty() || !area.overlaps(bounds_.grown(length(layout_.cell_size) + length(widest_extent_.size())))) return;
  const CellBox cells = cells_reaching(area);
  const CellBox places{Grid::chunk_of(cells.min), Grid::chunk_of(cells.max)};
  if (places.width() * places.height() > std::ssize(chunks_)) {
    for (const auto& [place, found] : chunks_) {
      if (places.contains(place) && !visit(place, found)) return;
    }
    return;
  }
  for (int y = places.min.y; y <= places.max.y; ++y) {
    for (int x = places.min.x; x <= places.max.x; ++x) {
      if (const Chunk* found = chunk({x, y}); found != nullptr && !visit(Cell{x, y}, *found)) return;
    }
  }
}

TileContent::Census TileContent::census(const Box& area, std::size_t enough) const {
  Census found;
  for_each_chunk(area, [&](Cell, const Chunk& one) {
    if (!one.bounds.overlaps(area)) return true;
    found.cells += one.filled;
    found.animated |= one.animated;
    return found.cells <= enough;
  });
  return found;
}

void TileContent::gather(const Box& area, std::vector<DrawnCell>& cells) const {
  cells.clear();
  std::vector<std::pair<Cell, const Chunk*>> near;
  for_each_chunk(area, [&](Cell place, const Chunk& one) {
    if (one.bounds.overlaps(area)) near.emplace_back(place, &one);
    return true;
  });
  // Rightwards and upwards, so that the cells of any one line, a diagonal too, come from left to right.
  std::ranges::sort(near, {}, [](const auto& entry) { return std::pair(entry.first.x, -entry.first.y); });
  const bool square = layout_.orientation == Orientation::orthogonal;
  const bool overlap = !square || widest_extent_ != Box{{}, layout_.box({}).size()};
  const CellBox reaching = cells_reaching(area);
  for (const auto& [place, one] : near) {
    const CellBox part = shared_cells(reaching, cells_of_chunk(place));
    for (int y = part.max.y; y >= part.min.y; --y) {
      for (int x = part.min.x; x <= part.max.x; ++x) {
        const TileReader::Look look = one->looks[Grid::index_in_chunk({x, y})];
        if (look == 0) continue;
        const Vec2 corner = layout_.box({x, y}).min;
        if (moved(stacks_[look].extent, corner).overlaps(area))
          cells.push_back({corner, look, overlap ? layout_.drawing_key({x, y}).first : 0});
      }
    }
  }
  if (!overlap) return;
  if (square && layout_.drawing_key({1, 0}) < layout_.drawing_key({0, 0})) std::ranges::reverse(cells);
  sort_by_line(cells);
}

bool TileContent::touches(const Box& area) const {
  const Vec2 cell_size = layout_.box({}).size();
  const CellBox reaching = cells_reaching(area);
  const auto is_touched = [&](Cell cell, const DrawnStack& stack) {
    const Box box = layout_.box(cell);
    const Vec2 size = stack.extent.size();
    if ((size.x > cell_size.x || size.y > cell_size.y) && moved(stack.extent, box.min).overlaps(area)) return true;
    if (!box.overlaps(area)) return false;
    const std::vector<Vec2> outline = layout_.outline(cell);
    return contains(outline, area.min) || troupe::touches(outline, area);
  };
  bool found = false;
  for_each_chunk(area, [&](Cell place, const Chunk& one) {
    for (std::size_t index = 0; index < one.looks.size() && !found; ++index) {
      const Cell cell = Grid::cell_in(place, index);
      found = one.looks[index] != 0 && reaching.contains(cell) && is_touched(cell, stacks_[one.looks[index]]);
    }
    return !found;
  });
  return found;
}

}  // namespace troupe
