#include "core/tiles/terrain_rules.hpp"

#include <bit>

namespace troupe {
namespace {

constexpr std::size_t before(std::size_t position) { return (position + 7) % 8; }
constexpr std::size_t after(std::size_t position) { return (position + 1) % 8; }
constexpr std::size_t opposite(std::size_t position) { return (position + 4) % 8; }

/// Mirrored so that each position swaps with `sum` less itself.
TerrainRing mirrored(const TerrainRing& ring, std::size_t sum) {
  TerrainRing result{};
  for (std::size_t at = 0; at < ring.size(); ++at) result[(8 + sum - at) % 8] = ring[at];
  return result;
}

/// The cells that share a side or a corner of the cell at 0,0, itself too. Those of a side are each listed twice.
std::array<Cell, 4> sharing(std::size_t position) {
  const Cell step = ring_steps[position];
  return {Cell{}, step, {step.x, 0}, {0, step.y}};
}

}  // namespace

std::size_t TerrainRules::WishHash::operator()(const Wish& wish) const {
  return std::bit_cast<std::uint64_t>(wish.ring) * 31 + wish.own;
}

TerrainRules::TerrainRules(const Tileset& tileset, const TerrainSet& set) : tileset_(&tileset), set_(&set) {
  for (auto [tile, ring] : set.rings) {
    if (!tileset.has(tile)) continue;
    double weight = tileset.data(tile).probability;
    for (std::size_t at = 0; at < ring.size(); ++at) {
      if (!counts(at)) ring[at] = 0;
    }
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const std::uint8_t terrain = ring[at];
      if (terrain == 0) continue;
      const bool bare_corner = at % 2 == 1 && (ring[before(at)] != terrain || ring[after(at)] != terrain);
      if (bare_corner && set.match != Match::blob) spreads_[terrain] = true;
      for (const std::uint8_t other : ring) meeting_.emplace(terrain, other);
    }
    std::vector<Variant>& variants = variants_[ring];
    if (!variants.empty()) weight += variants.back().weight_so_far;
    variants.push_back({tile, weight});
  }
}

std::optional<TerrainRole> TerrainRules::role_of(const Tile& tile, Orientation orientation) const {
  const auto found = tile.id ? set_->rings.find(*tile.id) : set_->rings.end();
  if (found == set_->rings.end()) return std::nullopt;
  TerrainRing ring = found->second;
  for (std::size_t at = 0; at < ring.size(); ++at) {
    if (!counts(at)) ring[at] = 0;
  }
  // On a diamond the ring starts an eighth of a turn further on.
  const std::size_t lag = orientation == Orientation::orthogonal ? 0 : 6;
  if (tile.flip_diagonal && orientation != Orientation::hexagonal) ring = mirrored(ring, (6 + lag) % 8);
  if (tile.flip_x) ring = mirrored(ring, lag);
  if (tile.flip_y) ring = mirrored(ring, (4 + lag) % 8);
  return TerrainRole{.plain = true, .ring = ring};
}

// A tile with no terrain at any side is the one for a cell that stands alone.
bool TerrainRules::shows(const TerrainRing& ring, std::uint8_t terrain) const {
  return std::ranges::contains(ring, terrain) || (!spreads_[terrain] && ring == TerrainRing{});
}

// Where tiles show two terrains together, the earlier is the ground, which runs on under the later.
bool TerrainRules::is_joined(const TerrainRole& other, std::uint8_t own) const {
  if (other.plain) return shows(other.ring, own);
  return other.painted == own ||
         (other.painted > own && !spreads_[other.painted] && meeting_.contains({own, other.painted}));
}

TerrainRules::Wish TerrainRules::joining_wish(const TerrainView& view, std::uint8_t own) const {
  Wish wish{.own = own};
  for (std::size_t at = 0; at < wish.ring.size(); ++at) {
    if (!counts(at)) continue;
    const TerrainRole& other = view(ring_steps[at]);
    wish.ring[at] = other.plain ? other.ring[opposite(at)] : other.painted;
    if (is_joined(other, own)) wish.ring[at] = own;
  }
  for (std::size_t at = 1; at < wish.ring.size(); at += 2) {
    if (wish.ring[at] != own) continue;
    wish.ring[at] = wish.ring[before(at)] != own ? wish.ring[before(at)] : wish.ring[after(at)];
  }
  return wish;
}

/// Opens a plain tile towards the painted cells of a terrain that it shows.
void TerrainRules::join_plain(const TerrainView& view, Wish& wish) const {
  const TerrainRing had = wish.ring;
  const auto joining = [&](std::size_t at) -> std::uint8_t {
    const std::uint8_t terrain = view(ring_steps[at]).painted;
    return terrain != 0 && !spreads_[terrain] && shows(had, terrain) ? terrain : 0;
  };
  for (std::size_t at = 0; at < had.size(); at += 2) {
    if (const std::uint8_t terrain = joining(at); terrain != 0 && counts(at)) wish.own = wish.ring[at] = terrain;
  }
  for (std::size_t at = 1; at < had.size() && counts(at); at += 2) {
    const std::uint8_t terrain = std::max({joining(before(at)), joining(at), joining(after(at))});
    if (terrain != 0 && wish.ring[before(at)] == terrain && wish.ring[after(at)] == terrain &&
        is_joined(view(ring_steps[at]), terrain))
      wish.own = wish.ring[at] = terrain;
  }
}

/// Whether later terrains would take every corner of a painted cell.
bool TerrainRules::is_swamped(const TerrainView& view, Cell step) const {
  const std::uint8_t own = spreading(view(step));
  for (std::size_t corner = 1; corner < 8; corner += 2) {
    if (std::ranges::none_of(sharing(corner), [&](Cell other) { return spreading(view(step + other)) > own; }))
      return false;
  }
  return true;
}

/// The painted terrain that reaches a side or corner: the latest in the set, unless that would swamp another's cell.
std::uint8_t TerrainRules::spread_to(const TerrainView& view, std::size_t position) const {
  const std::array<Cell, 4> cells = sharing(position);
  std::array<std::uint8_t, 4> terrains{};
  std::ranges::transform(cells, terrains.begin(), [&](Cell step) { return spreading(view(step)); });
  const std::uint8_t latest = std::ranges::max(terrains);
  std::uint8_t rescued = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (terrains[i] > rescued && terrains[i] < latest && is_swamped(view, cells[i])) rescued = terrains[i];
  }
  return rescued != 0 ? rescued : latest;
}

std::span<const TerrainRules::Variant> TerrainRules::choose(const TerrainView& view) {
  const TerrainRole& role = view({});
  if (role.painted != 0 && !spreads_[role.painted]) return nearest(joining_wish(view, role.painted));
  Wish wish{.ring = role.ring, .bare = !role.plain && role.painted == 0};
  if (role.plain) join_plain(view, wish);
  for (std::size_t at = 0; at < wish.ring.size(); ++at) {
    const std::uint8_t terrain = counts(at) ? spread_to(view, at) : 0;
    if (terrain == 0) continue;
    wish.ring[at] = terrain;
    wish.own = std::max(wish.own, terrain);
  }
  if (role.painted == 0) return wish.ring == role.ring ? std::span<const Variant>() : nearest(wish);
  wish.own = role.painted;
  return std::ranges::contains(wish.ring, role.painted) ? nearest(wish) : choose_full(role.painted);
}

std::span<const TerrainRules::Variant> TerrainRules::choose_full(std::uint8_t terrain) {
  Wish wish{.own = terrain};
  for (std::size_t at = 0; at < wish.ring.size(); ++at) wish.ring[at] = counts(at) ? terrain : 0;
  return nearest(wish);
}

/// Nothing for a tile that will not do at all.
std::optional<int> TerrainRules::cost(const TerrainRing& ring, const Wish& wish) const {
  if (!shows(ring, wish.own)) return std::nullopt;
  int total = 0;
  bool leaves_bare = false;
  for (std::size_t at = 0; at < ring.size(); ++at) {
    leaves_bare |= counts(at) && ring[at] == 0;
    if (wish.bare && ring[at] != 0 && !std::ranges::contains(wish.ring, ring[at])) return std::nullopt;
    if (ring[at] == wish.ring[at]) continue;
    // A wrong side shows more than all wrong corners, and a wrong shape more than any wrong surroundings.
    const int of_shape = at % 2 == 0 ? 50 : 10;
    total += ring[at] == wish.own || wish.ring[at] == wish.own ? of_shape : 1;
    // Worse still is a terrain that would lie on top, and that nobody put there.
    const bool on_top = ring[at] > wish.own && spreads_[ring[at]] == spreads_[wish.own];
    if (on_top && !std::ranges::contains(wish.ring, ring[at])) total += 100;
  }
  return wish.bare && !leaves_bare ? std::nullopt : std::optional(total);
}

std::span<const TerrainRules::Variant> TerrainRules::nearest(const Wish& wish) {
  const auto [entry, fresh] = chosen_.try_emplace(wish);
  if (!fresh) return entry->second;
  std::pair<int, double> best{INT32_MAX, 0};
  for (const auto& [ring, variants] : variants_) {
    const std::optional<int> found = cost(ring, wish);
    if (!found) continue;
    double likelihood = 1;
    for (const std::uint8_t terrain : ring) likelihood *= terrain == 0 ? 1 : set_->terrains[terrain - 1].probability;
    if (const std::pair rank{*found, -likelihood}; rank < best) {
      best = rank;
      entry->second = variants;
    }
  }
  return entry->second;
}

}  // namespace troupe
