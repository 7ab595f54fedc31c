// Images as pixel art that can be edited.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe {

/// Gives the first colours that it meets a swatch each, as many as a palette holds.
class PaletteMaker {
 public:
  PaletteMaker(ImportBuilder& builder, RecordId art) : builder_(builder), art_(std::move(art)) {}

  /// What a cell of that colour holds.
  const std::string& value_of(Color color);
  /// Gives a cel the pixels of `image`. Fails for as many colours as a photograph has.
  Result<> fill(const RecordId& cel, const Image& image);

 private:
  ImportBuilder& builder_;
  RecordId art_;
  std::unordered_map<std::uint32_t, std::string> values_;
};

/// From a PNG, a JPEG or an Aseprite file. It keeps no tie to the file. An error names the file.
Result<> import_pixel_art(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder);

/// The plan that turns a texture into pixel art with the same id, so that all that uses it looks as before. Frames of
/// one size that animations run through become its frames, and any others become slices.
Result<Json> pixel_art_plan(const Model& model, const Record& texture, const Image& image);

}  // namespace troupe
