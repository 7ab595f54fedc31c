// All that the server asks of the operating system, beyond sockets and plain files. This one is for Linux.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"
#include "server/base/metrics.hpp"

namespace troupe::server::platform {

/// Call before any thread starts. Holds back the signals that ask to stop, and allows as many open files as it may.
void prepare_process();
/// Whether SIGTERM, SIGINT or SIGHUP came, waiting for at most `limit`.
bool wait_for_stop(std::chrono::milliseconds limit);
/// Makes the calling thread give way to the others when the processors are busy.
void lower_thread_priority();
/// Hands the memory that has been freed back to the system.
void return_free_memory();
/// Reads a variable and removes it.
std::string take_variable(const char* name);
std::filesystem::path own_folder();
std::vector<std::filesystem::path> search_path();
std::string host_name();
ProcessUsage process_usage();

/// A file of mode 0600 that appears at its path only once it is whole and on disk.
class NewFile {
 public:
  static Result<NewFile> open(const std::filesystem::path& path);
  NewFile(NewFile&& other) noexcept;
  NewFile& operator=(NewFile&&) = delete;
  /// Leaves nothing behind, unless it was kept.
  ~NewFile();

  Result<> write(ByteView bytes);
  Result<> keep();

 private:
  NewFile(std::filesystem::path path, std::string draft, int descriptor);
  std::filesystem::path path_;
  std::string draft_;
  int descriptor_;
};
Result<> write_private_file(const std::filesystem::path& path, ByteView bytes);
/// Puts a file, or the names in a folder, on disk, as far as its file system can.
void sync(const std::filesystem::path& path);

/// An exclusive lock that ends with the last process that has it open, however that ends.
class FileLock {
 public:
  static Result<FileLock> open(const std::filesystem::path& file);
  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

  bool try_lock() const;
  int descriptor() const { return descriptor_; }

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}
  int descriptor_;
};

struct User {
  unsigned id = 0;
  unsigned group = 0;
};
/// Who a child should run as so as not to be root: the owner of `folder`, or else nobody. Nothing unless we are root.
std::optional<User> unprivileged_user(const std::filesystem::path& folder);
/// Makes `folder` private, and hands it and all in it to `user`, if there is one.
Result<> make_private(const std::filesystem::path& folder, const std::optional<User>& user);
/// A new folder whose path is short enough for a Unix socket.
Result<std::filesystem::path> make_short_folder();

/// How a child names the folder that it starts in. Unlike the full path, it works below folders that the child may not
/// enter, such as a home folder or one from `mktemp -d`, so none of those has to be opened up.
inline constexpr std::string_view working_folder = "/proc/self/cwd";

struct Launch {
  std::vector<std::string> arguments;
  std::filesystem::path folder;
  /// Gets its standard output and error.
  std::filesystem::path log;
  std::optional<User> user;
  /// Stays open in the child and in its children.
  const FileLock& lock;
};
enum class ProcessId : int {};
/// Starts a program with an empty environment, out of reach of the terminal's Ctrl+C.
Result<ProcessId> launch(const Launch& what);
/// Once a child has ended, and only once: whether it succeeded.
std::optional<bool> reap(ProcessId child);

enum class Urgency { orderly, immediate };
/// Sends the signal that PostgreSQL takes for a fast or an immediate shutdown.
void ask_to_end(ProcessId process, Urgency urgency);

}  // namespace troupe::server::platform
