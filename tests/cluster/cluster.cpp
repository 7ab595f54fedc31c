#include "tests/cluster/cluster.hpp"

#include <csignal>

#include "core/base/files.hpp"

namespace troupe::test {
namespace {

void replace_once(std::string& text, std::string_view from, const std::string& to) {
  REQUIRE(text.contains(from));
  text.replace(text.find(from), from.size(), to);
}

}  // namespace

Cluster::Cluster(std::vector<std::string> flags) {
  host.kill();
  flags.append_range(std::array<std::string, 4>{"--database", host.database(), "--trusted-proxy", "127.0.0.1"});
  for (int count = 0; count < 3; ++count) servers.emplace_back(flags);
  TestServer& first = servers.front();
  admin = first.admin_token();
  project = first.make_project(admin);
  start_nginx();
  for (const std::string name : {"ada", "bo"}) {
    tokens[name] = first.make_account(name);
    host.sql(
        fmt::format("INSERT INTO members SELECT '{}', id, 'editor' FROM accounts WHERE name = '{}'", project, name));
  }
  // The first use is through nginx, so that the server which it hashes the project to becomes the owner.
  const auto founder = open("ada");
  scene = founder->edit(new_scene("Level"));
  REQUIRE(founder->reaches(State::saved));
  for (const TestServer& server : servers)
    REQUIRE(eventually([&] { return metric(server, "troupe_other_servers") == 2; }));
}

Cluster::~Cluster() {
  if (nginx_) nginx_->signal(SIGTERM);
}

void Cluster::start_nginx() {
  std::string shipped = must(read_file(TROUPE_SOURCE_DIR "/deploy/nginx.conf", limits::mebibyte));
  for (std::size_t index = 0; index < servers.size(); ++index)
    replace_once(shipped, fmt::format("troupe-{}:7420", index + 1), fmt::format("127.0.0.1:{}", servers[index].port()));
  nginx_port_ = LocalPort().address().port;
  replace_once(shipped, "listen 8080", fmt::format("listen 127.0.0.1:{}", nginx_port_));
  std::string paths;
  for (const std::string_view kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
    paths += fmt::format("{0}_temp_path {0};\n", kind);
  must(write_file(
      folder_ / "nginx.conf",
      fmt::format("daemon off; master_process off; pid nginx.pid; events {{}} http {{ {}{} }}", paths, shipped)));
  const std::string program = std::filesystem::exists("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
  nginx_.emplace(Command{{program, "-e", "stderr", "-p", folder_.path(), "-c", folder_ / "nginx.conf"}});
  REQUIRE(eventually([&] { return std::filesystem::exists(folder_ / "nginx.pid") || !nginx_->running(); }));
  INFO(nginx_->errors());
  REQUIRE(nginx_->running());
}

std::unique_ptr<Seat> Cluster::open(const std::string& name) const {
  const auto address = must(client::Address::parse(fmt::format("http://127.0.0.1:{}", nginx_port_)));
  return Team::open({{address, name, tokens.at(name)}, ProjectId(project), folder_ / name}, State::saved);
}

std::size_t Cluster::owner_index() const {
  const std::string port =
      host.sql(fmt::format("SELECT port FROM leases JOIN servers ON id = server WHERE project = '{}'", project));
  REQUIRE_FALSE(port.empty());
  return std::ranges::find(servers, std::stoi(port), &TestServer::port) - servers.begin();
}

double Cluster::metric(const TestServer& server, std::string_view name) {
  const std::string text = server.call("GET", "/metrics").body;
  return std::stod(text.substr(text.find(fmt::format("\n{} ", name)) + name.size() + 2));
}

}  // namespace troupe::test
