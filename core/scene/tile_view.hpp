// A tile layer resolved for drawing and picking, and kept up to date at the cost of the chunks that changed.
#pragma once

#include <memory>

#include "core/document/model.hpp"

namespace troupe {

struct Layout;
/// In core/scene/tile_content.hpp.
class TileContent;

class TileView {
 public:
  explicit TileView(std::unique_ptr<TileContent> content);
  ~TileView();

  const Layout& layout() const;
  /// Around everything that it draws, in the layer's own coordinates; empty if that is nothing.
  Box bounds() const;
  /// Grows whenever it would be drawn differently, animation apart.
  std::uint64_t revision() const;
  /// Whether a cell that shows something, or the picture of an oversized tile, touches `area`, which is in the layer's
  /// own coordinates and may be a point.
  bool touches(const Box& area) const;

  const TileContent& content() const { return *content_; }

 private:
  friend class TileViews;
  std::unique_ptr<TileContent> content_;
};

/// The TileViews of one Stage, and the tilesets that they share.
class TileViews {
 public:
  TileViews();
  TileViews(TileViews&&) noexcept;
  TileViews& operator=(TileViews&&) noexcept;
  ~TileViews();

  /// Call it for every tile layer whenever the Model or the previews have changed at all, since a layer also depends on
  /// its tilemap, tilesets and textures. It costs next to nothing if none of those changed. It gives the same view,
  /// changed in place, while the caller holds it and the layout stays: compare `revision`. Never null.
  /// `layer` may be an inner object of an instance. `preview` is the layer's, whose "cells" are laid over its grid in
  /// order, and `tilemap_preview` that of `tilemap_of(layer)`.
  std::shared_ptr<const TileView> view(const Model& model, const Record& layer, const JsonObject* preview = nullptr,
                                       const JsonObject* tilemap_preview = nullptr);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
