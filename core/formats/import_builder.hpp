// Puts an Import together, so that no importer needs to know about ids, order keys, folders, defaults or limits.
#pragma once

#include "core/base/image.hpp"
#include "core/formats/import.hpp"

namespace troupe {

class Grid;

/// Where a scene or an asset comes from. With it, a second import updates the record in place, the record gets its
/// `source/path`, and it lands in a folder that mirrors the file's. The default is nowhere, as for a starter.
struct Source {
  std::filesystem::path file;
  /// Tells apart what one file makes, by something that lasts: "level 4f2a…", "tileset 3". Empty for the file's main
  /// record, and only that one gets a `source/path`.
  std::string part;
};

struct ImportedTexture {
  RecordId id;
  Vec2 size;
  /// The name that was asked for.
  std::string name;
  /// It only keeps the place of an image that could not be read.
  bool missing = false;
};

/// For `ImportBuilder::add_image_file`.
struct ImageUse {
  /// Pixels of this colour become clear.
  std::optional<Color> color_key;
  /// What the map says, for the placeholder of an image that cannot be read.
  Vec2 size;
};

/// `values` are keys as records.md has them, `property/…`, `propertyType/…` and `source/…` too. One at its default is
/// left out; one that the kind would refuse is left out with a warning.
class ImportBuilder {
 public:
  ImportBuilder(std::string label, ImportTarget into, ImportProgress progress = {});
  ImportBuilder(ImportBuilder&&) noexcept;
  ImportBuilder& operator=(ImportBuilder&&) noexcept;
  ~ImportBuilder();

  /// The id that the scene or asset from `source` has or will have, for naming it before it is added.
  RecordId id_for(const Source& source);
  /// The same for an object or a part anywhere under the scene or asset `home`. `key` is what the file knows it by,
  /// such as "object 12". Pass the id to `add_object` or `add_part`.
  RecordId id_for(const RecordId& home, std::string_view key);
  /// Whether that record has been added.
  bool has(const RecordId& id) const;
  /// Whether the object with this number in a map is one that an export wrote for what an instance in `scene` shows.
  bool was_unpacked(const RecordId& scene, double number) const;
  /// Whether it is one that people added to `scene`, coming back from an export.
  bool was_added(const RecordId& scene, double number) const;
  /// Whether the project has a record from `source`.
  bool imported_before(const Source& source) const;

  RecordId add_scene(std::string_view name, JsonObject values = {}, const Source& source = {});
  /// A tileset, a prefab or a font.
  RecordId add_asset(std::string_view kind, std::string_view name, JsonObject values, const Source& source = {});
  /// In front of the earlier children of `parent`, which must have been added. With no `id`, a second import finds it
  /// by its parent, kind and name. An id that is taken is replaced, so use the one that is returned.
  RecordId add_object(const RecordId& parent, std::string_view kind, std::string_view name, JsonObject values,
                      const RecordId& id = {});
  /// A frame or an animation of a texture, a terrain set of a tileset, or a terrain of that.
  RecordId add_part(const RecordId& parent, std::string_view kind, std::string_view name, JsonObject values,
                    const RecordId& id = {}) {
    return add_object(parent, kind, name, std::move(values), id);
  }
  /// Adds keys to a record that has been added.
  void set(const RecordId& id, JsonObject values);
  /// Gives a tile layer all its cells. Fill `cells` through `Grid::ink`, once for each value. Fails past the limits of
  /// a layer or a project, with a sentence that reads well after a file's name and a colon.
  Result<> set_cells(const RecordId& layer, const Grid& cells);

  /// From a PNG or JPEG file. With no source, a texture with the same file is used again, where the project or this
  /// import has one, and takes no parts. With one, there is one texture for each source.
  Result<ImportedTexture> add_texture(std::string_view name, Bytes file, const Source& source = {});
  Result<ImportedTexture> add_texture(std::string_view name, const Image& image, const Source& source = {});
  /// Keeps the place and size of an image that could not be read.
  ImportedTexture add_empty_texture(std::string_view name, Vec2 size, const Source& source = {});
  /// The image that a map names: a PNG, a JPEG, or an Aseprite file's first frame. Each file is read once. One that is
  /// missing, broken or no image gives a warning that names it and an empty texture, and is not uploaded.
  ImportedTexture add_image_file(const std::filesystem::path& path, const ImageUse& use = {});
  /// Has a file uploaded, such as a font, and gives its hash. Check what it is first.
  Result<std::string> add_file(Bytes file);

  /// The file that `written` names from `folder`. Takes either slash and any letter case, and looks in `folder` itself
  /// for a file that is not where `written` says. For one that is nowhere, gives the path where it should be.
  std::filesystem::path find_file(const std::filesystem::path& folder, std::string_view written);
  /// Call before decompressing: fails once the whole import would pass 1 GiB. See compression.hpp.
  Result<> make_room(std::size_t decompressed_bytes);
  /// Reports the share of the file in hand that is done, from 0 to 1. Fails once the import is cancelled, so call it
  /// through TROUPE_TRY for each level, layer or frame.
  Result<> progress(double done);

  /// Each sentence is given once.
  void warn(std::string sentence);
  void count_object();
  void count_tiles(std::size_t tiles);
  void count_frames(std::size_t frames, std::size_t duration_ms);

  /// For `read_import`: what follows is file `index` of `count`.
  Result<> begin_file(const std::filesystem::path& path, std::size_t index, std::size_t count);
  /// For `read_import`: paths count from this folder. Without it, from the nearest one that holds every source.
  void set_root(const std::filesystem::path& folder);
  /// Leaves the assets at the top level, as suits a single image, font or sheet.
  void skip_folders();
  /// Whether a scene or an asset has come from this file.
  bool has_read(const std::filesystem::path& file) const;
  Import finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
