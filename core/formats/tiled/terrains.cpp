// The terrain sets of a Tiled tileset, in each of the three forms that Tiled has had for them.
#include <charconv>
#include <ranges>

#include "core/base/text.hpp"
#include "core/formats/tiled/context.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

/// From a list, or from text with commas. What is no number reads as -1.
std::vector<double> numbers_at(const Json& owner, std::string_view key) {
  std::vector<double> numbers;
  for (const Json& item : array_at(owner, key))
    numbers.push_back((item.is_string() ? parse_number(item.get_string()) : as_number(&item)).value_or(-1));
  const std::string_view text = text_at(owner, key);
  if (std::uint32_t packed = 0; text.starts_with("0x")) {
    std::from_chars(text.begin() + 2, text.end(), packed, 16);
    for (; numbers.size() < 8; packed >>= 4) numbers.push_back(packed & 15);
    return numbers;
  }
  for (const auto part : std::views::split(text, ','))
    numbers.push_back(parse_number(std::string_view(part)).value_or(-1));
  return numbers;
}

/// Before Tiled 1.5, a tile named the terrain at each of its corners.
Json from_old_terrains(const AddedTileset& tileset) {
  JsonArray tiles;
  for (const auto& [id, entry] : tileset.tiles) {
    const std::vector<double> corners = numbers_at(entry, "terrain");
    if (corners.size() != 4) continue;
    tiles.push_back(
        JsonObject{{"tileid", id},
                   {"wangid", JsonArray{0, corners[1] + 1, 0, corners[3] + 1, 0, corners[2] + 1, 0, corners[0] + 1}}});
  }
  JsonObject set{{"name", "Terrains"}, {"type", "corner"}};
  set["colors"] = array_at(tileset.settings, "terrains");
  set["wangtiles"] = std::move(tiles);
  return set;
}

/// Until then too, a Wang set had one list of colours for its edges and another for its corners.
Json from_old_set(const Json& old) {
  JsonObject set = old.get_object();
  JsonArray colors = array_at(old, "edgecolors");
  const auto edges = static_cast<double>(colors.size());
  for (const Json& color : array_at(old, "cornercolors")) colors.push_back(color);
  set["type"] = edges == 0 ? "corner" : (array_at(old, "cornercolors").empty() ? "edge" : "mixed");
  set["colors"] = std::move(colors);
  JsonArray tiles;
  for (const Json& tile : array_at(old, "wangtiles")) {
    if (flag_at(tile, "hflip") || flag_at(tile, "vflip") || flag_at(tile, "dflip")) continue;
    JsonArray ring;
    for (const double color : numbers_at(tile, "wangid"))
      ring.push_back(color > 0 && ring.size() % 2 == 1 ? color + edges : color);
    tiles.push_back(JsonObject{{"tileid", number_at(tile, "tileid")}, {"wangid", ring}});
  }
  set["wangtiles"] = std::move(tiles);
  return set;
}

/// What a set and a terrain both have.
JsonObject shared_values(const Json& owner, const AddedTileset& tileset, const PropertyReader& properties) {
  JsonObject notes;
  copy_keys(notes, owner, {"class"});
  if (const double icon = number_at(owner, "tile", -1); icon >= 0)
    notes["tile"] = tileset.place(whole(icon)).value_or(TileId()).text();
  JsonObject values;
  if (!notes.empty()) values[notes_key] = std::move(notes);
  properties.add(values, owner);
  return values;
}

void add_set(ImportBuilder& builder, const AddedTileset& tileset, const Json& set, const PropertyReader& properties) {
  // For old terrains, which have no colours.
  constexpr std::array<Color, 6> palette{
      {{90, 200, 120}, {200, 140, 70}, {80, 150, 240}, {230, 90, 90}, {235, 205, 80}, {180, 110, 230}}};
  const std::string_view type = text_at(set, "type");
  JsonObject values = shared_values(set, tileset, properties);
  values["match"] = type == "corner" ? "corners" : (type == "edge" ? "edges" : "mixed");
  const RecordId id = builder.add_part(tileset.id, "terrainset", text_at(set, "name"), std::move(values));

  std::vector<RecordId> terrains;
  for (const Json& color : array_at(set, "colors")) {
    JsonObject terrain = shared_values(color, tileset, properties);
    terrain["color"] = color_at(color, "color").value_or(palette[terrains.size() % palette.size()]).text();
    terrain["probability"] = number_at(color, "probability", 1);
    terrains.push_back(builder.add_part(id, "terrain", text_at(color, "name"), std::move(terrain)));
  }
  JsonObject rings;
  for (const Json& entry : array_at(set, "wangtiles")) {
    JsonArray ring;
    for (const double color : numbers_at(entry, "wangid"))
      ring.push_back(color >= 1 && whole(color) <= terrains.size() ? Json(terrains[whole(color) - 1].text()) : Json());
    if (const auto tile = tileset.place(whole(number_at(entry, "tileid"))))
      rings[tile->key("terrains")] = std::move(ring);
  }
  builder.set(id, std::move(rings));
}

}  // namespace

void add_terrains(ImportBuilder& builder, const AddedTileset& tileset, const PropertyReader& properties) {
  const Json& settings = tileset.settings;
  if (!array_at(settings, "terrains").empty()) add_set(builder, tileset, from_old_terrains(tileset), properties);
  for (const Json& set : array_at(settings, "wangsets")) {
    const bool old = member(set, "edgecolors") != nullptr || member(set, "cornercolors") != nullptr;
    add_set(builder, tileset, old ? from_old_set(set) : set, properties);
  }
  const Json turns = object_at(settings, "transformations");
  if (!array_at(settings, "wangsets").empty() &&
      (flag_at(turns, "hflip") || flag_at(turns, "vflip") || flag_at(turns, "rotate"))) {
    builder.warn(fmt::format("The terrains of {} do not flip or turn tiles to make up for those that they lack.",
                             in_quotes(text_at(settings, "name"))));
  }
}

}  // namespace troupe::tiled
