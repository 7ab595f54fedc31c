// What the account menu of an open project leads to: one's own account, and Administration.
#pragma once

#include "client/editor/admin/account_dialog.hpp"
#include "client/editor/admin/administration.hpp"

namespace troupe::editor {

class AccountMenu {
 public:
  explicit AccountMenu(const Caller& caller);

  /// Asks again who this is, and what they may do.
  void refresh();
  /// Null until the server has said.
  const protocol::Identity* identity() const { return identity_.get(); }
  void draw_items();
  void draw_dialogs();
  void close_dialogs();

 private:
  Fetched<protocol::Identity> identity_;
  AccountDialog account_;
  Administration administration_;
  bool administering_ = false;
};

}  // namespace troupe::editor
