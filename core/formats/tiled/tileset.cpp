// A Tiled tileset as an asset, with its images, animations and collision shapes.
#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/cells.hpp"
#include "core/formats/tiled/context.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

/// Takes the tiles out of the tileset's own attributes.
std::map<std::uint32_t, Json> take_tiles(Json& content) {
  std::map<std::uint32_t, Json> tiles;
  for (const Json& entry : array_at(content, "tiles")) tiles[whole(number_at(entry, "id"))] = entry;
  // Before Tiled 1.2, tiles were an object keyed by id, with their properties and the types of those in two others.
  for (const auto& [id, entry] : object_at(content, "tiles")) tiles[whole(parse_number(id).value_or(0))] = entry;
  for (const std::string_view key : {"properties", "propertytypes"}) {
    for (const auto& [id, listed] : object_at(content, fmt::format("tile{}", key))) {
      Json& entry = tiles[whole(parse_number(id).value_or(0))];
      (entry.is_object() ? entry.get_object() : entry.emplace_object())[key] = listed;
    }
  }
  if (JsonObject* object = content.if_object()) object->erase("tiles");
  return tiles;
}

/// Cuts the tileset's one image into tiles.
void read_sheet(ImportBuilder& builder, AddedTileset& tileset, const Source& source, JsonObject& values) {
  const Json& settings = tileset.settings;
  const double margin = std::max(0.0, number_at(settings, "margin"));
  const double spacing = std::max(0.0, number_at(settings, "spacing"));
  const Vec2 size = vector_at(settings, "tilewidth", "tileheight");
  const Vec2 step = Vec2{std::max(1.0, size.x), std::max(1.0, size.y)} + Vec2{spacing, spacing};
  const auto fitting = [&](double length, double each) { return whole((length - margin + spacing) / each); };
  const double stated = number_at(settings, "columns");
  const Vec2 cells{stated, std::ceil(number_at(settings, "tilecount") / std::max(1.0, stated))};
  const ImportedTexture image =
      add_image(builder, settings, source.file, source.part, cells * step + Vec2{margin - spacing, margin - spacing});
  values["texture"] = image.id.text();
  tileset.missing = image.missing;
  // Ids count in the columns that the image had when the map was saved, even if it has grown since.
  const std::uint32_t columns =
      stated >= 1 ? whole(stated) : fitting(number_at(settings, "imagewidth", image.size.x), step.x);
  tileset.columns = std::clamp<std::uint32_t>(columns, 1, UINT16_MAX);
  tileset.count = std::size_t{tileset.columns} * fitting(image.size.y, step.y);
}

/// The texture of a tile of an image collection, or a frame where the tile is a part of its image.
RecordId read_picture(ImportBuilder& builder, AddedTileset& tileset, const Source& source, std::uint32_t id) {
  const Json& entry = tileset.tiles.at(id);
  ImportedTexture& picture = tileset.pictures[id] =
      add_image(builder, entry, source.file, fmt::format("{} {}", source.part, id));
  const Vec2 corner = vector_at(entry, "x", "y");
  const Vec2 size = vector_at(entry, "width", "height");
  if (size.x < 1 || size.y < 1 || (corner == Vec2{} && size == picture.size)) return picture.id;
  picture.size = size;
  picture.name += fmt::format(" {}", id);
  return builder.add_part(picture.id, "frame", picture.name, {{"at", to_json(corner)}, {"size", to_json(size)}},
                          builder.id_for(tileset.id, fmt::format("frame {}", id)));
}

JsonArray read_shapes(ImportBuilder& builder, const Json& layer, const PropertyReader& properties,
                      std::string_view of) {
  JsonArray shapes;
  for (const Json& object : array_at(layer, "objects")) {
    if (member(object, "gid") != nullptr || member(object, "text") != nullptr || member(object, "template") != nullptr)
      builder.warn(
          fmt::format("A tile, a text or a template among the collision shapes of {} became a rectangle.", of));
    const std::string_view form = form_of(object);
    const Vec2 size = vector_at(object, "width", "height");
    JsonObject shape{{"shape", form}, {"position", to_json(vector_at(object, "x", "y"))}};
    if (form == "polygon" || form == "line") {
      JsonArray& points = shape["points"].emplace_array();
      for (const Vec2 point : points_of(object)) points.push_back(to_json(point));
    } else if (form != "point") {
      shape["size"] = to_json(size);
    }
    if (number_at(object, "rotation") != 0) shape["rotation"] = number_at(object, "rotation");
    if (!text_at(object, "name").empty()) shape["name"] = text_at(object, "name");
    if (!class_of(object).empty()) shape["class"] = class_of(object);
    if (!flag_at(object, "visible", true)) shape["visible"] = false;
    copy_keys(shape, object, {"id"});
    properties.add(shape, object);
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

void read_tile(ImportBuilder& builder, AddedTileset& tileset, const Source& source, std::uint32_t id,
               const PropertyReader& properties) {
  const Json& entry = tileset.tiles.at(id);
  const std::string title = in_quotes(text_at(tileset.settings, "name"));
  const std::optional<TileId> tile = tileset.place(id);
  if (!tile) return builder.warn(fmt::format("The tile {} of {} was left out: its id is too large.", id, title));
  JsonObject values;
  if (has_image(entry)) values[tile->key("texture")] = read_picture(builder, tileset, source, id).text();
  values[tile->key("class")] = class_of(entry);
  values[tile->key("probability")] = number_at(entry, "probability", 1);
  JsonArray frames;
  for (const Json& frame : array_at(entry, "animation")) {
    if (const auto shown = tileset.place(whole(number_at(frame, "tileid"))))
      frames.push_back(JsonObject{{"tile", shown->text()}, {"ms", number_at(frame, "duration")}});
  }
  values[tile->key("animation")] = std::move(frames);
  if (const Json* layer = member(entry, "objectgroup")) {
    values[tile->key("collision")] = read_shapes(builder, *layer, properties, title);
    JsonObject notes;
    copy_keys(notes, *layer, {"id"});
    properties.add(notes, *layer);
    if (!notes.empty()) values[tile->key(notes_key)] = std::move(notes);
  }
  properties.add_class(values, class_of(entry), tile->key(""));
  properties.add(values, entry, tile->key(""));
  builder.set(tileset.id, std::move(values));
}

Result<const AddedTileset*> use_file(Library& library, const fs::path& path) {
  ImportBuilder& builder = library.builder;
  const auto known = library.external_tilesets.find(builder.id_for(Source{path}));
  if (known != library.external_tilesets.end()) return known->second;
  auto file = read_source(path);
  if (file && (member(file->content, "tilewidth") == nullptr || kind_of(file->content) == FileKind::map))
    return fail_in(path, "It is not a tileset.");
  if (file) return &add_tileset(library, std::move(file->content), {path}, file->xml);
  // Without the file, a second import would move every tile that the first one placed.
  if (std::error_code ignored; fs::exists(path, ignored) || builder.imported_before({path}))
    return std::unexpected(file.error());
  builder.warn(file.error().message + " What uses this tileset shows a placeholder.");
  AddedTileset& tileset = library.tilesets.emplace_back();
  tileset.missing = true;
  tileset.id = builder.add_asset("tileset", path.stem().string(), {{notes_key, JsonObject{{"missing", true}}}}, {path});
  return library.external_tilesets[tileset.id] = &tileset;
}

}  // namespace

std::optional<TileId> AddedTileset::place(std::uint32_t tile) const {
  if (tile / columns > UINT16_MAX) return std::nullopt;
  return TileId{static_cast<std::uint16_t>(tile % columns), static_cast<std::uint16_t>(tile / columns)};
}

std::optional<FoundTile> TileIds::find(std::uint32_t gid, ImportBuilder& builder) const {
  const std::uint32_t number = gid & ~gid_flags;
  const auto after = tilesets_.upper_bound(number);
  if (after != tilesets_.begin()) {
    const auto& [first, tileset] = *std::prev(after);
    FoundTile found{tileset, number - first, {tileset->id, tileset->place(number - first)}};
    set_flags(found.tile, gid);
    if (found.tile.id && !tileset->has(found.id)) {
      builder.warn(fmt::format("The tileset {} has no tile {}. What uses it shows a placeholder.",
                               in_quotes(text_at(tileset->settings, "name")), found.id));
    }
    if (found.tile.id) return found;
  }
  builder.warn(fmt::format("No tileset has the tile {}, so it was left out.", number));
  return std::nullopt;
}

bool has_image(const Json& owner) { return !text_at(owner, "image").empty() || member(owner, "imagedata") != nullptr; }

ImportedTexture add_image(ImportBuilder& builder, const Json& owner, const fs::path& path, std::string_view part,
                          Vec2 size) {
  size = vector_at(owner, "imagewidth", "imageheight", size);
  if (const std::string_view written = text_at(owner, "image"); !written.empty())
    return builder.add_image_file(builder.find_file(path.parent_path(), written),
                                  {color_at(owner, "transparentcolor"), size});
  const Source source{path, fmt::format("picture in {}", part)};
  const std::string name(text_at(owner, "name", "Tile"));
  const auto texture = builder.add_texture(name, from_loose_base64(text_at(owner, "imagedata")).value_or(""), source);
  if (texture) return *texture;
  builder.warn(fmt::format("An image inside {} shows a placeholder. {}", printable(path.filename().string()),
                           texture.error().message));
  return builder.add_empty_texture(name, size, source);
}

const AddedTileset& add_tileset(Library& library, Json content, const Source& source, bool xml) {
  ImportBuilder& builder = library.builder;
  AddedTileset& tileset = library.tilesets.emplace_back();
  warn_of_unknown(builder, content, source.file);
  tileset.tiles = take_tiles(content);
  const Json& settings = tileset.settings = std::move(content);
  const PropertyReader properties{property_types(library, source.file), {}};

  const Vec2 size = vector_at(settings, "tilewidth", "tileheight");
  JsonObject values{{"class", text_at(settings, "class")},
                    {"tileSize", to_json({std::max(1.0, size.x), std::max(1.0, size.y)})},
                    {"margin", number_at(settings, "margin")},
                    {"spacing", number_at(settings, "spacing")}};
  if (const Json* offset = member(settings, "tileoffset")) values["tileOffset"] = to_json(vector_at(*offset, "x", "y"));
  if (text_at(settings, "tilerendersize") == "grid")
    values["fit"] = text_at(settings, "fillmode") == "preserve-aspect-fit" ? "contain" : "stretch";
  JsonObject notes{{"json", !xml}};
  copy_keys(notes, settings,
            {"version", "tiledversion", "objectalignment", "fillmode", "backgroundcolor", "grid", "transformations"});
  if (has_image(settings)) {
    read_sheet(builder, tileset, source, values);
  } else {
    copy_keys(notes, settings, {"columns"});
  }
  values[notes_key] = std::move(notes);
  properties.add_class(values, text_at(settings, "class"));
  properties.add(values, settings);

  tileset.id =
      builder.add_asset("tileset", text_at(settings, "name", source.file.stem().string()), std::move(values), source);
  for (const auto& entry : tileset.tiles) read_tile(builder, tileset, source, entry.first, properties);
  add_terrains(builder, tileset, properties);
  if (source.part.empty()) library.external_tilesets[tileset.id] = &tileset;
  return tileset;
}

Result<const AddedTileset*> use_tileset(Context& context, const Json& entry, const std::string& part) {
  Library& library = context.library;
  const std::string_view written = text_at(entry, "source");
  const auto tileset = written.empty()
                           ? &add_tileset(library, entry, {context.path, part}, true)
                           : use_file(library, library.builder.find_file(context.path.parent_path(), written));
  if (tileset) context.tile_ids.add(whole(number_at(entry, "firstgid", 1)), **tileset);
  return tileset;
}

}  // namespace troupe::tiled
