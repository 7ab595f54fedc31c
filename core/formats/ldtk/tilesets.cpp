#include "core/formats/ldtk/tilesets.hpp"

#include "core/base/text.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::ldtk {
namespace {

/// A value's tile follows from the value alone, so painted cells keep their meaning when values are added.
constexpr int swatches_in_row = 16;
constexpr Range int_grid_values{1, 4096};
constexpr double largest_swatch = 64;

std::optional<TileId> tile_id(double column, double row) {
  constexpr Range places{0, UINT16_MAX};
  if (!places.contains(column) || !places.contains(row)) return std::nullopt;
  return TileId{static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(row)};
}

JsonObject tile_keys(const Atlas& atlas) {
  JsonObject keys;
  for (const Json& tag : array_at(*atlas.definition, "enumTags")) {
    // One name is repeated for each tile.
    const std::string name = printable(text_at(tag, "enumValueId"));
    for (const Json& number : array_at(tag, "tileIds")) {
      const auto tile = atlas.tile_numbered(as_number(&number).value_or(-1));
      if (tile) keys.emplace(tile->key("property/tags"), JsonArray()).first->value().get_array().emplace_back(name);
    }
  }
  for (const Json& entry : array_at(*atlas.definition, "customData")) {
    if (const auto tile = atlas.tile_numbered(number_at(entry, "tileId", -1)))
      keys[tile->key("property/data")] = name_at(entry, "data");
  }
  return keys;
}

Image swatches(const std::map<TileId, Color>& colors, int side) {
  int columns = 1;
  int rows = 1;
  for (const TileId tile : colors | std::views::keys) {
    columns = std::max(columns, tile.column + 1);
    rows = std::max(rows, tile.row + 1);
  }
  Image image = Image::filled(columns * side, rows * side);
  for (const auto& [tile, color] : colors) {
    for (int y = 0; y < side; ++y) std::fill_n(&image.at(tile.column * side, tile.row * side + y), side, color);
  }
  return image;
}

}  // namespace

std::optional<TileId> Atlas::tile_holding(Vec2 pixel) const {
  return tile_id((pixel.x - padding) / (side + spacing), (pixel.y - padding) / (side + spacing));
}

std::optional<TileId> Atlas::tile_numbered(double number) const {
  // A tile that hangs over the right edge counts.
  const double across = std::ceil((number_at(*definition, "pxWid") - 2 * padding) / (side + spacing));
  const double columns = std::floor(number_in(*definition, "__cWid", {1, 1e6}, across));
  return tile_id(std::fmod(number, columns), std::floor(number / columns));
}

Result<TileAssets> TileAssets::read(const Json& definitions, const std::filesystem::path& path,
                                    ImportBuilder& builder) {
  TileAssets assets(path, builder);
  for (const Json& definition : array_at(definitions, "tilesets")) {
    TROUPE_TRY(builder.progress(0));
    const Uid uid = uid_at(definition, "uid");
    const double side = number_at(definition, "tileGridSize");
    if (uid < 0 || !lengths.contains(side) || assets.atlases_.contains(uid)) {
      return fail(R"(The tileset {} needs a "uid" of its own, and a "tileGridSize" from 1 to 100,000.)",
                  in_quotes(text_at(definition, "identifier")));
    }
    Atlas& atlas = assets.atlases_[uid] = {.definition = &definition,
                                           .side = side,
                                           .padding = number_in(definition, "padding", props::margin.range, 0),
                                           .spacing = number_in(definition, "spacing", props::spacing.range, 0)};
    if (atlas.has_file()) assets.add(atlas);
  }
  return assets;
}

void TileAssets::add(Atlas& atlas) {
  const Json& definition = *atlas.definition;
  const std::string name = name_at(definition, "identifier");
  const Uid uid = uid_at(definition, "uid");
  const Vec2 size = pair_in(definition, "pxWid", "pxHei", props::texture_size.range, 0);
  if (atlas.has_file()) {
    atlas.texture = builder_->add_image_file(builder_->find_file(path_.parent_path(), text_at(definition, "relPath")),
                                             {.size = size});
  } else {
    builder_->warn(fmt::format("The tileset {} has no image file, so its tiles show a placeholder.", in_quotes(name)));
    atlas.texture = builder_->add_empty_texture(name, size, {path_, fmt::format("atlas {}", uid)});
  }
  JsonObject values = tile_keys(atlas);
  values[props::sheet.key] = atlas.texture.id.text();
  values[props::tile_size.key] = to_json({atlas.side, atlas.side});
  values[props::margin.key] = atlas.padding;
  values[props::spacing.key] = atlas.spacing;
  if (const JsonArray& tags = array_at(definition, "tags"); !tags.empty()) values["property/tags"] = tags;
  atlas.tileset = builder_->add_asset("tileset", name, std::move(values), {path_, fmt::format("tileset {}", uid)});
}

Atlas* TileAssets::find(Uid uid) {
  const auto found = atlases_.find(uid);
  return found != atlases_.end() ? &found->second : nullptr;
}

Atlas* TileAssets::find_for_painting(Uid uid) {
  Atlas* atlas = find(uid);
  if (atlas != nullptr && !atlas->tileset) add(*atlas);
  return atlas;
}

std::optional<TileId> TileAssets::tile_at(Atlas& atlas, Vec2 source) {
  const auto tile = atlas.tile_holding(source);
  if (!tile || atlas.texture.missing || !atlas.seen.insert(*tile).second) return tile;
  const Vec2 corner = atlas.corner_of(*tile);
  const Vec2 whole{atlas.side, atlas.side};
  const Vec2 held{std::min(whole.x, atlas.texture.size.x - corner.x),
                  std::min(whole.y, atlas.texture.size.y - corner.y)};
  if (held.x < 1 || held.y < 1) {
    builder_->warn(fmt::format("Some placed tiles lie outside the image of the tileset {}, and show a placeholder.",
                               in_quotes(text_at(*atlas.definition, "identifier"))));
  } else if (held != whole) {
    const RecordId part = frame(atlas, {corner, corner + held}, {{props::trim_end.key, to_json(whole - held)}});
    builder_->set(atlas.tileset, {{tile->key(props::tile_texture.key), part.text()}});
  }
  return tile;
}

std::optional<TileRect> TileAssets::rect_of(const Json& written) {
  Atlas* atlas = find(uid_at(written, "tilesetUid"));
  if (atlas == nullptr) return std::nullopt;
  const JsonArray& old = array_at(written, "srcRect");
  const Json rect = old.size() == 4 ? Json{{"x", old[0]}, {"y", old[1]}, {"w", old[2]}, {"h", old[3]}} : written;
  const Vec2 corner = pair_in(rect, "x", "y", props::frame_at.range, 0);
  return TileRect{atlas, {corner, corner + pair_in(rect, "w", "h", lengths, atlas->side)}};
}

JsonObject TileAssets::picture(const TileRect& rect, const JsonArray& borders) {
  Atlas& atlas = *rect.atlas;
  JsonObject values;
  if (borders.size() == 4) {
    const auto border = [&](std::size_t side) { return std::clamp(as_number(&borders[side]).value_or(0), 0.0, 1e5); };
    values[props::slice_start.key] = to_json({border(3), border(0)});
    values[props::slice_end.key] = to_json({border(1), border(2)});
  }
  const auto tile = atlas.tile_holding(rect.area.min);
  const bool one_tile =
      tile && atlas.corner_of(*tile) == rect.area.min && rect.area.size() == Vec2{atlas.side, atlas.side};
  if (one_tile && values.empty() && tile_at(atlas, rect.area.min))
    return {{props::texture.key, atlas.tileset.text()}, {props::sprite_tile.key, tile->text()}};
  return {{props::texture.key, frame(atlas, rect.area, std::move(values)).text()}, {props::sprite_tile.key, ""}};
}

RecordId TileAssets::frame(const Atlas& atlas, const Box& area, JsonObject values) {
  values[props::frame_at.key] = to_json(area.min);
  values[props::frame_size.key] = to_json(area.size());
  RecordId id = builder_->id_for(atlas.texture.id, "area " + to_text(values));
  if (builder_->has(id)) return id;
  return builder_->add_part(atlas.texture.id, "frame",
                            fmt::format("{} {},{}", atlas.texture.name, area.min.x, area.min.y), std::move(values), id);
}

Result<const ValueTiles*> TileAssets::value_tiles(const Json& layer) {
  const Uid uid = uid_at(layer, "uid");
  const auto [entry, added] = value_tiles_.try_emplace(uid);
  ValueTiles& tiles = entry->second;
  if (!added) return &tiles;

  std::map<Uid, std::string> groups;
  for (const Json& group : array_at(layer, "intGridValuesGroups")) {
    const Uid number = uid_at(group, "uid");
    groups[number] = printable(text_at(group, "identifier", fmt::format("Group {}", number)));
  }
  JsonObject values;
  std::map<TileId, Color> colors;
  // Old files give a value only by its place in the list.
  double place = 0;
  for (const Json& written : array_at(layer, "intGridValues")) {
    const double value = std::floor(number_at(written, "value", ++place));
    if (!int_grid_values.contains(value))
      return fail("the IntGrid value {} is outside the limits of 1 and {}", value, int_grid_values.max);
    const int index = static_cast<int>(value) - 1;
    const TileId tile{static_cast<std::uint16_t>(index % swatches_in_row),
                      static_cast<std::uint16_t>(index / swatches_in_row)};
    tiles.by_value[value] = tile;
    colors[tile] = color_of(value_at(written, "color")).value_or(Color{});
    values[tile.key(props::class_name.key)] = name_at(written, "identifier");
    values[tile.key("property/value")] = value;
    values[tile.key("propertyType/value")] = "int";
    if (const auto group = groups.find(uid_at(written, "groupUid")); group != groups.end())
      values[tile.key("property/group")] = group->second;
  }
  const std::string name = name_at(layer, "identifier") + " values";
  const double grid = number_in(layer, "gridSize", lengths, 16);
  const double side = std::floor(std::min(grid, largest_swatch));
  const Image image = swatches(colors, static_cast<int>(side));
  TROUPE_TRY(builder_->make_room(image.pixels.size() * sizeof(Color)));
  const auto texture = builder_->add_texture(name, image, {path_, fmt::format("colours {}", uid)});
  TROUPE_TRY(texture);
  values[props::sheet.key] = texture->id.text();
  values[props::tile_size.key] = to_json({side, side});
  if (side != grid) values[props::fit.key] = "stretch";
  tiles.tileset = builder_->add_asset("tileset", name, std::move(values), {path_, fmt::format("values {}", uid)});
  return &tiles;
}

}  // namespace troupe::ldtk
