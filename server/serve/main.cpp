#include <CLI/CLI.hpp>

#include "server/serve/serve.hpp"

namespace {

using troupe::server::Duration;
using troupe::server::ServeOptions;
using troupe::server::Settings;
namespace limits = troupe::limits;

CLI::Option* add_size(CLI::App& command, const std::string& flag, std::size_t& bytes, const std::string& help,
                      std::size_t least = 1) {
  // PostgreSQL takes no value above 1 GB, and hands binary ones back at twice their size.
  constexpr std::size_t most = 480 * limits::mebibyte;
  const bool whole = bytes % limits::mebibyte == 0;
  return command.add_option(flag, bytes, help)
      ->transform(CLI::AsSizeValue(true))
      ->check(CLI::Range(least, most))
      ->option_text(fmt::format("SIZE [{}{}]", whole ? bytes / limits::mebibyte : bytes / 1024, whole ? "MiB" : "KiB"))
      ->group("Limits");
}

void add_seconds(CLI::App& command, const std::string& flag, Duration& duration, const std::string& help) {
  using Seconds = std::chrono::duration<double>;
  const auto set = [&duration](double seconds) { duration = std::chrono::duration_cast<Duration>(Seconds(seconds)); };
  command.add_option_function<double>(flag, set, help)
      ->check(CLI::Range(0.001, 1e6))
      ->option_text(fmt::format("SECONDS [{}]", Seconds(duration).count()))
      ->group("Times");
}

void add_count(CLI::App& command, const std::string& flag, unsigned& count, const std::string& help) {
  command.add_option(flag, count, help)
      ->check(CLI::Range(1U, 1'000'000U))
      ->option_text(fmt::format("N [{}]", count))
      ->group("Limits");
}

void add_settings(CLI::App& command, Settings& settings) {
  add_size(command, "--max-document", settings.document_bytes, "A project's document, encoded");
  add_size(command, "--max-message", settings.message_bytes, "A WebSocket message; follows --max-document, plus 1MiB");
  add_size(command, "--max-body", settings.body_bytes, "An HTTP body");
  add_size(command, "--max-file", settings.file_bytes, "An uploaded file");
  add_size(command, "--max-presence", settings.presence_bytes, "One presence state");
  add_size(command, "--max-queue", settings.queue_bytes, "Unsent bytes of a socket, not counting its largest message");
  add_size(command, "--max-backlog", settings.backlog_bytes, "Unstored bytes of a project before its sockets wait");
  add_size(command, "--compact-after", settings.compact_bytes, "The smallest log that is compacted");
  add_size(command, "--password-memory", settings.password_memory, "Argon2id's memory for each new password", 8192);
  add_count(command, "--max-rate", settings.messages_per_second,
            "Messages a second from a socket, past which it waits");
  add_count(command, "--agent-rate", settings.agent_calls_per_second,
            "Calls a second from an agent, past which they wait");
  add_count(command, "--agent-queue", settings.agent_queue, "Waiting calls of an agent, past which they get 429");
  add_count(command, "--history-days", settings.history_days, "How long the list of changes is kept");
  add_count(command, "--trash-days", settings.trash_days, "How long deleted records and projects are kept");
  add_count(command, "--name-attempts", settings.name_attempts, "Wrong passwords that block one name at one address");
  add_count(command, "--address-attempts", settings.address_attempts, "Wrong passwords that block a whole address");
  add_seconds(command, "--block-time", settings.block_time, "How long wrong passwords count, and a block lasts");
  add_seconds(command, "--upkeep-interval", settings.upkeep_interval, "From one round of automatic snapshots and purging to the next");
  add_seconds(command, "--batch-window", settings.batch_window, "The longest that edits and presence are gathered");
  add_seconds(command, "--socket-timeout", settings.socket_timeout, "A socket that is silent for this long is dropped");
  add_seconds(command, "--request-timeout", settings.request_timeout, "The same for an HTTP connection");
  add_seconds(command, "--unload-after", settings.unload_after, "An unused project leaves memory after this long");
  add_seconds(command, "--away-after", settings.away_after,
              "A save that takes longer counts as the database being away");
  add_seconds(command, "--agent-presence", settings.agent_presence, "How long an agent shows as present after a call");
  add_seconds(command, "--shutdown-timeout", settings.shutdown_timeout,
              "How long a shutdown waits for edits to be stored");
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Troupe's server: accounts, projects and live editing.", "troupe-server");
  app.set_version_flag("--version", "troupe-server " TROUPE_VERSION);
  app.require_subcommand(1);

  ServeOptions options;
  std::string data;
  std::string postgres_programs;
  CLI::App& serve = *app.add_subcommand("serve", "Serve until SIGTERM or Ctrl+C");
  serve.add_option("--data", data, "The folder for the private database; made if it is missing")
      ->required()
      ->type_name("DIR");
  serve.add_option("--listen", options.listen, "Port 0 picks a free one")
      ->option_text("HOST:PORT [" + options.listen + "]");
  serve.add_option("--database", options.database, "A PostgreSQL to use in place of a private one")
      ->type_name("URL")
      ->check([](const std::string& url) {
        return url.empty() ? "It is empty. Leave it out to use a private database." : "";
      });
  serve.add_option("--postgres-bin", postgres_programs, "The folder that holds postgres and initdb")->type_name("DIR");
  add_settings(serve, options.settings);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  options.data = data;
  options.postgres_programs = postgres_programs;
  if (serve.count("--max-message") == 0)
    options.settings.message_bytes = options.settings.document_bytes + limits::mebibyte;

  const troupe::Result<> served = troupe::server::serve(options);
  if (!served) fmt::print(stderr, "troupe-server: {}\n", served.error().message);
  return served ? 0 : 1;
}
