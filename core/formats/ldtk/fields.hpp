// The fields of entities and levels, as custom properties.
#pragma once

#include "core/formats/ldtk/tilesets.hpp"

namespace troupe::ldtk {

class Fields {
 public:
  Fields(TileAssets& tiles, ImportBuilder& builder) : tiles_(&tiles), builder_(&builder) {}

  /// The keys that an entity with these field definitions starts with.
  JsonObject defaults(const JsonArray& definitions);
  /// Gives `record` the field instances of `owner`, each key after `prefix`, but for those that `inherited` has alike.
  /// References to entities wait for `resolve_references`.
  void write(const Json& owner, const RecordId& record, std::string_view prefix = {}, const JsonObject& inherited = {});

  void name_entity(std::string_view iid, const RecordId& record) { entities_.emplace(iid, record); }
  /// Call once every level has been read.
  void resolve_references();

 private:
  struct Waiting {
    RecordId record;
    std::string key;
    Json value;
    /// For a warning.
    std::string field;
  };
  /// One value of a field, or of an array field. Null where a property of that type cannot be empty.
  Json converted(std::string_view type, const Json& value);
  /// The value, and its type where JSON cannot say it. `type` is as LDtk writes it.
  JsonObject keys_for(std::string_view name, std::string_view type, const Json& value);

  TileAssets* tiles_;
  ImportBuilder* builder_;
  std::map<std::string, RecordId, std::less<>> entities_;
  std::vector<Waiting> waiting_;
};

}  // namespace troupe::ldtk
