// Turns the images that a map names into textures.
#pragma once

#include "core/formats/import_builder.hpp"
#include "core/formats/tiled/source.hpp"

namespace troupe::tiled {

class Images {
 public:
  Images(ImportBuilder& builder, PathFinder& paths) : builder_(builder), paths_(paths) {}

  /// The "image" of a tileset, a tile or a layer, with its colour key made clear; or `part` of it, named with
  /// `suffix`. One that cannot be read gives a warning and a texture with no file.
  ImportedTexture texture(const Json& owner, const std::filesystem::path& folder, const std::optional<Box>& part = {},
                          std::string_view suffix = {});
  /// The size of the owner's image as it is now, which may not be what the file says.
  std::optional<Vec2> size(const Json& owner, const std::filesystem::path& folder);

 private:
  Result<ImportedTexture> read_texture(const std::filesystem::path& path, std::string_view name,
                                       const std::optional<Color>& key, const std::optional<Box>& part);
  const Result<Image>& decoded(const std::filesystem::path& path);

  ImportBuilder& builder_;
  PathFinder& paths_;
  std::map<std::string, ImportedTexture> textures_;
  /// The sheets that tiles are cut from.
  std::map<std::filesystem::path, Result<Image>> decoded_;
  std::size_t decoded_pixels_ = 0;
};

}  // namespace troupe::tiled
