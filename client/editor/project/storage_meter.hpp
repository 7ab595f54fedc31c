// How much room the project takes of its keeper's quota, the warning when that is nearly full, and freeing some.
#pragma once

#include "client/editor/project/requests.hpp"
#include "client/editor/project/workspace.hpp"
#include "client/link/keeping_api.hpp"

namespace troupe::editor {

class StorageMeter {
 public:
  StorageMeter(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), reading_(remote), freeing_(remote) {}

  /// At the start of a frame. Checks the quota on opening, and after the count of `imports` has grown.
  void update(double now, std::size_t imports);
  void refresh();

  /// Nothing until the server has answered.
  const std::optional<protocol::Usage>& usage() const { return usage_; }
  /// Why the figures may be out of date, or why nothing was freed.
  const std::string& error() const { return error_; }

  bool can_free() const { return workspace_.owns() && workspace_.in_reach() && !freeing(); }
  /// Waits until this person's edits are saved, so that it empties the trash that they see.
  void free(const client::Cleanup& cleanup) { wanted_ = cleanup; }
  bool freeing() const { return wanted_ || freeing_.busy(); }

 private:
  bool take(client::ApiResult<protocol::Usage> usage);
  void check(double now);
  void start_freeing(const client::Cleanup& cleanup);

  Workspace& workspace_;
  std::optional<protocol::Usage> usage_;
  std::string error_;
  std::optional<std::size_t> checked_imports_;
  std::optional<double> warned_at_;
  std::optional<client::Cleanup> wanted_;
  Requests reading_;
  Requests freeing_;
};

}  // namespace troupe::editor
