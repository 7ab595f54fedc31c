// Tilesets for Tiled, and the image collection that holds what sprites show.
#include "core/base/text.hpp"
#include "core/formats/tiled/exporting.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::tiled {
namespace {

/// So that several tilesets fit the 28 bits of a global id.
constexpr std::uint64_t most_tile_ids = std::uint64_t{1} << 24;

/// Those of `keys` that a part of the notes has, which is anyone's to write.
void add_noted(JsonObject& to, const Json& notes, std::string_view part, std::initializer_list<std::string_view> keys) {
  JsonObject kept;
  if (const Json* noted = member(notes, part)) copy_keys(kept, *noted, keys);
  if (!kept.empty() && std::ranges::none_of(kept, [](const auto& entry) { return entry.value().is_structured(); }))
    to[part] = std::move(kept);
}

/// The keys of each tile, without `tile/COLUMN,ROW/`.
std::map<TileId, JsonObject> keys_by_tile(const Record& record) {
  std::map<TileId, JsonObject> tiles;
  for (const auto& [whole_key, value] : record.values) {
    const auto key = TileKey::parse(whole_key);
    if (const auto tile = key ? TileId::parse(key->tile) : std::nullopt) tiles[*tile][key->key] = value;
  }
  return tiles;
}

class TilesetWriter {
 public:
  TilesetWriter(Exporting& exporting, const NumberedTileset& tileset, std::string_view version)
      : exporting_(exporting),
        tileset_(tileset),
        record_(*tileset.record),
        class_key_(class_key(version)),
        properties_(properties_by_name(exporting)) {}

  JsonObject content() {
    JsonObject content = attributes();
    add_properties(content, properties_.list(record_.values));
    std::map<TileId, JsonObject> described = keys_by_tile(record_);
    if (tileset_.collection) {
      for (const TileId tile : tileset_.tiles->tiles()) described.try_emplace(tile);
    } else {
      add_keys(content, image_of(record_.get(props::sheet)));
    }
    std::map<std::uint32_t, JsonObject> entries;
    for (const auto& [tile, keys] : described) {
      const auto id = tileset_.id_of(tile);
      if (JsonObject entry = id ? tile_entry(tile, *id, keys) : JsonObject(); entry.size() > 1)
        entries[*id] = std::move(entry);
    }
    if (tileset_.collection) content["tilecount"] = entries.size();
    JsonArray tiles;
    for (auto& entry : entries) tiles.push_back(std::move(entry.second));
    if (!tiles.empty()) content["tiles"] = std::move(tiles);
    JsonArray sets;
    for (const Record* set : record_.children) {
      if (set->is("terrainset")) sets.push_back(wang_set(*set));
    }
    if (!sets.empty()) content["wangsets"] = std::move(sets);
    return content;
  }

 private:
  JsonObject attributes() const {
    const Tileset& tiles = *tileset_.tiles;
    const Json& notes = notes_of(record_.values);
    JsonObject content{{"name", record_.get(props::name)}};
    if (const Text name = record_.get(props::class_name); !name.empty()) content["class"] = name;
    content["tilewidth"] = std::round(tiles.tile_size.x);
    content["tileheight"] = std::round(tiles.tile_size.y);
    content["spacing"] = tileset_.collection ? 0 : std::round(tiles.spacing);
    content["margin"] = tileset_.collection ? 0 : std::round(tiles.margin);
    content["tilecount"] = tileset_.count;
    content["columns"] = tileset_.collection ? whole(number_at(notes, "columns")) : tileset_.columns;
    for (const std::string_view key : {"objectalignment", "backgroundcolor"}) {
      if (!text_at(notes, key).empty()) content[key] = text_at(notes, key);
    }
    if (tiles.fit != TileFit::none) content["tilerendersize"] = "grid";
    if (tiles.fit == TileFit::contain ||
        (tiles.fit == TileFit::none && text_at(notes, "fillmode") == "preserve-aspect-fit"))
      content["fillmode"] = "preserve-aspect-fit";
    if (tiles.tile_offset != Vec2{})
      content["tileoffset"] =
          JsonObject{{"x", tidy(std::round(tiles.tile_offset.x))}, {"y", tidy(std::round(tiles.tile_offset.y))}};
    add_noted(content, notes, "grid", {"orientation", "width", "height"});
    add_noted(content, notes, "transformations", {"hflip", "vflip", "rotate", "preferuntransformed"});
    return content;
  }

  const Record* texture_of(const RecordId& id) const {
    const Record* record = exporting_.model.find_live(id);
    if (record != nullptr && record->is(Family::part)) record = record->parent;
    if (record != nullptr && record->is("texture")) return record;
    exporting_.files.warn(fmt::format("A texture of the tileset {} is gone.", in_quotes(record_.title())));
    return nullptr;
  }

  JsonObject image_of(const RecordId& id) const {
    const Picture picture = picture_of(exporting_.model, id);
    const Record* texture = texture_of(id);
    return texture != nullptr ? exporting_.files.image(*texture, picture, picture.size) : JsonObject();
  }

  JsonObject tile_image(TileId tile, const JsonObject& keys) const {
    const RecordId own = read(keys.if_contains(props::tile_texture.key), props::tile_texture);
    if (!own && !tileset_.tiles->sheet) return {};
    const Record* texture = texture_of(own ? own : record_.get(props::sheet));
    if (texture == nullptr) return {};
    const TilePicture shown = tileset_.tiles->picture(tile);
    const Vec2 corner = shown.area.min;
    const Vec2 size = shown.area.size();
    if (own == texture->id || shown.area.empty()) return exporting_.files.image(*texture);
    // Only Tiled 1.9 and later can name a part of an image, so that is kept to tilesets that came from it.
    if (own && size == shown.size && record_.values.contains(notes_key)) {
      JsonObject part{{"x", corner.x}, {"y", corner.y}, {"width", size.x}, {"height", size.y}};
      add_keys(part, exporting_.files.image(*texture));
      return part;
    }
    const auto pixels = [](double length) { return static_cast<int>(std::clamp(length, 0.0, 1e9)); };
    const Picture picture{.area = PixelArea{pixels(corner.x), pixels(corner.y), pixels(size.x), pixels(size.y)},
                          .size = shown.size,
                          .trim_start = shown.inset};
    return exporting_.files.image(*texture, picture, picture.size);
  }

  JsonObject shape_object(const Json& shape, double id) const {
    const std::string_view form = text_at(shape, "shape");
    const Vec2 position = tidy(as_vec2(member(shape, "position")).value_or(Vec2{}));
    const Vec2 size = tidy(as_vec2(member(shape, "size")).value_or(Vec2{}));
    JsonObject object{{"id", id},
                      {"name", text_at(shape, "name")},
                      {class_key_, text_at(shape, "class")},
                      {"x", position.x},
                      {"y", position.y},
                      {"width", size.x},
                      {"height", size.y},
                      {"rotation", tidy(number_at(shape, "rotation"))},
                      {"visible", flag_at(shape, "visible", true)}};
    add_properties(object, properties_.list(shape.get_object()));
    if (form == "polygon" || form == "line") {
      object[form == "line" ? "polyline" : "polygon"] = points_json(read(member(shape, "points"), props::points));
    } else if (form != "rectangle") {
      object[form] = true;
    }
    return object;
  }

  JsonObject collision_layer(TileId tile, const JsonObject& keys) const {
    JsonArray shapes = read(keys.if_contains(props::collision.key), props::collision).get_array();
    if (read(keys.if_contains(props::solid.key), props::solid)) {
      shapes.clear();
      shapes.push_back(JsonObject{{"shape", "rectangle"}, {"size", to_json(tileset_.tiles->picture(tile).size)}});
    }
    if (shapes.empty()) return {};
    const Json& notes = notes_of(keys);
    JsonObject layer{{"type", "objectgroup"}, {"draworder", "index"}, {"name", ""}, {"x", 0}, {"y", 0},
                     {"opacity", 1},          {"visible", true}};
    if (const std::uint32_t id = whole(number_at(notes, "id")); id > 0) layer["id"] = id;
    add_properties(layer, properties_.list(notes.get_object()));
    double highest = 0;
    for (const Json& shape : shapes) highest = std::max(highest, number_at(shape, "id"));
    std::set<double> ids{0};
    JsonArray objects;
    for (const Json& shape : shapes)
      objects.push_back(
          shape_object(shape, ids.insert(number_at(shape, "id")).second ? number_at(shape, "id") : ++highest));
    layer["objects"] = std::move(objects);
    return layer;
  }

  JsonObject tile_entry(TileId tile, std::uint32_t id, JsonObject keys) const {
    const TileData& data = tileset_.tiles->data(tile);
    JsonObject entry{{"id", id}};
    if (!data.class_name.empty()) entry[class_key_] = data.class_name;
    if (data.probability != 1) entry["probability"] = data.probability;
    // Tiled has nothing like these two, but a game can read them as properties.
    if (data.one_way != Side::none)
      keys.emplace("property/oneWay", props::sides[static_cast<std::size_t>(data.one_way)]);
    if (!data.surface.empty()) keys.emplace("property/surface", data.surface);
    add_properties(entry, properties_.list(keys));
    if (tileset_.collection) add_keys(entry, tile_image(tile, keys));
    if (JsonObject layer = collision_layer(tile, keys); !layer.empty()) entry["objectgroup"] = std::move(layer);
    JsonArray frames;
    for (const TileFrame& frame : data.animation) {
      if (const auto shown = tileset_.id_of(frame.tile))
        frames.push_back(JsonObject{{"tileid", *shown}, {"duration", std::round(frame.ms)}});
    }
    if (!frames.empty()) entry["animation"] = std::move(frames);
    return entry;
  }

  /// What a set and a terrain both have.
  JsonObject wang_part(const Record& record, JsonObject own) const {
    const Json& notes = notes_of(record.values);
    JsonObject part{{"name", record.get(props::name)}};
    if (!text_at(notes, "class").empty()) part["class"] = text_at(notes, "class");
    add_keys(part, std::move(own));
    const auto icon = TileId::parse(text_at(notes, "tile")).and_then([&](TileId tile) { return tileset_.id_of(tile); });
    part["tile"] = icon ? static_cast<double>(*icon) : -1;
    add_properties(part, properties_.list(record.values));
    return part;
  }

  JsonObject wang_set(const Record& set) const {
    const Text match = set.get(props::match);
    JsonObject written =
        wang_part(set, {{"type", match == "corners" ? "corner" : (match == "edges" ? "edge" : "mixed")}});
    JsonArray colors;
    for (const Record* terrain : set.children) {
      if (!terrain->is("terrain") || colors.size() == TerrainSet::most_terrains) continue;
      const Color color = terrain->get(props::terrain_color);
      colors.push_back(wang_part(*terrain, {{"color", color_text({color.r, color.g, color.b})},
                                            {"probability", terrain->get(props::probability)}}));
    }
    written["colors"] = std::move(colors);
    JsonArray& tiles = written["wangtiles"].emplace_array();
    for (const auto& [tile, ring] : std::ranges::find(tileset_.tiles->terrain_sets, set.id, &TerrainSet::id)->rings) {
      if (const auto id = tileset_.id_of(tile))
        tiles.push_back(JsonObject{{"tileid", *id}, {"wangid", JsonArray(ring.begin(), ring.end())}});
    }
    return written;
  }

  Exporting& exporting_;
  const NumberedTileset& tileset_;
  const Record& record_;
  std::string_view class_key_;
  PropertyWriter properties_;
};

std::uint32_t sprite_entry(SpriteTiles& sprites, const JsonObject& keys) {
  const auto [entry, added] = sprites.ids.try_emplace(to_text(keys), static_cast<std::uint32_t>(sprites.tiles.size()));
  if (!added) return entry->second;
  JsonObject tile{{"id", entry->second}};
  add_keys(tile, keys);
  sprites.tiles.push_back(std::move(tile));
  const Vec2 size = vector_at(sprites.tiles.back(), "imagewidth", "imageheight");
  sprites.largest = {std::max(sprites.largest.x, size.x), std::max(sprites.largest.y, size.y)};
  return entry->second;
}

}  // namespace

std::optional<std::uint32_t> NumberedTileset::id_of(TileId tile) const {
  if (const auto stray = strays.find(tile); stray != strays.end()) return stray->second;
  const std::uint32_t id = tile.row * columns + tile.column;
  if (tile.column >= columns || (!missing && (collection ? !tiles->has(tile) : id >= count))) return std::nullopt;
  return id < most_tile_ids ? std::optional(id) : std::nullopt;
}

const NumberedTileset* numbered_tileset(Exporting& exporting, const RecordId& id) {
  if (const auto known = exporting.numbered.find(id); known != exporting.numbered.end()) return &known->second;
  const Record* record = exporting.model.find_live(id);
  if (record == nullptr || !record->is("tileset")) return nullptr;
  NumberedTileset tileset{record, exporting.tilesets.find(exporting.model, id)};
  const Tileset& tiles = *tileset.tiles;
  const bool own_pictures =
      std::ranges::any_of(tiles.described, [](const auto& entry) { return entry.second.picture.has_value(); });
  tileset.collection = !tiles.sheet || own_pictures;
  tileset.missing = !tiles.sheet && !own_pictures && flag_at(notes_of(record->values), "missing");
  if (tiles.sheet) {
    tileset.columns = static_cast<std::uint32_t>(std::clamp(tiles.columns, 1, UINT16_MAX));
    tileset.count = static_cast<std::uint32_t>(
        std::min(std::uint64_t{tileset.columns} * static_cast<std::uint64_t>(tiles.rows), most_tile_ids));
  }
  for (const bool stray : {false, true}) {
    for (const auto& [tile, data] : tiles.described) {
      if (!data.picture || (tile.column >= tileset.columns) != stray) continue;
      if (stray) tileset.strays[tile] = tileset.count;
      tileset.count = std::max(tileset.count, tileset.id_of(tile).value_or(0) + 1);
    }
  }
  return &(exporting.numbered[id] = std::move(tileset));
}

JsonObject tileset_content(Exporting& exporting, const NumberedTileset& tileset, std::string_view version) {
  return TilesetWriter(exporting, tileset, version).content();
}

std::uint32_t sprite_tile(Exporting& exporting, const Record& texture, const Reel& reel, Vec2 size) {
  // Tiled can only stretch a picture as a whole.
  const auto image = [&](const Picture& picture) {
    return exporting.files.image(texture, picture, picture.sliced() ? size : picture.size);
  };
  JsonObject keys = image(reel.pictures.front());
  JsonArray frames;
  for (std::size_t i = 0; i < reel.ends.size(); ++i) {
    frames.push_back(JsonObject{{"tileid", sprite_entry(exporting.sprites, image(reel.pictures[i]))},
                                {"duration", std::round(reel.ends[i] - (i > 0 ? reel.ends[i - 1] : 0))}});
  }
  if (!frames.empty()) keys["animation"] = std::move(frames);
  if (std::isfinite(reel.stops_at))
    exporting.files.warn(fmt::format("An animation of {} plays without end in Tiled.", in_quotes(texture.title())));
  return sprite_entry(exporting.sprites, keys);
}

const std::string& sprite_tiles_path(Exporting& exporting) {
  return exporting.files.claim("sprites", "tilesets/sprites.tsx");
}

JsonObject sprite_tiles_content(const SpriteTiles& sprites) {
  JsonObject content = file_head("tileset", Json());
  add_keys(content, {{"name", "sprites"},
                     {"tilewidth", std::max(1.0, sprites.largest.x)},
                     {"tileheight", std::max(1.0, sprites.largest.y)},
                     {"tilecount", sprites.tiles.size()},
                     {"columns", 0}});
  content["tiles"] = sprites.tiles;
  return content;
}

}  // namespace troupe::tiled
