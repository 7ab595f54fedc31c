// Puts an Import together, so that no importer needs to know about ids, order keys, defaults or limits.
#pragma once

#include "core/formats/import.hpp"
#include "core/scene/image.hpp"

namespace troupe {

struct ImportedTexture {
  RecordId id;
  Vec2 size;
  /// The name that was asked for.
  std::string name;
};

class ImportBuilder {
 public:
  ImportBuilder(std::string label, ImportTarget into);

  RecordId add_scene(std::string_view name, JsonObject values = {});
  /// In front of the parent's earlier children. A value that the kind would refuse is left out, with a warning.
  RecordId add_object(const RecordId& parent, std::string_view kind, std::string_view name, JsonObject values,
                      RecordId id = RecordId::random());

  /// From a PNG or JPEG file. Uses a texture with the same file again, where the project or this import has one.
  Result<ImportedTexture> add_texture(std::string_view name, Bytes file);
  Result<ImportedTexture> add_texture(std::string_view name, const Image& image);
  /// Keeps the place and size of an image that could not be read.
  ImportedTexture add_empty_texture(std::string_view name, Vec2 size);

  /// Each sentence is given once.
  void warn(std::string sentence);
  void count_object() { ++import_.objects; }
  Import finish() &&;

 private:
  struct Holder {
    RecordId home;
    std::string last_order;
  };
  void add(const RecordId& id, const RecordId& parent, std::string_view kind, std::string_view name, JsonObject values);
  RecordId add_texture_record(std::string_view name, JsonObject values);

  Import import_;
  ImportTarget target_;
  std::unordered_map<RecordId, Holder> holders_;
  std::map<std::string, ImportedTexture> textures_;
  std::set<std::string> warned_;
  std::size_t file_bytes_ = 0;
};

}  // namespace troupe
