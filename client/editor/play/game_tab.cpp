#include "client/editor/play/game_tab.hpp"

#include <imgui_internal.h>

#include "client/editor/panels/actions.hpp"
#include "client/editor/physics/debug_drawing.hpp"
#include "client/editor/view/banner.hpp"
#include "core/base/text.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::editor {
namespace {

/// A shorter wait for a file passes without a word.
constexpr double unnoticed_wait = 0.4;

std::string speed_text(double speed) { return fmt::format("{:g}×", speed); }

std::string state_text(const Playing& playing) {
  const host::LiveRun* run = playing.run();
  if (run == nullptr) return "Starting…";
  const runtime::World& world = run->world();
  const std::string_view state = world.halted()     ? "Halted in"
                                 : world.ended()    ? "Ended in"
                                 : playing.paused() ? "Paused in"
                                 : run->replaying() ? "Replaying"
                                                    : "Playing";
  return fmt::format("{} {}", state, printable(world.scenes().main().root->record->title(), 30));
}

std::string step_text(const host::LiveRun& run) {
  const runtime::World& world = run.world();
  std::string text = fmt::format("step {}", world.steps());
  if (run.replaying()) text += fmt::format(" of {}", run.start().input.steps());
  if (world.time_scale() != 1) text += fmt::format(", time scale {:.2g}", world.time_scale());
  return text;
}

void switch_button(Desk& desk, std::string_view title) {
  const Action& action = action_named(title);
  const bool on = action.checked(desk);
  ImGui::SameLine(0, px(2));
  if (icon_button(action.glyph, title, {.shortcut = action.shortcut(), .color = on ? shade::accent : shade::muted})) {
    action.run(desk);
  }
}

}  // namespace

void GameTab::follow_clicks(const Box& window) {
  const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  // What is above the tab, such as the top bar's Pause, leaves the keys where they are.
  if (clicked && ImGui::GetMousePos().y >= window.min.y && !desk_.keys_taken) {
    playing_.offer_keys(ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos()));
  }
  // Otherwise Tab would lead into a field of the panel that was clicked last.
  if (playing_.has_keys() && !ImGui::IsWindowFocused() && !ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemActive())
    ImGui::SetWindowFocus();
}

void GameTab::draw_inset(const Box& room) {
  const Vec2 screen = playing_.run()->world().screen();
  const double scale = std::min({room.size().x / 3, static_cast<double>(px(384))}) / std::max(screen.x, screen.y * 1.5);
  const ImVec2 size = ImMax(ImFloor(im(screen * scale)), {16, 16});
  const ImVec2 corner = ImFloor(im(room.max) - size - px(10, 10));
  ImGui::SetCursorScreenPos(corner);
  ImGui::BeginChild("game", size, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  follow_clicks(room);
  ImGui::InvisibleButton("game", size, ImGuiButtonFlags_MouseButtonMask_);
  playing_.shown.hovered = ImGui::IsItemHovered();
  if (!playing_.has_keys()) tooltip("Click the game to give it the keys");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + size, IM_COL32_BLACK);
  draw_screen({vec(corner), vec(corner + size)});
  list.AddRect(corner, corner + size, playing_.has_keys() ? shade::accent : shade::line, 0, px(2));
  ImGui::EndChild();
}

Box GameTab::draw() {
  follow_clicks({vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos() + ImGui::GetWindowSize())});
  draw_toolbar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  Box room{vec(corner), vec(corner + ImMax(ImGui::GetContentRegionAvail(), {16, 16}))};
  ImGui::GetWindowDrawList()->AddRectFilled(im(room.min), im(room.max), IM_COL32_BLACK);
  ImGui::InvisibleButton("game", im(room.size()), ImGuiButtonFlags_MouseButtonMask_);
  playing_.shown.hovered = ImGui::IsItemHovered();
  if (playing_.run() == nullptr) return room;
  draw_screen(room);
  if (playing_.has_keys()) {
    ImGui::GetWindowDrawList()->AddRect(im(room.min), im(room.max), shade::with_alpha(shade::accent, 160));
  }
  if (is_on(desk_, PlaySwitch::frame_times)) paint_frame_times(playing_, room.min + vec(px(8, 8)));
  draw_banners(room);
  return room;
}

void GameTab::draw_toolbar() {
  const ImVec2 corner = ImGui::GetWindowPos();
  const float side = ImGui::GetFrameHeight();
  const float height = side + px(8);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
  ImGui::SetCursorPos(px(6, 4));
  float left = px(12);
  if (!play_buttons_fit_top_bar()) {
    draw_play_buttons(desk_);
    left += play_buttons_width();
  }
  const float right = ImGui::GetWindowWidth() - 4 * (side + px(2)) - px(78);
  const auto add = [&](const std::string& text, ImU32 color) {
    if (left + text_width(text) < right) paint_text(corner + ImVec2(left, px(9)), text, color);
    left += text_width(text) + px(12);
  };
  add(state_text(playing_), shade::text);
  if (playing_.going() && !playing_.has_keys()) add("Click the game to give it the keys", shade::warning);
  if (const host::LiveRun* run = playing_.run()) add(step_text(*run), shade::faint);

  if (right > px(6) + (play_buttons_fit_top_bar() ? 0 : play_buttons_width())) {
    ImGui::SetCursorPos({right, px(4)});
    if (begin_dropdown("Speed", speed_text(playing_.speed), px(72))) {
      for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0}) {
        if (menu_item(speed_text(speed), {.checked = speed == playing_.speed})) playing_.speed = speed;
      }
      ImGui::EndPopup();
    }
    for (const char* title : {"Show frame times", "Show physics", "Mute the game"}) switch_button(desk_, title);
    ImGui::SameLine(0, px(2));
    action_button(desk_, "Recordings…");
  }
  ImGui::SetCursorPos({0, height});
}

void GameTab::draw_screen(const Box& room) {
  const host::LiveRun& run = *playing_.run();
  if (std::exchange(run_number_, playing_.run_number()) != playing_.run_number()) {
    view_.emplace();
    picture_ = 0;
  }
  const double density = ImGui::GetIO().DisplayFramebufferScale.x;
  const Box pixels = runtime::screen_in(run.world().model(), room.size() * density);
  const Box area = playing_.shown.area = {room.min + pixels.min / density, room.min + pixels.max / density};
  name_area("Game screen", im(area.min), im(area.max));
  const std::tuple inputs{playing_.version(), desk_.workspace.images.version(), pixels.size()};
  if (!run.loading() && std::exchange(painted_, inputs) != inputs) paint(pixels.size());
  if (picture_ == 0) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
  list.AddImage(picture_, im(area.min), im(area.max));
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
  if (is_on(desk_, PlaySwitch::physics)) paint_physics();
}

void GameTab::paint(Vec2 size) {
  if (!renderer_) {
    Result<Renderer> made = Renderer::create();
    if (made) renderer_ = *std::move(made);
  }
  if (!renderer_ || !view_) return;
  const auto start = std::chrono::steady_clock::now();
  Images& images = desk_.workspace.images;
  const DrawList& list = view_->paint(playing_.run()->world(), static_cast<int>(size.x), static_cast<int>(size.y),
                                      images.source(), images.fonts());
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  Playing::Shown& shown = playing_.shown;
  shown.milliseconds += (spent.count() - shown.milliseconds) / 10;
  shown.draw_calls = list.batches.size();
  shown.triangles = list.indices.size() / 3;
  desk_.shell.meter.in_driver([&] {
    picture_ = renderer_->draw(list);
    renderer_->free_unused();
  });
}

void GameTab::paint_physics() const {
  const runtime::World& world = playing_.run()->world();
  const Box& area = playing_.shown.area;
  const double zoom = area.size().x / world.screen().x;
  const Transform to_window{{zoom, 0}, {0, zoom}, area.min};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& scene : world.scenes().running()) {
    for (const runtime::Shot& shot : runtime::shots_of(world, *scene)) {
      list.PushClipRect(im(to_window.point(shot.area.min)), im(to_window.point(shot.area.max)), true);
      draw_physics_debug(list, world, *scene, to_window * shot.to_screen);
      list.PopClipRect();
    }
  }
}

void GameTab::draw_banners(Box& room) {
  const runtime::World& world = playing_.run()->world();
  if (const auto& halt = world.halted()) {
    const RecordId subject = subject_of(desk_.workspace.model(), *halt);
    const std::string_view action = !subject                ? "Play again"
                                    : subject == halt->node ? "Show the node"
                                                            : "Show the object";
    if (draw_banner({"halted", icon::circle_alert, shade::error, printable(halt->text, 400), action, Tone::primary},
                    room)) {
      subject ? desk_.workspace.go_to(subject) : playing_.restart();
    }
  } else if (world.ended()) {
    if (draw_banner({"ended", icon::flag, shade::accent, "The game has ended.", "Play again", Tone::primary}, room)) {
      playing_.restart();
    }
  } else if (playing_.waited() > unnoticed_wait) {
    const Banner banner{"loading", icon::hourglass, shade::warning, "Loading the scene's images and sounds…",
                        "Play without them"};
    if (draw_banner(banner, room)) playing_.stop_waiting();
  }
}

void paint_frame_times(const Playing& playing, Vec2 corner) {
  const host::LiveRun& run = *playing.run();
  std::vector<runtime::SystemTime> times(run.times().begin(), run.times().end());
  times.push_back({"drawing", playing.shown.milliseconds});
  const std::array<std::pair<std::string_view, std::size_t>, 4> counts{
      {{"Frames a second", playing.paused() ? 0 : static_cast<std::size_t>(std::lround(ImGui::GetIO().Framerate))},
       {"Draw calls", playing.shown.draw_calls},
       {"Triangles", playing.shown.triangles},
       {"Objects", run.world().objects().size()}}};
  const float line = px(19);
  const float width = px(236);
  const ImVec2 end = im(corner) + ImVec2(width, line * static_cast<float>(times.size() + counts.size() + 1) + px(22));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), end, shade::with_alpha(shade::window, 225), px(6));
  name_area("Frame times", im(corner), end);
  ImVec2 at = im(corner) + px(10, 7);
  const auto row = [&](std::string_view name, const std::string& value, ImU32 color) {
    paint_text(at, capitalized(name), color);
    paint_text({end.x - px(10) - text_width(value), at.y}, value, color);
    at.y += line;
  };
  const double total =
      std::ranges::fold_left(times | std::views::transform(&runtime::SystemTime::milliseconds), 0.0, std::plus());
  const bool late = total > runtime::step_seconds * 1000;
  row("In all", fmt::format("{:.2f} ms", total), late ? shade::error : shade::text);
  for (const auto& [name, milliseconds] : times) {
    const auto share = static_cast<float>(milliseconds / std::max(total, 1e-6));
    list.AddRectFilled(at + px(92, 6), at + px(92, 13) + ImVec2(std::max(1.F, px(64) * share), 0), shade::accent,
                       px(1));
    row(name, fmt::format("{:.2f} ms", milliseconds), shade::muted);
  }
  list.AddLine(at + px(0, 4), {end.x - px(10), at.y + px(4)}, shade::line);
  at.y += px(8);
  for (const auto& [name, count] : counts) row(name, std::to_string(count), shade::muted);
}

}  // namespace troupe::editor
