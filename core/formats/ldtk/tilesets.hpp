// A project's tilesets, the pictures that entities take from them, and the tilesets that stand for IntGrid values.
#pragma once

#include "core/formats/import_builder.hpp"
#include "core/formats/ldtk/values.hpp"
#include "core/tiles/tile.hpp"

namespace troupe::ldtk {

struct Atlas {
  const Json* definition = nullptr;
  /// Empty until it is needed, for one that has no file, as LDtk's own icons have none.
  RecordId tileset;
  ImportedTexture texture;
  double side = 16;
  double padding = 0;
  double spacing = 0;
  /// Those that `TileAssets::tile_at` has looked at.
  std::set<TileId> seen;

  bool has_file() const { return !text_at(*definition, "relPath").empty(); }
  Vec2 corner_of(TileId tile) const {
    return {padding + tile.column * (side + spacing), padding + tile.row * (side + spacing)};
  }
  /// The tile that holds a pixel of the image.
  std::optional<TileId> tile_holding(Vec2 pixel) const;
  /// LDtk numbers them in reading order.
  std::optional<TileId> tile_numbered(double number) const;
};

/// Pixels of an atlas.
struct TileRect {
  Atlas* atlas = nullptr;
  Box area;
};

struct ValueTiles {
  RecordId tileset;
  std::map<double, TileId> by_value;
};

class TileAssets {
 public:
  /// Adds each tileset that has a file.
  static Result<TileAssets> read(const Json& definitions, const std::filesystem::path& path, ImportBuilder& builder);

  Atlas* find(Uid uid);
  /// As `find`, and makes sure that it has a tileset.
  Atlas* find_for_painting(Uid uid);
  /// The tile whose top left is `source`, which may hang over the edge of the image.
  std::optional<TileId> tile_at(Atlas& atlas, Vec2 source);
  /// From a tileset rectangle of any version. Nothing if its tileset is not there.
  std::optional<TileRect> rect_of(const Json& written);
  /// A sprite's `texture` and `tile` for those pixels. `borders` are a nine-slice's: up, right, down and left.
  JsonObject picture(const TileRect& rect, const JsonArray& borders = {});
  /// A tileset of plain colours, one for each value of the IntGrid layer with this definition.
  Result<const ValueTiles*> value_tiles(const Json& layer);

 private:
  TileAssets(std::filesystem::path path, ImportBuilder& builder) : path_(std::move(path)), builder_(&builder) {}
  void add(Atlas& atlas);
  RecordId frame(const Atlas& atlas, const Box& area, JsonObject values);

  std::filesystem::path path_;
  ImportBuilder* builder_;
  std::map<Uid, Atlas> atlases_;
  std::map<Uid, ValueTiles> value_tiles_;
};

}  // namespace troupe::ldtk
