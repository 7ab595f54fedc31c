// Entity definitions as prefabs, and entities as their instances.
#pragma once

#include "core/formats/ldtk/fields.hpp"

namespace troupe::ldtk {

class Entities {
 public:
  /// Adds a prefab for each definition.
  Entities(const Json& definitions, std::filesystem::path path, TileAssets& tiles, Fields& fields,
           ImportBuilder& builder);

  /// Puts the entities of `layer` under `group`. An error is a clause.
  Result<> place(const Json& layer, const RecordId& scene, const RecordId& group);

 private:
  /// The object that draws an entity, and that holds its fields.
  struct Look {
    std::string_view kind;
    JsonObject values;
    /// Of the sprite inside a clip area, for a tile that repeats.
    JsonObject inner;
  };
  struct Prefab {
    RecordId id;
    RecordId object;
    RecordId inner;
    Look look;
    JsonObject fields;
  };
  /// What can differ between the entities of one definition.
  struct Guise {
    Vec2 size;
    Vec2 pivot;
    Color color;
    std::optional<TileRect> tile;
  };

  Guise guise_of(const Json& definition);
  Look look_of(const Json& definition, const Guise& guise);
  Look picture_look(const Json& definition, const Guise& guise, TileRect tile);
  /// A definition has a second prefab if a field gives a tile to some entities of a plain shape.
  const Prefab& prefab_for(const Json& definition, const Guise& guise);
  /// Nothing, with a warning, for a tile of LDtk's own icons.
  std::optional<TileRect> drawable(const std::optional<TileRect>& tile);

  std::filesystem::path path_;
  TileAssets* tiles_;
  Fields* fields_;
  ImportBuilder* builder_;
  std::map<Uid, const Json*> definitions_;
  /// By definition, and whether it draws a tile.
  std::map<std::pair<const Json*, bool>, Prefab> prefabs_;
};

}  // namespace troupe::ldtk
