#include "client/link/platform.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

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
  if (const auto named = environment("HOME"); !named.empty()) return named;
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

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path config_home() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path data_home() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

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

}  // namespace troupe::client::platform
