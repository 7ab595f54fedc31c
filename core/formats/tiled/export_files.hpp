// The files of a Tiled export: their paths, their images, and putting them into a folder.
#pragma once

#include "core/formats/tiled/export.hpp"
#include "core/scene/pictures.hpp"

namespace troupe::tiled {

/// Paths count from the export's folder, and never leave it.
class ExportFiles {
 public:
  /// Whatever came from a file has the first claim to its path.
  ExportFiles(const Model& model, const FileSource& source);

  /// Of a scene, a tileset or a prefab.
  const std::string& path_of(const Record& record);
  /// `wanted` made safe, with a number if something other than `owner` has it.
  const std::string& claim(const std::string& owner, std::string_view wanted);
  void put(const std::string& path, Bytes bytes) { files_[path] = std::move(bytes); }

  /// Adds the texture's file, and gives Tiled's keys for it: "image", "imagewidth" and so on.
  JsonObject image(const Record& texture);
  /// The same for a picture of it, drawn at `size`. A part of it becomes a file of its own.
  JsonObject image(const Record& texture, const Picture& picture, Vec2 size);

  /// Each sentence is given once.
  void warn(std::string sentence);
  Result<ExportedMaps> write(const std::filesystem::path& folder, std::vector<std::string> maps) &&;

 private:
  /// Null, with a warning, for one that the project lacks.
  const Bytes* fetch(std::string_view hash, const Record& texture);
  const Image* decoded(const Record& texture);

  const FileSource& source_;
  /// By owner.
  std::map<std::string, std::string> paths_;
  /// In lower case, since many systems take no notice of it.
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
  std::map<std::string, Bytes> files_;
  std::map<std::string, std::optional<Bytes>, std::less<>> fetched_;
  std::map<std::string, std::optional<Image>> decoded_;
  std::size_t decoded_pixels_ = 0;
  Result<> fetching_;
  std::set<std::string> warned_;
  std::vector<std::string> warnings_;
};

}  // namespace troupe::tiled
