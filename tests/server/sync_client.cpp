#include "tests/server/sync_client.hpp"

#include <utility>

#include "protocol/update.hpp"

namespace troupe::test {
namespace {

enum Opcode : std::uint8_t { close = 8, ping = 9, pong = 10 };

std::uint64_t big_endian(ByteView bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

}  // namespace

Change setting(std::string_view key, Json value) {
  return {fmt::format("Set {}", key), {{settings_id(), false, {{std::string(key), {}, std::move(value)}}}}};
}

Json setting_in(Document& document, std::string_view key) {
  const Record* settings = document.model().find(settings_id());
  const Json* value = settings == nullptr ? nullptr : settings->values.if_contains(key);
  return value == nullptr ? Json() : *value;
}

Json setting_on(TestServer& server, std::string_view project, std::string_view key) {
  return canonical(server.records(project).at(settings_id().text()).as_object()[key]);
}

SyncClient::SyncClient(const TestServer& server, std::string_view project, std::string_view token,
                       std::string_view query)
    : connection_(server.port()) {
  connection_.write(fmt::format(
      "GET /sync/{}?token={}&{} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
      project, token, query));
  std::string head;
  for (std::string byte; !head.ends_with("\r\n\r\n") && !(byte = connection_.read(1)).empty();) head += byte;
  if (!head.starts_with("HTTP/1.1 101")) throw std::runtime_error("The server did not upgrade: " + head);
}

void SyncClient::join() {
  send(protocol::Step1{document.state_vector()});
  const int before = step2_count;
  if (!until([&] { return step2_count > before; })) throw std::runtime_error("Closed while joining: " + close_reason);
}

void SyncClient::edit(const Change& change) {
  send(protocol::Edit{document.commit(change).value(), to_text(change.json())});
}

void SyncClient::send(const protocol::Message& message) {
  using namespace protocol;
  if (std::holds_alternative<Edit>(message) || std::holds_alternative<Update>(message) ||
      std::holds_alternative<Step2>(message)) {
    ++sent;
  }
  send_frame(encode(message));
}

void SyncClient::send_presence(std::uint64_t client, std::uint64_t clock, const std::string& json) {
  const protocol::AwarenessState state{client, clock, json};
  send(protocol::Awareness{protocol::encode_awareness({&state, 1})});
}

void SyncClient::send_frame(ByteView payload, std::uint8_t opcode) const {
  const int length_bytes = payload.size() < 126 ? 0 : (payload.size() < 65536 ? 2 : 8);
  const std::size_t length = length_bytes == 0 ? payload.size() : (length_bytes == 2 ? 126 : 127);
  Bytes frame{static_cast<char>(0x80 | opcode), static_cast<char>(0x80 | length)};
  for (int byte = length_bytes - 1; byte >= 0; --byte) frame += static_cast<char>(payload.size() >> (8 * byte));
  // A mask of zeros leaves the payload as it is.
  connection_.write(frame.append(4, '\0').append(payload));
}

void SyncClient::read_frame() {
  const Bytes head = connection_.read(2);
  std::size_t size = head.size() < 2 ? 0 : head[1] & 0x7f;
  if (size >= 126) size = big_endian(connection_.read(size == 126 ? 2 : 8));
  const Bytes payload = connection_.read(size);
  if (head.size() < 2 || payload.size() < size) {
    close_code_ = 0;
  } else if (const int opcode = head[0] & 0x0f; opcode == close) {
    close_code_ = static_cast<int>(big_endian(payload.substr(0, 2)));
    close_reason = payload.substr(2);
    send_frame(payload, close);
  } else if (opcode == ping) {
    send_frame(payload, pong);
  } else {
    fragments_ += payload;
    if ((head[0] & 0x80) != 0) take(protocol::decode(std::exchange(fragments_, {})).value());
  }
}

void SyncClient::take(const protocol::Message& message) {
  using namespace protocol;
  if (const auto* step1 = std::get_if<Step1>(&message)) {
    ++step1_count;
    server_vector = step1->state_vector;
  } else if (const auto* step2 = std::get_if<Step2>(&message)) {
    ++step2_count;
    document.apply(step2->update).value();
  } else if (const auto* update = std::get_if<Update>(&message)) {
    document.apply(update->update).value();
  } else if (const auto* awareness = std::get_if<Awareness>(&message)) {
    ++awareness_count;
    for (const AwarenessState& state : decode_awareness(awareness->states).value()) presence[state.client] = state;
  } else if (const auto* confirmed = std::get_if<Receipt>(&message)) {
    receipt = confirmed->count;
  } else if (const auto* notice = std::get_if<Notice>(&message)) {
    notices.push_back(*notice);
  } else {
    denial = std::get<Denied>(message).reason;
  }
}

bool SyncClient::until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (close_code_ || std::chrono::steady_clock::now() > deadline) return false;
    read_frame();
  }
  return true;
}

bool SyncClient::until_notice(protocol::Notice::Type type) {
  return until([&] { return !notices.empty() && notices.back().type == type; });
}

int SyncClient::until_closed() {
  until([] { return false; });
  return close_code_.value();
}

}  // namespace troupe::test
