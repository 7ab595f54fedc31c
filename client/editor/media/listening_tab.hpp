// What the tabs of a sound and of music share: a ruler, a cursor to listen from, and Space to do so.
#pragma once

#include "client/editor/media/media_kit.hpp"
#include "client/editor/tabs/asset_tab.hpp"

namespace troupe::editor {

class ListeningTab : public AssetTab {
 public:
  explicit ListeningTab(Desk& owner) : AssetTab(owner), media_(owner.media) {}
  ~ListeningTab() override;

  bool take_keys(const Record& asset) override;
  void leave() override;

 protected:
  /// What Listen plays.
  virtual RecordId heard(const Record& asset) { return asset.id; }
  /// Starts the toolbar with Listen and Repeat, and returns its height.
  float begin_bar(const Record& asset);
  /// Ends it with a remark and the button that fits the axis.
  void end_bar(std::string_view remark);
  /// At the cursor. A click on it moves the place to listen from.
  void draw_ruler(const Record& asset, float left, float right, float bottom, double seconds);
  void listen_from(const Record& asset, double time);
  void paint_cursors(const Record& asset, float top, float bottom);

  TimeAxis axis;

 private:
  /// The second of the axis at which `heard` begins.
  double offset(const Record& asset) { return runtime::excerpt_of(*workspace.model().find(heard(asset))).start; }
  /// Where in `heard` Listen starts.
  double start(const Record& asset);

  std::shared_ptr<MediaKit> media_;
  double cursor_ = 0;
  bool in_front_ = false;
};

std::unique_ptr<AssetTab> music_tab(Desk& desk);

}  // namespace troupe::editor
