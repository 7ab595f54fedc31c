// What the parts of a Tiled export share. Maps, tilesets and objects are made in the shape that `file_text` takes.
#pragma once

#include "core/formats/tiled/export_files.hpp"
#include "core/formats/tiled/properties.hpp"
#include "core/formats/tiled/values.hpp"
#include "core/tiles/tileset.hpp"

namespace troupe::tiled {

/// A tileset with Tiled's ids for its tiles.
struct NumberedTileset {
  const Record* record = nullptr;
  std::shared_ptr<const Tileset> tiles;
  /// Whether it is written with an image for each tile.
  bool collection = false;
  /// It stands for a file that the import did not find.
  bool missing = false;
  std::uint32_t columns = collection_columns;
  /// Of the tiles with images of their own that stand to the right of `columns`.
  std::map<TileId, std::uint32_t> strays;
  /// One more than its highest id.
  std::uint32_t count = 0;

  /// Nothing for a tile that it does not have.
  std::optional<std::uint32_t> id_of(TileId tile) const;
};

/// The pictures of sprites that show no tile, as an image collection.
struct SpriteTiles {
  JsonArray tiles;
  /// By the text of their entry, without its id.
  std::map<std::string, std::uint32_t> ids;
  Vec2 largest;
};

struct Exporting {
  const Model& model;
  ExportFiles files;
  Tilesets tilesets;
  std::map<RecordId, NumberedTileset> numbered;
  /// Those that a map holds, and those that a file names.
  std::set<RecordId> embedded;
  std::set<RecordId> external;
  SpriteTiles sprites;
  /// The object of each prefab that was asked for; empty for one that cannot be a template.
  std::map<RecordId, JsonObject> templates;
};

/// Null unless `id` is a live tileset.
const NumberedTileset* numbered_tileset(Exporting& exporting, const RecordId& id);
/// `version` decides what a tile's class is called.
JsonObject tileset_content(Exporting& exporting, const NumberedTileset& tileset, std::string_view version);
/// The id of the tile that shows `reel`, which is of `texture`, in a box of `size`.
std::uint32_t sprite_tile(Exporting& exporting, const Record& texture, const Reel& reel, Vec2 size);
const std::string& sprite_tiles_path(Exporting& exporting);
JsonObject sprite_tiles_content(const SpriteTiles& sprites);

/// The start of a file: its type, and the version that the record was read from, if that is recent enough.
JsonObject file_head(std::string_view type, const Json& notes);
/// Tiled 1.9 alone calls the "type" of an object or a tile its "class".
std::string_view class_key(std::string_view version);
JsonArray points_json(std::span<const Vec2> points);
/// For what is in no map: a reference becomes the name of its record.
PropertyWriter properties_by_name(Exporting& exporting);
/// After those that `to` has, which is the order of the attributes.
void add_keys(JsonObject& to, JsonObject keys);
void add_properties(JsonObject& owner, JsonArray properties);

/// Makes the objects of one map or template.
struct ObjectWriter {
  /// Until the file's tilesets are known, an object's "gid" counts from this tileset's start; "" for `SpriteTiles`.
  static constexpr std::string_view tileset_key = "tileset";

  Exporting& exporting;
  /// Of the scene or prefab, for warnings.
  std::string title;
  std::string_view version;
  PropertyWriter properties;
  /// From pixels to the coordinates of objects.
  Transform projection;
  bool isometric = false;

  /// With every attribute but its id. `place` leads from the record's coordinates to its layer's.
  JsonObject object(const Record& record, const Transform& place) const;
  /// The same for an instance that shows only `inner`, naming a template if its prefab can be one.
  JsonObject instance(const Record& instance, const Record& inner, const Transform& place, bool visible,
                      double opacity) const;
  /// One tile of a layer that does not fit the map's grid. `place` starts from the tile's pixels.
  JsonObject tile(const NumberedTileset& tileset, TileId tile, const Transform& place) const;
};

/// The one object of a prefab that Tiled could hold as a template; null if it has more, or another kind.
const Record* sole_object(const Record& prefab);
/// Writes the template once. Empty if the prefab cannot be one.
const JsonObject& template_object(Exporting& exporting, const Record& prefab);

/// Gives its path.
std::string export_scene(Exporting& exporting, const Record& scene);

}  // namespace troupe::tiled
