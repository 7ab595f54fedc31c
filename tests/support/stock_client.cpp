#include "tests/support/stock_client.hpp"

namespace troupe::test {

StockClient::StockClient(const TestServer& server, std::string_view project, std::string_view token)
    : process_({.arguments = {tool("node"), TROUPE_SOURCE_DIR "/tests/support/stock_client.mjs",
                              fmt::format("ws://127.0.0.1:{}/sync", server.port()), std::string(project)},
                .environment = {{"TROUPE_TOKEN", std::string(token)}}}) {}

Json StockClient::ask(const JsonObject& command) {
  process_.write_line(to_text(command));
  const Result<Json> answer = parse_json(process_.read_line().value_or(""));
  if (!answer) throw std::runtime_error("The stock client gave no answer:\n" + process_.errors());
  const Json* result = member(*answer, "result");
  if (result == nullptr) throw std::runtime_error(fmt::format("The stock client: {}", text_at(*answer, "error")));
  return canonical(*result);
}

bool StockClient::synced() { return flag_at(ask({{"do", "status"}}), "synced"); }

int StockClient::close_code() { return static_cast<int>(number_at(ask({{"do", "status"}}), "closeCode")); }

void StockClient::disconnect() { ask({{"do", "disconnect"}}); }

void StockClient::connect() { ask({{"do", "connect"}}); }

void StockClient::create(std::string_view id, const JsonObject& values) {
  ask({{"do", "create"}, {"id", id}, {"values", values}});
}

void StockClient::set(std::string_view id, std::string_view key, const Json& value) {
  ask({{"do", "set"}, {"id", id}, {"key", key}, {"value", value}});
}

JsonObject StockClient::records() { return ask({{"do", "records"}}).as_object(); }

Json StockClient::get(std::string_view id, std::string_view key) {
  return ask({{"do", "get"}, {"id", id}, {"key", key}});
}

void StockClient::set_presence(const Json& state) { ask({{"do", "presence"}, {"state", state}}); }

JsonArray StockClient::others() { return ask({{"do", "others"}}).as_array(); }

}  // namespace troupe::test
