// Signs in with a name and a password or with an invitation link, and remembers the result.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/shell/shell.hpp"
#include "client/link/accounts_api.hpp"

namespace troupe::editor {

/// The clipboard, if Ctrl+V was pressed in this frame and it holds an invitation link.
std::optional<std::string> pasted_invitation();
/// "ann invites you to "Home" as an editor."
std::string offer_text(const protocol::Welcome& offer);

class SignInForm {
 public:
  /// Given `returning`, it lets only that account in, under whatever name it has now. `then` gets where the account
  /// would go next.
  SignInForm(Shell& shell, const ToSignIn& from, std::optional<User> returning, std::function<void(Destination)> then);
  void draw();

  /// Whether it shows the plain name and password.
  bool at_start() const { return step_ == Step::credentials; }
  void ask_for_link();
  /// What the server field says. If that is no address, the form shows why.
  std::optional<client::Address> server();

 private:
  enum class Step { credentials, link, invited, new_password };
  /// Signed in, but perhaps with a one-time password, and then not yet remembered.
  struct Entrance {
    client::Login login;
    ProjectId project;
    std::optional<Destination> destination;
  };

  void go_to(Step step);
  bool field(std::string_view title, std::string& text, bool first, ImGuiInputTextFlags flags = 0);
  /// The error and the button. Returns whether to go ahead.
  bool draw_ending(std::string_view title, bool filled, bool entered);
  void draw_credentials();
  void draw_link();
  void draw_invited();
  void draw_new_password();
  void take_link(std::string text);
  /// `work` runs on another thread, and gives the account and the project to open.
  void enter(std::function<Result<Entrance>(const std::stop_token&)> work);

  Shell& shell_;
  std::optional<User> returning_;
  ProjectId project_;
  std::function<void(Destination)> then_;
  Step step_ = Step::credentials;
  std::string first_server_;
  std::string server_;
  std::string name_;
  std::string password_;
  std::string link_;
  client::Invitation invitation_;
  protocol::Welcome offer_;
  Entrance entrance_;
  std::string new_password_;
  std::string repeated_;
  std::string error_;
  bool needs_focus_ = true;
  Errands errands_;
};

}  // namespace troupe::editor
