#include "core/document/grid.hpp"

#include <algorithm>

#include "core/base/id.hpp"

namespace troupe {

/// Translates one Grid's Inks into another's, each when it is first met.
class Grid::Inks {
 public:
  Inks(const Grid& from, Grid& to) : from_(from), to_(to) {}

  Ink operator()(Ink ink) {
    if (ink == last_.first) return last_.second;
    const auto [entry, fresh] = known_.try_emplace(ink);
    const Paint& paint = from_.paints_[ink];
    if (fresh) entry->second = to_.ink(from_.values_[paint.value], paint.stroke, paint.stamp);
    last_ = *entry;
    return entry->second;
  }

 private:
  const Grid& from_;
  Grid& to_;
  std::unordered_map<Ink, Ink> known_;
  std::pair<Ink, Ink> last_{UINT32_MAX, 0};
};

Grid::Ink Grid::ink_at(Cell cell) const {
  const auto found = chunks_.find(chunk_of(cell));
  return found == chunks_.end() ? 0 : found->second.inks[index_in_chunk(cell)];
}

std::vector<std::string_view> Grid::values_in_use() const {
  std::vector<char> used(values_.size());
  for (const auto& [place, chunk] : chunks_) {
    for (const Ink ink : chunk.inks) used[paints_[ink].value] = 1;
  }
  std::vector<std::string_view> found;
  for (std::size_t value = 1; value < values_.size(); ++value) {
    if (used[value] != 0) found.push_back(values_[value]);
  }
  return found;
}

CellBox Grid::bounds() const {
  CellBox places;
  for (const auto& [place, chunk] : chunks_) {
    if (chunk.filled > 0) places.add(place);
  }
  CellBox box;
  for (const auto& [place, chunk] : chunks_) {
    const bool outermost =
        place.x == places.min.x || place.x == places.max.x || place.y == places.min.y || place.y == places.max.y;
    for (std::size_t index = 0; outermost && index < chunk.inks.size(); ++index) {
      if (paints_[chunk.inks[index]].value != 0) box.add(cell_in(place, index));
    }
  }
  return box;
}

void Grid::for_each(const std::function<void(Cell, const Paint&)>& visit) const {
  for (const auto& [place, chunk] : chunks_) {
    for (std::size_t index = 0; index < chunk.inks.size(); ++index) {
      if (chunk.inks[index] != 0) visit(cell_in(place, index), paints_[chunk.inks[index]]);
    }
  }
}

void Grid::take_identity() { identity_ = std::hash<std::string>{}(random_text(12)) | 1; }

Grid::Ink Grid::ink(std::string_view value, std::uint32_t stroke, Stamp stamp) {
  auto number = value_numbers_.find(value);
  if (number == value_numbers_.end()) {
    number = value_numbers_.emplace(value, static_cast<std::uint32_t>(values_.size())).first;
    values_.push_back(number->first);
  }
  const auto [entry, fresh] = inks_.try_emplace({number->second, stroke, stamp}, static_cast<Ink>(paints_.size()));
  if (fresh) paints_.push_back(entry->first);
  highest_count_ = std::max(highest_count_, stamp.count);
  return entry->second;
}

void Grid::write(Chunk& chunk, std::size_t index, Ink ink) {
  const Ink old = std::exchange(chunk.inks[index], ink);
  if (old == ink) return;
  const int more_written = int{ink != 0} - int{old != 0};
  const int more_filled = int{paints_[ink].value != 0} - int{paints_[old].value != 0};
  chunk.written += more_written;
  chunk.filled += more_filled;
  written_ += more_written;
  filled_ += more_filled;
  chunk.revision = ++revision_;
}

void Grid::set(Cell cell, Ink ink) {
  if (in_reach(cell)) write(chunks_[chunk_of(cell)], index_in_chunk(cell), ink);
}

template <class Wins>
void Grid::take(const Grid& patch, Wins wins) {
  Inks inks(patch, *this);
  for (const auto& [place, theirs] : patch.chunks_) {
    Chunk* own = nullptr;
    if (const auto found = chunks_.find(place); found != chunks_.end()) own = &found->second;
    for (std::size_t index = 0; index < theirs.inks.size(); ++index) {
      const Ink ink = theirs.inks[index];
      if (ink == 0 || !wins(cell_in(place, index), patch.paints_[ink], own != nullptr ? own->inks[index] : 0)) continue;
      if (own == nullptr) own = &chunks_[place];
      write(*own, index, inks(ink));
    }
  }
}

void Grid::become(Grid other) {
  if (revision_ == 0 && values_.size() == 1) {
    other.identity_ = identity_;
    *this = std::move(other);
    return;
  }
  for (auto& [place, chunk] : chunks_) {
    const auto theirs = other.chunks_.find(place);
    for (std::size_t index = 0; index < chunk.inks.size(); ++index) {
      if (theirs == other.chunks_.end() || theirs->second.inks[index] == 0) write(chunk, index, 0);
    }
  }
  overwrite(other);
  highest_count_ = std::max(highest_count_, other.highest_count_);
}

void Grid::overwrite(const Grid& patch) {
  take(patch, [](Cell, const Paint&, Ink) { return true; });
}

void Grid::merge(const Grid& patch) {
  take(patch, [&](Cell, const Paint& theirs, Ink ink) {
    const Paint& own = paints_[ink];
    if (ink == 0 || theirs.stamp != own.stamp) return ink == 0 || theirs.stamp > own.stamp;
    // Only another program gives two patches one stamp, and every replica must still choose alike.
    return std::tie(patch.values_[theirs.value], theirs.stroke) > std::tie(values_[own.value], own.stroke);
  });
  highest_count_ = std::max(highest_count_, patch.highest_count_);
}

Grid Grid::filtered(const std::function<bool(Cell, const Paint&)>& keep) const {
  Grid kept;
  kept.take(*this, [&](Cell cell, const Paint& paint, Ink) { return keep(cell, paint); });
  return kept;
}

Grid Grid::under(const Grid& patch) const {
  Grid found;
  Inks inks(*this, found);
  for (const auto& [place, theirs] : patch.chunks_) {
    if (theirs.written == 0) continue;
    const auto own = chunks_.find(place);
    Chunk& chunk = found.chunks_[place];
    for (std::size_t index = 0; index < theirs.inks.size(); ++index) {
      if (theirs.inks[index] != 0) found.write(chunk, index, inks(own == chunks_.end() ? 0 : own->second.inks[index]));
    }
  }
  return found;
}

Grid Grid::repainted(const std::function<void(std::string&, Paint&)>& change) const {
  Grid changed;
  std::vector<Ink> inks(paints_.size());
  for (const auto& [place, own] : chunks_) {
    Chunk& chunk = changed.chunks_[place];
    for (std::size_t index = 0; index < own.inks.size(); ++index) {
      const Ink ink = own.inks[index];
      if (ink != 0 && inks[ink] == 0) {
        Paint paint = paints_[ink];
        std::string value = values_[paint.value];
        change(value, paint);
        inks[ink] = changed.ink(value, paint.stroke, paint.stamp);
      }
      changed.write(chunk, index, inks[ink]);
    }
  }
  return changed;
}

Grid Grid::patch_to(const Grid& wanted) const {
  std::vector<std::uint32_t> own_numbers;
  for (const std::string& value : wanted.values_) {
    const auto found = value_numbers_.find(value);
    own_numbers.push_back(found == value_numbers_.end() ? UINT32_MAX : found->second);
  }
  Grid patch;
  std::vector<Ink> inks(wanted.values_.size());
  const auto compare = [&](Cell place, const Chunk& own, const Chunk& theirs) {
    Chunk* chunk = nullptr;
    for (std::size_t index = 0; index < own.inks.size(); ++index) {
      const std::uint32_t value = wanted.paints_[theirs.inks[index]].value;
      if (own_numbers[value] == paints_[own.inks[index]].value) continue;
      if (chunk == nullptr) chunk = &patch.chunks_[place];
      if (inks[value] == 0) inks[value] = patch.ink(wanted.values_[value]);
      patch.write(*chunk, index, inks[value]);
    }
  };
  const Chunk none;
  for (const auto& [place, theirs] : wanted.chunks_) {
    const auto own = chunks_.find(place);
    compare(place, own == chunks_.end() ? none : own->second, theirs);
  }
  for (const auto& [place, own] : chunks_) {
    if (!wanted.chunks_.contains(place)) compare(place, own, none);
  }
  return patch;
}

}  // namespace troupe
