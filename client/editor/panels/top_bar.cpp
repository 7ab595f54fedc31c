#include "client/editor/panels/top_bar.hpp"

#include "client/editor/admin/account_menu.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/play/game_tab.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using State = client::Status::State;
constexpr std::size_t most_avatars = 6;

/// Fewer in a narrow window.
std::size_t most_agents() {
  return static_cast<std::size_t>(std::clamp((ImGui::GetIO().DisplaySize.x - px(640)) / px(60), 0.F, 6.F));
}

void draw_menus(Desk& desk) {
  constexpr std::array menus{"Project", "Edit", "Add", "Tiles", "View", "Play"};
  for (const char* menu : menus) {
    const bool pressed = button(menu, {.tone = Tone::quiet});
    // With one menu open, pointing at another opens that.
    const bool another_open = std::ranges::any_of(
        menus, [&](const char* other) { return std::string_view(other) != menu && ImGui::IsPopupOpen(other); });
    const bool slid = another_open && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    if (begin_menu_below(menu, pressed || slid)) {
      action_items(desk, menu);
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
  }
  const History& history = desk.workspace.history();
  ImGui::SameLine(0, px(10));
  action_button(desk, "Undo", history.next_undo() != nullptr ? "Undo: " + *history.next_undo() : "");
  ImGui::SameLine(0, 0);
  action_button(desk, "Redo", history.next_redo() != nullptr ? "Redo: " + *history.next_redo() : "");
}

struct SavedState {
  std::string_view glyph;
  ImU32 color;
  std::string text;
  std::string detail;
};

SavedState saved_state(const client::Status& status) {
  if (!status.disk_problem.empty()) {
    return {icon::triangle_alert, shade::error, status.text(), status.disk_problem};
  }
  switch (status.state) {
    case State::saved:
      return {icon::cloud_check, shade::good, status.text(), "Every change is stored on the server."};
    case State::connecting:
    case State::saving:
      return {icon::cloud_upload, shade::muted, status.text(),
              "Changes are kept on this computer until the server has them."};
    case State::refused:
      return {icon::circle_alert, shade::error, status.text(), status.reason};
    case State::over_quota:
      return {
          icon::hard_drive, shade::error, status.text(),
          status.reason + "\nYou can keep working. Changes are kept on this computer and saved once there is room."};
    case State::demo:
      return {icon::flask_conical, shade::warning, "Demo: a private copy that is not saved", status.reason};
    default:
      return {
          icon::cloud_off, shade::warning, status.text(),
          status.reason + "\nYou can keep working. Changes are kept on this computer and sent when that is possible."};
  }
}

void draw_saved_state(Desk& desk, float room) {
  const client::Status& status = desk.workspace.session.status();
  const SavedState state = saved_state(status);
  if (status.state == State::refused || status.state == State::signed_out || status.state == State::over_quota)
    room -= px(120);
  const ImVec2 at = ImGui::GetCursorScreenPos() + px(0, 5);
  ImGui::InvisibleButton(
      "state", {std::clamp(text_width(state.text) + px(24), px(24), std::max(px(24), room)), ImGui::GetFrameHeight()});
  name_item("Saved state");
  tooltip(state.detail);
  paint_text(at, state.glyph, state.color);
  paint_text(at + px(22, 0), state.text, status.state == State::saved ? shade::muted : state.color, room - px(22));
  if (status.state == State::signed_out) {
    ImGui::SameLine();
    if (button("Sign in again", {Tone::primary})) desk.sign_in = true;
  } else if (status.state == State::refused) {
    ImGui::SameLine();
    if (button("Try again")) desk.leaving = Desk::Leaving::reopen;
  } else if (status.state == State::over_quota) {
    ImGui::SameLine();
    if (button("Make room…", {Tone::primary})) desk.storage_dialog = true;
  } else if (desk.workspace.session.loaded() && !protocol::can_edit(desk.workspace.session.role())) {
    ImGui::SameLine(0, px(12));
    label(fmt::format("{} View only", icon::eye), shade::muted);
  }
}

bool avatar_button(std::string_view name, Color color, bool ringed) {
  const bool pressed = ImGui::InvisibleButton("avatar", {px(30), ImGui::GetFrameHeight()});
  const ImVec2 center = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2;
  paint_avatar(center, px(12), name, shade::of(color));
  if (ringed || ImGui::IsItemHovered()) ImGui::GetWindowDrawList()->AddCircle(center, px(14), shade::text, 0, px(2));
  return pressed;
}

std::string doing_of(const PresentAgent& agent) {
  return agent.doing.empty() ? "Connected" : printable(agent.doing, 200);
}

void draw_agent_card(Desk& desk, const PresentAgent& agent) {
  ImGui::Indent(px(8));
  ImGui::PushTextWrapPos(px(290));
  ImGui::Dummy({px(230), 0});
  {
    const Strong strong;
    ImGui::TextUnformatted(agent.name.c_str());
  }
  ImGui::TextDisabled("An agent that works for %s", agent.works_for.c_str());
  ImGui::TextUnformatted(doing_of(agent).c_str());
  ImGui::PopTextWrapPos();
  ImGui::Unindent(px(8));
  ImGui::Separator();
  const bool may_act = desk.workspace.editable();
  if (menu_item("Pause", {.glyph = icon::pause, .enabled = may_act})) desk.agents.pause(agent.id, true);
  if (menu_item("Revert its changes…", {.glyph = icon::history, .enabled = may_act})) {
    desk.reverting = {agent.id, agent.name};
  }
  action_item(desk, action_named("Agents…"));
}

void draw_agent(Desk& desk, const PresentAgent& agent) {
  const WithId id(agent.id.text());
  const bool pressed = ImGui::InvisibleButton("agent", {px(30), ImGui::GetFrameHeight()});
  name_item(agent.name, "agent:");
  const ImVec2 center = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2;
  if (ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(center - px(14, 14), center + px(14, 14), shade::text, px(7));
  }
  paint_agent_avatar(center, px(12), shade::of(agent.color));
  tooltip(fmt::format("{}, an agent that works for {}\n{}{}", agent.name, agent.works_for, doing_of(agent),
                      agent.changed.empty() ? "" : "\nClick to go to its last change."));
  if (pressed && !agent.changed.empty()) desk.workspace.go_to(agent.changed);
  if (!begin_menu_below("card", pressed)) return;
  draw_agent_card(desk, agent);
  ImGui::EndPopup();
}

/// The way to the Agents dialog, which also counts those that have no room in the bar.
std::string agents_caption(const Workspace& workspace) {
  if (workspace.agents().size() > most_agents()) return fmt::format("+{}", workspace.agents().size() - most_agents());
  return ImGui::GetWindowWidth() >= px(960) ? "Agents" : "";
}

float agents_width(const Workspace& workspace) {
  const std::string caption = agents_caption(workspace);
  return px(30) * static_cast<float>(std::min(workspace.agents().size(), most_agents())) + px(8) +
         (caption.empty() ? ImGui::GetFrameHeight() : button_width(caption, true));
}

void draw_people(Desk& desk) {
  Workspace& workspace = desk.workspace;
  const std::span<const Teammate> teammates = workspace.teammates();
  const std::size_t shown = std::min(teammates.size(), most_avatars);
  for (const PresentAgent& agent : workspace.agents() | std::views::take(most_agents())) {
    draw_agent(desk, agent);
    ImGui::SameLine(0, 0);
  }
  for (const Teammate& teammate : teammates.first(shown)) {
    const WithId id(std::to_string(teammate.client));
    const bool followed = workspace.followed() == &teammate;
    if (avatar_button(teammate.name, teammate.color, followed)) workspace.follow(followed ? 0 : teammate.client);
    name_item(teammate.name, "person:");
    const Record* scene = workspace.model().find_live(teammate.presence.scene);
    tooltip(fmt::format("{}{}. Click to {}.", teammate.name,
                        scene != nullptr ? ", in " + in_quotes(scene->title()) : "",
                        followed ? "stop following" : "follow"));
    ImGui::SameLine(0, 0);
  }
  if (teammates.size() > shown) {
    if (begin_menu_below("more", button(fmt::format("+{}", teammates.size() - shown), {Tone::quiet, {}, px(52)}))) {
      for (const Teammate& teammate : teammates.subspan(shown)) {
        const WithId id(std::to_string(teammate.client));
        if (menu_item("Follow " + teammate.name)) workspace.follow(teammate.client);
      }
      ImGui::EndPopup();
    }
  }
  ImGui::SameLine(0, px(8));
  const std::string caption = agents_caption(workspace);
  if (caption.empty() ? icon_button(icon::bot, "Agents") : button(caption, {.glyph = icon::bot}))
    desk.agents_dialog = true;
  name_item("Agents");
  ImGui::SameLine(0, px(8));
  if (button("Share", {Tone::primary, icon::user_plus})) desk.share = true;
  ImGui::SameLine(0, px(8));
  const std::string& account = workspace.session.account();
  const bool pressed = avatar_button(account, workspace.own_color(), false);
  name_item("Account");
  if (pressed) desk.shell.account_menu->refresh();
  if (begin_menu_below("account", pressed)) {
    ImGui::TextDisabled("  %s on %s  ", account.c_str(), desk.user.login.server.authority().c_str());
    desk.shell.account_menu->draw_items();
    for (const char* title : {"All projects", "Sign out"}) action_item(desk, action_named(title));
    ImGui::EndPopup();
  }
}

float people_width(const Workspace& workspace) {
  const std::size_t others = workspace.teammates().size();
  return px(30) * static_cast<float>(std::min(others, most_avatars) + 1) + px(others > most_avatars ? 52 : 0) +
         button_width("Share", true) + px(16) + agents_width(workspace);
}

void draw_account(Desk& desk) {
  std::shared_ptr<AccountMenu>& menu = desk.shell.account_menu;
  if (!menu) menu = std::make_shared<AccountMenu>(Caller{desk.shell.tasks, desk.user.login});
  draw_people(desk);
  if (desk.leaving != Desk::Leaving::no) menu->close_dialogs();
  menu->draw_dialogs();
}

}  // namespace

float draw_top_bar(Desk& desk) {
  const bool guest = desk.user.login.guest;
  const float height = ImGui::GetFrameHeight() + px(16);
  const float width = ImGui::GetWindowWidth();
  const float people = guest ? button_width("Leave the demo", true) : people_width(desk.workspace);
  const float playing = play_buttons_fit_top_bar() ? play_buttons_width() + px(12) : 0;
  const float right = width - people - playing - ImGui::GetFrameHeight() - px(18);
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, {width, height - px(1)}, shade::panel);
  ImGui::SetCursorPos(px(8, 8));
  if (icon_button(icon::drama, guest ? "Back to signing in" : "All projects",
                  {.shortcut = "Ctrl+O", .color = shade::accent})) {
    desk.leaving = Desk::Leaving::to_chooser;
  }
  ImGui::SameLine(0, px(2));
  draw_menus(desk);
  ImGui::SameLine(0, px(16));
  if (right - ImGui::GetCursorPosX() > px(420)) {
    heading(printable(desk.project_name, 28));
    ImGui::SameLine(0, px(14));
  }
  draw_saved_state(desk, right - ImGui::GetCursorPosX());
  if (playing > 0) {
    ImGui::SameLine(right);
    draw_play_buttons(desk);
  }
  ImGui::SameLine(right + playing);
  action_button(desk, "Command palette");
  ImGui::SameLine(0, px(8));
  if (!guest) draw_account(desk);
  if (guest && button("Leave the demo", {.glyph = icon::log_out})) desk.leaving = Desk::Leaving::to_chooser;
  return height;
}

}  // namespace troupe::editor
