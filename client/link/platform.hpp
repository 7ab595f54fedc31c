// The system calls behind private, durable and locked files, and behind copying a program.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe::client::platform {

/// Empty when it is not set.
std::string environment(const char* name);
/// Where the user's programs keep their settings, their data, and what they can fetch again.
std::filesystem::path config_home();
std::filesystem::path data_home();
std::filesystem::path cache_home();

/// Makes it and its missing parents, for this user alone to enter.
Result<> make_private_folder(const std::filesystem::path& folder);

/// An open file that only this user can read.
class File {
 public:
  /// Makes it if it is missing.
  static Result<File> open(const std::filesystem::path& path);
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  /// Once this returns, the bytes outlive the process. After `sync` they outlive a power cut too.
  Result<> write_at(std::size_t offset, ByteView bytes) const;
  Result<> cut_at(std::size_t size) const;
  Result<> sync() const;
  Result<> rename(const std::filesystem::path& path);

  /// Holds the file against every other File, in any process, until it is closed. False if another has it.
  Result<bool> try_lock() const;
  Result<> lock() const;

 private:
  File(int descriptor, std::filesystem::path path) : descriptor_(descriptor), path_(std::move(path)) {}
  int descriptor_;
  std::filesystem::path path_;
};

enum class Outlives { process, power_cut };

/// Writes a private file beside `path` and renames it, so that a reader finds the old content or the new.
Result<File> replace_file(const std::filesystem::path& path, ByteView bytes, Outlives outlives = Outlives::power_cut);
/// Makes a file's content, or the names in a folder, outlive a power cut.
Result<> sync(const std::filesystem::path& path);

/// The name that this program was started under, without its folder.
std::string_view program_name();
/// Where this program's file is, with links followed.
std::filesystem::path program_folder();
/// The shared libraries that a program starts with, each under the name that it is asked for by.
Result<std::vector<std::filesystem::path>> libraries_of(const std::filesystem::path& program);

}  // namespace troupe::client::platform
