// What an ImportBuilder holds. Only the files that implement it include this.
#pragma once

#include "core/formats/import_builder.hpp"
#include "core/formats/path_finder.hpp"
#include "core/formats/provenance.hpp"

namespace troupe {

struct ImportBuilder::State {
  struct Holder {
    RecordId home;
    std::string last_order;
  };
  struct Top {
    RecordId id;
    /// Null for one from no file.
    const Origins::Origin* origin = nullptr;
    bool has_path = false;
    /// Null for a new one.
    const EarlierImports::Top* known = nullptr;
  };

  static constexpr std::size_t most_warnings = 200;

  State(ImportTarget into, ImportProgress watcher) : target(std::move(into)), progress(std::move(watcher)) {}

  // import_builder.cpp
  void write(ImportBuilder& builder, JsonObject& record, JsonObject values);
  JsonObject& add(ImportBuilder& builder, const RecordId& id, std::string_view kind, std::string_view name,
                  JsonObject values);
  RecordId add_top(ImportBuilder& builder, std::string_view kind, std::string_view name, JsonObject values,
                   Source source);

  // import_ids.cpp
  std::string key_of(const Source& source);
  RecordId id_of(const std::string& key, const RecordId& known);
  /// With a number after its key if that is taken, as by two layers of one name.
  RecordId free_id(ImportBuilder& builder, const RecordId& home, const std::string& key);

  // import_textures.cpp
  ImportedTexture reuse(const RecordId& id, Vec2 size, std::string_view name);
  /// `values` are those that the texture has besides its file and size.
  Result<ImportedTexture> add_texture(ImportBuilder& builder, std::string_view name, Bytes file, const Source& source,
                                      JsonObject values = {}, bool takes_loose = false);
  Result<> add_file(const std::string& hash, Bytes file);
  Result<ImportedTexture> add_image(ImportBuilder& builder, const std::string& name, Bytes file, const Source& source,
                                    const std::optional<Color>& key);

  // import_finish.cpp
  /// An earlier import's paths are kept to, so that a map that comes again on its own keeps its place among the rest.
  std::filesystem::path find_root() const;
  std::filesystem::path folder_for(bool scene, const std::filesystem::path& path) const;
  /// An export that comes back holds copies of what was made in the project. Those that nobody has touched are left
  /// out, unless something that stays needs them.
  void leave_out_copies();
  /// Gives the scenes and assets their paths, places and names, and puts them first in `records`.
  void settle_tops(JsonObject& records);

  Import import;
  ImportTarget target;
  ImportProgress progress;
  std::shared_ptr<const EarlierImports> earlier = target.earlier ? target.earlier : std::make_shared<EarlierImports>();
  Origins origins{*earlier};
  PathFinder paths;

  std::vector<Top> tops;
  std::unordered_map<RecordId, Holder> holders;
  /// Of the records that a second import is to find, both ways.
  std::unordered_map<std::string, RecordId> ids;
  std::unordered_map<RecordId, std::string> keys;
  std::unordered_map<std::string, int> occurrences;
  /// By the key of their source, or by hash if they have none.
  std::map<std::string, ImportedTexture> textures;
  std::map<std::pair<std::filesystem::path, std::string>, ImportedTexture> image_files;

  std::set<std::filesystem::path> read_files;
  std::set<std::filesystem::path> named_images;
  /// Scenes and assets of which nothing is to be written.
  std::set<RecordId> left_alone;
  std::filesystem::path first_file;
  std::filesystem::path root;
  bool in_folders = true;
  std::set<std::string> warned;
  std::size_t file_bytes = 0;
  std::size_t cell_bytes = 0;
  std::size_t chunks = 0;
  std::size_t decompressed_bytes = 0;
  std::string file_name;
  std::size_t file_index = 0;
  std::size_t file_count = 1;
  double done = 0;
};

}  // namespace troupe
