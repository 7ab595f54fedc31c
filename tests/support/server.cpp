#include "tests/support/server.hpp"

#include <unistd.h>

#include <csignal>
#include <fstream>

#include "core/base/id.hpp"
#include "tests/support/server_connection.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

/// Starts a server and returns its port.
int launch(std::optional<Process>& process, const fs::path& data, int port, const std::vector<std::string>& flags) {
  Command command{.arguments = {program("troupe-server"), "serve", "--data", data, "--listen",
                                fmt::format("127.0.0.1:{}", port), "--password-memory", "64KiB"},
                  .environment = {{"TROUPE_ADMIN_PASSWORD", std::string(TestServer::password)}}};
  command.arguments.append_range(flags);
  process.emplace(command);
  while (const auto line = process->read_line()) {
    if (line->starts_with("listening on ")) return std::stoi(line->substr(line->rfind(':') + 1));
  }
  throw std::runtime_error("The server did not start:\n" + process->errors());
}

/// A data folder that this build of the server has set up. Copying it is much quicker than running initdb.
fs::path prepared_data() {
  const fs::path shelf = fs::path(TROUPE_BIN_DIR).parent_path() / "tests" / fmt::format("data-{}", ::geteuid());
  const auto built = fs::last_write_time(program("troupe-server"));
  fs::path prepared = shelf / std::to_string(built.time_since_epoch().count());
  if (fs::exists(prepared)) return prepared;

  std::error_code ignored;
  fs::create_directories(shelf);
  for (const fs::directory_entry& older : fs::directory_iterator(shelf)) {
    const bool stale = older.last_write_time(ignored) < built - std::chrono::minutes(5);
    if (stale) fs::remove_all(older, ignored);
  }
  const fs::path draft = shelf / random_text(8);
  std::optional<Process> process;
  launch(process, draft, 0, {});
  process->signal(SIGTERM);
  if (process->wait() != 0) throw std::runtime_error("The server did not stop cleanly:\n" + process->errors());
  // No test cuts the power, and flushing a fresh copy of the folder can take seconds.
  std::ofstream(draft / "postgres" / "postgresql.auto.conf", std::ios::app) << "fsync = off\n";
  // Another test may have been quicker, and its folder is as good.
  fs::rename(draft, prepared, ignored);
  fs::remove_all(draft, ignored);
  return prepared;
}

/// A line of PostgreSQL's postmaster.pid, counted from 1; empty if PostgreSQL does not run.
std::string postmaster_line(const fs::path& data, int number) {
  std::ifstream file(data / "postgres" / "postmaster.pid");
  std::string line;
  for (int index = 0; index < number; ++index) {
    if (!std::getline(file, line)) return {};
  }
  return line;
}

Json accepted(const Reply& reply) {
  if (reply.status != 200) throw std::runtime_error(fmt::format("The server said {}: {}", reply.status, reply.body));
  return reply.json;
}

}  // namespace

std::string Reply::message() const { return std::string(text_at(object_at(json, "error"), "message")); }

TestServer::TestServer(std::vector<std::string> flags) : flags_(std::move(flags)) {
  fs::copy(prepared_data(), data(), fs::copy_options::recursive);
  start();
}

TestServer::~TestServer() {
  process_.reset();
  const int postgres = database_process();
  if (postgres == 0) return;
  const fs::path socket_folder = postmaster_line(data(), 5);
  // An immediate shutdown, as its data is about to be removed.
  if (::kill(postgres, SIGQUIT) == 0) eventually([&] { return database_process() == 0; });
  std::error_code ignored;
  fs::remove(socket_folder, ignored);
}

void TestServer::kill() {
  process_->signal(SIGKILL);
  process_->wait();
}

int TestServer::stop() {
  process_->signal(SIGTERM);
  return process_->wait();
}

void TestServer::start() { port_ = launch(process_, data(), port_, flags_); }

std::string TestServer::url() const { return fmt::format("http://127.0.0.1:{}", port_); }

Reply TestServer::call(std::string_view method, std::string_view path, std::string_view token, const Json& body) const {
  return send(method, path, token, body.is_null() ? "" : to_text(body));
}

Reply TestServer::send(std::string_view method, std::string_view path, std::string_view token,
                       std::string_view bytes) const {
  const std::string authorization = token.empty() ? "" : fmt::format("Authorization: Bearer {}\r\n", token);
  return exchange(
      fmt::format("{} {} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n{}", method,
                  path, authorization, bytes.size(), bytes));
}

Reply TestServer::exchange(std::string_view request) const {
  const ServerConnection connection(port_);
  connection.write(request);
  const std::string answer = connection.read(std::string::npos);
  const std::size_t head_end = answer.find("\r\n\r\n");
  if (head_end == std::string::npos) throw std::runtime_error("The server gave no answer:\n" + process_->errors());
  Reply reply{.status = std::stoi(answer.substr(answer.find(' '), 4)),
              .head = answer.substr(0, head_end),
              .body = answer.substr(head_end + 4)};
  reply.json = parse_json(reply.body).value_or(Json());
  return reply;
}

const std::string& TestServer::admin_token() {
  if (admin_token_.empty()) admin_token_ = sign_in("admin");
  return admin_token_;
}

std::string TestServer::sign_in(std::string_view name) const {
  const Json answer = accepted(call("POST", "/api/v1/sessions", {}, {{"name", name}, {"password", password}}));
  return std::string(text_at(answer, "token"));
}

std::string TestServer::make_account(std::string_view name) {
  accepted(call("POST", "/api/v1/users", admin_token(), {{"name", name}, {"password", password}}));
  return sign_in(name);
}

std::string TestServer::make_project(std::string_view token, std::string_view name) const {
  return std::string(text_at(accepted(call("POST", "/api/v1/projects", token, JsonObject{{"name", name}})), "id"));
}

void TestServer::add_member(std::string_view project, std::string_view name, std::string_view role) {
  const std::string path = fmt::format("/api/v1/projects/{}/members/{}", project, name);
  accepted(call("PUT", path, admin_token(), JsonObject{{"role", role}}));
}

Json TestServer::edit(std::string_view project, std::string_view token, const Json& plan) const {
  return object_at(accepted(call("POST", fmt::format("/api/v1/projects/{}/edits", project), token, plan)), "created");
}

JsonObject TestServer::records(std::string_view project) {
  const std::string path = fmt::format("/api/v1/projects/{}/records", project);
  return object_at(accepted(call("GET", path, admin_token())), "records");
}

std::string TestServer::database() const {
  return fmt::format("host={} port=5432 user=troupe dbname=postgres", postmaster_line(data(), 5));
}

int TestServer::database_process() const {
  const std::string line = postmaster_line(data(), 1);
  return line.empty() ? 0 : std::stoi(line);
}

std::string TestServer::sql(std::string_view statement) const {
  Finished psql = run({{tool("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", database()}}, statement);
  if (psql.exit_code != 0) throw std::runtime_error("psql failed:\n" + psql.errors);
  if (psql.output.ends_with('\n')) psql.output.pop_back();
  return psql.output;
}

}  // namespace troupe::test
