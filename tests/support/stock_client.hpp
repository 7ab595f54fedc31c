// The stock y-websocket client from npm, run under Node.js and driven from a test.
#pragma once

#include "tests/support/server.hpp"

namespace troupe::test {

/// Reconnects by itself, as the stock client does. Reads answer at once with what it has: wrap them in `eventually`.
class StockClient {
 public:
  /// Starts connecting; see `synced`.
  StockClient(const TestServer& server, std::string_view project, std::string_view token);

  /// Connected, and has had the server's step 2.
  bool synced();
  /// The code with which its socket last closed, or zero.
  int close_code();
  void disconnect();
  void connect();

  /// Makes the record `id` with these keys, `kind` and `place` among them.
  void create(std::string_view id, const JsonObject& values);
  void set(std::string_view id, std::string_view key, const Json& value);
  /// `{id: {key: value}}` in canonical form, deleted records included.
  JsonObject records();
  /// One key of one record, or null.
  Json get(std::string_view id, std::string_view key);

  void set_presence(const Json& state);
  /// The presence states of everyone else.
  JsonArray others();

  /// Any command of stock_client.mjs, such as `{"do": "status"}`; returns its result.
  Json ask(const JsonObject& command);
  Process& process() { return process_; }

 private:
  Process process_;
};

}  // namespace troupe::test
