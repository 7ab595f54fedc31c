// Who may open the project, and with what role.
#include "client/editor/admin/invitations.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using protocol::Role;

std::string_view title_of(Role role) {
  return role == Role::owner ? "Owner" : role == Role::editor ? "Editor" : "Viewer";
}

std::optional<Role> role_dropdown(std::string_view name, Role current) {
  constexpr std::pair<Role, std::string_view> roles[] = {
      {Role::viewer, "can look"}, {Role::editor, "can edit"}, {Role::owner, "can edit and share"}};
  if (!begin_dropdown(name, title_of(current), px(96))) return std::nullopt;
  std::optional<Role> chosen;
  for (const auto& [role, meaning] : roles) {
    if (menu_item(title_of(role), {role == current ? icon::check : "", meaning})) chosen = role;
  }
  ImGui::EndPopup();
  return chosen;
}

class Share : public Dialog {
 public:
  explicit Share(Desk& desk)
      : desk_(desk),
        invitations_({desk.shell.tasks, desk.user.login}, desk.workspace.session.project()),
        requests_(desk.remote()) {}

  void draw() override {
    if (desk_.share && !was_open_) {
      ask([](const client::Api&, const ProjectId&) { return client::ApiResult<>(); });
      invitations_.reset();
    }
    needs_focus_ = needs_focus_ || !was_open_;
    was_open_ = desk_.share;
    if (!begin_dialog("Share", desk_.share, 540)) return;
    const bool manages = people_ && (people_->admin || desk_.workspace.session.role() == Role::owner);
    if (manages) draw_invitation();
    if (!error_.empty()) paragraph(error_, shade::error);
    if (people_) draw_members(manages);
    if (!people_ && requests_.busy()) label("Asking the server…", shade::muted);
    if (people_ && !manages) paragraph("Only an owner can change who has access.");
    ImGui::Separator();
    if (manages) {
      invitations_.draw();
      ImGui::Separator();
    }
    const std::string address = desk_.user.login.server.text();
    label("Teammates sign in at " + printable(desk_.user.login.server.url(), 40), shade::muted);
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::copy, "Copy the address")) ImGui::SetClipboardText(address.c_str());
    if (const std::string& host = desk_.user.login.server.host; host == "localhost" || host.starts_with("127.")) {
      paragraph(
          "That address works on this computer only. Links reach others once the server is started with "
          "--listen 0.0.0.0:7420.",
          shade::faint);
    }
    const std::string& id = desk_.workspace.session.project().text();
    label("For scripts, the project's id is " + id, shade::muted);
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::copy, "Copy the id")) ImGui::SetClipboardText(id.c_str());
    ImGui::EndPopup();
  }

 private:
  struct People {
    std::vector<client::Member> members;
    std::vector<client::Account> accounts;
    bool admin = false;
  };
  using Request = std::function<client::ApiResult<>(const client::Api&, const ProjectId&)>;

  /// Makes a request, then reads the lists again, whether or not it was refused.
  void ask(Request request, const std::function<void()>& on_success = [] {}) {
    requests_.ask(
        [request = std::move(request)](const client::Api& api, const ProjectId& project) {
          const client::ApiResult<> outcome = request(api, project);
          return std::pair(outcome, api.members(project).transform([&](std::vector<client::Member> members) {
            return People{std::move(members), api.users().value_or(std::vector<client::Account>()),
                          api.me().value_or(client::Account{}).admin};
          }));
        },
        [this, on_success](std::pair<client::ApiResult<>, client::ApiResult<People>> answer) {
          auto& [outcome, people] = answer;
          error_ = !outcome ? outcome.error().message : !people ? people.error().message : "";
          if (people) people_ = std::move(*people);
          if (outcome) on_success();
        });
  }

  void draw_invitation() {
    const bool known = std::ranges::any_of(
        people_->accounts, [&](const client::Account& account) { return lowered(account.name) == lowered(name_); });
    const std::vector<std::string> suggested = suggestions();
    const bool creating = people_->admin && !known && !name_.empty();
    if (std::exchange(needs_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-px(96) - button_width("Add") - px(12));
    bool submit =
        text_field("Account name", name_, people_->admin ? "An account's name, or a new one" : "An account's name",
                   ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    role_ = role_dropdown("Role", role_).value_or(role_);
    ImGui::SameLine();
    const bool ready = !name_.empty() && !requests_.busy() && (!creating || !password_.empty());
    submit |= button("Add", {.tone = Tone::primary, .enabled = ready});
    if (creating) {
      paragraph("There is no account with this name. Give it a password, and Add makes one.");
      submit |= text_field("New password", password_, "Their password",
                           ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_Password);
    }
    for (const std::string& name : known ? std::vector<std::string>() : suggested) {
      if (name != suggested.front()) ImGui::SameLine();
      if (button(name, {.glyph = icon::plus, .enabled = !requests_.busy()})) return add(name, "");
    }
    if (submit && ready) add(name_, creating ? password_ : "");
  }

  /// With a password, makes the account first.
  void add(const std::string& name, const std::string& password) {
    ask(
        [member = client::Member{name, role_}, password](const client::Api& api, const ProjectId& project) {
          const auto made = password.empty() ? client::ApiResult<>() : api.create_user({member.name}, password);
          return made.and_then([&] { return api.set_member(project, member); });
        },
        [this] { name_ = password_ = ""; });
  }

  /// A few accounts that are not members yet and match what has been typed.
  std::vector<std::string> suggestions() const {
    std::vector<std::string> names;
    float width = 0;
    for (const client::Account& account : people_->accounts) {
      if (!lowered(account.name).contains(lowered(name_))) continue;
      if (std::ranges::contains(people_->members, account.name, &client::Member::name)) continue;
      width += button_width(account.name, true) + px(6);
      if (width > px(480)) break;
      names.push_back(account.name);
    }
    return names;
  }

  void draw_members(bool manages) {
    gap(2);
    const float rows =
        std::min(ImGui::GetIO().DisplaySize.y > px(900) ? 8.F : 4.5F, static_cast<float>(people_->members.size()));
    ImGui::BeginChild("members", {0, std::max(1.F, rows * ImGui::GetFrameHeightWithSpacing())});
    for (const client::Member& member : people_->members) {
      const WithId id(member.name);
      const auto present = std::ranges::find(desk_.workspace.teammates(), member.name, &Teammate::name);
      const bool self = member.name == desk_.workspace.session.account();
      const bool here = present != desk_.workspace.teammates().end();
      const ImU32 color = self   ? shade::of(desk_.workspace.own_color())
                          : here ? shade::of(present->color)
                                 : shade::muted;
      paint_avatar(ImGui::GetCursorScreenPos() + px(12, 13), px(12), member.name, color);
      ImGui::SetCursorPosX(px(32));
      label(member.name + (self ? " (you)" : here ? " (here now)" : ""));
      name_item(member.name, "member:");
      align_right(px(102) + ImGui::GetFrameHeight());
      if (!manages) {
        label(title_of(member.role), shade::muted);
        continue;
      }
      if (const auto role = role_dropdown("Role of " + member.name, member.role)) {
        ask([changed = client::Member{member.name, *role}](const client::Api& api, const ProjectId& project) {
          return api.set_member(project, changed);
        });
      }
      ImGui::SameLine();
      if (!self && icon_button(icon::x, "Remove " + member.name)) {
        ask([name = member.name](const client::Api& api, const ProjectId& project) {
          return api.remove_member(project, name);
        });
      }
      if (self) ImGui::NewLine();
    }
    ImGui::EndChild();
  }

  Desk& desk_;
  bool was_open_ = false;
  bool needs_focus_ = false;
  std::optional<People> people_;
  std::string error_;
  std::string name_;
  std::string password_;
  Role role_ = Role::editor;
  Invitations invitations_;
  Requests requests_;
};

}  // namespace

std::unique_ptr<Dialog> share_dialog(Desk& desk) { return std::make_unique<Share>(desk); }

}  // namespace troupe::editor
