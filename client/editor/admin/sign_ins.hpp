// An account's sign-ins and tokens for scripts, each with End.
#pragma once

#include "client/editor/admin/asker.hpp"
#include "protocol/accounts.hpp"

namespace troupe::editor {

class SignIns {
 public:
  SignIns(const Caller& caller, Asker& asker) : asker_(asker), list_(caller) {}

  /// `account` is empty for one's own.
  void load(const std::string& account = {});
  enum class Kinds { all, passwords, tokens };
  /// The table scrolls past `height` pixels.
  void draw(Kinds kinds, float height);

 private:
  void draw_row(const protocol::SignIn& sign_in);
  void confirm_ending_all();

  Asker& asker_;
  std::string account_;
  Fetched<std::vector<protocol::SignIn>> list_;
};

}  // namespace troupe::editor
