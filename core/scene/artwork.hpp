// Pixel art and vector art as pictures, each made again only when its records or previews change.
#pragma once

#include "core/art/pixels/compositor.hpp"
#include "core/art/vectors/drawing.hpp"
#include "core/scene/pictures.hpp"

namespace troupe {

/// How one frame of pixel art, or one piece of vector art, looks at one moment. For one thread.
class Artwork {
 public:
  using Fills = std::map<RecordId, Picture>;

  explicit Artwork(std::shared_ptr<const Image> pixels) : image_(std::move(pixels)) {}
  Artwork(std::shared_ptr<const art::Drawing> drawing, Fills fills)
      : drawing_(std::move(drawing)), fills_(std::move(fills)) {}

  /// At one pixel a unit. It is another one once a texture that it lacked has come.
  const std::shared_ptr<const Image>& image(const ImageSource& images) const;
  /// See `art::effort_of`: what `image` has still to draw, with the art that it is filled with.
  double effort_due() const;
  /// Null for pixel art.
  const art::Drawing* drawing() const { return drawing_.get(); }
  /// The pixels `area` of vector art that is magnified `scale` times.
  Image magnified(const PixelArea& area, double scale, const ImageSource& images) const;
  /// The textures that vector art is painted with, each cut to its area. Null for one that is not there.
  std::shared_ptr<const Image> fill(const RecordId& texture, const ImageSource& images) const;

 private:
  friend class ArtShelf;

  std::shared_ptr<const art::Drawing> drawing_;
  Fills fills_;
  mutable std::shared_ptr<const Image> image_;
  mutable std::vector<const Image*> drawn_with_;
};

/// Keep one for each Model. What it gives is null once the pictures in use would take over 400 MB.
class ArtShelf {
 public:
  std::shared_ptr<const Artwork> pixels(const art::PixelArt& art, const RecordId& frame, const KeysOver& over);
  /// `fill` gives the picture of a texture.
  std::shared_ptr<const Artwork> vectors(const Record& art, const KeysOver& over,
                                         const std::function<Picture(const RecordId&)>& fill);

  /// The first picture of `reel_of`.
  Picture picture(const Model& model, const RecordId& id, const KeysOver& over = {}) {
    return reel_of(model, id, {}, over, nullptr, this).pictures.front();
  }

 private:
  struct Entry {
    std::shared_ptr<const Artwork> artwork;
    std::size_t pixels = 0;
    art::Compositor compositor;
    std::uint64_t stamp = 0;
  };
  /// Null if there is no room.
  Entry* entry_for(const RecordId& id, Vec2 size);

  std::unordered_map<RecordId, Entry> entries_;
  std::size_t pixels_ = 0;
};

}  // namespace troupe
