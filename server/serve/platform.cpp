#include "server/serve/platform.hpp"

#include <fcntl.h>
#include <grp.h>
#include <malloc.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

namespace troupe::server::platform {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  // A blocked signal is delivered even if it is ignored, which would undo nohup.
  struct sigaction hangup{};
  ::sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

void close_from(int first) {
  // close_range has this number on every architecture, and is newer than the C library that Troupe is built against.
  constexpr long close_range_call = 436;
  if (::syscall(close_range_call, first, ~0U, 0) == 0) return;
  for (long descriptor = first, end = ::sysconf(_SC_OPEN_MAX); descriptor < end; ++descriptor) {
    ::close(static_cast<int>(descriptor));
  }
}

/// Runs in the child of a process with threads, so it allocates nothing.
[[noreturn]] void become(const Launch& what, char* const* arguments, int log) {
  constexpr int lock_descriptor = 3;
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::setsid();
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::dup2(log, STDOUT_FILENO);
  ::dup2(log, STDERR_FILENO);
  ::dup2(what.lock.descriptor(), lock_descriptor);
  ::fcntl(lock_descriptor, F_SETFD, 0);
  close_from(lock_descriptor + 1);
  const auto& user = what.user;
  if (::chdir(what.folder.c_str()) == 0 &&
      (!user || (::setgroups(0, nullptr) == 0 && ::setgid(user->group) == 0 && ::setuid(user->id) == 0))) {
    const std::array<char*, 1> environment{nullptr};
    ::execve(arguments[0], arguments, environment.data());
  }
  const bool denied = errno == EACCES && user;
  for (const char* part : {static_cast<const char*>(arguments[0]), " cannot be started",
                           denied ? " by a user other than root. Install it where everyone may read.\n" : ".\n"}) {
    std::ignore = ::write(STDERR_FILENO, part, std::strlen(part));
  }
  ::_exit(127);
}

}  // namespace

void prepare_process() {
  const sigset_t signals = stop_signals();
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  rlimit files{};
  if (::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
  // Each of some forty threads' stacks counts in full against a cap on memory, and all nesting is bounded.
  pthread_attr_t threads;
  ::pthread_attr_init(&threads);
  ::pthread_attr_setstacksize(&threads, std::size_t{3} << 20);
  ::pthread_setattr_default_np(&threads);
  ::pthread_attr_destroy(&threads);
  // libpq would otherwise wait for minutes on a host that does not answer.
  ::setenv("PGCONNECT_TIMEOUT", "10", 0);
}

bool wait_for_stop(std::chrono::milliseconds limit) {
  const sigset_t signals = stop_signals();
  const timespec wait{.tv_sec = limit.count() / 1000, .tv_nsec = limit.count() % 1000 * 1'000'000};
  return ::sigtimedwait(&signals, nullptr, &wait) > 0;
}

void return_free_memory() { ::malloc_trim(0); }

void lower_thread_priority() {
  // On Linux this acts on the thread alone. If it fails, the thread merely keeps its share.
  constexpr int steps = 5;
  [[maybe_unused]] const int niceness = nice(steps);
}

std::string take_variable(const char* name) {
  const char* value = std::getenv(name);
  std::string text = value == nullptr ? "" : value;
  ::unsetenv(name);
  return text;
}

fs::path own_folder() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::vector<fs::path> search_path() {
  const char* value = std::getenv("PATH");
  std::vector<fs::path> folders;
  for (const auto part : std::views::split(std::string_view(value == nullptr ? "" : value), ':')) {
    if (std::string_view(part).starts_with('/')) folders.emplace_back(std::string_view(part));
  }
  return folders;
}

std::string host_name() {
  std::array<char, 256> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
}

ProcessUsage process_usage() {
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  timespec used{};
  ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return {.resident_bytes = resident_pages * ::sysconf(_SC_PAGESIZE),
          .processor_seconds = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9};
}

Result<NewFile> NewFile::open(const fs::path& path) {
  std::error_code ignored;
  // Renaming would replace a device or a pipe.
  if (fs::exists(path, ignored) && !fs::is_regular_file(fs::symlink_status(path, ignored))) {
    return fail("Cannot write {}: it is not a regular file.", path.string());
  }
  std::string draft = path.string() + ".part-XXXXXX";
  const int descriptor = ::mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor < 0) return fail("Cannot write {}: {}.", path.string(), last_error());
  return NewFile(fs::absolute(path), std::move(draft), descriptor);
}

NewFile::NewFile(fs::path path, std::string draft, int descriptor)
    : path_(std::move(path)), draft_(std::move(draft)), descriptor_(descriptor) {}

NewFile::NewFile(NewFile&& other) noexcept
    : path_(std::move(other.path_)),
      draft_(std::exchange(other.draft_, {})),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

NewFile::~NewFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

Result<> NewFile::write(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t size = ::write(descriptor_, bytes.data(), bytes.size());
    if (size < 0) return fail("Cannot write {}: {}.", path_.string(), last_error());
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return {};
}

Result<> NewFile::keep() {
  if (::fsync(descriptor_) != 0 || ::rename(draft_.c_str(), path_.c_str()) != 0) {
    return fail("Cannot write {}: {}.", path_.string(), last_error());
  }
  draft_.clear();
  sync(path_.parent_path());
  return {};
}

void sync(const fs::path& path) {
  if (const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    ::fsync(descriptor);
    ::close(descriptor);
  }
}

Result<> write_private_file(const fs::path& path, ByteView bytes) {
  Result<NewFile> file = NewFile::open(path);
  TROUPE_TRY(file);
  TROUPE_TRY(file->write(bytes));
  return file->keep();
}

Result<FileLock> FileLock::open(const fs::path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (descriptor < 0) return fail("Cannot open {}: {}.", file.string(), last_error());
  return FileLock(descriptor);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool FileLock::try_lock() const { return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

std::optional<User> unprivileged_user(const fs::path& folder) {
  if (::geteuid() != 0) return std::nullopt;
  struct stat status{};
  if (::stat(folder.c_str(), &status) == 0 && status.st_uid != 0) return User{status.st_uid, status.st_gid};
  const passwd* nobody = ::getpwnam("nobody");
  return nobody == nullptr ? User{65534, 65534} : User{nobody->pw_uid, nobody->pw_gid};
}

Result<> make_private(const fs::path& folder, const std::optional<User>& user) {
  struct stat status{};
  if (::stat(folder.c_str(), &status) != 0 || ::chmod(folder.c_str(), 0700) != 0) {
    return fail("Cannot make {} private: {}.", folder.string(), last_error());
  }
  if (!user || status.st_uid == user->id) return {};
  // The folder itself goes last, so that its new owner cannot change what is in it meanwhile.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (::lchown(entry.path().c_str(), user->id, user->group) != 0) break;
  }
  if (::chown(folder.c_str(), user->id, user->group) != 0) {
    return fail("Cannot hand {} to the user that PostgreSQL runs as: {}.", folder.string(), last_error());
  }
  return {};
}

Result<fs::path> make_short_folder() {
  std::string name = "/tmp/troupe-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) return fail("Cannot make a folder in /tmp: {}.", last_error());
  return name;
}

Result<ProcessId> launch(const Launch& what) {
  std::vector<std::string> texts = what.arguments;
  std::vector<char*> arguments;
  arguments.reserve(texts.size() + 1);
  for (std::string& text : texts) arguments.push_back(text.data());
  arguments.push_back(nullptr);
  const int log = ::open(what.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (log < 0) return fail("Cannot open {}: {}.", what.log.string(), last_error());
  const pid_t child = ::fork();
  if (child == 0) become(what, arguments.data(), log);
  const std::string cause = last_error();
  ::close(log);
  if (child < 0) return fail("Cannot start {}: {}.", texts.front(), cause);
  return ProcessId{child};
}

std::optional<bool> reap(ProcessId child) {
  int status = 0;
  const pid_t ended = ::waitpid(std::to_underlying(child), &status, WNOHANG);
  if (ended == 0) return std::nullopt;
  return ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void ask_to_end(ProcessId process, Urgency urgency) {
  if (std::to_underlying(process) > 1)
    ::kill(std::to_underlying(process), urgency == Urgency::orderly ? SIGINT : SIGQUIT);
}

}  // namespace troupe::server::platform
