// What the Assets panel, the tabs and their actions share about the project's scenes and assets.
#pragma once

#include "client/editor/assets/thumbnails.hpp"
#include "client/editor/panels/panels.hpp"

namespace troupe::editor {

/// The open list of what uses some records.
struct UsesQuestion {
  struct Row {
    RecordId user;
    std::string key;
  };
  std::string sentence;
  std::vector<Row> rows;
  /// With a `verb` it asks whether to go on all the same.
  std::string verb;
  std::function<void()> go_on;
};

struct Library {
  explicit Library(Desk& desk) : thumbnails(desk.workspace, desk.shell.tasks), errands(desk.shell.tasks) {}

  Thumbnails thumbnails;
  std::optional<UsesQuestion> question;
  /// Asks the Assets panel to go to what is selected, even if that has not changed.
  bool reveal = false;
  Errands errands;
};

/// A folder, a scene or an asset: what stands at the top level or in folders.
inline bool is_filed(const Record& record) {
  return record.is(Family::folder) || record.is(Family::scene) || record.is(Family::asset);
}

/// The selected records that the Assets panel lists: those that are filed, and their parts.
std::vector<const Record*> chosen_assets(Workspace& workspace);

/// Calls `go_on`, which deletes `doomed`: at once if nothing else uses them, and otherwise once that is agreed to.
void ask_if_used(Desk& desk, std::span<const Record* const> doomed, std::string verb, std::function<void()> go_on);
void draw_uses(Desk& desk);

/// Asks for a file, and then does `replace_image`.
void pick_replacement(Desk& desk, const RecordId& texture);
/// Reads the file in the background, and gives it to the texture as one undo step. Its parts and uses stay.
void replace_image(Desk& desk, const RecordId& texture, const std::filesystem::path& path);

/// "Level › Props" for an object, and the path of its folders for a scene or an asset.
std::string whereabouts(const Record& record);

}  // namespace troupe::editor
