#include <csignal>

#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

/// `troupe start` with no display. It is asked to stop before it is killed, so that it takes its server along.
class Start {
 public:
  Start(const Terminal& terminal, const std::string& listen, const std::string& data)
      : process(terminal.command({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", program("troupe"), "start",
                                  "--listen=" + listen, "--data", data})) {}
  ~Start() { stop(); }

  bool serves() {
    eventually([&] { return process.output().contains("Ctrl+C") || !process.running(); });
    UNSCOPED_INFO(process.errors());
    return process.running();
  }
  int stop() {
    if (process.running()) process.signal(SIGTERM);
    return process.wait();
  }

  Process process;
};

TEST_CASE("troupe start serves a starter project and finds it again next time") {
  Terminal terminal;
  std::optional<Start> start(std::in_place, terminal, "127.0.0.1:0", "my data");
  REQUIRE(start->serves());
  const Json projects = terminal.json({"project", "list"}).at("projects");
  REQUIRE(projects.as_array().size() == 1);
  const std::string id(text_at(projects.at(0), "id"));
  const auto said = start->process.output();
  CHECK(said.contains("--project " + id));
  using enum std::filesystem::perms;
  CHECK(std::filesystem::status(terminal.home / "my data/admin-password").permissions() == (owner_read | owner_write));

  Start twice(terminal, "127.0.0.1:0", "my data");
  CHECK(twice.process.wait() == 1);
  CHECK(twice.process.errors().contains("already running"));

  const auto address = said.find("127.0.0.1:");
  Start same_port(terminal, said.substr(address, said.find('\n', address) - address), "other data");
  CHECK(same_port.process.wait() == 1);
  CHECK(same_port.process.errors().contains("Another program has"));

  CHECK(start->stop() == 0);
  start.emplace(terminal, "127.0.0.1:0", "my data");
  REQUIRE(start->serves());
  CHECK(array_at(terminal.json({"project", "list"}), "projects").size() == 1);
  CHECK(start->process.output().contains("--project " + id));
}

}  // namespace
}  // namespace troupe::test
