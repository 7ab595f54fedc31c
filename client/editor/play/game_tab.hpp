// The Game tab, the buttons that start and stop a game, and the dialogs of playing and releasing.
#pragma once

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/play/state.hpp"
#include "core/game/game_view.hpp"

namespace troupe::editor {

class GameTab {
 public:
  explicit GameTab(Desk& desk) : desk_(desk), playing_(*desk.playing) {}

  /// Fills the current window. Returns the part of it that is free for the editor's own notices.
  Box draw();
  /// Small, in a corner of `room`, so that the game can be steered while one of its graphs is watched.
  void draw_inset(const Box& room);

 private:
  void follow_clicks(const Box& window);
  void draw_toolbar();
  void draw_screen(const Box& room);
  void paint(Vec2 size);
  void paint_physics() const;
  void draw_banners(Box& room);

  Desk& desk_;
  Playing& playing_;
  /// Its own, since the scene view keeps its picture in the shell's.
  std::optional<Renderer> renderer_;
  std::optional<runtime::GameView> view_;
  std::uint64_t run_number_ = 0;
  std::tuple<std::uint64_t, std::uint64_t, Vec2> painted_;
  GlTexture picture_ = 0;
};

/// The time of each system and of drawing, with the draw calls, hanging from `corner`.
void paint_frame_times(const Playing& playing, Vec2 corner);

/// Play, pause, step and stop. In a narrow window the top bar has no room, and the Game tab has them.
void draw_play_buttons(Desk& desk);
float play_buttons_width();
bool play_buttons_fit_top_bar();

/// While the game has the keys: runs the shortcuts of the Play menu, but for those whose key the game uses.
void run_play_shortcuts(Desk& desk);

std::unique_ptr<Dialog> recordings_dialog(Desk& desk);
std::unique_ptr<Dialog> settings_dialog(Desk& desk);
std::unique_ptr<Dialog> release_dialog(Desk& desk);

}  // namespace troupe::editor
