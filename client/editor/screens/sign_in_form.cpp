#include "client/editor/screens/sign_in_form.hpp"

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

SignInForm::SignInForm(Shell& shell, const ToSignIn& from, bool same_account, std::function<void(Destination)> then)
    : shell_(shell),
      same_account_(same_account),
      project_(from.project),
      then_(std::move(then)),
      server_(from.last.server.text()),
      name_(from.last.account),
      error_(from.reason),
      errands_(shell.tasks) {}

void SignInForm::draw() {
  bool entered = false;
  const auto field = [&](std::string_view title, std::string& text, bool first, ImGuiInputTextFlags flags) {
    paragraph(title);
    if (first && std::exchange(needs_focus_, false)) ImGui::SetKeyboardFocusHere();
    entered |=
        text_field(title, text, "", flags | ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    gap(0);
  };
  if (!same_account_) {
    field("Server", server_, false, ImGuiInputTextFlags_CharsNoBlank);
    field("Name", name_, name_.empty(), 0);
  }
  field("Password", password_, true, ImGuiInputTextFlags_Password);
  if (!error_.empty()) {
    paragraph(error_, shade::error);
    name_item("Sign-in error");
  }
  gap(2);
  const bool ready = !errands_.busy() && !name_.empty() && !password_.empty();
  const bool pressed =
      button(errands_.busy() ? "Signing in…" : "Sign in", {Tone::primary, {}, ImGui::GetContentRegionAvail().x, ready});
  if ((pressed || entered) && ready) submit();
  if (entered && !ready) needs_focus_ = true;
}

void SignInForm::submit() {
  error_.clear();
  errands_.run(
      [profile = shell_.profile, server = server_, name = name_, password = password_,
       project = project_](const std::stop_token& stop) -> Result<Destination> {
        const auto address = client::Address::parse(server);
        TROUPE_TRY(address);
        const auto login = client::Api({*address}, stop).sign_in(name, password);
        TROUPE_TRY(login);
        TROUPE_TRY(profile.remember(*login));
        return arrive(profile, *login, project);
      },
      [this](Result<Destination> destination) {
        if (destination) return then_(std::move(*destination));
        error_ = destination.error().message;
        needs_focus_ = true;
      });
}

}  // namespace troupe::editor
