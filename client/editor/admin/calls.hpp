// Calls to the server for the pages that are about no one project, made off the editor's thread.
#pragma once

#include "client/editor/shell/tasks.hpp"
#include "client/link/api.hpp"

namespace troupe::editor {

/// Who calls. Both must outlive whatever is given this.
struct Caller {
  Tasks& tasks;
  /// Read at each call, since signing in again changes the token.
  const client::Login& login;
};

/// Runs on another thread, and returns what is left to do on the editor's.
using Request = std::function<client::ApiResult<std::function<void()>>(const client::Api&)>;

/// `call` takes the Api and must own all else that it uses. If it succeeds, `then` gets its value, or takes nothing.
template <class Call, class Then>
Request request(Call call, Then then) {
  return [call = std::move(call),
          then = std::move(then)](const client::Api& api) -> client::ApiResult<std::function<void()>> {
    auto answer = call(api);
    if (!answer) return std::unexpected(answer.error());
    if constexpr (std::is_invocable_v<Then>) {
      return then;
    } else {
      return [then, value = std::move(*answer)]() mutable { then(std::move(value)); };
    }
  };
}

class Calls {
 public:
  explicit Calls(const Caller& caller) : caller_(caller), errands_(caller.tasks) {}

  void send(Request request);
  bool busy() const { return errands_.busy(); }
  /// Drops the answers still to come, and the error.
  void cancel();
  /// Why the last request failed; empty if it did not.
  const std::string& error() const { return error_; }
  /// Draws the error if there is one, and otherwise that an answer is awaited unless `answered`.
  void draw_state(bool answered = true) const;

 private:
  Caller caller_;
  Errands errands_;
  std::string error_;
};

/// The server's latest answer to one question. It stays in sight while a newer one is fetched.
template <class T>
class Fetched {
 public:
  explicit Fetched(const Caller& caller) : calls_(caller) {}

  template <class Call>
  void load(Call call) {
    calls_.cancel();
    calls_.send(request(std::move(call), [this](T answer) { value_ = std::move(answer); }));
  }
  void forget() {
    calls_.cancel();
    value_.reset();
  }
  bool busy() const { return calls_.busy(); }
  /// Null until there is an answer.
  const T* get() const { return value_ ? &*value_ : nullptr; }
  /// `get`, after drawing why there is no answer or no newer one.
  const T* show() const {
    calls_.draw_state(value_.has_value());
    return get();
  }

 private:
  std::optional<T> value_;
  Calls calls_;
};

}  // namespace troupe::editor
