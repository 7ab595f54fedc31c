// A map's tilesets, and the global tile ids that point into them.
#pragma once

#include <deque>

#include "core/formats/tiled/images.hpp"

namespace troupe::tiled {

/// A global tile id, with the flags in its top bits taken apart.
struct Gid {
  std::uint32_t id = 0;
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;

  static Gid of(double stored);
};

class Tileset {
 public:
  /// `folder` is where its paths start.
  Tileset(Json source, std::filesystem::path folder);

  const Json& source() const { return source_; }
  std::string_view name() const { return text_at(source_, "name"); }
  /// What the tileset says about one tile; null if nothing.
  const Json& tile(std::uint32_t id) const;
  /// Nothing for a tile that the tileset lacks.
  std::optional<ImportedTexture> texture(std::uint32_t id, Images& images) const;
  /// Makes a texture for each tile of an image collection.
  void add_collection(Images& images) const;

 private:
  Json source_;
  std::filesystem::path folder_;
  std::map<std::uint32_t, Json> tiles_;
};

struct Tile {
  /// Null where it could not be read, or none covers the id.
  const Tileset* tileset = nullptr;
  std::uint32_t id = 0;
};

/// The tilesets of one file by their first id. A template has its own, whatever ids the map gives the same tileset.
class TileIds {
 public:
  void add(std::uint32_t first, const Tileset* tileset) { tilesets_[first] = tileset; }
  std::optional<Tile> find(Gid gid) const;

 private:
  std::map<std::uint32_t, const Tileset*> tilesets_;
};

/// Reads each tileset once.
class Tilesets {
 public:
  Tilesets(ImportBuilder& builder, PathFinder& paths, Images& images)
      : builder_(builder), paths_(paths), images_(images) {}

  /// `entry` is a tileset, or a reference to one, in a file in `folder`.
  void add(TileIds& ids, const Json& entry, const std::filesystem::path& folder);

 private:
  const Tileset* keep(Json source, const std::filesystem::path& folder);
  const Tileset* read(const std::filesystem::path& path);

  ImportBuilder& builder_;
  PathFinder& paths_;
  Images& images_;
  std::deque<Tileset> tilesets_;
  std::map<std::filesystem::path, const Tileset*> external_;
};

}  // namespace troupe::tiled
