// One's own account: its password, sign-ins, tokens for scripts and storage.
#pragma once

#include "client/editor/admin/sign_ins.hpp"
#include "protocol/keeping.hpp"

namespace troupe::editor {

class AccountDialog {
 public:
  explicit AccountDialog(const Caller& caller)
      : login_(caller.login), asker_(caller), sign_ins_(caller, asker_), usage_(caller), changing_(caller) {}

  enum class Page : std::size_t { password, sign_ins, tokens, storage };
  void open(Page page = Page::password);
  void close() { open_ = false; }
  void draw();

 private:
  void draw_password();
  void draw_tokens();
  void ask_for_token();

  const client::Login& login_;
  bool open_ = false;
  std::size_t page_ = 0;
  struct Passwords {
    std::string current;
    std::string fresh;
    std::string repeated;
    bool differ = false;
    bool changed = false;
  } passwords_;
  bool needs_focus_ = false;
  std::size_t lifetime_ = 0;
  Asker asker_;
  SignIns sign_ins_;
  Fetched<protocol::Usage> usage_;
  Calls changing_;
};

}  // namespace troupe::editor
