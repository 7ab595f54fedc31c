#include "client/editor/screens/sign_in_form.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/forms.hpp"
#include "client/link/renamed_account.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

/// False where the folder does not say whose it is. The session then makes the same check as it reconnects.
bool is_someone_else(const User& user, const protocol::Identity& identity, const std::stop_token& stop) {
  const std::string id = client::account_id(user.folder, user.login, stop);
  return !id.empty() && id != identity.id;
}

}  // namespace

using client::Invitation;

std::optional<std::string> pasted_invitation() {
  if (!ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_V)) return std::nullopt;
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr || !Invitation::is_link(text)) return std::nullopt;
  return text;
}

std::string offer_text(const protocol::Welcome& offer) {
  return fmt::format("{} invites you to {} as {} {}.", printable(offer.inviter, 64), in_quotes(offer.project_name),
                     offer.role == protocol::Role::viewer ? "a" : "an", name_of(offer.role));
}

SignInForm::SignInForm(Shell& shell, const ToSignIn& from, std::optional<User> returning,
                       std::function<void(Destination)> then)
    : shell_(shell),
      returning_(std::move(returning)),
      project_(from.project),
      then_(std::move(then)),
      first_server_(from.last.server.text()),
      server_(first_server_),
      name_(from.last.account),
      error_(from.reason),
      errands_(shell.tasks) {
  if (!from.invitation.empty()) take_link(from.invitation);
}

void SignInForm::draw() {
  if (!returning_ && (step_ == Step::credentials || step_ == Step::link)) {
    if (auto link = pasted_invitation()) {
      ImGui::ClearActiveID();
      take_link(std::move(*link));
      needs_focus_ = false;
    }
  }
  const WithId id(static_cast<int>(step_));
  switch (step_) {
    case Step::credentials:
      return draw_credentials();
    case Step::link:
      return draw_link();
    case Step::invited:
      return draw_invited();
    case Step::new_password:
      return draw_new_password();
  }
}

void SignInForm::ask_for_link() {
  link_.clear();
  go_to(Step::link);
}

std::optional<client::Address> SignInForm::server() {
  const auto address = client::Address::parse(server_);
  error_ = address ? "" : address.error().message;
  return address ? std::optional(*address) : std::nullopt;
}

void SignInForm::go_to(Step step) {
  errands_.cancel();
  step_ = step;
  if (step != Step::new_password) password_.clear();
  error_ = new_password_ = repeated_ = "";
  needs_focus_ = true;
}

bool SignInForm::field(std::string_view title, std::string& text, bool first, ImGuiInputTextFlags flags) {
  return titled_field(title, text, first && std::exchange(needs_focus_, false), flags);
}

bool SignInForm::draw_ending(std::string_view title, bool filled, bool entered) {
  if (!error_.empty()) {
    paragraph(error_, shade::error);
    name_item("Sign-in error");
  }
  gap(2);
  const bool ready = filled && !errands_.busy();
  const float width = ImGui::GetContentRegionAvail().x;
  const bool pressed = button(errands_.busy() ? "Asking the server…" : title, {Tone::primary, {}, width, ready});
  if (entered && !ready) needs_focus_ = true;
  if (step_ != Step::credentials && button("Back", {Tone::quiet, {}, width})) {
    go_to(Step::credentials);
    return false;
  }
  return (pressed || entered) && ready;
}

void SignInForm::draw_credentials() {
  bool entered = false;
  if (!returning_) entered |= field("Server", server_, false);
  entered |= field("Name", name_, name_.empty());
  if (!returning_) {
    // A link that came by another way than Ctrl+V. While it is being typed, it is left alone.
    const std::string typed = Invitation::is_link(server_) ? server_ : name_;
    if (Invitation::is_link(typed) && (entered || !ImGui::IsAnyItemActive())) {
      if (Invitation::is_link(server_)) server_ = first_server_;
      if (Invitation::is_link(name_)) name_.clear();
      return take_link(typed);
    }
  }
  entered |= field("Password", password_, true, ImGuiInputTextFlags_Password);
  if (!draw_ending("Sign in", !name_.empty() && !password_.empty(), entered)) return;
  const auto address = server();
  if (!address) return;
  enter([address, name = name_, password = password_, project = project_](const auto& stop) -> Result<Entrance> {
    const auto login = client::Api({*address}, stop).sign_in(name, password);
    TROUPE_TRY(login);
    return Entrance{*login, project};
  });
}

void SignInForm::draw_link() {
  heading("Use an invitation");
  const bool entered = field("Invitation link", link_, true);
  if (draw_ending("Continue", !link_.empty(), entered)) take_link(link_);
}

void SignInForm::take_link(std::string text) {
  go_to(Step::link);
  link_ = std::move(text);
  const auto invitation = Invitation::parse(link_);
  if (!invitation) {
    error_ = invitation.error().message;
    return;
  }
  invitation_ = *invitation;
  errands_.run(
      [invitation](const std::stop_token& stop) {
        return client::preview_invitation(client::Api({invitation->server}, stop), invitation->code);
      },
      [this](const client::ApiResult<protocol::Welcome>& offer) {
        needs_focus_ = true;
        if (!offer) {
          error_ = offer.error().message;
          return;
        }
        offer_ = *offer;
        go_to(Step::invited);
      });
}

void SignInForm::draw_invited() {
  paragraph(offer_text(offer_), shade::text);
  name_item("Invitation");
  paragraph(fmt::format("{} {}.",
                        offer_.makes_accounts ? "Choose a name and a password, or give those of your account on"
                                              : "Give the name and password of your account on",
                        invitation_.server.authority()));
  gap(2);
  bool entered = field("Name", name_, name_.empty());
  entered |= field("Password", password_, true, ImGuiInputTextFlags_Password);
  if (!draw_ending("Join", !name_.empty() && !password_.empty(), entered)) return;
  enter([invitation = invitation_, name = name_, password = password_](const auto& stop) -> Result<Entrance> {
    const auto welcome =
        client::redeem_invitation(client::Api({invitation.server}, stop), invitation.code, name, password);
    TROUPE_TRY(welcome);
    return Entrance{{invitation.server, welcome->account, welcome->token}, welcome->project};
  });
}

void SignInForm::draw_new_password() {
  paragraph("That was a one-time password. Choose one of your own to go on.", shade::text);
  gap(2);
  bool entered = field("New password", new_password_, true, ImGuiInputTextFlags_Password);
  entered |= field("New password again", repeated_, false, ImGuiInputTextFlags_Password);
  if (!draw_ending("Set the password", !new_password_.empty(), entered)) return;
  if (new_password_ != repeated_) {
    error_ = "The two passwords differ.";
    needs_focus_ = true;
    return;
  }
  enter([entrance = entrance_, current = password_, fresh = new_password_](const auto& stop) -> Result<Entrance> {
    TROUPE_TRY(client::change_password(client::Api(entrance.login, stop), current, fresh));
    return entrance;
  });
}

void SignInForm::enter(std::function<Result<Entrance>(const std::stop_token&)> work) {
  error_.clear();
  errands_.run(
      [profile = shell_.profile, returning = returning_,
       work = std::move(work)](const std::stop_token& stop) -> Result<Entrance> {
        auto entrance = work(stop);
        TROUPE_TRY(entrance);
        const auto identity = client::identity(client::Api(entrance->login, stop));
        TROUPE_TRY(identity);
        if (returning && is_someone_else(*returning, *identity, stop)) {
          std::ignore = client::Api(entrance->login, stop).sign_out();
          return fail("{} is another account than the one that has this project open.", in_quotes(identity->name));
        }
        if (identity->must_change_password) return entrance;
        TROUPE_TRY(profile.remember(entrance->login));
        entrance->destination = arrive(profile, entrance->login, entrance->project);
        return entrance;
      },
      [this](Result<Entrance> entrance) {
        if (!entrance) {
          error_ = entrance.error().message;
          needs_focus_ = true;
        } else if (entrance->destination) {
          then_(std::move(*entrance->destination));
        } else {
          entrance_ = std::move(*entrance);
          go_to(Step::new_password);
        }
      });
}

}  // namespace troupe::editor
