// The meadow's tileset. Its earth is drawn by rule, since the 47 tiles of a blob differ only in their edges.
#include <ranges>

#include "client/starters/art.hpp"
#include "client/starters/scenes.hpp"
#include "core/formats/import_builder.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe {
namespace {

constexpr int side = 16;

/// Stone, a plank, the water's surface twice over, deep water, a ladder, two tufts and a flower.
constexpr std::string_view plain_tiles = R"(
gggggggSgggggggSdddddddddddddddd................................BBBBBBBBBBBBBBBB..dad......dad..................................................
gssssssSgssssssSeeeeeeedeeeeeeed................................BBBBBBBBBBBBBBBB..dadddddddbad..................................................
gssssssSgssssssSaaaaaaadaaaaaaad..mmmm....mmmm..mm....mmmm....mmBBBBBBBBBBBBBBBB..daeeeeeeeead..................................................
gssgsssSgssssssSafbaaffdafbaaffdmmllllmmmmllllmmllmmmmllllmmmmllBBkkkBBBBBBBBBBB..dabbbbbbbbad..................................................
gssssssSgsssSssSbbbbbbbdbbbbbbbdllkkkkllllkkkkllkkllllkkkkllllkkBBBBBBBBBBBBBBBB..dadddddddbad..................................................
gssssssSgssssssSddddddddddddddddkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkBBBBBBBBBBBBBBBB..dad......dad..................................................
gssssssSgssssssS..dbd......dbd..kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkBBBBBBBBBBBBBBBB..dad......dad.........................................ww.......
SSSSSSSSSSSSSSSS..dcd......dcd..kkklllkkkkkkkkkkkkkklllkkkkkkkkkBBBBBBBBBBBBBBBB..dad......dad.......................................wwwwww.....
gggSgggggggSgggg...d........d...kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkBBBBBBBBBBBBBBBB..dad......dad.......................................wwyyww.....
sssSgssssssSgsss................kkkkkkkkkkkllkkkkkkkkkkkkkllkkkkBBBBBBBBBBBBBBBB..dadddddddbad.........1..............................wYYw......
sssSgssssssSgsss................kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkBBBBBBBBBBkkBBBB..daeeeeeeeead......1..2...1.........................ww33ww.....
sssSgsssgssSgsss................kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkBBBBBBBBBBBBBBBB..dabbbbbbbbad......2..2..2........1.......1............3.......
sSsSgssssssSgsss................kBkBkBkBkBkBkBkBkBkBkBkBkBkBkBkBBBBBBBBBBBBBBBBB..dadddddddbad.......2.2..2........2..1....2.........22.3.......
sssSgssssssSgsss................BkBkBkBkBkBkBkBkBkBkBkBkBkBkBkBkBBBBBBBBBBBBBBBB..dad......dad.......3.3.3..........2.2...2..1........233.22....
sssSgssssssSgsss................BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB..dad......dad........333...........3.3...3.2...........332.....
SSSSSSSSSSSSSSSS................BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB..dad......dad........343............43...433...........4.......
)";

/// How many pixels lie between this one and the air, in a tile whose earth goes on where `mask` says.
int depth_in(int mask, int x, int y) {
  const auto open = [&](int spot) { return (mask >> spot % 8 & 1) == 0; };
  const std::array<int, 4> to_side{y, side - 1 - x, side - 1 - y, x};
  int depth = side;
  for (int edge = 0; edge < 4; ++edge) {
    const int own = to_side.at(edge);
    const int next = to_side.at((edge + 1) % 4);
    if (open(2 * edge)) depth = std::min(depth, own);
    // An outer corner is rounded, and an inner one nicked.
    if (open(2 * edge) && open(2 * edge + 2)) depth = std::min(depth, own + next - 2);
    if (!open(2 * edge) && !open(2 * edge + 2) && open(2 * edge + 1)) depth = std::min(depth, own + next);
  }
  return depth;
}

char earth_at(int mask, int x, int y) {
  constexpr std::string_view turf_depths = "5566554566765455";
  const int depth = depth_in(mask, x, y);
  if (depth < 0) return '.';
  const int turf = (mask & 1) == 0 ? turf_depths[x] - '0' : -2;
  if (y <= turf) return y == turf || (depth == 0 && y > 0) ? '4' : y < 2 ? '1' : y < turf - 2 ? '2' : '3';
  if (depth == 0) return 'd';
  if (depth == 1 || y == turf + 1) return 'c';
  const auto pebble = [&](int left, int top) { return y - top >= 0 && y - top < 2 && x - left >= 0 && x - left < 2; };
  if (pebble(3, 10) || pebble(11, 2)) return y % 2 == 0 ? 'a' : 'c';
  return (x == 10 && y == 12) || (x == 5 && y == 4) ? 'f' : 'b';
}

std::string sheet_art(const AutotileBlock& block) {
  std::string art;
  for (int y = 0; y < block.rows * side; ++y) {
    for (int x = 0; x < block.columns * side; ++x) {
      const int mask = block.masks[y / side * block.columns + x / side];
      art += mask < 0 ? '.' : earth_at(mask, x % side, y % side);
    }
    art += '\n';
  }
  for (const auto line : std::views::split(plain_tiles, '\n')) {
    if (!line.empty()) art += fmt::format("{:.<{}}\n", std::string_view(line), block.columns * side);
  }
  return art;
}

}  // namespace

void add_meadow_tiles(ImportBuilder& builder) {
  const AutotileBlock& block = *std::ranges::find(autotile_blocks(), "blob", &AutotileBlock::name);
  const ImportedTexture sheet = builder.add_texture("Tile sheet", paint_art(sheet_art(block))).value();
  const double pixels = sheet.size.x / block.columns;
  const auto frame = [](std::string_view tile) { return JsonObject{{"tile", tile}, {"ms", 400}}; };
  JsonObject values{{"texture", sheet.id.text()}, {"tileSize", to_json({pixels, pixels})},
                    {"tile/0,4/solid", true},     {"tile/1,4/solid", true},
                    {"tile/1,4/oneWay", "top"},   {"tile/2,4/animation", JsonArray{frame("2,4"), frame("3,4")}},
                    {"tile/5,4/class", "ladder"}, {"tile/8,4/probability", 0.3}};
  const RecordId terrain = RecordId::random();
  JsonObject rings;
  for (int index = 0; index < block.columns * block.rows; ++index) {
    const int mask = block.masks[index];
    if (mask < 0) continue;
    const TileId tile{static_cast<std::uint16_t>(index % block.columns),
                      static_cast<std::uint16_t>(index / block.columns)};
    JsonArray ring;
    for (int spot = 0; spot < 8; ++spot) ring.push_back((mask >> spot & 1) != 0 ? Json(terrain.text()) : Json());
    rings[tile.key("terrains")] = std::move(ring);
    values[tile.key("solid")] = true;
  }
  const RecordId tileset = builder.add_asset("tileset", "Meadow tiles", std::move(values));
  const RecordId set = builder.add_part(tileset, "terrainset", "Land", std::move(rings));
  builder.add_part(set, "terrain", "Earth", {{"color", "#ffd147"}}, terrain);
}

}  // namespace troupe
