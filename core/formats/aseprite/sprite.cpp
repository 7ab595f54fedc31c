#include "core/formats/aseprite/sprite.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/compression.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::aseprite {
namespace {

constexpr std::uint16_t file_magic = 0xA5E0;
constexpr std::uint16_t frame_magic = 0xF1FA;
constexpr std::size_t file_header_bytes = 128;
constexpr std::size_t frame_header_bytes = 16;
constexpr std::size_t chunk_header_bytes = 6;
/// A cel names its layer in 16 bits.
constexpr std::size_t most_layers = 65536;

enum class Chunk : std::uint16_t {
  old_palette = 0x0004,
  old_six_bit_palette = 0x0011,
  layer = 0x2004,
  cel = 0x2005,
  precise_bounds = 0x2006,
  color_profile = 0x2007,
  external_files = 0x2008,
  mask = 0x2016,
  path = 0x2017,
  tags = 0x2018,
  palette = 0x2019,
  user_data = 0x2020,
  slice = 0x2022,
  tileset = 0x2023
};

/// Reads little-endian values. Past the end it gives zeros, and remembers that.
class Cursor {
 public:
  explicit Cursor(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::size_t count) {
    overrun_ = overrun_ || count > rest_.size();
    const ByteView taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  template <class Number>
  Number read() {
    std::uint32_t value = 0;
    for (const char byte : take(sizeof(Number)) | std::views::reverse)
      value = value << 8 | static_cast<unsigned char>(byte);
    return static_cast<Number>(value);
  }
  std::uint8_t byte() { return read<std::uint8_t>(); }
  std::uint16_t word() { return read<std::uint16_t>(); }
  std::uint32_t dword() { return read<std::uint32_t>(); }
  std::string text() { return as_utf8(take(word())); }
  Vec2 point() { return {static_cast<double>(read<std::int32_t>()), static_cast<double>(read<std::int32_t>())}; }
  Box box() {
    const Vec2 corner = point();
    return {corner, corner + point()};
  }

  ByteView rest() const { return rest_; }
  bool overrun() const { return overrun_; }

 private:
  ByteView rest_;
  bool overrun_ = false;
};

/// The errors of its parts are clauses.
class Parser {
 public:
  explicit Parser(ByteView bytes) : bytes_(bytes) { palette_.fill({0, 0, 0}); }

  Result<Sprite> run() && {
    if (!is_native(bytes_)) return fail("It is not an Aseprite file.");
    Cursor file(bytes_);
    const auto frames = read_header(Cursor(file.take(file_header_bytes)));
    if (!frames) return fail("The header is damaged: {}.", frames.error().message);
    for (std::size_t number = 1; number <= *frames; ++number) {
      if (const Result<> done = read_frame(file); !done)
        return fail("Frame {} of {}, at byte {}: {}.", number, *frames, place_, done.error().message);
    }
    return std::move(sprite_);
  }

 private:
  Result<std::size_t> read_header(Cursor in) {
    in.take(6);
    const std::size_t frames = in.word();
    sprite_.width = in.word();
    sprite_.height = in.word();
    const int depth = in.word();
    const std::uint32_t flags = in.dword();
    speed_ms_ = in.word();
    in.take(8);
    sprite_.clear_index = in.byte();
    in.take(5);
    const int pixel_width = in.byte();
    const int pixel_height = in.byte();
    in.take(92);
    if (in.overrun()) return fail("the file is cut short");
    if (frames == 0 || sprite_.width == 0 || sprite_.height == 0) return fail("it has no frames, or no size");
    if (depth != 8 && depth != 16 && depth != 32) return fail("it has {} bits a pixel, not 8, 16 or 32", depth);
    sprite_.mode = static_cast<ColorMode>(depth / 8);
    has_layer_opacity_ = (flags & 1) != 0;
    sprite_.composes_groups = (flags & 2) != 0;
    if (pixel_width != pixel_height && pixel_width != 0 && pixel_height != 0)
      sprite_.unread.insert(fmt::format("the pixel ratio of {}:{}", pixel_width, pixel_height));
    return frames;
  }

  Result<> read_frame(Cursor& file) {
    place_ = bytes_.size() - file.rest().size();
    const std::size_t size = Cursor(file.rest()).dword();
    Cursor in(file.take(std::max(size, frame_header_bytes)));
    if (file.overrun()) return fail("the file is cut short");
    in.take(4);
    if (in.word() != frame_magic) return fail("no frame starts here");
    const std::size_t old_count = in.word();
    const int duration = in.word();
    in.take(2);
    const std::size_t new_count = in.dword();
    sprite_.frames.push_back({.duration_ms = duration > 0 ? duration : std::max(speed_ms_, 1)});

    for (std::size_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
      place_ = static_cast<std::size_t>(in.rest().data() - bytes_.data());
      const std::size_t chunk_size = in.dword();
      const auto type = static_cast<Chunk>(in.word());
      Cursor chunk(in.take(chunk_size - chunk_header_bytes));
      if (in.overrun()) return fail("a chunk does not fit its frame");
      const Result<> done = read_chunk(type, chunk);
      if (chunk.overrun()) return fail("a chunk is cut short");
      TROUPE_TRY(done);
    }
    if (!shared_palette_ || *shared_palette_ != palette_) shared_palette_ = std::make_shared<Palette>(palette_);
    sprite_.frames.back().palette = shared_palette_;
    return {};
  }

  Result<> read_chunk(Chunk type, Cursor& in) {
    if (type == Chunk::user_data) {
      read_user_data(in);
      return {};
    }
    described_ = type;
    next_tag_ = sprite_.tags.size();
    switch (type) {
      case Chunk::layer:
        return read_layer(in);
      case Chunk::cel:
        return read_cel(in);
      case Chunk::tileset:
        return read_tileset(in);
      case Chunk::old_palette:
      case Chunk::old_six_bit_palette:
        if (!has_new_palette_) read_old_palette(in, type == Chunk::old_palette ? 255 : 63);
        break;
      case Chunk::palette:
        read_palette(in);
        break;
      case Chunk::tags:
        read_tags(in);
        break;
      case Chunk::slice:
        read_slice(in);
        break;
      case Chunk::color_profile:
        if (in.word() == 2) sprite_.unread.insert("the colour profile");
        break;
      case Chunk::precise_bounds:
      case Chunk::external_files:
      case Chunk::mask:
      case Chunk::path:
        break;
      default:
        sprite_.unread.insert("chunks of a later version of Aseprite");
    }
    return {};
  }

  void set_color(std::size_t index, Color color) {
    palette_[index] = color;
    sprite_.palette_size = std::max(sprite_.palette_size, index + 1);
  }

  void read_old_palette(Cursor& in, int brightest) {
    const auto channel = [&] { return static_cast<std::uint8_t>((in.byte() * 255 + brightest / 2) / brightest); };
    std::size_t index = 0;
    for (int packets = in.word(); packets > 0 && !in.overrun(); --packets) {
      index += in.byte();
      const std::size_t count = in.byte();
      for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
        const Color color{channel(), channel(), channel()};
        if (index < palette_.size()) set_color(index, color);
      }
    }
  }

  void read_palette(Cursor& in) {
    has_new_palette_ = true;
    in.take(4);
    const std::size_t first = in.dword();
    const std::size_t last = in.dword();
    in.take(8);
    for (std::size_t index = first; index <= last && index < palette_.size(); ++index) {
      const bool named = (in.word() & 1) != 0;
      set_color(index, {in.byte(), in.byte(), in.byte(), in.byte()});
      if (named) in.text();
    }
  }

  Result<> read_layer(Cursor& in) {
    const unsigned flags = in.word();
    const int type = in.word();
    const std::size_t level = in.word();
    in.take(4);
    const int blend = in.word();
    const std::uint8_t opacity = in.byte();
    in.take(3);
    Layer layer{.name = in.text(),
                .type = static_cast<Layer::Type>(type),
                .visible = (flags & 1) != 0,
                .background = (flags & 8) != 0,
                .reference = (flags & 64) != 0};
    if (type > static_cast<int>(Layer::Type::tilemap))
      return fail("the layer {} is of the unknown type {}", in_quotes(layer.name), type);
    if (level > open_groups_.size()) return fail("the layer {} is in a group that is not there", in_quotes(layer.name));
    if (level >= limits::nesting) return fail("the groups nest deeper than the limit of {}", limits::nesting);
    if (sprite_.layers.size() == most_layers) return fail("the layers pass the limit of {}", most_layers);
    if (layer.type == Layer::Type::tilemap) layer.tileset = in.dword();
    if (blend > static_cast<int>(Blend::divide)) {
      sprite_.unread.insert("a blend mode of a later version of Aseprite");
    } else if (!layer.background) {
      layer.blend = static_cast<Blend>(blend);
    }
    if (has_layer_opacity_ && !layer.background) layer.opacity = opacity;
    open_groups_.resize(level);
    if (level > 0) layer.parent = open_groups_.back();
    if (layer.type == Layer::Type::group) open_groups_.push_back(sprite_.layers.size());
    sprite_.layers.push_back(std::move(layer));
    return {};
  }

  Result<> read_cel(Cursor& in) {
    enum Type : std::uint8_t { raw, linked, compressed, tiles };
    const std::size_t layer = in.word();
    Cel cel{.x = in.read<std::int16_t>(), .y = in.read<std::int16_t>(), .opacity = in.byte()};
    const int type = in.word();
    cel.z_index = in.read<std::int16_t>();
    in.take(5);
    if (layer >= sprite_.layers.size() || sprite_.layers[layer].type == Layer::Type::group)
      return fail("a cel is on layer {}, which is a group or is not there", layer + 1);
    if (type > tiles) return fail("a cel is of the unknown type {}", type);
    if (type == linked) {
      const std::size_t link = in.word();
      if (link + 1 >= sprite_.frames.size() || !sprite_.frames[link].cels.contains(layer))
        return fail("a cel is linked to frame {}, which has no earlier cel on its layer", link + 1);
      const Cel& original = sprite_.frames[link].cels.at(layer);
      cel.link = link;
      cel.content = original.content;
      cel.tile_bits = original.tile_bits;
    } else {
      cel.content = {.width = in.word(), .height = in.word(), .entry_bytes = pixel_bytes(), .compressed = type != raw};
      if (type == tiles) {
        const std::size_t bits = in.word();
        if (bits != 8 && bits != 16 && bits != 32) return fail("a cel has {} bits a tile, not 8, 16 or 32", bits);
        cel.content.entry_bytes = bits / 8;
        cel.tile_bits = TileBits{in.dword(), in.dword(), in.dword(), in.dword()};
        in.take(10);
      }
      cel.content.stored = type == raw ? in.take(cel.content.bytes()) : in.rest();
    }
    sprite_.frames.back().cels[layer] = cel;
    return {};
  }

  Result<> read_tileset(Cursor& in) {
    const std::uint32_t id = in.dword();
    const std::uint32_t flags = in.dword();
    const std::size_t count = in.dword();
    const std::uint16_t width = in.word();
    const std::uint16_t height = in.word();
    in.take(16);
    const std::string name = in.text();
    if ((flags & 1) != 0) in.take(8);
    if ((flags & 2) == 0) {
      sprite_.unread.insert("tiles that are kept in another file");
      return {};
    }
    if (width == 0 || height == 0) return fail("the tiles of the tileset {} have no size", in_quotes(name));
    if (count > limits::image_pixels / width / height) {
      return fail("the tileset {} passes the limit of {} megapixels", in_quotes(name),
                  limits::image_pixels / 1'000'000);
    }
    sprite_.tilesets[id] = {width, height, {width, height * count, pixel_bytes(), in.take(in.dword())}};
    return {};
  }

  void read_tags(Cursor& in) {
    int left = in.word();
    for (in.take(8); left > 0 && !in.overrun(); --left) {
      Tag tag{.from = in.word(), .to = in.word()};
      const std::size_t direction = in.byte();
      tag.direction = props::directions[direction < props::directions.size() ? direction : 0];
      tag.repeat = in.word();
      in.take(10);
      tag.name = in.text();
      sprite_.tags.push_back(std::move(tag));
    }
  }

  void read_slice(Cursor& in) {
    std::uint32_t left = in.dword();
    const std::uint32_t flags = in.dword();
    in.take(4);
    Slice slice{.name = in.text()};
    for (; left > 0 && !in.overrun(); --left) {
      Slice::Key key{.frame = in.dword(), .bounds = in.box()};
      if ((flags & 1) != 0) key.center = in.box();
      if ((flags & 2) != 0) key.pivot = in.point();
      slice.keys.push_back(key);
    }
    sprite_.slices.push_back(std::move(slice));
  }

  /// It describes what came before it: after tags each in turn, and after a palette the whole sprite.
  void read_user_data(Cursor& in) {
    const std::uint32_t flags = in.dword();
    std::string text = (flags & 1) != 0 ? in.text() : "";
    if ((flags & 4) != 0) sprite_.unread.insert("the properties that scripts have set");
    if (described_ == Chunk::tags && next_tag_ < sprite_.tags.size()) {
      sprite_.tags[next_tag_++].data = std::move(text);
    } else if (described_ == Chunk::slice) {
      sprite_.slices.back().data = std::move(text);
    } else if (described_ == Chunk::palette || described_ == Chunk::old_palette) {
      sprite_.data = std::move(text);
    } else if (!text.empty()) {
      sprite_.unread.insert("the user data of layers, cels and tiles");
    }
  }

  std::size_t pixel_bytes() const { return static_cast<std::size_t>(sprite_.mode); }

  ByteView bytes_;
  /// Where the frame or the chunk in hand starts.
  std::size_t place_ = 0;
  Sprite sprite_;
  /// For frames of the oldest files, which have no duration of their own.
  int speed_ms_ = 0;
  bool has_layer_opacity_ = false;
  bool has_new_palette_ = false;
  Palette palette_;
  std::shared_ptr<const Palette> shared_palette_;
  std::vector<std::size_t> open_groups_;
  Chunk described_ = Chunk::path;
  std::size_t next_tag_ = 0;
};

}  // namespace

Result<Bytes> Raster::unpack() const {
  if (!compressed || bytes() == 0) return Bytes(stored.substr(0, bytes()));
  return decompress(stored, Compression::zlib, bytes());
}

bool is_native(ByteView bytes) {
  Cursor in(bytes);
  in.take(4);
  return in.word() == file_magic;
}

Result<Sprite> read_sprite(ByteView bytes) { return Parser(bytes).run(); }

}  // namespace troupe::aseprite
