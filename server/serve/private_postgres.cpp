#include "server/serve/private_postgres.hpp"

#include <fstream>
#include <thread>

#include "core/base/text.hpp"
#include "server/base/log.hpp"

namespace troupe::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using platform::Urgency;

/// The lines of postmaster.pid.
enum Line : std::size_t { process_line = 0, socket_folder_line = 4, status_line = 7 };

constexpr std::uintmax_t log_bytes = 8 * limits::mebibyte;

/// Every commit waits while a file of the write-ahead log is made, or while a large write's share of it goes to disk.
/// Small files and buffers keep both short. The two sizes are the usual ones, which initdb would shrink with the files.
constexpr const char* small_log_files = "--wal-segsize=1";
constexpr std::string_view log_settings = "wal_buffers = 256kB\nmin_wal_size = 80MB\nmax_wal_size = 1GB\n";

bool wait_for(Duration limit, const std::function<bool()>& condition) {
  for (const Time deadline = Clock::now() + limit; !condition(); std::this_thread::sleep_for(10ms)) {
    if (Clock::now() > deadline) return false;
  }
  return true;
}

Result<fs::path> find_programs(const fs::path& chosen) {
  std::vector<fs::path> folders{platform::own_folder(), platform::own_folder().parent_path() / "lib/troupe/bin",
                                TROUPE_POSTGRES_FOLDER};
  folders.append_range(platform::search_path());
  if (!chosen.empty()) folders = {fs::absolute(chosen)};
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::exists(folder / "postgres", ignored) && fs::exists(folder / "initdb", ignored)) return folder;
  }
  return fail(
      "PostgreSQL's programs postgres and initdb were not found{}. Name their folder with --postgres-bin, or use a "
      "running database with --database.",
      chosen.empty() ? "" : " in " + chosen.string());
}

std::vector<std::string> lines_of(const fs::path& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

/// Removes only what PostgreSQL puts there, since the path may come from an old postmaster.pid.
void remove_socket_folder(const fs::path& folder) {
  if (!folder.string().starts_with("/tmp/troupe-")) return;
  std::error_code ignored;
  for (const fs::path& path : {folder / ".s.PGSQL.5432", folder / ".s.PGSQL.5432.lock", folder})
    fs::remove(path, ignored);
}

std::string address_at(const fs::path& socket_folder) {
  return fmt::format("host={} hostaddr='' port=5432 user=troupe dbname=postgres options=''", socket_folder.string());
}

bool is_ready(const std::vector<std::string>& lines) {
  return lines.size() > status_line && lines[status_line].starts_with("ready");
}

}  // namespace

std::optional<std::string> PrivatePostgres::address_in(const fs::path& data) {
  const std::vector<std::string> lines = lines_of(data / "postgres" / "postmaster.pid");
  return is_ready(lines) ? std::optional(address_at(lines[socket_folder_line])) : std::nullopt;
}

Result<std::unique_ptr<PrivatePostgres>> PrivatePostgres::start(const fs::path& data, const fs::path& programs) {
  const Result<fs::path> found = find_programs(programs);
  TROUPE_TRY(found);
  Result<platform::FileLock> lock = platform::FileLock::open(data / "postgres.lock");
  TROUPE_TRY(lock);
  auto postgres = std::make_unique<PrivatePostgres>(data, *found, std::move(*lock));
  TROUPE_TRY(postgres->take_over());
  if (!fs::exists(postgres->cluster_)) {
    TROUPE_TRY(postgres->create_cluster());
  }
  TROUPE_TRY(platform::make_private(postgres->cluster_, postgres->user_));
  const Result<fs::path> socket_folder = platform::make_short_folder();
  TROUPE_TRY(socket_folder);
  postgres->socket_folder_ = *socket_folder;
  TROUPE_TRY(platform::make_private(*socket_folder, postgres->user_));
  TROUPE_TRY(postgres->launch());
  TROUPE_TRY(postgres->wait_until_ready());
  return postgres;
}

PrivatePostgres::PrivatePostgres(const fs::path& data, fs::path programs, platform::FileLock lock)
    : cluster_(data / "postgres"),
      log_(data / "postgres.log"),
      programs_(std::move(programs)),
      lock_(std::move(lock)),
      user_(platform::unprivileged_user(cluster_)) {}

PrivatePostgres::~PrivatePostgres() { stop(); }

std::string PrivatePostgres::address() const { return address_at(socket_folder_); }

std::vector<std::string> PrivatePostgres::postmaster_file() const { return lines_of(cluster_ / "postmaster.pid"); }

/// One that a crashed server left running is stopped, so that PostgreSQL is always this server's own child. The lock
/// tells whether there is one: the process id in its file may since have gone to another program.
Result<> PrivatePostgres::take_over() {
  std::vector<std::string> left = postmaster_file();
  bool asked = false;
  const bool ended = wait_for(120s, [&] {
    if (lock_.try_lock()) return true;
    if (asked) return false;
    left = postmaster_file();
    if (left.empty()) return false;
    log::info("Taking over the PostgreSQL that an earlier server left running.");
    platform::ask_to_end(platform::ProcessId{std::atoi(left[process_line].c_str())}, Urgency::orderly);
    asked = true;
    return false;
  });
  if (!ended) return fail("A PostgreSQL left running in {} does not stop. End it, then try again.", cluster_.string());
  if (left.size() > socket_folder_line) remove_socket_folder(left[socket_folder_line]);
  fs::remove(cluster_ / "postmaster.pid");
  std::error_code absent;
  if (fs::file_size(log_, absent) > log_bytes && !absent) fs::rename(log_, fs::path(log_) += ".old");
  return {};
}

Result<> PrivatePostgres::create_cluster() {
  // Made under another name, so that a start that is interrupted leaves no half of a database.
  const fs::path draft = fs::path(cluster_) += ".new";
  fs::remove_all(draft);
  fs::create_directory(draft);
  TROUPE_TRY(platform::make_private(draft, user_));
  log::info("Creating a database in {}.", cluster_.string());
  const auto initdb =
      platform::launch({.arguments = {programs_ / "initdb", "--pgdata", std::string(platform::working_folder),
                                      "--username=troupe", "--auth-local=trust", "--auth-host=reject",
                                      "--encoding=UTF8", "--locale=C", "--no-instructions", small_log_files},
                        .folder = draft,
                        .log = log_,
                        .user = user_,
                        .lock = lock_});
  TROUPE_TRY(initdb);
  std::optional<bool> succeeded;
  wait_for(10min, [&] { return (succeeded = platform::reap(*initdb)).has_value(); });
  if (succeeded != true) return failure("PostgreSQL could not create its database");
  if (!(std::ofstream(draft / "postgresql.conf", std::ios::app) << log_settings << std::flush))
    return fail("The settings of the new database in {} cannot be written.", draft.string());
  platform::sync(draft / "postgresql.conf");
  fs::rename(draft, cluster_);
  // A power cut must not bring the draft's name back, under which the next start would remove it.
  platform::sync(cluster_.parent_path());
  return {};
}

Result<> PrivatePostgres::launch() {
  last_launch_ = Clock::now();
  // A statement that fails is not logged, nor are its values: they hold people's work.
  const auto process = platform::launch(
      {.arguments = {programs_ / "postgres", "-D", std::string(platform::working_folder), "-k", socket_folder_,
                     "--port=5432", "--listen_addresses=", "--log_min_error_statement=panic", "--log_checkpoints=off"},
       .folder = cluster_,
       .log = log_,
       .user = user_,
       .lock = lock_});
  TROUPE_TRY(process);
  process_ = *process;
  return {};
}

Result<> PrivatePostgres::wait_until_ready() {
  const bool settled = wait_for(10min, [&] {
    if (platform::reap(*process_)) process_.reset();
    return !process_ || is_ready(postmaster_file());
  });
  if (!settled || !process_) return failure("PostgreSQL did not start");
  return {};
}

std::unexpected<Error> PrivatePostgres::failure(std::string_view what) const {
  const std::vector<std::string> lines = lines_of(log_);
  std::string ending;
  for (const std::string& line : std::span(lines).last(std::min<std::size_t>(lines.size(), 4))) {
    ending += "\n  " + printable(line, 400);
  }
  return fail("{}. The end of {}:{}", what, log_.string(), ending);
}

void PrivatePostgres::keep_running() {
  if (process_ && platform::reap(*process_)) {
    process_.reset();
    log::warning("PostgreSQL has ended, and is started again. {} says why.", log_.string());
  }
  if (process_ || Clock::now() - last_launch_ < 2s) return;
  if (const Result<> launched = launch(); !launched) log::error("{}", launched.error().message);
}

void PrivatePostgres::stop() {
  for (const Urgency urgency : {Urgency::orderly, Urgency::immediate}) {
    if (!process_) break;
    platform::ask_to_end(*process_, urgency);
    if (wait_for(30s, [&] { return platform::reap(*process_).has_value(); })) process_.reset();
  }
  if (!process_) remove_socket_folder(socket_folder_);
}

}  // namespace troupe::server
