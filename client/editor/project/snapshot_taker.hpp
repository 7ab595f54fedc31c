// Asks the server for a snapshot, once it has all of this person's edits.
#pragma once

#include "client/editor/project/requests.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// Takes one at a time, and says in the log how it went.
class SnapshotTaker {
 public:
  SnapshotTaker(Workspace& workspace, const Remote& remote) : workspace_(workspace), requests_(remote) {}

  void take_named(std::string name) { wanted_ = {std::move(name), false}; }
  /// An automatic one, named "Before " and `deed`. The deed goes ahead once this is no longer `busy`, come what may.
  void take_before(std::string_view deed);
  /// At the start of a frame.
  void update();

  bool busy() const { return wanted_ || requests_.busy(); }
  void cancel();

 private:
  struct Wanted {
    std::string name;
    bool automatic = false;
  };
  void failed(const Wanted& wanted, std::string_view reason);

  Workspace& workspace_;
  std::optional<Wanted> wanted_;
  Requests requests_;
};

}  // namespace troupe::editor
