// Pixel art and vector art as files that other programs read.
#pragma once

#include "core/base/image.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe {

/// Goes by the extension: .png for either, .gpl for pixel art's palette, .svg for vector art. The frames of pixel art
/// become one sheet, with a .json beside it in Aseprite's form. Returns the files that it wrote.
Result<std::vector<std::filesystem::path>> export_art(const Model& model, const Record& art,
                                                      const std::filesystem::path& path, const ImageSource& images);

struct BakedProject {
  Model model;
  /// The new images, by hash.
  std::map<std::string, Bytes, std::less<>> files;
};
/// A copy in which all pixel art and vector art is a texture that looks the same. Nothing if it has none.
Result<std::optional<BakedProject>> bake_art(const Model& model, const FileSource& files);

}  // namespace troupe
