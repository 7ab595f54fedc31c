// The middle of the editor: the open scene, with the ways to look around it.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/view/ghost_view.hpp"
#include "client/editor/view/pins.hpp"
#include "client/editor/view/select_tool.hpp"
#include "client/editor/view/thread_card.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

class SceneView {
 public:
  explicit SceneView(Desk& desk) : desk_(desk), workspace_(desk.workspace), tool_(desk.workspace) {}

  /// Fills the current window.
  void draw();
  /// Whether the renderer holds a picture of this project.
  bool has_picture() const { return picture_ != 0; }

 private:
  /// Everything that the picture depends on.
  struct Inputs {
    std::uint64_t stage = 0;
    std::uint64_t images = 0;
    std::uint64_t ghost = 0;
    RecordId visited;
    Box seen;
    double zoom = 0;
    friend bool operator==(const Inputs&, const Inputs&) = default;
  };

  void draw_toolbar();
  void draw_canvas();
  void draw_visit();
  void take_escape();
  void draw_placeholder();
  bool navigate(bool hovered);
  void paint_scene();
  void draw_context_menu(bool open);
  void paint_mode();
  void paint_message();

  Desk& desk_;
  Workspace& workspace_;
  SelectTool tool_;
  Pins pins_{workspace_, desk_.comments};
  ThreadCard card_{desk_};
  GhostView ghost_{workspace_, desk_.review};
  Painter painter_;
  GlTexture picture_ = 0;
  Inputs painted_;
  bool panning_ = false;
  /// As of the last frame.
  double notices_height_ = 0;
  /// What lay under the pointer when the context menu opened.
  std::vector<RecordId> beneath_;
  std::size_t messages_shown_ = 0;
  double message_until_ = 0;
};

}  // namespace troupe::editor
