// The project's agents: inviting one, and pausing, limiting or revoking those that there are.
#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/editor/admin/account_menu.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/byline.hpp"
#include "client/link/client_setup.hpp"

namespace troupe::editor {
namespace {

using namespace std::chrono_literals;
using protocol::Agent;
using protocol::AgentRole;

constexpr std::pair<AgentRole, std::string_view> roles[] = {
    {AgentRole::editor, "changes the project itself; you can revert it"},
    {AgentRole::proposer, "proposes changes for you to accept, and comments"},
    {AgentRole::viewer, "only looks"}};

struct Lifetime {
  std::string_view title;
  std::optional<std::chrono::seconds> length;
};
constexpr Lifetime lifetimes[] = {
    {"Never expires"}, {"For an hour", 1h}, {"For a day", 24h}, {"For a week", 7 * 24h}, {"For 30 days", 30 * 24h}};

std::string title_of(AgentRole role) { return capitalized(name_of(role)); }

std::optional<AgentRole> role_items(AgentRole current, bool in_menu) {
  std::optional<AgentRole> chosen;
  for (const auto& [role, meaning] : roles) {
    const bool is_current = role == current;
    const MenuLook look{is_current ? icon::circle_dot : icon::circle, meaning, true, is_current, in_menu};
    if (menu_item(title_of(role), look)) chosen = role;
  }
  return chosen;
}

class AgentsDialog : public Dialog {
 public:
  explicit AgentsDialog(Desk& desk) : desk_(desk), workspace_(desk.workspace), agents_(desk.agents) {}

  void draw() override {
    keep_up();
    if (!begin_dialog("Agents", desk_.agents_dialog, 620)) {
      if (std::exchange(token_shown_, false)) agents_.made.reset();
      return;
    }
    agents_.made ? draw_token(*agents_.made) : draw_overview();
    ImGui::EndPopup();
  }

 private:
  bool owns() const { return workspace_.session.role() == protocol::Role::owner; }

  bool may_create() const {
    const protocol::Identity* identity = desk_.shell.account_menu ? desk_.shell.account_menu->identity() : nullptr;
    return identity == nullptr || identity->may_create[protocol::Creation::agents];
  }

  /// The list is read on opening, and again when an agent comes or goes or the server is back.
  void keep_up() {
    if (!desk_.agents_dialog) return listed_for_.reset();
    if (!listed_for_) {
      needs_focus_ = true;
      revoking_ = {};
      if (desk_.shell.account_menu) desk_.shell.account_menu->refresh();
    }
    const std::pair inputs{workspace_.agents().size(), workspace_.online()};
    if (std::exchange(listed_for_, inputs) != inputs) agents_.refresh();
  }

  void draw_overview() {
    paragraph("An agent is an AI assistant that joins this project over MCP, and works beside you.");
    if (owns() && may_create()) draw_invitation();
    if (owns() && !may_create()) {
      paragraph("Your account may not create agents on this server. Ask an administrator.", shade::warning);
      name_item("Cannot create");
    }
    if (!agents_.error().empty()) paragraph(agents_.error(), shade::error);
    ImGui::Separator();
    if (!agents_.list()) {
      if (agents_.busy()) label("Asking the server…", shade::muted);
    } else if (agents_.list()->empty()) {
      label(owns() && may_create() ? "No agents yet. Name one above to invite it." : "No agents yet.", shade::muted);
    } else {
      draw_list(*agents_.list());
    }
    if (owns()) return;
    paragraph(workspace_.editable()
                  ? "You can pause an agent and revert its changes. Only an owner can invite, resume or revoke one."
                  : "Only an owner can invite an agent.",
              shade::faint);
  }

  void draw_invitation() {
    gap(2);
    if (std::exchange(needs_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-px(140) - button_width("Make a token", true) - px(12));
    bool submit =
        text_field("Agent name", name_, "A name, such as Level builder", ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if (begin_dropdown("Expiry", lifetime_->title, px(140))) {
      for (const Lifetime& lifetime : lifetimes) {
        if (menu_item(lifetime.title, {&lifetime == lifetime_ ? icon::check : ""})) lifetime_ = &lifetime;
      }
      ImGui::EndPopup();
    }
    ImGui::SameLine();
    const bool ready = !name_.empty() && !(creating_ && agents_.busy());
    submit |= button("Make a token", {Tone::primary, icon::key_round, 0, ready});
    role_ = role_items(role_, false).value_or(role_);
    gap(2);
    creating_ = creating_ && agents_.busy();
    if (!submit || !ready) return;
    creating_ = true;
    agents_.create(name_, role_, lifetime_->length);
  }

  void draw_token(const Agent& agent) {
    if (!std::exchange(token_shown_, true)) name_.clear();
    paragraph(fmt::format("Paste this into your MCP client, and it joins as {}.", agent.name), shade::text);
    std::vector<client::ClientSetup> setups = client::client_setups(desk_.user.login.server, agent.token);
    for (std::size_t i = 0; i < setups.size(); ++i) {
      if (i > 0) ImGui::SameLine(0, px(2));
      if (button(setups[i].title, {i == setup_ ? Tone::plain : Tone::quiet})) setup_ = i;
    }
    client::ClientSetup& setup = setups.at(setup_);
    paragraph(setup.help);
    const float needed =
        ImGui::CalcTextSize(setup.text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x - px(26)).y;
    const float height = std::min(needed + ImGui::GetFontSize() + px(12), ImGui::GetIO().DisplaySize.y - px(270));
    const WithId id(setup.title);
    ImGui::InputTextMultiline("##setup", &setup.text, {-FLT_MIN, std::max(px(40), height)},
                              ImGuiInputTextFlags_ReadOnly | ImGuiInputTextFlags_WordWrap);
    paragraph("The token is shown only this once. Whoever has it can act as this agent.", shade::warning);
    gap(2);
    const bool copied = copied_ == setup.text;
    const Answer answer =
        answer_buttons(copied ? "Copied" : "Copy", {Tone::primary, copied ? icon::check : icon::copy}, "Done");
    if (answer == Answer::yes) ImGui::SetClipboardText((copied_ = setup.text).c_str());
    if (answer != Answer::no) return;
    agents_.made.reset();
    copied_.clear();
    token_shown_ = false;
  }

  void draw_list(const std::vector<Agent>& list) {
    const float rows = static_cast<float>(std::min<std::size_t>(list.size(), 6));
    const float height = px(48);
    ImGui::BeginChild("agents", {0, std::min(rows * height, std::max(height, ImGui::GetIO().DisplaySize.y - px(340)))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(list.size()), height);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        draw_agent(list[static_cast<std::size_t>(i)], at);
        ImGui::SetCursorScreenPos(at);
        ImGui::Dummy({0, height - ImGui::GetStyle().ItemSpacing.y});
      }
    }
    ImGui::EndChild();
  }

  std::pair<std::string, ImU32> state_of(const Agent& agent) const {
    if (agent.expired) return {"Expired", shade::error};
    if (agent.paused) return {"Paused", shade::warning};
    if (std::ranges::contains(workspace_.agents(), agent.id, &PresentAgent::id)) return {"Here now", shade::good};
    return {agent.used_at.empty() ? "Not used yet" : "Last used " + relative_time(agent.used_at), shade::muted};
  }

  void draw_agent(const Agent& agent, ImVec2 at) {
    const WithId id(agent.id.text());
    const float width = ImGui::GetContentRegionAvail().x;
    const float controls = revoking_ == agent.id ? button_width("Keep") + button_width("Revoke") + px(6)
                                                 : px(110) + 3 * ImGui::GetFrameHeight();
    const float room = width - controls - px(44);
    paint_author(workspace_, at + px(14, 22), px(14), agent.name, true);
    {
      const Strong strong;
      paint_text(at + px(38, 4), agent.name, shade::text, room);
    }
    ImGui::SetCursorScreenPos(at + ImVec2(width - controls, px(8)));
    if (revoking_ == agent.id) {
      paint_text(at + px(38, 23), "Its token stops working for good. Its changes stay.", shade::warning, room);
      // Keep is where the second half of a double click would land.
      if (button("Revoke", {Tone::danger})) agents_.revoke(std::exchange(revoking_, {}));
      ImGui::SameLine();
      if (button("Keep")) revoking_ = {};
      return;
    }
    const auto [state, color] = state_of(agent);
    const bool expires = !agent.expired && !agent.expires_at.empty();
    paint_text(at + px(38, 23), state, color, room);
    paint_text(
        at + px(38, 23) + ImVec2(text_width(state), 0),
        fmt::format(" · works for {}{}", agent.maker, expires ? " · expires " + relative_time(agent.expires_at) : ""),
        shade::muted, room - text_width(state));
    name_area(fmt::format("{}: {}", agent.name, state), at, at + ImVec2(room, px(44)));
    draw_controls(agent);
  }

  void draw_controls(const Agent& agent) {
    if (!owns()) {
      paint_text(ImGui::GetCursorScreenPos() + px(8, 5), title_of(agent.role), shade::muted);
      ImGui::Dummy({px(104), 0});
    } else if (begin_dropdown("Role of " + agent.name, title_of(agent.role), px(104))) {
      if (const auto role = role_items(agent.role, true)) agents_.set_role(agent.id, *role);
      ImGui::EndPopup();
    }
    if (!workspace_.editable()) return;
    ImGui::SameLine();
    if (icon_button(agent.paused ? icon::play : icon::pause, (agent.paused ? "Resume " : "Pause ") + agent.name,
                    {.enabled = !agent.expired && (owns() || !agent.paused)})) {
      agents_.pause(agent.id, !agent.paused);
    }
    ImGui::SameLine(0, 0);
    if (icon_button(icon::history, fmt::format("Revert {}'s changes…", agent.name))) {
      desk_.reverting = {agent.id, agent.name};
      desk_.agents_dialog = false;
    }
    if (!owns()) return;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::trash, fmt::format("Revoke {}…", agent.name))) revoking_ = agent.id;
  }

  Desk& desk_;
  Workspace& workspace_;
  Agents& agents_;
  std::optional<std::pair<std::size_t, bool>> listed_for_;
  bool needs_focus_ = false;
  std::string name_;
  AgentRole role_ = AgentRole::editor;
  const Lifetime* lifetime_ = lifetimes;
  bool creating_ = false;
  bool token_shown_ = false;
  std::size_t setup_ = 0;
  std::string copied_;
  protocol::AgentId revoking_;
};

}  // namespace

std::unique_ptr<Dialog> agents_dialog(Desk& desk) { return std::make_unique<AgentsDialog>(desk); }

}  // namespace troupe::editor
