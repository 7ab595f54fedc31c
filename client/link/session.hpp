// One open project: its replica, kept on disk and in step with the server.
#pragma once

#include <functional>
#include <memory>

#include "client/link/api.hpp"
#include "client/link/hashed_file.hpp"
#include "client/link/status.hpp"
#include "core/document/document.hpp"

namespace troupe::client {

/// Belongs to one thread. Network and disk have threads of their own, so only `wait` and the destructor block.
/// What it shows changes only in `poll` and through the caller's own calls.
class Session {
 public:
  struct Options {
    Login login;
    /// For a guest, a demo's link. Its copy has no socket and no folder, and holds added files in memory.
    ProjectId project;
    /// `Profile::account_folder`. With none, nothing is kept on disk and a refusal is the end.
    std::filesystem::path folder;
    /// Called from other threads when `poll` has something to do, and never once the destructor has returned.
    std::function<void()> wake;
    /// A connection that stays silent for this long, even when pinged, is dead.
    std::chrono::milliseconds silence = std::chrono::seconds(20);
    /// Whether the others see that it is there. A tool that only passes through need not be seen.
    bool visible = true;
  };

  /// What a `poll` changed.
  struct News {
    bool document = false;
    /// The Document is a new one, on loading or after a refusal: drop every pointer into the old Model, whatever is
    /// keyed by its revisions, and the undo history.
    bool replaced = false;
    /// Or the role, or the account.
    bool status = false;
    bool peers = false;
    /// The list of pending proposals may have changed: the server said so, or the connection is a new one.
    bool proposals = false;
    /// The hashes for which `file` now has bytes.
    std::vector<std::string> files;
    std::vector<Notice> notices;
    std::vector<Conflict> conflicts;

    /// Whether anything visible changed.
    explicit operator bool() const {
      return document || status || peers || proposals || !files.empty() || !notices.empty() || !conflicts.empty();
    }
  };

  explicit Session(Options options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Waits for the journal, but not for the server.
  ~Session();

  /// Applies what has arrived. Not while a Draft is open.
  News poll();
  /// Blocks until `poll` has something to do, and says whether it has. For programs with no event loop.
  bool wait(std::chrono::milliseconds longest);

  const ProjectId& project() const;
  /// False until the project has come from the cache or the server; the Document is empty until then.
  bool loaded() const;
  /// Always the same object, but see `News::replaced`. Edit it only through `commit`.
  Document& document();
  /// Applies the change, journals it and then sends it. Fails, changing nothing, when `editable` does.
  Result<> commit(const Change& change);
  /// Why not, if the project is not loaded or this account may only view it.
  Result<> editable() const;

  const Status& status() const;
  /// As last heard from the server, in this run or an earlier one.
  protocol::Role role() const;
  const std::string& account() const;
  /// Reconnects with a new token of the same account.
  void use_token(std::string token);

  /// Shows this to the others, who get at most about 30 states a second, and always the last. Cheap to repeat. Fails
  /// past the size limit, leaving the earlier state. The key "user" is the server's.
  Result<> set_presence(JsonObject state);
  /// Everyone else, including other editors of this account. Empty while offline.
  const Peers& peers() const;

  /// Adds a file to the project and returns its hash. It reaches the server before any later change.
  Result<std::string> add_file(HashedFile file);
  Result<std::string> add_file(Bytes bytes) { return add_file(HashedFile(std::move(bytes))); }
  /// The bytes, or null while they are fetched from the cache or the server, which goes on until `News::files` names
  /// them. Files that the project names are cached for offline use whether or not they are asked for.
  std::shared_ptr<const Bytes> file(const std::string& hash);
  /// Frees the memory that `file` holds. Asking again fetches it again.
  void release_file(const std::string& hash);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::client
