// What the parts of a Tiled import share.
#pragma once

#include <deque>

#include "core/formats/import_builder.hpp"
#include "core/formats/tiled/properties.hpp"
#include "core/formats/tiled/source.hpp"
#include "core/formats/tiled/values.hpp"

namespace troupe::tiled {

/// What a map needs to know of a tileset that has been added.
struct AddedTileset {
  RecordId id;
  /// Its attributes, without its tiles.
  Json settings;
  /// Those that the file describes.
  std::map<std::uint32_t, Json> tiles;
  /// Of the tiles that have an image of their own.
  std::map<std::uint32_t, ImportedTexture> pictures;
  /// What its ids count in.
  std::uint32_t columns = collection_columns;
  /// How many tiles its sheet holds.
  std::size_t count = 0;
  /// Its file, or its image, could not be read.
  bool missing = false;

  /// Nothing for an id that is too large.
  std::optional<TileId> place(std::uint32_t tile) const;
  bool has(std::uint32_t tile) const { return missing || tile < count || pictures.contains(tile); }
};

struct FoundTile {
  const AddedTileset* tileset;
  std::uint32_t id;
  Tile tile;
};

/// The tilesets of one file by their first id. A template has its own, whatever ids the map gives the same tileset.
class TileIds {
 public:
  void add(std::uint32_t first, const AddedTileset& tileset) { tilesets_[first] = &tileset; }
  /// Warns of a tile that is not there.
  std::optional<FoundTile> find(std::uint32_t gid, ImportBuilder& builder) const;

 private:
  std::map<std::uint32_t, const AddedTileset*> tilesets_;
};

struct AddedTemplate {
  /// Empty if its file is missing.
  RecordId prefab;
  RecordId inner;
  std::string name;
  Json object;
  std::string_view kind;
  JsonObject values;
  TileIds tile_ids;
};

/// Of one import, in which each tileset, template and project is read once.
struct Library {
  ImportBuilder& builder;
  std::deque<AddedTileset> tilesets;
  std::map<RecordId, const AddedTileset*> external_tilesets;
  std::map<RecordId, AddedTemplate> templates;
  std::map<std::filesystem::path, std::shared_ptr<const PropertyTypes>> types_by_folder;
};

/// Those of the project that the file belongs to, if any.
const PropertyTypes& property_types(Library& library, const std::filesystem::path& file);
/// Names the XML elements of the file that nothing reads.
void warn_of_unknown(ImportBuilder& builder, const Json& content, const std::filesystem::path& path);

/// Of one map or template.
struct Context {
  Library& library;
  std::filesystem::path path;
  PropertyReader properties;
  /// From the coordinates of objects to pixels. It changes them only on an isometric map.
  Transform projection;
  bool isometric = false;
  TileIds tile_ids;
};

/// The "image" of a tileset, a tile or a layer in the file `path`. `part` tells apart those that the file itself holds.
ImportedTexture add_image(ImportBuilder& builder, const Json& owner, const std::filesystem::path& path,
                          std::string_view part, Vec2 size = {});
bool has_image(const Json& owner);

const AddedTileset& add_tileset(Library& library, Json content, const Source& source, bool xml);
/// `entry` is a tileset, or a reference to one, in the context's file.
Result<const AddedTileset*> use_tileset(Context& context, const Json& entry, const std::string& part);
void add_terrains(ImportBuilder& builder, const AddedTileset& tileset, const PropertyReader& properties);

Result<const AddedTemplate*> add_template(Library& library, const SourceFile& file, const std::filesystem::path& path);
/// Whether an export wrote it for something of `scene` that Tiled cannot hold, with a warning if so. `loose` says that
/// its layer is one that the export made up.
bool stands_in(Context& context, const Json& object, const RecordId& scene, bool loose = false);
/// Adds the objects of a layer to `group`. Each has an "id".
Result<> add_objects(Context& context, const Json& layer, const RecordId& scene, const RecordId& group);

Result<> add_map(Library& library, SourceFile file, const std::filesystem::path& path);

}  // namespace troupe::tiled
