// Calls to the server's HTTP API about the open project, made off the editor's thread.
#pragma once

#include "client/editor/shell/tasks.hpp"
#include "client/link/api.hpp"

namespace troupe::editor {

struct Remote {
  Tasks& tasks;
  /// Read at each call, since signing in again changes the token.
  const client::Login& login;
  ProjectId project;
};

class Requests {
 public:
  explicit Requests(const Remote& remote) : remote_(remote), errands_(remote.tasks) {}

  /// `call` takes the Api and the project's id, and must own all else that it uses. `then` gets its result. For a
  /// guest, neither is called.
  template <class Call, class Then>
  void ask(Call call, Then then) {
    if (remote_.login.guest) return;
    errands_.run([login = remote_.login, project = remote_.project, call = std::move(call)](
                     const std::stop_token& stop) { return call(client::Api(login, stop), project); },
                 std::move(then));
  }
  bool busy() const { return errands_.busy(); }
  void cancel() { errands_.cancel(); }

 private:
  Remote remote_;
  Errands errands_;
};

}  // namespace troupe::editor
