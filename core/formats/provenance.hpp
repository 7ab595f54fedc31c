// How a record remembers the file that it came from, so that a second import finds it and an export puts it back.
#pragma once

#include <filesystem>
#include <map>

#include <unordered_set>
#include "core/document/model.hpp"

namespace troupe {

namespace source_keys {
/// For a scene or an asset: its file's origin, then a space and its part, if it is one. For what is under one: the
/// `home_tag` of that, then what the file knows it by.
inline constexpr Property<Text> key{.key = "source/key"};
/// Of its file, from the folder that was imported.
inline constexpr Property<Text> path{.key = "source/path"};
/// See `ImportedState`.
inline constexpr Property<Text> state{.key = "source/state"};
/// Its number in Tiled.
inline constexpr Property<double> id{.key = "source/id", .range = {0, 2147483646}};
/// For a texture with a colour key: `{"color", "original", "keyed"}`, the last two being hashes of files.
inline constexpr std::string_view color_key = "source/colorKey";
}  // namespace source_keys

/// The part of a texture that stands for a file as a map shows it, rather than for the file itself.
inline constexpr std::string_view image_part = "image";

std::string home_tag(const RecordId& home);
/// The number that an export gives a layer or an object that has none from a file. It lasts as long as the record.
std::uint32_t made_number(const Record& record);
std::uint32_t made_number(std::string_view text);
bool is_made_number(double number);

/// A short digest of each key and value that an import last wrote, which tells a change in the file from one made
/// since.
class ImportedState {
 public:
  explicit ImportedState(std::string_view text);
  static std::string of(const JsonObject& values);

  bool has(std::string_view key) const;
  /// Whether both hold `key`, with the same value.
  bool agrees(const ImportedState& other, std::string_view key) const;

 private:
  std::map<std::string_view, std::string_view> digests_;
};

struct EarlierImports {
  struct Top {
    RecordId id;
    std::string name;
    std::string path;
  };
  struct Folder {
    RecordId id;
    std::string last_order;
  };
  /// Live scenes and assets by their key.
  std::unordered_map<std::string, Top> tops;
  /// What is under those, by its key. Deleted records too, which an unchanged file leaves deleted.
  std::unordered_map<std::string, RecordId> inner;
  /// What people added to those scenes, by the key that it has when it comes back from an export.
  std::unordered_map<std::string, RecordId> added;
  /// Likewise the keys of what instances in those scenes show, which an export unpacks.
  std::unordered_set<std::string> unpacked;
  std::map<std::string, std::string> origins_by_path;
  /// Textures from no known file, by hash.
  std::map<std::string, RecordId> loose_textures;
  /// By parent and name.
  std::map<std::pair<RecordId, std::string>, Folder> folders;

  static EarlierImports of(const Model& model);
};

/// An export lists what it wrote in this file, as `{"files": {path: SHA-256}}`.
inline constexpr std::string_view export_list_name = ".troupe-export.json";
/// Empty where there is no such list, or it cannot be read.
std::map<std::string, std::string> read_export_list(const std::filesystem::path& folder);

/// Names files without giving away where a person keeps them.
class Origins {
 public:
  struct Origin {
    /// Absolute, and the same however the file was reached.
    std::filesystem::path file;
    /// The same in every clone of a git repository that has the same name; otherwise for one place on one machine.
    std::string text;
    /// Troupe exported it, and whether it is still as it was written.
    bool exported = false;
    bool untouched = false;
  };

  explicit Origins(const EarlierImports& earlier) : earlier_(&earlier) {}
  const Origin& of(const std::filesystem::path& file);

 private:
  struct Folder {
    /// Its name for an origin.
    std::string name;
    /// The export that it lies in, if any.
    std::filesystem::path export_root;
    std::shared_ptr<const std::map<std::string, std::string>> exported;
  };
  const Folder& folder(const std::filesystem::path& path);

  const EarlierImports* earlier_;
  std::map<std::filesystem::path, Origin> files_;
  std::map<std::filesystem::path, Folder> folders_;
};

bool is_image_name(const std::filesystem::path& path);
/// Absolute, with links and dots resolved as far as it exists.
std::filesystem::path resolved_folder(const std::filesystem::path& folder);

}  // namespace troupe
