// The middle of the editor: the open scene, with the ways to look around it.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/ghost_view.hpp"
#include "client/editor/view/pins.hpp"
#include "client/editor/view/placing.hpp"
#include "client/editor/view/select_tool.hpp"
#include "client/editor/view/thread_card.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

class SceneView {
 public:
  explicit SceneView(Desk& desk);

  /// Fills the current window.
  void draw();
  /// For a tab that is no scene: only the latest message, the notices and an open thread.
  void draw_over(const Box& area);
  /// Whether the renderer holds a picture of this project.
  bool has_picture() const { return picture_ != 0; }

 private:
  using Clock = std::chrono::steady_clock;

  /// Everything that the picture depends on.
  struct Inputs {
    std::uint64_t stage = 0;
    std::uint64_t images = 0;
    std::uint64_t ghost = 0;
    RecordId visited;
    Box seen;
    double zoom = 0;
    RecordId camera;
    Phantom phantom;
    bool playing = false;
    friend bool operator==(const Inputs&, const Inputs&) = default;
  };

  void choose_tool();
  void drop_tool();
  void draw_notes(const Box& area, std::optional<Vec2> pin);
  void draw_toolbar();
  void draw_canvas();
  void draw_visit();
  void take_escape();
  void draw_placeholder();
  bool navigate(bool hovered);
  bool awaits_images();
  void paint_scene();
  void paint_overlays();
  void draw_context_menu(bool open);
  void paint_mode();
  void paint_message(const Box& area);

  Desk& desk_;
  Workspace& workspace_;
  SelectTool select_{desk_};
  /// Those that come before the select tool.
  std::array<std::unique_ptr<Tool>, 4> tools_;
  /// The one that has the pointer, and the scene that it had it in.
  Tool* tool_ = &select_;
  RecordId tool_scene_;
  Placing placing_{desk_};
  Pins pins_{workspace_, desk_.comments};
  ThreadCard card_{desk_};
  GhostView ghost_{workspace_, desk_.review};
  Painter painter_;
  GlTexture picture_ = 0;
  Inputs painted_;
  std::optional<Clock::time_point> first_painted_at_;
  /// On the animations' clock, when the picture is next due.
  double changes_at_ = 0;
  double playing_since_ = 0;
  bool panning_ = false;
  /// As of the last frame.
  double notices_height_ = 0;
  /// What lay under the pointer when the context menu opened.
  std::vector<RecordId> beneath_;
  bool on_selection_ = false;
  std::size_t messages_shown_ = 0;
  double message_until_ = 0;
};

}  // namespace troupe::editor
