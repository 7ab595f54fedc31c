// A font file that has been checked and opened: TrueType, OpenType or BMFont.
#pragma once

#include "core/scene/bitmap_font.hpp"

struct hb_font_t;

namespace troupe {

class Font {
 public:
  /// Whether it starts as a font file does, even one that `read` would refuse.
  static bool starts_as_one(ByteView bytes);
  static Result<std::shared_ptr<const Font>> read(std::shared_ptr<const Bytes> bytes);
  /// For outlines that are known to be sound, and that outlive it.
  explicit Font(ByteView bytes);
  explicit Font(BitmapFont letters);

  /// One of these two is null.
  const BitmapFont* bitmap() const { return bitmap_ ? &*bitmap_ : nullptr; }
  hb_font_t* shaper() const { return shaper_.get(); }
  bool has(std::uint32_t code_point) const;

  /// For outlines that were `read`: the file, and a number other than zero that is the same for the same file.
  ByteView bytes() const { return *bytes_; }
  std::uint64_t identity() const { return identity_; }

 private:
  std::shared_ptr<const Bytes> bytes_;
  std::uint64_t identity_ = 0;
  std::shared_ptr<hb_font_t> shaper_;
  std::optional<BitmapFont> bitmap_;
};

}  // namespace troupe
