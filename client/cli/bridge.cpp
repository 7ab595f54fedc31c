// `troupe mcp`: MCP on standard input and output, for clients that start their servers as programs.
#include <iostream>
#include <list>

#include "client/cli/command.hpp"
#include "client/cli/message_lines.hpp"
#include "client/cli/relay.hpp"
#include "client/link/worker.hpp"

namespace troupe::cli {
namespace {

constexpr std::string_view agent_token_prefix = "troupe_agent_";
constexpr int calls_at_once = 4;
/// Past this, input waits to be read.
constexpr std::size_t most_pending = 64;

class Bridge {
 public:
  explicit Bridge(client::Login login) : relay_(std::move(login)) {}

  /// Returns once the input has ended and all of it is answered.
  void run() {
    while (auto line = read_message_line(*std::cin.rdbuf())) {
      if (line->problem) {
        refuse(line->message, line->problem->message);
      } else if (text_at(line->message, "method") == "notifications/cancelled") {
        if (const Json* id = object_at(line->message, "params").if_contains("requestId")) cancel(*id);
      } else {
        start(std::move(line->message));
      }
    }
    calls_.finish();
    others_.finish();
  }

 private:
  struct Pending {
    Json message;
    std::stop_source stop;
  };

  void start(Json message) {
    const bool slow = message.is_array() || text_at(message, "method") == "tools/call";
    std::unique_lock lock(mutex_);
    room_.wait(lock, [this] { return pending_.size() < most_pending; });
    const auto pending = pending_.emplace(pending_.end(), std::move(message));
    (slow ? calls_ : others_).post([this, pending] {
      forward(pending->message, pending->stop.get_token());
      const std::scoped_lock finished(mutex_);
      pending_.erase(pending);
      room_.notify_one();
    });
  }

  /// The server keeps no sessions, so all that cancels a request is not sending it, or hanging up.
  void cancel(const Json& id) {
    const std::scoped_lock lock(mutex_);
    for (Pending& pending : pending_) {
      if (const Json* own = member(pending.message, "id"); own != nullptr && *own == id) pending.stop.request_stop();
    }
  }

  void forward(const Json& message, const std::stop_token& stop) {
    if (stop.stop_requested()) return;
    const auto response = send(message, stop);
    if (stop.stop_requested()) return;
    if (response) return write(*response);
    std::cerr << fmt::format("troupe: {}\n", response.error().message);
    write(error_response(message, internal_error_code, response.error().message));
  }

  /// Running out of memory or of file descriptors fails one message, and not the process.
  Result<Json> send(const Json& message, const std::stop_token& stop) try {
    return relay_.send(message, stop);
  } catch (const std::exception& error) {
    return fail("The message could not be sent: {}.", error.what());
  }

  void refuse(const Json& outline, std::string_view sentence) {
    const Json response = error_response(outline, parse_error_code, sentence);
    write(response.is_null() ? error_response(JsonObject{{"id", nullptr}, {"method", ""}}, parse_error_code, sentence)
                             : response);
  }

  void write(const Json& response) {
    if (response.is_null()) return;
    const std::string line = to_text(response) + '\n';
    const std::scoped_lock lock(output_);
    std::cout << line << std::flush;
  }

  Relay relay_;
  std::mutex output_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::list<Pending> pending_;
  client::Worker calls_{calls_at_once};
  /// Apart, so that a ping or a listing never waits for a tool.
  client::Worker others_;
};

}  // namespace

Outcome<> bridge_mcp(const Arguments& arguments) {
  const auto login = arguments.profile.login();
  TROUPE_TRY(login);
  if (!login->token.starts_with(agent_token_prefix)) {
    const Error error{
        fmt::format("MCP needs an agent's token in TROUPE_TOKEN{}. An owner of the project makes one in the editor's "
                    "Agents dialog, "
                    "or with `troupe agent create NAME --role editor --project ID`.",
                    login->token.empty() ? "" : ", not a person's")};
    return std::unexpected(Failure(error, "unauthorized"));
  }
  Bridge(*login).run();
  return Report{.json = nullptr};
}

}  // namespace troupe::cli
