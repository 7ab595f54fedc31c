// Reads outside files as records to add to a project. It touches no project itself, so any thread may do it.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <stop_token>

#include "core/base/bytes.hpp"
#include "core/document/model.hpp"

namespace troupe {

struct EarlierImports;

/// The little that an import needs to know of the project that it goes into. The default is an empty project.
struct ImportTarget {
  /// Live textures by the hash of their file.
  std::map<std::string, RecordId> textures;
  /// Of its scenes and assets, so that a taken name gets a number.
  std::set<std::string> scene_names;
  std::set<std::string> texture_names;
  /// The `order` of the last top-level record.
  std::string last_order;
  /// Its folders, and the records that files have made in it. May be null.
  std::shared_ptr<const EarlierImports> earlier;
  /// Images and Aseprite files are to become pixel art, in place of textures.
  bool as_pixel_art = false;

  static ImportTarget of(const Model& model);
};

struct ImportedScene {
  RecordId id;
  std::string name;
};

/// Upload `files`, then commit `plan`.
struct Import {
  /// A sentence such as "Import sandbox.tmx".
  std::string label;
  /// `{id: {key: value}}` as the files have them, each with its `place`, parents first. A record that an earlier import
  /// of the same file made has the same id. Empty for an image that the project already has.
  JsonObject records;
  /// By SHA-256.
  std::map<std::string, Bytes> files;
  std::vector<ImportedScene> scenes;
  /// Those that it makes, and those of the project that it uses again.
  std::vector<RecordId> textures;
  /// The assets of other kinds.
  std::vector<RecordId> assets;
  std::size_t tiles = 0;
  std::size_t objects = 0;
  std::size_t frames = 0;
  std::size_t duration_ms = 0;
  std::vector<std::string> warnings;
  /// Stand for the files that it read whole. What one of these made before, and makes no longer, is deleted.
  std::set<std::string> origins;
  /// The scenes and assets that it brings up to date in place.
  std::set<RecordId> updated;
  /// Those of them whose file Troupe had exported: the file then holds the edits made here too, and so it has the say.
  std::set<RecordId> returning;

  /// `{"label", "steps": [{"command": "put", "records"}]}`. Of a record that `into` has from the same file, it writes
  /// only what has changed in the file since, so edits made in Troupe stay; what the file no longer has is deleted.
  Json plan(const Model& into = {}) const;
  /// `{"scenes": [{"id", "name"}], "tiles", "objects", "frames", "durationMs", "warnings"}`.
  Json summary() const;
};

/// Lets the caller watch an import, and stop it.
struct ImportProgress {
  /// Called on the reading thread with a share from 0 to 1, which never falls, and the name of the file in hand.
  std::function<void(double done, std::string_view file)> report;
  std::stop_token stop;
};

/// Reads a file of any format that Troupe knows, going by content rather than by name, or a folder of them.
Result<Import> read_import(const std::filesystem::path& path, const ImportTarget& into,
                           const ImportProgress& progress = {});
inline Result<Import> read_import(const std::filesystem::path& path, const Model& into,
                                  const ImportProgress& progress = {}) {
  return read_import(path, ImportTarget::of(into), progress);
}

/// For a file dialog: lower case, with the dot.
std::span<const std::string_view> importable_extensions();

}  // namespace troupe
