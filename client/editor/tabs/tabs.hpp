// The middle of the editor: the strip of document tabs, and under it what the tab in front shows.
#pragma once

#include "client/editor/tabs/asset_tab.hpp"

namespace troupe::editor {

class GameTab;
class SceneView;

class Tabs {
 public:
  explicit Tabs(Desk& desk);
  ~Tabs();

  /// Fills the current window.
  void draw();
  /// See `AssetTab`.
  bool take_keys();
  bool take_files(const std::vector<std::filesystem::path>& paths);
  /// Whether the renderer holds a picture of this project.
  bool has_picture() const;

 private:
  /// Null for a scene, a prefab or the game, and with no tab.
  AssetTab* front_asset_tab();
  void draw_strip();
  void draw_tab(const Record& record, float width);
  void draw_game_tab(float width);
  void draw_tab_menu(const Record& record);
  void draw_list_menu();
  void draw_front();

  Desk& desk_;
  Workspace& workspace_;
  std::unique_ptr<SceneView> view_;
  /// Only while a game is open.
  std::unique_ptr<GameTab> game_;
  /// With the kind that each was made for, since a texture can become pixel art.
  std::map<RecordId, std::pair<const Kind*, std::unique_ptr<AssetTab>>> asset_tabs_;
  RecordId last_front_;
  RecordId scrolled_to_;
};

}  // namespace troupe::editor
