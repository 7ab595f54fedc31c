// The real troupe-server with its private PostgreSQL, on a free port, for one test.
#pragma once

#include "core/base/json.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {

struct Reply {
  int status = 0;
  /// The status line and the header fields.
  std::string head;
  std::string body;
  /// The body parsed, or null if it is not JSON.
  Json json;

  /// The message of an error.
  std::string message() const;
};

/// Needs the target troupe-server to be built. The conveniences throw if the server refuses them.
class TestServer {
 public:
  /// Of `admin`, and of every account from `make_account`.
  static constexpr std::string_view password = "correct horse battery";

  /// Starts it, with `flags` added to `troupe-server serve`.
  explicit TestServer(std::vector<std::string> flags = {});
  ~TestServer();

  /// SIGKILL. Its PostgreSQL stays behind for `start` to take over.
  void kill();
  /// SIGTERM; returns the exit code.
  int stop();
  /// Again after `kill` or `stop`, with the same data and port.
  void start();

  int port() const { return port_; }
  /// "http://127.0.0.1:PORT"
  std::string url() const;
  std::filesystem::path data() const { return folder_ / "data"; }
  /// The running server; its `errors` are the log.
  Process& process() { return *process_; }

  /// `path` is like "/api/v1/me". An empty token sends none, and so does a null body.
  Reply call(std::string_view method, std::string_view path, std::string_view token = {}, const Json& body = {}) const;
  Reply send(std::string_view method, std::string_view path, std::string_view token, std::string_view bytes) const;
  /// Writes `request` to a new connection as it is, and reads until the server closes it.
  Reply exchange(std::string_view request) const;

  const std::string& admin_token();
  /// Returns a new token.
  std::string sign_in(std::string_view name) const;
  /// Returns its token.
  std::string make_account(std::string_view name);
  /// Returns its id.
  std::string make_project(std::string_view token, std::string_view name = "Test") const;
  void add_member(std::string_view project, std::string_view name, std::string_view role = "editor");
  /// Posts a plan and returns `{"$alias": id}`.
  Json edit(std::string_view project, std::string_view token, const Json& plan) const;
  /// `{id: {key: value}}` of the live records.
  JsonObject records(std::string_view project);

  /// The connection string of its PostgreSQL, while that runs.
  std::string database() const;
  /// The process id of its PostgreSQL, or zero.
  int database_process() const;
  /// Runs SQL there and returns the rows, one a line, with `|` between columns and no final newline.
  std::string sql(std::string_view statement) const;

 private:
  TemporaryFolder folder_;
  std::vector<std::string> flags_;
  std::optional<Process> process_;
  int port_ = 0;
  std::string admin_token_;
};

}  // namespace troupe::test
