// Asks for a server, a name and a password, signs in, and remembers the result.
#pragma once

#include "client/editor/shell/shell.hpp"

namespace troupe::editor {

class SignInForm {
 public:
  /// With `same_account`, it asks only for the password. `then` gets where the account would go next.
  SignInForm(Shell& shell, const ToSignIn& from, bool same_account, std::function<void(Destination)> then);
  void draw();

 private:
  void submit();

  Shell& shell_;
  bool same_account_;
  ProjectId project_;
  std::function<void(Destination)> then_;
  std::string server_;
  std::string name_;
  std::string password_;
  std::string error_;
  bool needs_focus_ = true;
  Errands errands_;
};

}  // namespace troupe::editor
