#include "core/tiles/autotile.hpp"

#include <deque>

#include "core/tiles/brushes.hpp"
#include "core/tiles/terrain_rules.hpp"

namespace troupe {
namespace {

using Look = TileReader::Look;
using Variant = TerrainRules::Variant;

/// A value of a grid, parsed.
struct Content {
  struct Part {
    TerrainRules* rules;
    /// Its place in the stack.
    std::size_t index;
    TerrainRole role;
  };
  /// With its terrains not yet resolved.
  Look look = 0;
  /// One for each terrain set that a tile of the stack is in: the top one, if several are.
  std::vector<Part> parts;
  bool has_terrain = false;

  const TerrainRole& role(const TerrainRules& rules) const {
    static constexpr TerrainRole none;
    const auto part = std::ranges::find(parts, &rules, &Part::rules);
    return part != parts.end() ? part->role : none;
  }
};

/// A Look with one of its tiles replaced, or one added on top.
struct Swap {
  Look look;
  std::size_t index;
  const Variant* variant;
  friend bool operator==(const Swap&, const Swap&) = default;
};
struct SwapHash {
  std::size_t operator()(const Swap& swap) const {
    return std::hash<const Variant*>{}(swap.variant) + std::size_t{swap.look} * 8191 + swap.index;
  }
};

const Variant& variant_for(Cell cell, std::span<const Variant> variants) {
  if (variants.size() == 1) return variants.front();
  const double drawn = cell_chance(cell) * variants.back().weight_so_far;
  const auto found = std::ranges::upper_bound(variants, drawn, {}, &Variant::weight_so_far);
  return found != variants.end() ? *found : variants.front();
}

std::uint8_t number_in(const TerrainSet& set, const RecordId& terrain) {
  const auto found = std::ranges::find(set.terrains, terrain, &TerrainSet::Terrain::id);
  return found == set.terrains.end() ? 0 : static_cast<std::uint8_t>(found - set.terrains.begin() + 1);
}

}  // namespace

class TileReader::State {
 public:
  State(const Model& model, Tilesets& tilesets, const Layout& layout, const Grid& grid)
      : model_(model), tilesets_(tilesets), layout_(layout), base_{&grid} {
    look_of({});
    parse("");
  }

  const Layout& layout() const { return layout_; }
  const std::deque<std::vector<ShownTile>>& looks() const { return looks_; }
  std::array<const Grid*, 2> grids() const { return {base_.grid, patch_.grid}; }
  void lay_over(const Grid* patch) { patch_ = {patch}; }

  bool has_terrains() {
    catch_up();
    return has_terrains_;
  }

  Look look_at(Cell cell) {
    if (!has_terrains()) return content_at(cell).look;
    return resolve(cell, [&](Cell other) -> const Content& { return content_at(other); });
  }

  ChunkLooks read_chunk(Cell chunk) {
    const int margin = has_terrains() ? terrain_reach : 0;
    const CellBox window = grown(cells_of_chunk(chunk), margin);
    constexpr std::size_t side = Grid::chunk_side + 2 * terrain_reach;
    std::array<const Content*, side * side> contents{};
    contents.fill(base_.contents.front());
    const auto slot = [&](Cell cell) -> const Content*& {
      return contents[(cell.y - window.min.y) * side + (cell.x - window.min.x)];
    };
    bool near_terrain = false;
    for (const Source* source : {&base_, &patch_}) {
      if (source->grid == nullptr) continue;
      for (const Cell place : chunks_within(source->grid->chunks(), window)) {
        const Grid::Chunk& stored = source->grid->chunks().at(place);
        const CellBox part = shared_cells(window, cells_of_chunk(place));
        for (int y = part.min.y; y <= part.max.y; ++y) {
          for (int x = part.min.x; x <= part.max.x; ++x) {
            const Grid::Ink ink = stored.inks[Grid::index_in_chunk({x, y})];
            if (ink == 0) continue;
            slot({x, y}) = &source->content(ink);
            near_terrain |= slot({x, y})->has_terrain;
          }
        }
      }
    }
    ChunkLooks looks{};
    const auto in_window = [&](Cell cell) -> const Content& { return *slot(cell); };
    for (std::size_t index = 0; index < looks.size(); ++index) {
      const Cell cell = Grid::cell_in(chunk, index);
      looks[index] = near_terrain ? resolve(cell, in_window) : slot(cell)->look;
    }
    return looks;
  }

 private:
  struct Source {
    const Grid* grid = nullptr;
    /// By the number of the value.
    std::vector<const Content*> contents;

    const Content& content(Grid::Ink ink) const { return *contents[grid->paint(ink).value]; }
  };

  void catch_up() {
    for (Source* source : {&base_, &patch_}) {
      while (source->grid != nullptr && source->contents.size() < source->grid->values().size())
        source->contents.push_back(&parse(source->grid->values()[source->contents.size()]));
    }
  }

  const Content& content_at(Cell cell) const {
    const Grid::Ink over = patch_.grid != nullptr ? patch_.grid->ink_at(cell) : 0;
    return over != 0 ? patch_.content(over) : base_.content(base_.grid->ink_at(cell));
  }

  const Content& parse(const std::string& value) {
    const auto [entry, fresh] = contents_.try_emplace(value);
    Content& content = entry->second;
    if (!fresh) return content;
    std::vector<ShownTile> shown;
    // What cannot be read shows as a missing tile, so that it can be seen and erased.
    for (const Tile& tile : parse_tiles(value).value_or(TileStack{Tile{RecordId(value)}})) {
      const auto tileset = tilesets_.find(model_, tile.source);
      // A tileset with no tile, or a terrain with one, names nothing.
      const bool fits = tileset != nullptr && (tileset->id == tile.source) == tile.id.has_value();
      if (fits) add_parts(content, **kept_.insert(tileset).first, tile, shown.size());
      shown.push_back({tile, fits ? tileset.get() : nullptr});
    }
    content.look = look_of(std::move(shown));
    has_terrains_ |= content.has_terrain;
    return content;
  }

  void add_parts(Content& content, const Tileset& tileset, const Tile& tile, std::size_t index) {
    for (const TerrainSet& set : tileset.terrain_sets) {
      TerrainRules& rules = rules_.try_emplace(&set, tileset, set).first->second;
      std::optional<TerrainRole> role = rules.role_of(tile, layout_.orientation);
      if (const std::uint8_t number = number_in(set, tile.source); number != 0) role = TerrainRole{.painted = number};
      if (!role || (role->plain && content.role(rules).painted != 0)) continue;
      std::erase_if(content.parts, [&](const Content::Part& part) { return part.rules == &rules && part.role.plain; });
      content.parts.insert(content.parts.begin(), {&rules, index, *role});
      content.has_terrain |= role->painted != 0;
    }
  }

  Look look_of(std::vector<ShownTile> shown) {
    std::string text;
    for (const ShownTile& one : shown) text += tiles_text(one.tile) + '+';
    const auto [entry, fresh] = look_numbers_.try_emplace(std::move(text), static_cast<Look>(looks_.size()));
    if (fresh) looks_.push_back(std::move(shown));
    return entry->second;
  }

  Look swapped(Look look, std::size_t index, const TerrainRules& rules, Cell cell, std::span<const Variant> variants) {
    if (variants.empty()) return look;
    const Variant& variant = variant_for(cell, variants);
    const auto [entry, fresh] = swaps_.try_emplace({look, index, &variant});
    if (!fresh) return entry->second;
    std::vector<ShownTile> shown = looks_[look];
    if (index == shown.size()) shown.emplace_back();
    const Tile& old = shown[index].tile;
    shown[index] = {{.source = rules.tileset().id, .id = variant.tile, .alpha = old.alpha, .offset = old.offset},
                    &rules.tileset()};
    return entry->second = look_of(std::move(shown));
  }

  template <class ContentAt>
  Look resolve(Cell cell, const ContentAt& content_of) {
    const Content& own = content_of(cell);
    if (own.look != 0 && own.parts.empty()) return own.look;
    std::array<const Content*, 8> around{};
    std::ranges::transform(layout_.ring(cell), around.begin(), [&](Cell other) { return &content_of(other); });
    if (!own.has_terrain && std::ranges::none_of(around, &Content::has_terrain)) return own.look;

    const Cell middle = layout_.to_lattice(cell);
    const auto at_step = [&](Cell step) -> const Content& { return content_of(layout_.from_lattice(middle + step)); };
    const auto choose = [&](TerrainRules& rules) {
      return rules.choose([&](Cell step) -> const TerrainRole& { return at_step(step).role(rules); });
    };
    const bool amid_its_like = std::ranges::all_of(around, [&](const Content* other) { return other == &own; });
    Look look = own.look;
    for (const auto& [rules, index, role] : own.parts) {
      const bool full = amid_its_like && role.painted != 0;
      look = swapped(look, index, *rules, cell, full ? rules->choose_full(role.painted) : choose(*rules));
    }
    if (own.look != 0) return look;
    for (TerrainRules* rules : painted_sets(around))
      look = swapped(look, looks_[look].size(), *rules, cell, choose(*rules));
    return look;
  }

  /// In the order of their ids.
  static std::vector<TerrainRules*> painted_sets(std::span<const Content* const> contents) {
    std::vector<TerrainRules*> sets;
    for (const Content* content : contents) {
      for (const Content::Part& part : content->parts) {
        if (part.role.painted != 0 && !std::ranges::contains(sets, part.rules)) sets.push_back(part.rules);
      }
    }
    std::ranges::sort(sets, [](const TerrainRules* a, const TerrainRules* b) { return a->set().id < b->set().id; });
    return sets;
  }

  const Model& model_;
  Tilesets& tilesets_;
  Layout layout_;
  Source base_;
  Source patch_;
  std::unordered_set<std::shared_ptr<const Tileset>> kept_;
  std::unordered_map<const TerrainSet*, TerrainRules> rules_;
  std::unordered_map<std::string, Content> contents_;
  std::deque<std::vector<ShownTile>> looks_;
  std::unordered_map<std::string, Look> look_numbers_;
  std::unordered_map<Swap, Look, SwapHash> swaps_;
  bool has_terrains_ = false;
};

TileReader::TileReader(const Model& model, Tilesets& tilesets, const Layout& layout, const Grid& grid)
    : state_(std::make_unique<State>(model, tilesets, layout, grid)) {}
TileReader::TileReader(TileReader&&) noexcept = default;
TileReader& TileReader::operator=(TileReader&&) noexcept = default;
TileReader::~TileReader() = default;

const Layout& TileReader::layout() const { return state_->layout(); }
void TileReader::lay_over(const Grid* patch) { state_->lay_over(patch); }
Look TileReader::look_at(Cell cell) { return state_->look_at(cell); }
std::span<const ShownTile> TileReader::tiles(Look look) const { return state_->looks()[look]; }
std::size_t TileReader::look_count() const { return state_->looks().size(); }
TileReader::ChunkLooks TileReader::read_chunk(Cell chunk) { return state_->read_chunk(chunk); }
bool TileReader::has_terrains() { return state_->has_terrains(); }

std::vector<Cell> TileReader::chunks_in(const CellBox& area) {
  const bool may_spread = has_terrains();
  std::vector<Cell> places;
  for (const Grid* grid : state_->grids()) {
    if (grid == nullptr) continue;
    for (const Cell place : chunks_within(grid->chunks(), grown(area, terrain_reach))) {
      if (grid->chunks().at(place).filled == 0) continue;
      places.push_back(place);
      for (std::size_t at = 0; may_spread && at < ring_steps.size(); ++at) places.push_back(place + ring_steps[at]);
    }
  }
  std::erase_if(places, [&](Cell place) { return shared_cells(cells_of_chunk(place), area).empty(); });
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

Grid TileReader::resolved() {
  Grid plain;
  std::vector<Grid::Ink> inks;
  for (const Cell chunk : chunks()) {
    const ChunkLooks looks = read_chunk(chunk);
    inks.resize(look_count());
    for (std::size_t index = 0; index < looks.size(); ++index) {
      const Look look = looks[index];
      if (look == 0) continue;
      if (inks[look] == 0) {
        const auto stack = std::ranges::to<TileStack>(tiles(look) | std::views::transform(&ShownTile::tile));
        inks[look] = plain.ink(tiles_text(stack));
      }
      plain.set(Grid::cell_in(chunk, index), inks[look]);
    }
  }
  return plain;
}

std::optional<TileId> terrain_icon(const Tileset& tileset, const RecordId& terrain) {
  for (const TerrainSet& set : tileset.terrain_sets) {
    const std::uint8_t number = number_in(set, terrain);
    if (number == 0) continue;
    TerrainRules rules(tileset, set);
    // A lone cell shows more of a blob than its plain middle does.
    const TerrainRole none;
    const TerrainRole painted{.painted = number};
    const auto variants =
        rules.choose([&](Cell step) -> const TerrainRole& { return step == Cell{} ? painted : none; });
    if (!variants.empty()) return variant_for({}, variants).tile;
  }
  return std::nullopt;
}

std::span<const AutotileBlock> autotile_blocks() {
  // clang-format off
  static constexpr std::array blob{
      16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
      17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  -1, 245,
       1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
       0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193};
  static constexpr std::array square_blob{
       0,   4,  92, 124, 116,  80,  -1,
      16,  20,  87, 223, 241,  21,  64,
      29, 117,  85,  71, 221, 125, 112,
      31, 253, 113,  28, 127, 247, 209,
      23, 199, 213,  95, 255, 245,  81,
       5,  84,  93, 119, 215, 193,  17,
      -1,   1,   7, 197,  69,  68,  65};
  static constexpr std::array edges{
      16, 20, 84, 80,
      17, 21, 85, 81,
       1,  5, 69, 65,
       0,  4, 68, 64};
  // clang-format on
  static constexpr std::array<AutotileBlock, 3> blocks{{{"blob", "47-blob, 12 × 4", Match::blob, 12, 4, blob},
                                                        {"blob7x7", "47-blob, 7 × 7", Match::blob, 7, 7, square_blob},
                                                        {"edges", "16-edge, 4 × 4", Match::edges, 4, 4, edges}}};
  return blocks;
}

}  // namespace troupe
