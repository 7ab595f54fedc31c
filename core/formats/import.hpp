// Reads outside files as records to add to a project. It touches no project itself, so any thread may do it.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/base/bytes.hpp"
#include "core/document/model.hpp"

namespace troupe {

/// The little that an import needs to know of the project that it goes into. The default is an empty project.
struct ImportTarget {
  /// Live textures by the hash of their file.
  std::map<std::string, RecordId> textures;
  /// Of its scenes and assets, so that a taken name gets a number.
  std::set<std::string> scene_names;
  std::set<std::string> texture_names;
  /// The `order` of the last top-level record.
  std::string last_order;

  static ImportTarget of(const Model& model);
};

struct ImportedScene {
  RecordId id;
  std::string name;
};

/// Upload `files`, then commit `plan()`.
struct Import {
  /// A sentence such as "Import sandbox.tmx".
  std::string label;
  /// `{id: {key: value}}`, each with its `place`, parents first. Empty for an image that the project already has.
  JsonObject records;
  /// By SHA-256.
  std::map<std::string, Bytes> files;
  std::vector<ImportedScene> scenes;
  /// Those that it makes, and those of the project that it uses again.
  std::vector<RecordId> textures;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::size_t frames = 0;
  std::size_t duration_ms = 0;
  std::vector<std::string> warnings;

  /// `{"label", "steps": [{"command": "put", "records"}]}`.
  Json plan() const;
  /// `{"scenes": [{"id", "name"}], "tiles", "objects", "frames", "durationMs", "warnings"}`.
  Json summary() const;
};

/// Reads a project folder (or its project.json), a Tiled map or an image, going by content rather than by name.
Result<Import> read_import(const std::filesystem::path& path, const ImportTarget& into);
inline Result<Import> read_import(const std::filesystem::path& path, const Model& into) {
  return read_import(path, ImportTarget::of(into));
}

}  // namespace troupe
