// A sync client that does only what a test tells it, down to the bytes.
#pragma once

#include "core/document/document.hpp"
#include "protocol/awareness.hpp"
#include "protocol/message.hpp"
#include "tests/support/server.hpp"
#include "tests/support/server_connection.hpp"

namespace troupe::test {

/// Writes one key of the settings record, which every project has.
Change setting(std::string_view key, Json value);
/// That key as `document` has it, or null.
Json setting_in(Document& document, std::string_view key);
/// The same, as the server answers over HTTP.
Json setting_on(TestServer& server, std::string_view project, std::string_view key);

/// Reads only inside `until`, so one that is left alone answers no ping, like a laptop that sleeps.
class SyncClient {
 public:
  /// Opens the socket, as a Troupe client unless `query` says otherwise, and sends nothing.
  SyncClient(const TestServer& server, std::string_view project, std::string_view token,
             std::string_view query = "troupe=1");

  /// Sends step 1, and reads until the step 2.
  void join();
  /// Commits the change to its document and sends it.
  void edit(const Change& change);
  void send(const protocol::Message& message);
  void send_frame(ByteView payload, std::uint8_t opcode = 2) const;
  void send_presence(std::uint64_t client, std::uint64_t clock, const std::string& json);

  /// Reads until `condition` holds; false if the socket closes first.
  bool until(const std::function<bool()>& condition);
  bool until_confirmed() {
    return until([this] { return receipt == sent; });
  }
  bool until_notice(protocol::Notice::Type type);
  /// Returns the close code, or zero if there was no close frame.
  int until_closed();

  Document document;
  /// Updates sent, and the last receipt.
  std::uint64_t sent = 0;
  std::uint64_t receipt = 0;
  int step1_count = 0;
  int step2_count = 0;
  int awareness_count = 0;
  Bytes server_vector;
  std::vector<protocol::Notice> notices;
  std::map<std::uint64_t, protocol::AwarenessState> presence;
  std::string denial;
  std::string close_reason;

 private:
  void read_frame();
  void take(const protocol::Message& message);

  ServerConnection connection_;
  Bytes fragments_;
  std::optional<int> close_code_;
};

}  // namespace troupe::test
