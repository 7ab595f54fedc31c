#include "client/link/platform.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ranges>

#include "core/base/id.hpp"

namespace troupe::client::platform {
namespace {

namespace fs = std::filesystem;

std::unexpected<Error> failure(std::string_view action, const fs::path& path) {
  const int number = errno;
  const bool full = number == ENOSPC || number == EDQUOT;
  return fail("Cannot {} {}: {}.", action, path.string(),
              full ? "the disk is full" : std::generic_category().message(number));
}

fs::path home() {
  if (auto named = environment("HOME"); !named.empty()) return named;
  std::array<char, 16384> buffer{};
  passwd entry{};
  passwd* found = nullptr;
  ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr ? found->pw_dir : "/";
}

/// The XDG specification says to ignore a relative path.
fs::path xdg_folder(const char* variable, std::string_view below_home) {
  const fs::path named = environment(variable);
  return named.is_absolute() ? named : home() / below_home;
}

/// What the system's loader prints in place of running the program: a line "NAME => PATH (ADDRESS)" for each library.
Result<std::string> loader_trace(const fs::path& program) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return failure("examine", program);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::string name = program.string();
  std::string tracing = "LD_TRACE_LOADED_OBJECTS=1";
  const std::array<char*, 2> words{name.data(), nullptr};
  const std::array<char*, 2> variables{tracing.data(), nullptr};
  pid_t child = 0;
  const int refusal = ::posix_spawn(&child, name.c_str(), &actions, nullptr, words.data(), variables.data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  std::string trace;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = ::read(ends[0], buffer.data(), buffer.size())) > 0 || (size < 0 && errno == EINTR);) {
    if (size > 0) trace.append(buffer.data(), static_cast<std::size_t>(size));
  }
  ::close(ends[0]);
  errno = refusal;
  if (refusal != 0) return failure("examine", program);
  ::waitpid(child, nullptr, 0);
  return trace;
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path config_home() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path data_home() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
fs::path cache_home() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

Result<> make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  if (folder.empty() || fs::is_directory(folder, ignored)) return {};
  if (folder.has_relative_path()) {
    TROUPE_TRY(make_private_folder(folder.parent_path()));
  }
  if (::mkdir(folder.c_str(), 0700) == 0) return {};
  auto error = failure("make the folder", folder);
  if (fs::is_directory(folder, ignored)) return {};  // Another process was quicker.
  return error;
}

Result<File> File::open(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return failure("write", path);
  return File(descriptor, path);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

Result<> File::write_at(std::size_t offset, ByteView bytes) const {
  while (!bytes.empty()) {
    const auto written = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return failure("write", path_);
    bytes.remove_prefix(written);
    offset += written;
  }
  return {};
}

Result<> File::cut_at(std::size_t size) const {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) return failure("write", path_);
  return {};
}

Result<> File::sync() const {
  if (::fdatasync(descriptor_) != 0) return failure("write", path_);
  return {};
}

Result<> File::rename(const fs::path& path) {
  if (::rename(path_.c_str(), path.c_str()) != 0) return failure("write", path);
  path_ = path;
  return {};
}

Result<bool> File::try_lock() const {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  return failure("lock", path_);
}

Result<> File::lock() const {
  while (::flock(descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) return failure("lock", path_);
  }
  return {};
}

Result<File> replace_file(const fs::path& path, ByteView bytes, Outlives outlives) {
  const fs::path draft = path.string() + "." + random_text(8) + ".part";
  const bool durable = outlives == Outlives::power_cut;
  auto file = File::open(draft);
  TROUPE_TRY(file);
  auto done = file->write_at(0, bytes);
  if (done && durable) done = file->sync();
  if (done) done = file->rename(path);
  if (!done) {
    ::unlink(draft.c_str());
    return std::unexpected(done.error());
  }
  // The file is in place whatever this says, and some file systems cannot sync a folder.
  if (durable) std::ignore = sync(path.parent_path());
  return file;
}

Result<> sync(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return failure("open", path);
  Result<> result;
  if (::fsync(descriptor) != 0) result = failure("write", path);
  ::close(descriptor);
  return result;
}

std::string_view program_name() { return program_invocation_short_name; }

fs::path program_folder() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
}

Result<std::vector<fs::path>> libraries_of(const fs::path& program) {
  const Result<std::string> trace = loader_trace(program);
  TROUPE_TRY(trace);
  std::vector<fs::path> libraries;
  for (const auto part : std::views::split(*trace, '\n')) {
    const std::string_view line(part);
    constexpr std::string_view arrow = " => ";
    const std::size_t middle = line.find(arrow);
    if (middle == std::string_view::npos) continue;
    const std::string_view place = line.substr(middle + arrow.size());
    if (!place.starts_with('/')) {
      return fail("{} needs {}, which is missing.", program.string(), line.substr(1, middle - 1));
    }
    libraries.emplace_back(place.substr(0, place.rfind(" (")));
  }
  if (libraries.empty()) return fail("Cannot tell which libraries {} needs.", program.string());
  return libraries;
}

}  // namespace troupe::client::platform
