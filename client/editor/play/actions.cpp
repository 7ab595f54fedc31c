// The Play menu, and its buttons and keys.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/play/game_tab.hpp"
#include "core/base/text.hpp"
#include "core/document/start_scene.hpp"

namespace troupe::editor {
namespace {

bool has_start(Desk& desk) { return start_scene(desk.workspace.model()) != nullptr; }
bool is_open(Desk& desk) { return desk.playing->open(); }
bool is_going(Desk& desk) { return desk.playing->going(); }

Action switch_action(std::string title, std::string_view glyph, std::vector<ImGuiKeyChord> keys, PlaySwitch which) {
  return {.menu = "Play",
          .title = std::move(title),
          .glyph = glyph,
          .keys = std::move(keys),
          .enabled = when::always,
          .run = [which](Desk& desk) { flip(desk, which); },
          .checked = [which](Desk& desk) { return is_on(desk, which); }};
}

void play_button(Desk& desk, std::string_view title, std::string_view tip, std::string_view glyph, ImU32 color) {
  const Action& action = action_named(title);
  if (icon_button(glyph, tip, {.shortcut = action.shortcut(), .color = color, .enabled = action.enabled(desk)})) {
    action.run(desk);
  }
  name_item(title);
  ImGui::SameLine(0, 0);
}

}  // namespace

std::vector<Action> play_actions() {
  return {
      {"Play", "Play the game", icon::play, {ImGuiKey_F5}, has_start, [](Desk& desk) { desk.playing->play(); }},
      {"Play",
       "Play this scene",
       icon::clapperboard,
       {ImGuiKey_F6},
       [](Desk& desk) { return desk.playing->this_scene() != nullptr; },
       [](Desk& desk) { desk.playing->play(desk.playing->this_scene()->id); }},
      {.menu = "Play",
       .title = "Pause the game",
       .glyph = icon::pause,
       .keys = {ImGuiKey_F7},
       .enabled = is_going,
       .run = [](Desk& desk) { desk.playing->pause(!desk.playing->paused()); },
       .checked = run_paused},
      {"Play", "Take one step", icon::step_forward, {ImGuiKey_F9}, is_going, [](Desk& desk) { desk.playing->step(); }},
      {"Play", "Stop the game", icon::square, {ImGuiKey_F8}, is_open, [](Desk& desk) { desk.playing->stop(); }},
      {"Play",
       "Switch to or from the game",
       icon::gamepad_2,
       {ImGuiMod_Shift | ImGuiKey_F5},
       is_open,
       [](Desk& desk) { desk.playing->show(!desk.playing->in_front()); }},
      switch_action("Show frame times", icon::gauge, {ImGuiKey_F3}, PlaySwitch::frame_times),
      switch_action("Show physics", icon::shapes, {ImGuiMod_Shift | ImGuiKey_F3}, PlaySwitch::physics),
      switch_action("Mute the game", icon::volume_x, {}, PlaySwitch::mute),
      {"Play",
       "Recordings…",
       icon::videotape,
       {},
       has_start,
       [](Desk& desk) { desk.playing->recordings_dialog = true; }},
      {"Play",
       "Clear the saved variables…",
       icon::eraser,
       {},
       when::always,
       [](Desk& desk) { desk.playing->asking_to_clear = true; }},
  };
}

float play_buttons_width() { return 5 * ImGui::GetFrameHeight(); }

bool play_buttons_fit_top_bar() { return ImGui::GetIO().DisplaySize.x >= px(1000); }

void draw_play_buttons(Desk& desk) {
  const Playing& playing = *desk.playing;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(play_buttons_width(), ImGui::GetFrameHeight()),
                                            playing.open() ? shade::selected : shade::field, px(6));
  const Record* scene = playing.this_scene();
  play_button(desk, "Play the game", playing.open() ? "Play again from the start scene" : "Play from the start scene",
              playing.open() ? icon::rotate_cw : icon::play, shade::good);
  play_button(desk, "Play this scene", scene != nullptr ? "Play from " + in_quotes(scene->title()) : "Play this scene",
              icon::clapperboard, shade::muted);
  play_button(desk, "Pause the game", run_paused(desk) ? "Go on" : "Pause", run_paused(desk) ? icon::play : icon::pause,
              run_paused(desk) ? shade::warning : shade::muted);
  play_button(desk, "Take one step", "Take one step", icon::step_forward, shade::muted);
  play_button(desk, "Stop the game", "Stop", icon::square, playing.open() ? shade::error : shade::muted);
  ImGui::Dummy({0, 0});
}

void run_play_shortcuts(Desk& desk) {
  const auto is_the_games = [&](ImGuiKeyChord chord) {
    const host::LiveRun* run = desk.playing->run();
    return run != nullptr && std::ranges::any_of(run->bindings(), [&](const runtime::Binding& binding) {
             return std::ranges::contains(binding.controls, chord & ~ImGuiMod_Mask_, key_of);
           });
  };
  for (const Action& action : all_actions()) {
    if (action.menu != "Play" || action.keys.empty()) continue;
    const ImGuiKeyChord chord = action.keys.front();
    // Stop always works, so that no game can keep the keys for good.
    const bool free = action.title == "Stop the game" || !is_the_games(chord);
    const ImGuiInputFlags flags = action.title == "Take one step" ? ImGuiInputFlags_Repeat : 0;
    if (ImGui::IsKeyChordPressed(chord, flags) && free && action.enabled(desk)) return action.run(desk);
  }
}

}  // namespace troupe::editor
