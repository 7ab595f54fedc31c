#include <CLI/CLI.hpp>
#include <boost/url/parse.hpp>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "server/base/log.hpp"
#include "server/serve/config_file.hpp"
#include "server/serve/contact.hpp"
#include "server/serve/maintenance.hpp"
#include "server/serve/serve.hpp"

namespace troupe::server {
namespace {

namespace fs = std::filesystem;

/// All that the command line, the environment and the file say.
struct Choices {
  ServeOptions options;
  std::string config;
  std::string log_format = "text";
  std::string log_level = "info";
  std::vector<std::string> proxies;
  bool check = false;
  fs::path file;
  bool replace = false;
  std::string account = "admin";
};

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
  add_size(command, "--max-queue", settings.queue_bytes,
           "Unsent bytes of a socket, but for its next and its largest message");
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
  add_seconds(command, "--upkeep-interval", settings.upkeep_interval,
              "From one round of automatic snapshots and purging to the next");
  add_seconds(command, "--batch-window", settings.batch_window, "The beat on which busy projects store and send");
  add_seconds(command, "--socket-timeout", settings.socket_timeout, "A socket that is silent for this long is dropped");
  add_seconds(command, "--request-timeout", settings.request_timeout, "The same for an HTTP connection");
  add_seconds(command, "--unload-after", settings.unload_after, "An unused project leaves memory after this long");
  add_seconds(command, "--away-after", settings.away_after,
              "A save that takes longer counts as the database being away");
  add_seconds(command, "--agent-presence", settings.agent_presence, "How long an agent shows as present after a call");
  add_seconds(command, "--lease-time", settings.lease_time, "How long a frozen or cut-off server keeps its projects");
  add_seconds(command, "--shutdown-timeout", settings.shutdown_timeout,
              "How long a shutdown waits for edits to be stored");
}

CLI::Option* add_path(CLI::App& command, const std::string& flag, fs::path& path, const std::string& type,
                      const std::string& help) {
  const auto set = [&path](const std::string& text) { path = text.empty() ? fs::path() : fs::absolute(text); };
  return command.add_option_function<std::string>(flag, set, help)->type_name(type);
}

void add_site(CLI::App& command, Choices& choices) {
  Site& site = choices.options.site;
  command.add_option("--config", choices.config, "Settings as lines of key = value, below flags and TROUPE_ variables")
      ->type_name("FILE")
      ->envname("TROUPE_CONFIG")
      ->configurable(false);
  add_path(command, "--data", site.data, "DIR", "The folder for the private database and the server's certificate");
  command.add_option("--database", site.database, "A PostgreSQL to use in place of a private one")
      ->type_name("URL")
      ->check([](const std::string& url) {
        return url.empty() ? "It is empty. Leave it out to use a private database." : "";
      });
  add_path(command, "--postgres-bin", site.postgres_programs, "DIR", "The folder that holds postgres and initdb");
}

std::string check_public_url(const std::string& text) {
  const auto url = boost::urls::parse_absolute_uri(text);
  const bool good = url && (url->scheme() == "http" || url->scheme() == "https") && !url->encoded_host().empty() &&
                    !url->has_userinfo() && !url->has_query() && (!url->has_port() || url->port_number() != 0);
  return good ? "" : "It must be like https://troupe.example.com or https://192.168.1.20:7420.";
}

void add_serving(CLI::App& serve, Choices& choices) {
  ServeOptions& options = choices.options;
  serve.add_option("--listen", options.listen.address, "Port 0 picks a free one")
      ->option_text("HOST:PORT [" + options.listen.address + "]");
  serve.add_option("--public-url", options.settings.public_url, "How clients reach this server, for invitations")
      ->type_name("URL")
      ->check(check_public_url);
  serve
      .add_option_function<std::string>(
          "--advertise", [&options](const std::string& text) { options.advertised = parse_advertised(text).value(); },
          "Where other servers on the same database reach this one")
      ->type_name("HOST[:PORT]")
      ->check([](const std::string& text) { return parse_advertised(text).error_or(Error{}).message; });
  serve.add_flag("--tls-self-signed", options.self_signed,
                 "Serve TLS with a certificate of its own, which clients pin");
  add_path(serve, "--tls-cert", options.tls_certificate, "FILE", "Serve TLS with this PEM certificate and its chain");
  add_path(serve, "--tls-key", options.tls_key, "FILE", "The private key of --tls-cert");
  serve.add_option("--trusted-proxy", choices.proxies, "A proxy whose X-Forwarded-For is believed; may be repeated")
      ->type_name("ADDRESS[/BITS]")
      ->check([](const std::string& list) {
        for (const std::string& range : list_items(list)) {
          if (const Result<> added = TrustedProxies().add(range); !added) return added.error().message;
        }
        return std::string();
      });
  serve.add_option("--log-format", choices.log_format, "One entry a line, on standard error")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case))
      ->option_text("text|json [text]");
  serve.add_option("--log-level", choices.log_level, "debug adds an entry for each request")
      ->transform(CLI::IsMember({"debug", "info", "warning", "error"}, CLI::ignore_case))
      ->option_text("debug|info|warning|error [info]");
  serve.add_flag("--check", choices.check, "Print the settings that are given, with their sources, and exit")
      ->configurable(false);
  add_count(serve, "--max-connections", options.listen.connections, "Open connections, past which they get 503");
  add_settings(serve, options.settings);
}

std::vector<CLI::Option*> settings_of(CLI::App& command) {
  return command.get_options([](CLI::Option* option) { return option->get_configurable() && option->nonpositional(); });
}

/// One file serves every command, so its keys are those of `serve`.
Result<std::vector<ConfigLine>> read_config(const std::string& file, CLI::App& serve) {
  if (file.empty()) return {};
  const Result<Bytes> text = read_file(file, limits::mebibyte);
  TROUPE_TRY(text);
  std::vector<std::string_view> keys;
  for (const CLI::Option* option : settings_of(serve)) keys.emplace_back(option->get_single_name());
  return parse_config(*text, keys).transform_error([&](const Error& error) {
    return Error{fmt::format("{}, {}", file, error.message)};
  });
}

/// Gives an option that no flag has set its value from the environment, or else from the file. Returns the source,
/// which is empty for a default.
Result<std::string> fill_in(CLI::Option& option, const std::string& file, const std::vector<ConfigLine>& lines) {
  if (option.count() > 0) return "flag";
  const std::string& key = option.get_single_name();
  std::string source = "TROUPE_" + key;
  for (char& letter : source) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  if (const std::string value = platform::take_variable(source.c_str()); !value.empty()) {
    option.add_result(value);
  } else {
    const bool path = option.get_type_name() == "DIR" || option.get_type_name() == "FILE";
    for (const ConfigLine& line : lines) {
      if (line.key != key) continue;
      source = fmt::format("{}, line {}", file, line.number);
      if (option.count() > 0 && option.get_items_expected_max() <= 1) return fail("{}: {} is set twice.", source, key);
      if (path && line.value.starts_with('~')) return fail("{}: Write the path in full, without ~.", source);
      option.add_result(path ? (fs::path(file).parent_path() / line.value).string() : line.value);
    }
  }
  if (option.count() == 0) return "";
  try {
    option.run_callback();
  } catch (const CLI::Error& error) {
    return fail("{}: {}", source, printable(error.what(), 400));
  }
  return source;
}

/// Completes and checks the choices, and returns those that are not defaults as text.
Result<std::string> settle(CLI::App& command, CLI::App& serve, Choices& choices) {
  const auto lines = read_config(choices.config, serve);
  TROUPE_TRY(lines);
  std::string given;
  for (CLI::Option* option : settings_of(command)) {
    const Result<std::string> source = fill_in(*option, choices.config, *lines);
    TROUPE_TRY(source);
    if (source->empty()) continue;
    const std::string& key = option->get_single_name();
    given += fmt::format("{} = {}  # {}\n", key,
                         key == "database" ? "(not shown)" : CLI::detail::join(option->results(), ", "), *source);
  }

  ServeOptions& options = choices.options;
  if (options.site.data.empty() && &command == &serve) return fail("--data is required.");
  if (options.site.data.empty() && options.site.database.empty()) return fail("Give --data or --database.");
  if (options.tls_certificate.empty() != options.tls_key.empty()) return fail("--tls-cert and --tls-key go together.");
  if (options.self_signed && !options.tls_key.empty()) return fail("Choose one of --tls-self-signed and --tls-cert.");
  std::string& url = options.settings.public_url;
  if (options.self_signed && url.starts_with("http:")) return fail("With TLS, --public-url starts with https://.");
  while (url.ends_with('/')) url.pop_back();
  for (const std::string& list : choices.proxies) {
    for (const std::string& range : list_items(list)) TROUPE_TRY(options.listen.proxies.add(range));
  }
  if (serve.count("--max-message") == 0)
    options.settings.message_bytes = options.settings.document_bytes + limits::mebibyte;
  return given;
}

Result<std::string> carry_out(std::string_view command, const Choices& choices) {
  const ServeOptions& options = choices.options;
  const std::map<std::string, log::Level> levels{{"debug", log::Level::debug},
                                                 {"info", log::Level::info},
                                                 {"warning", log::Level::warning},
                                                 {"error", log::Level::error}};
  log::configure(choices.log_format == "json" ? log::Format::json : log::Format::text, levels.at(choices.log_level));
  platform::prepare_process();
  try {
    if (command == "backup") return back_up(options.site, choices.file);
    if (command == "restore") return restore(options.site, choices.file, choices.replace);
    if (command == "recover-admin") return recover_administrator(options.site, choices.account, options.settings);
    return serve(options).transform([] { return std::string(); });
  } catch (const DatabaseError& error) {
    return fail("The database cannot be used: {}", error.what());
  } catch (const std::exception& error) {
    return fail("{}", error.what());
  }
}

int run(int argc, char** argv) {
  CLI::App app("Troupe's server: accounts, projects and live editing.", "troupe-server");
  app.set_version_flag("--version", "troupe-server " TROUPE_VERSION);
  app.require_subcommand(1);
  Choices choices;
  const auto add_command = [&](const std::string& name, const std::string& help) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    add_site(command, choices);
    return command;
  };
  CLI::App& serving = add_command("serve", "Serve until SIGTERM or Ctrl+C");
  add_serving(serving, choices);
  add_path(add_command("backup", "Write everything to one file, whether or not the server runs"), "FILE", choices.file,
           "", "The backup to write")
      ->required();
  CLI::App& restoring = add_command("restore", "Bring a backup back, while the server is stopped");
  add_path(restoring, "FILE", choices.file, "", "The backup to read")->required();
  restoring.add_flag("--replace", choices.replace, "Lose the data that is there now")->configurable(false);
  add_command("recover-admin", "Give an administrator a new password, whether or not the server runs")
      .add_option("NAME", choices.account, "The account, which is enabled and made an administrator; admin by default");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  CLI::App& command = *app.get_subcommands().front();
  const Result<std::string> given = settle(command, serving, choices);
  if (!given) {
    fmt::print(stderr, "troupe-server: {}\n", given.error().message);
    return 2;
  }
  if (choices.check) {
    fmt::print("{}", *given);
    return 0;
  }
  const Result<std::string> said = carry_out(command.get_name(), choices);
  if (said) {
    if (!said->empty()) fmt::print("{}\n", *said);
  } else if (choices.log_format == "json") {
    log::error("{}", said.error().message);
  } else {
    fmt::print(stderr, "troupe-server: {}\n", said.error().message);
  }
  return said ? 0 : 1;
}

}  // namespace
}  // namespace troupe::server

int main(int argc, char** argv) { return troupe::server::run(argc, argv); }
