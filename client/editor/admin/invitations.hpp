// A project's invitation links, for the Share dialog: making one, and revoking those that still work.
#pragma once

#include "client/editor/admin/asker.hpp"
#include "protocol/accounts.hpp"

namespace troupe::editor {

class Invitations {
 public:
  Invitations(const Caller& caller, ProjectId project)
      : project_(std::move(project)), asker_(caller), list_(caller), making_(caller) {}

  /// Forgets the link that was shown, and reads the list again.
  void reset();
  void draw();

 private:
  void load();
  void draw_maker();
  void draw_row(const protocol::Invite& invite);

  ProjectId project_;
  std::size_t role_ = static_cast<std::size_t>(protocol::Role::editor);
  std::size_t uses_ = 0;
  std::size_t lifetime_ = 1;
  protocol::Invite made_;
  Asker asker_;
  Fetched<std::vector<protocol::Invite>> list_;
  Calls making_;
};

}  // namespace troupe::editor
