// A texture, a frame, an animation or a tile, resolved into a file and an area of it, for anyone who shows one.
#pragma once

#include "core/base/image.hpp"
#include "core/document/prefab.hpp"
#include "core/tiles/tile.hpp"

namespace troupe {

inline constexpr Vec2 missing_texture_size{64, 64};

class Artwork;
class ArtShelf;

/// One still picture. The default one stands for a picture that is not there.
struct Picture {
  /// The hash of its image; empty if it has none.
  std::string file;
  /// Where it is in the image. With none, it is the whole image, stretched to `size`.
  std::optional<PixelArea> area;
  /// With the clear pixels that a packer trimmed off, so `area` starts at `trim_start`.
  Vec2 size = missing_texture_size;
  Vec2 trim_start;
  bool smooth = false;
  Vec2 pivot{0.5, 0.5};
  Vec2 slice_start;
  Vec2 slice_end;
  double sort_line = 0;
  /// In place of a file: the vector art, the frame of pixel art or the camera texture that it is.
  RecordId drawn;
  /// What the first two look like, if it was read with an ArtShelf.
  std::shared_ptr<const Artwork> art;
  /// For a camera texture.
  bool live = false;

  bool sliced() const { return slice_start != Vec2{} || slice_end != Vec2{}; }
  friend bool operator==(const Picture&, const Picture&) = default;
};

/// The pictures that something shows in turn; at least one. Times are in milliseconds, and the first shows at 0.
struct Reel {
  std::vector<Picture> pictures{Picture{}};
  /// When each picture ends. Empty if it is still.
  std::vector<double> ends;
  /// For an animation, the frame that each picture is.
  std::vector<RecordId> frames;
  /// When it comes to rest, on the picture that shows just before.
  double stops_at = std::numeric_limits<double>::infinity();

  bool animated() const { return !ends.empty(); }
  std::size_t index_at(double time) const;
  const Picture& at(double time) const { return pictures[index_at(time)]; }
  /// The first moment after `time` at which another picture shows; infinity if there is none.
  double next_change(double time) const;
  friend bool operator==(const Reel&, const Reel&) = default;
};

/// What a sprite would show whose `texture` is `id`: a texture, a frame, an animation, or `tile` of a tileset. `over`
/// gives previews. The id of each record that was looked for, found or not, is added to `sources`. Pixel art and vector
/// art are only drawn if there is a `shelf`.
Reel reel_of(const Model& model, const RecordId& id, TileId tile = {}, const KeysOver& over = {},
             std::vector<RecordId>* sources = nullptr, ArtShelf* shelf = nullptr);

/// The first picture of `reel_of`.
inline Picture picture_of(const Model& model, const RecordId& id, TileId tile = {}) {
  return reel_of(model, id, tile).pictures.front();
}

/// The image that its `area` counts in; null if that is not there.
std::shared_ptr<const Image> image_of(const Picture& picture, const ImageSource& images);

/// Pixels of an image, and where they go in a box whose top left is 0,0.
struct PicturePart {
  PixelArea area;
  Box box;
};

/// How `picture` fills a box of `size`: in up to nine parts if it is sliced, else in one. What was trimmed off, or
/// lies outside `image`, is in no part.
std::vector<PicturePart> parts_of(const Picture& picture, const Image& image, Vec2 size);

}  // namespace troupe
