#include "client/editor/admin/account_dialog.hpp"

#include "client/editor/admin/storage.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/link/accounts_api.hpp"
#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr std::array<std::string_view, 4> page_titles{"Password", "Sign-ins", "Tokens", "Storage"};
constexpr std::array<std::string_view, 4> lifetime_titles{"For 30 days", "For 90 days", "For a year", "Never expires"};
constexpr std::array<std::optional<std::chrono::seconds>, 4> lifetimes{std::chrono::days(30), std::chrono::days(90),
                                                                       std::chrono::days(365), std::nullopt};

float table_height() { return std::clamp(ImGui::GetIO().DisplaySize.y - px(320), px(80), px(360)); }

}  // namespace

void AccountDialog::open(Page page) {
  open_ = needs_focus_ = true;
  page_ = static_cast<std::size_t>(page);
  changing_.cancel();
  sign_ins_.load();
  usage_.load(client::own_usage);
}

void AccountDialog::draw() {
  if (!begin_dialog("Your account", open_, 700)) {
    passwords_ = {};
    return;
  }
  paragraph(fmt::format("{} on {}", login_.account, login_.server.authority()));
  if (page_tabs(page_titles, page_)) open(static_cast<Page>(page_));
  switch (static_cast<Page>(page_)) {
    case Page::password:
      draw_password();
      break;
    case Page::sign_ins:
      sign_ins_.draw(SignIns::Kinds::passwords, table_height());
      break;
    case Page::tokens:
      draw_tokens();
      break;
    case Page::storage:
      if (const auto* usage = usage_.show()) draw_usage(*usage, true, table_height());
      break;
  }
  asker_.draw();
  ImGui::EndPopup();
}

void AccountDialog::draw_password() {
  constexpr ImGuiInputTextFlags hidden = ImGuiInputTextFlags_Password;
  bool entered = titled_field("Current password", passwords_.current, std::exchange(needs_focus_, false), hidden);
  entered |= titled_field("New password", passwords_.fresh, false, hidden);
  entered |= titled_field("New password again", passwords_.repeated, false, hidden);
  refusal(passwords_.differ ? "The two new passwords differ." : changing_.error());
  if (passwords_.changed) {
    banner("Password changed", icon::circle_check, "Your password is changed, and your other sign-ins have ended.",
           shade::good);
  }
  gap(2);
  label("Changing it ends your other sign-ins.", shade::faint);
  align_right(button_width("Change password"));
  const bool ready = !changing_.busy() && !passwords_.current.empty() && !passwords_.fresh.empty();
  if (!(button("Change password", {.tone = Tone::primary, .enabled = ready}) || entered) || !ready) return;
  passwords_.changed = false;
  passwords_.differ = passwords_.fresh != passwords_.repeated;
  if (passwords_.differ) return;
  changing_.send(request(
      [typed = passwords_](const client::Api& api) { return client::change_password(api, typed.current, typed.fresh); },
      [this] { passwords_ = {.changed = true}; }));
}

void AccountDialog::draw_tokens() {
  label("A script with a token in TROUPE_TOKEN acts as you.", shade::muted);
  align_right(button_width("New token…", true));
  if (button("New token…", {Tone::primary, icon::key_round})) ask_for_token();
  sign_ins_.draw(SignIns::Kinds::tokens, table_height());
}

void AccountDialog::ask_for_token() {
  const auto made = [this](const protocol::SignIn& token) {
    sign_ins_.load();
    asker_.reveal("Your new token", fmt::format("Whoever has {} can do all that you can.", in_quotes(token.name)),
                  token.token);
  };
  asker_.ask({.title = "New token",
              .yes = "Make the token",
              .field = "What it is for",
              .more = [this] { choice("Expiry", lifetime_titles, lifetime_, px(150)); },
              .submit =
                  [this, made](const std::string& name) {
                    return request([name, lifetime = lifetimes.at(lifetime_)](
                                       const client::Api& api) { return client::create_token(api, name, lifetime); },
                                   made);
                  }});
}

}  // namespace troupe::editor
