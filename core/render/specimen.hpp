// One asset on its own, for its tab, its thumbnail and agents: a picture, particles, or a shader at work on a sample.
#pragma once

#include "core/render/painter.hpp"
#include "core/scene/artwork.hpp"
#include "core/scene/effects.hpp"

namespace troupe {

/// Keep one for each Model.
class Specimen {
 public:
  Specimen() = default;
  Specimen(const Specimen&) = delete;
  Specimen& operator=(const Specimen&) = delete;

  /// `values` are the keys that an emitter or a sprite would hold for it.
  void update(const Model& model, const Record& asset, const JsonObject& values = {}, const KeysOver& over = {});

  /// Around what it shows. A picture has its top left at 0,0.
  const Box& extent() const { return extent_; }
  /// Null unless it is particles that compile.
  const Emitter* emitter() const;
  /// Null unless it is pixel art or vector art.
  const Artwork* artwork() const { return texture_.pictures.front().art.get(); }
  const Effect* shader() const { return item_.shader.get(); }

  /// Over the options' background, or else a clear one. The list is good until the next call.
  const DrawList& paint(const Viewport& viewport, const ImageSource& images, const PaintOptions& options = {});
  /// All of it at a telling moment, or at `milliseconds`, with its longer side `side` pixels long. Null if that is too
  /// much work.
  std::shared_ptr<const Image> portrait(int side, const ImageSource& images, std::optional<double> milliseconds = {});

 private:
  ArtShelf art_;
  EffectShelf effects_{art_};
  Texture texture_;
  Item item_;
  Box extent_{{}, {}};
  std::shared_ptr<const Artwork> sample_;
  Painter painter_;
};

}  // namespace troupe
