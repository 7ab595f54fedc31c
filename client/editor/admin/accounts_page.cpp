// Every account as a list, and one of them in full.
#include "client/editor/admin/administration.hpp"
#include "client/editor/admin/sign_ins.hpp"
#include "client/editor/admin/storage.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/link/accounts_api.hpp"
#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using client::UserEdit;

struct Entry {
  protocol::User user;
  protocol::Usage usage;
};

client::ApiResult<std::vector<Entry>> read_entries(const client::Api& api) {
  auto users = client::list_users(api);
  TROUPE_TRY(users);
  auto usages = client::all_usage(api);
  TROUPE_TRY(usages);
  std::map<std::string, protocol::Usage> by_name;
  for (const protocol::Usage& usage : *usages) by_name[usage.quota.account] = usage;
  std::vector<Entry> entries;
  for (const protocol::User& user : *users) {
    Entry& entry = entries.emplace_back(user, std::move(by_name[user.name]));
    entry.usage.quota = {user.name, entry.usage.quota.used, user.quota_bytes};
  }
  return entries;
}

void draw_badges(const protocol::User& user) {
  if (user.admin) badge("Administrator", shade::accent);
  if (user.disabled) badge("Disabled", shade::error);
  if (user.must_change_password) badge("One-time password", shade::warning);
}

class AccountsPage : public AdminPage {
 public:
  AccountsPage(const Caller& caller, Asker& asker)
      : asker_(asker), entries_(caller), sign_ins_(caller, asker), changes_(caller) {}

  void refresh() override {
    entries_.load(read_entries);
    if (const Entry* entry = chosen()) sign_ins_.load(entry->user.name);
  }

  void draw() override {
    const auto* entries = entries_.show();
    if (entries == nullptr) return;
    const Entry* entry = chosen();
    entry != nullptr ? draw_account(*entry) : draw_list(*entries);
  }

 private:
  const Entry* chosen() const {
    if (entries_.get() == nullptr || chosen_.empty()) return nullptr;
    const auto found = std::ranges::find(*entries_.get(), chosen_, [](const Entry& entry) { return entry.user.id; });
    return found != entries_.get()->end() ? &*found : nullptr;
  }

  void draw_list(const std::vector<Entry>& entries) {
    ImGui::SetNextItemWidth(px(260));
    text_field("Search accounts", search_, "Search accounts");
    const std::string wanted = lowered(search_);
    std::vector<const Entry*> shown;
    for (const Entry& entry : entries) {
      if (lowered(entry.user.name).contains(wanted)) shown.push_back(&entry);
    }
    ImGui::SameLine(0, px(12));
    label(counted(shown.size(), "account"), shade::faint);
    align_right(button_width("New account…", true));
    if (button("New account…", {Tone::primary, icon::user_plus})) ask_for_account();
    if (shown.empty()) return empty_state(icon::search, "No account has that in its name", "");
    table(
        "accounts", {{"Name"}, {"Storage", 290}, {"Last seen", 100}, {"", 84}}, shown.size(),
        [&](std::size_t row) { draw_row(*shown[row]); }, ImGui::GetContentRegionAvail().y);
  }

  void draw_row(const Entry& entry) {
    const protocol::User& user = entry.user;
    next_cell();
    cell_text(user.name, user.disabled ? shade::faint : shade::text);
    bool pressed = ImGui::IsItemClicked();
    draw_badges(user);
    next_cell();
    quota_meter(entry.usage.quota, px(110));
    next_cell();
    label(user.used_at.empty() ? "–" : relative_time(user.used_at), shade::muted);
    next_cell();
    pressed |= button("Manage");
    name_item(user.name, "account:");
    if (!pressed) return;
    chosen_ = user.id;
    changes_.cancel();
    sign_ins_.load(user.name);
  }

  void draw_account(const Entry& entry) {
    const protocol::User& user = entry.user;
    if (icon_button(icon::arrow_left, "All accounts")) chosen_.clear();
    ImGui::SameLine();
    heading(user.name);
    name_item(user.name, "managing:");
    draw_badges(user);
    draw_actions(user);
    changes_.draw_state();
    gap(4);
    heading("Rights");
    if (bool admin = user.admin;
        switch_row("Administrator", admin, "Opens every project, and manages accounts and the server")) {
      ask_about_rank(user);
    }
    if (!user.admin) draw_permissions(user);
    gap(4);
    heading("Storage");
    align_right(button_width("Change quota…", true));
    if (button("Change quota…", {.glyph = icon::hard_drive})) ask_for_quota(user);
    draw_usage(entry.usage, false, px(220));
    gap(4);
    heading("Sign-ins and tokens");
    sign_ins_.draw(SignIns::Kinds::all, px(220));
  }

  void draw_actions(const protocol::User& user) {
    const std::string name = in_quotes(user.name);
    if (button("Rename…", {.glyph = icon::pencil})) {
      asker_.ask({.title = "Rename the account",
                  .text = "It keeps its projects and its password, and signs in with the new name.",
                  .yes = "Rename",
                  .field = "New name",
                  .answer = user.name,
                  .submit = [this, user](const std::string& typed) { return change(user, {.name = typed}); }});
    }
    ImGui::SameLine();
    if (button("Reset password…", {.glyph = icon::key_round})) {
      asker_.confirm("Reset the password?", name + " is signed out, and gets a one-time password for you to pass on.",
                     "Reset", change(user, {.generate_password = true}));
    }
    ImGui::SameLine();
    if (user.disabled) {
      if (button("Enable", {.glyph = icon::circle_check})) changes_.send(change(user, {.disabled = false}));
    } else if (button("Disable…", {.glyph = icon::ban})) {
      asker_.confirm("Disable the account?",
                     name + " is cut off at once, with its agents, until you enable it again. Its projects stay.",
                     "Disable", change(user, {.disabled = true}));
    }
    ImGui::SameLine();
    if (button("Delete…", {.glyph = icon::trash_2})) {
      asker_.confirm("Delete the account?",
                     "This deletes " + name + " for good. What it did in other people's projects stays.", "Delete",
                     request([user](const client::Api& api) { return client::delete_user(api, user.name); },
                             [this] { entries_.load(read_entries); }));
    }
  }

  void draw_permissions(const protocol::User& user) {
    constexpr std::array<std::string_view, 3> titles{"As the policy says", "Allowed", "Not allowed"};
    for (const protocol::Creation creation : protocol::creations) {
      const std::string title = fmt::format("Create {}", name_of(creation));
      label(title, shade::muted);
      ImGui::SameLine(px(130));
      auto index = static_cast<std::size_t>(user.permissions[creation]);
      if (!choice(title, titles, index, px(170))) continue;
      UserEdit edit;
      edit.permissions[creation] = static_cast<protocol::Permission>(index);
      changes_.send(change(user, edit));
    }
  }

  Request change(const protocol::User& user, const UserEdit& edit) {
    return request([name = user.name, edit](const client::Api& api) { return client::change_user(api, name, edit); },
                   [this](const protocol::User& changed) { took(changed); });
  }

  void took(const protocol::User& user) {
    entries_.load(read_entries);
    if (user.id == chosen_) sign_ins_.load(user.name);
    if (user.one_time_password.empty()) return;
    asker_.reveal(
        "One-time password",
        fmt::format("Give this to {}, who signs in with it and then chooses a password.", in_quotes(user.name)),
        user.one_time_password);
  }

  void ask_for_account() {
    new_admin_ = false;
    asker_.ask({.title = "New account",
                .text = "It gets a one-time password for you to pass on.",
                .yes = "Create",
                .field = "Account name",
                .more = [this] { switch_row("Make it an administrator", new_admin_); },
                .submit =
                    [this](const std::string& name) {
                      const UserEdit edit{.name = name, .generate_password = true, .admin = new_admin_};
                      return request([edit](const client::Api& api) { return client::add_user(api, edit); },
                                     [this](const protocol::User& user) { took(user); });
                    }});
  }

  void ask_about_rank(const protocol::User& user) {
    asker_.confirm(user.admin ? "Take administration away?" : "Make an administrator?",
                   in_quotes(user.name) + (user.admin ? " keeps only the projects that it is a member of."
                                                      : " can then open every project and change every account."),
                   user.admin ? "Take it away" : "Make administrator", change(user, {.admin = !user.admin}));
  }

  void ask_for_quota(const protocol::User& user) {
    asker_.ask({.title = "Change the quota",
                .text = fmt::format("How much the projects of {} may hold together, such as 500 MB or 2 GB.",
                                    in_quotes(user.name)),
                .yes = "Change",
                .field = "Quota",
                .answer = protocol::size_text(user.quota_bytes),
                .submit = [this, user](const std::string& typed) {
                  return parse_size(typed).transform([&](auto bytes) { return change(user, {.quota_bytes = bytes}); });
                }});
  }

  Asker& asker_;
  std::string search_;
  /// An account's id, which outlasts a rename.
  std::string chosen_;
  bool new_admin_ = false;
  Fetched<std::vector<Entry>> entries_;
  SignIns sign_ins_;
  Calls changes_;
};

}  // namespace

std::unique_ptr<AdminPage> accounts_page(const Caller& caller, Asker& asker) {
  return std::make_unique<AccountsPage>(caller, asker);
}

}  // namespace troupe::editor
