// Which tile of a terrain set a cell wants, given the cells around it. Private to the TileReader.
#pragma once

#include "core/tiles/tileset.hpp"

namespace troupe {

/// What one cell is to one terrain set. Terrains are numbered as in a TerrainRing.
struct TerrainRole {
  /// The terrain that was painted there, if any.
  std::uint8_t painted = 0;
  /// Whether it is a plain tile of the set, and then its terrains as they lie after its flips.
  bool plain = false;
  TerrainRing ring{};
};

/// Gives the role of the cell that lies at a step, in the lattice, from the one that is being resolved.
using TerrainView = std::function<const TerrainRole&(Cell step)>;

/// A terrain either joins or spreads. One that joins (47-blob, 16-edge) has its border inside its own cells. One that
/// spreads (Tiled's corner sets) fills its cells, and its border lies in the cells around them.
class TerrainRules {
 public:
  /// A tile, and the running total of the weights of the variants up to it.
  struct Variant {
    TileId tile;
    double weight_so_far = 0;
  };

  TerrainRules(const Tileset& tileset, const TerrainSet& set);

  const Tileset& tileset() const { return *tileset_; }
  const TerrainSet& set() const { return *set_; }
  /// Nothing if the set says nothing about the tile.
  std::optional<TerrainRole> role_of(const Tile& tile, Orientation orientation) const;

  /// The tiles that may show in the cell; none to leave it as it is. Good as long as the rules.
  std::span<const Variant> choose(const TerrainView& view);
  /// The same for a cell in the midst of its own terrain.
  std::span<const Variant> choose_full(std::uint8_t terrain);

 private:
  struct Wish {
    TerrainRing ring{};
    /// The terrain that the tile must show, and whose shape counts most.
    std::uint8_t own = 0;
    /// For an empty cell: the tile may show no other terrain than those of `ring`, and must leave some part bare.
    bool bare = false;
    friend bool operator==(const Wish&, const Wish&) = default;
  };
  struct WishHash {
    std::size_t operator()(const Wish& wish) const;
  };

  bool counts(std::size_t position) const { return set_->match != (position % 2 == 0 ? Match::corners : Match::edges); }
  bool shows(const TerrainRing& ring, std::uint8_t terrain) const;
  bool is_joined(const TerrainRole& other, std::uint8_t own) const;
  Wish joining_wish(const TerrainView& view, std::uint8_t own) const;
  void join_plain(const TerrainView& view, Wish& wish) const;
  std::uint8_t spreading(const TerrainRole& role) const { return spreads_[role.painted] ? role.painted : 0; }
  bool is_swamped(const TerrainView& view, Cell step) const;
  std::uint8_t spread_to(const TerrainView& view, std::size_t position) const;
  std::optional<int> cost(const TerrainRing& ring, const Wish& wish) const;
  std::span<const Variant> nearest(const Wish& wish);

  const Tileset* tileset_;
  const TerrainSet* set_;
  /// With nothing at the positions that do not count.
  std::map<TerrainRing, std::vector<Variant>> variants_;
  std::array<bool, 256> spreads_{};
  /// The pairs of terrains that some tile shows together.
  std::set<std::pair<std::uint8_t, std::uint8_t>> meeting_;
  std::unordered_map<Wish, std::span<const Variant>, WishHash> chosen_;
};

}  // namespace troupe
