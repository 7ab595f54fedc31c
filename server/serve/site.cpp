#include "server/serve/site.hpp"

#include <thread>

namespace troupe::server {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

Result<Reached> start_database(const Site& site, platform::FileLock lock) {
  if (!site.database.empty()) return Reached{.lock = std::move(lock), .address = site.database};
  auto postgres = PrivatePostgres::start(site.data, site.postgres_programs);
  TROUPE_TRY(postgres);
  std::string address = (*postgres)->address();
  return Reached{std::move(lock), std::move(*postgres), std::move(address)};
}

}  // namespace

Result<platform::FileLock> lock_folder(const fs::path& data) {
  std::error_code error;
  if (fs::create_directories(data, error)) {
    TROUPE_TRY(platform::make_private(data, std::nullopt));
  }
  if (error) return fail("Cannot make the folder {}: {}.", data.string(), error.message());
  Result<platform::FileLock> lock = platform::FileLock::open(data / "server.lock");
  if (lock && !lock->try_lock()) return fail("Another troupe-server is already running in {}.", data.string());
  return lock;
}

Result<Reached> reach_database(const Site& site) {
  if (!site.database.empty()) return Reached{.address = site.database};
  if (!fs::exists(site.data / "postgres")) {
    return fail("There is no database in {}. Give the --data or the --database that the server runs with.",
                site.data.string());
  }
  Result<platform::FileLock> lock = platform::FileLock::open(site.data / "server.lock");
  TROUPE_TRY(lock);
  // The server may be starting or stopping.
  for (const Time deadline = Clock::now() + 15s; Clock::now() < deadline; std::this_thread::sleep_for(50ms)) {
    if (lock->try_lock()) return start_database(site, std::move(*lock));
    if (auto address = PrivatePostgres::address_in(site.data)) return Reached{.address = std::move(*address)};
  }
  return fail("The server in {} has no private database running. If it runs with --database, give the same here.",
              site.data.string());
}

Result<Reached> take_database(const Site& site) {
  if (site.data.empty()) return Reached{.address = site.database};
  Result<platform::FileLock> lock = lock_folder(site.data);
  TROUPE_TRY(lock);
  return start_database(site, std::move(*lock));
}

}  // namespace troupe::server
