// Reads what one record shows, with previews laid over it. Private to the Stage.
#pragma once

#include "core/document/values.hpp"
#include "core/scene/asset_shelf.hpp"
#include "core/scene/tile_view.hpp"

namespace troupe {

/// What a record sets for itself, before anything is inherited.
struct OwnStyle {
  Transform transform;
  Color tint;
  bool visible = true;
  bool locked = false;
  bool has_content = false;
  bool sort_y = false;
  bool clips = false;
  /// Whether it names a shader or particles, sound or not.
  bool has_effects = false;
  double z = 0;
  Vec2 parallax{1, 1};
  std::string_view render_layer;
  /// The point of the screen that it is fixed to.
  std::optional<Vec2> anchor;
  /// For a tile layer, that of its view when it was resolved.
  std::uint64_t tiles_revision = 0;

  friend bool operator==(const OwnStyle&, const OwnStyle&) = default;
};

class Resolver {
 public:
  /// Sets the item's `pose`, `local` and `look`.
  OwnStyle resolve(Item& item, const Reading& reading);
  /// Brings a tile layer's view up to date, and returns whether the item must be resolved again.
  bool tiles_changed(const Item& item, const OwnStyle& own, const Reading& reading);

  AssetShelf& assets() { return assets_; }
  /// How many things it keeps for items to point at, in use or not.
  std::size_t kept() const { return assets_.size() + render_layers_.size(); }
  /// Every item must be resolved again afterwards.
  void forget();

 private:
  void resolve_sprite(Item& item, const Values& values, const Reading& reading);
  bool resolve_text(Item& item, const Values& values, const Reading& reading);
  TilesLook tiles_of(const Item& item, const Reading& reading);

  AssetShelf assets_;
  TileViews tiles_;
  std::set<std::string, std::less<>> render_layers_;
  Typesetter typesetter_;
};

}  // namespace troupe
