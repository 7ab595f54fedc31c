// `troupe start`: runs a server of one's own, signs in to it, and opens the editor on a starter project.
#include <thread>

#include "client/cli/grammar.hpp"
#include "client/cli/platform.hpp"
#include "client/cli/projects.hpp"
#include "client/link/platform.hpp"
#include "core/base/files.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using platform::Child;

struct StartArguments {
  std::string listen = "127.0.0.1:7420";
  std::string data;
  bool self_signed = false;
  std::string script;
};

fs::path program(std::string_view name) { return client::platform::program_folder() / name; }

/// What follows `marker` on its line, once that line is whole.
std::string rest_of_line(std::string_view text, std::string_view marker) {
  const std::size_t start = text.find(marker);
  const std::size_t end = start == text.npos ? text.npos : text.find('\n', start);
  return end == text.npos ? "" : std::string(text.substr(start + marker.size(), end - start - marker.size()));
}

/// As one word of a command that is to be pasted.
std::string for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("/._-:=#").contains(static_cast<char>(letter));
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

std::string first_line(const fs::path& file) { return rest_of_line(read_file(file, 4096).value_or("") + '\n', ""); }

bool is_every_address(std::string_view host_and_port) {
  return host_and_port.starts_with("0.0.0.0:") || host_and_port.starts_with("[::]:");
}

void wait_while(const std::function<bool()>& condition) {
  while (condition() && !platform::interrupted()) std::this_thread::sleep_for(50ms);
}

class Start {
 public:
  Start(const Arguments& arguments, const StartArguments& own) : arguments_(arguments), own_(own) {
    const fs::path usual = platform::is_root() ? "/var/lib/troupe" : client::platform::data_home() / "troupe-server";
    data_ = fs::absolute(own.data.empty() ? usual : fs::path(own.data));
  }

  Outcome<> run() {
    platform::hold_interruptions();
    if (const Result<> made = client::platform::make_private_folder(data_); !made)
      return fail("{} Choose a data folder that you may write to, with --data DIR.", made.error().message);
    const auto lock = client::platform::File::open(data_ / "start.lock");
    TROUPE_TRY(lock);
    const Result<bool> locked = lock->try_lock();
    TROUPE_TRY(locked);
    if (!*locked) return join_running();

    const auto password = keep_password();
    TROUPE_TRY(password);
    auto server = start_server(*password);
    TROUPE_TRY(server);
    if (platform::interrupted()) return Report{};
    const auto login = sign_in(*password);
    TROUPE_TRY(login);
    const auto project = starter_project(*login);
    TROUPE_TRY(project);
    announce(*project);
    if (platform::has_display()) return edit(*project);
    wait_while([&] { return server->running(); });
    if (!platform::interrupted()) return fail("The server stopped. Its log is {}.", log().string());
    return Report{};
  }

 private:
  fs::path log() const { return data_ / "server.log"; }
  fs::path password_file() const { return data_ / "admin-password"; }

  Outcome<> join_running() const {
    if (platform::has_display()) return edit("");
    return fail(
        "Troupe is already running on {}. Start a second server with: troupe start --data DIR --listen 127.0.0.1:7421",
        data_.string());
  }

  /// The server reads the password only when its database is empty, so the file is what makes later runs work.
  Result<std::string> keep_password() const {
    std::string password = first_line(password_file());
    if (password.ends_with('\r')) password.pop_back();
    if (!password.empty()) return password;
    password = client::platform::environment("TROUPE_ADMIN_PASSWORD");
    if (password.empty()) password = random_text(24);
    TROUPE_TRY(client::platform::replace_file(password_file(), password + '\n'));
    return password;
  }

  Result<Child> start_server(const std::string& password) {
    const fs::path output = data_ / "server.out";
    platform::Launch launch{{program("troupe-server"), "serve", "--data", data_, "--listen", own_.listen},
                            {"TROUPE_ADMIN_PASSWORD=" + password},
                            output,
                            log()};
    const std::string scheme = own_.self_signed ? "https://" : "http://";
    if (own_.self_signed) launch.arguments.emplace_back("--tls-self-signed");
    // The editor here signs in over loopback, and its invitations must name an address that others can reach.
    if (is_every_address(own_.listen) && !own_.listen.ends_with(":0")) {
      launch.arguments.push_back("--public-url=" + scheme + platform::host_name() +
                                 own_.listen.substr(own_.listen.rfind(':')));
    }
    std::error_code absent;
    fs::remove(output, absent);
    auto server = Child::start(launch);
    TROUPE_TRY(server);
    std::string said;
    std::string place;
    wait_while([&] {
      said = read_file(output).value_or("");
      return (place = rest_of_line(said, "listening on " + scheme)).empty() && server->running();
    });
    if (platform::interrupted()) return server;
    if (place.empty()) return why_not_started();
    const std::string pin = said.contains("#sha256=") ? "#sha256=" + rest_of_line(said, "#sha256=") : "";
    const std::string port = place.substr(place.rfind(':'));
    url_ = scheme + (is_every_address(place) ? "127.0.0.1" + port : place) + pin;
    shared_url_ = scheme + (is_every_address(place) ? platform::host_name() + port : place) + pin;
    return server;
  }

  std::unexpected<Error> why_not_started() const {
    std::string logged = read_file(log()).value_or("");
    if (logged.contains("in use"))
      return fail("Another program has {}. Stop it, or try: troupe start --listen 127.0.0.1:7421", own_.listen);
    std::ranges::replace(logged, '\n', ' ');
    return fail("The server did not start. Its log, {}, ends: {}", log().string(),
                logged.substr(logged.size() - std::min<std::size_t>(logged.size(), 800)));
  }

  /// It is remembered in the user's profile, so that the editor can sign out and in again.
  Outcome<client::Login> sign_in(const std::string& password) const {
    const auto server = client::Address::parse(url_);
    TROUPE_TRY(server);
    const auto login = client::Api({.server = *server}).sign_in("admin", password);
    if (!login) {
      return fail("{} If the password of admin has changed, write the new one into {}.", login.error().message,
                  password_file().string());
    }
    TROUPE_TRY(arguments_.profile.remember(*login));
    return *login;
  }

  /// Empty if it has been deleted since the first run.
  Outcome<std::string> starter_project(const client::Login& login) const {
    const fs::path file = data_ / "starter-project";
    if (const std::string known = first_line(file); !known.empty()) {
      const auto projects = client::Api(login).projects();
      TROUPE_TRY(projects);
      return std::ranges::contains(*projects, ProjectId(known), &client::ProjectInfo::id) ? known : "";
    }
    const auto made = create_with_starter(login, "My first game", "platformer");
    TROUPE_TRY(made);
    TROUPE_TRY(write_file(file, made->text() + '\n'));
    return made->text();
  }

  void announce(const std::string& project) const {
    fmt::println("Troupe is serving {} at {}", data_.string(), shared_url_);
    fmt::println("  Account:  admin, with the password in {}", password_file().string());
    fmt::println("  Editor:   TROUPE_URL={} {}{}", for_shell(shared_url_), for_shell(program("troupe-editor")),
                 project.empty() ? "" : " --project " + project);
    fmt::println("  Terminal: {} login {}", for_shell(program("troupe")), for_shell(shared_url_));
    fmt::println("{}", platform::has_display() ? "Close the editor or press Ctrl+C to stop."
                                               : "There is no display, so no editor opens here. Press Ctrl+C to stop.");
    std::fflush(stdout);
  }

  Outcome<> edit(const std::string& project) const {
    platform::Launch launch{{program("troupe-editor")}, {"TROUPE_URL", "TROUPE_TOKEN"}};
    if (!project.empty()) launch.arguments.push_back("--project=" + project);
    if (!own_.script.empty()) launch.arguments.push_back("--script=" + own_.script);
    auto editor = Child::start(launch);
    TROUPE_TRY(editor);
    wait_while([&] { return editor->running(); });
    return Report{.passed = !editor->failed()};
  }

  const Arguments& arguments_;
  const StartArguments& own_;
  fs::path data_;
  /// For this computer, and for others.
  std::string url_;
  std::string shared_url_;
};

}  // namespace

void add_start_command(Grammar& grammar) {
  const auto own = std::make_shared<StartArguments>();
  auto& app = grammar.add(grammar.root, "start", "Run a server of your own, and open the editor on a starter project",
                          [own](const Arguments& arguments) -> Outcome<> {
                            if (arguments.json) return wrong_usage("`troupe start` has no --json.");
                            return Start(arguments, *own).run();
                          });
  Grammar::add_text(app, "--listen", own->listen, "127.0.0.1:7420 by default; 0.0.0.0:7420 lets other computers join")
      .type_name("HOST:PORT");
  Grammar::add_text(app, "--data", own->data, "Where the projects are kept; ~/.local/share/troupe-server by default")
      .type_name("DIR");
  app.add_flag("--tls-self-signed", own->self_signed, "Encrypt, with a certificate that clients pin");
  Grammar::add_text(app, "--script", own->script, "Input for the editor to replay").type_name("FILE");
}

}  // namespace troupe::cli
