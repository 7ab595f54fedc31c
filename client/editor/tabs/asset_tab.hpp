// The tab of an asset that is not edited as a scene. Each kind is one file, and one row of the table in tabs.cpp.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// Made when its tab first comes forward, and dropped when that closes. Its view is `workspace.camera`, and what is
/// selected in it `workspace.selection`: the Workspace keeps both for each tab.
class AssetTab {
 public:
  explicit AssetTab(Desk& owner) : desk(owner), workspace(owner.workspace) {}
  AssetTab(const AssetTab&) = delete;
  AssetTab& operator=(const AssetTab&) = delete;
  virtual ~AssetTab() = default;

  /// Fills the current window.
  virtual void draw(const Record& asset) = 0;
  /// Before the editor's shortcuts, while no control has the keys. Returns whether it used this frame's key.
  virtual bool take_keys(const Record&) { return false; }
  /// Files were dropped on the tab. Returns false to have them imported.
  virtual bool take_files(const Record&, const std::vector<std::filesystem::path>&) { return false; }
  /// Another tab came forward, so a gesture in flight is off. The Workspace has ended its previews.
  virtual void leave() {}

 protected:
  Desk& desk;
  Workspace& workspace;
};

std::unique_ptr<AssetTab> texture_tab(Desk& desk);
std::unique_ptr<AssetTab> tileset_tab(Desk& desk);
std::unique_ptr<AssetTab> graph_tab(Desk& desk);
std::unique_ptr<AssetTab> machine_tab(Desk& desk);
std::unique_ptr<AssetTab> variables_tab(Desk& desk);
std::unique_ptr<AssetTab> struct_tab(Desk& desk);
std::unique_ptr<AssetTab> timeline_tab(Desk& desk);
std::unique_ptr<AssetTab> curve_tab(Desk& desk);
std::unique_ptr<AssetTab> sound_tab(Desk& desk);
std::unique_ptr<AssetTab> pixel_tab(Desk& desk);
std::unique_ptr<AssetTab> vector_tab(Desk& desk);
std::unique_ptr<AssetTab> effect_tab(Desk& desk);

}  // namespace troupe::editor
