// The frames, tags and slices of a sheet, from either kind of file, as the parts of a texture.
#pragma once

#include "core/formats/aseprite/sprite.hpp"
#include "core/formats/import_builder.hpp"

namespace troupe::aseprite {

struct SheetFrame {
  std::string name;
  /// In the sheet.
  Box area;
  /// Where `area` lies on the sprite's canvas, which is larger if the frame was trimmed.
  Vec2 inset;
  Vec2 canvas;
  /// Nothing in an atlas of pictures that have nothing to do with each other.
  std::optional<double> duration_ms;
  /// As a share of the canvas.
  std::optional<Vec2> pivot;
};

struct Sheet {
  std::vector<SheetFrame> frames;
  std::vector<Tag> tags;
  std::vector<Slice> slices;
  /// For pixel art, where each frame is a picture of its own.
  bool separate = false;
};

/// The id that `add_parts` gives a frame.
RecordId frame_id(const RecordId& texture, std::size_t index, ImportBuilder& builder);

/// More frames, tags and slice keys than this would fill a project's document by themselves.
inline constexpr std::size_t most_parts = 100'000;

/// Warnings and errors name the file at `path`.
Result<> add_parts(const Sheet& sheet, const ImportedTexture& texture, const std::filesystem::path& path,
                   ImportBuilder& builder);

/// The keys for the text of Aseprite's user data; none if it is empty.
JsonObject user_data_keys(std::string_view text);

}  // namespace troupe::aseprite
