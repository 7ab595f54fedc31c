// A project's files on this computer, by hash.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "client/link/hashed_file.hpp"
#include "core/base/result.hpp"

namespace troupe::client {

/// Any thread may use it, and several processes may share the folder. With no folder it has only what it holds.
class FileCache {
 public:
  explicit FileCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Keeps a new file in memory until it is saved or released. Touches no disk.
  void hold(const HashedFile& file);
  void release(const std::string& hash);
  /// Writes the files that it holds, not yet synced, and adds their paths to `written`.
  Result<> save_held(std::vector<std::filesystem::path>& written);

  /// For a file that the server has, and that can be fetched again if this fails.
  Result<> save(const HashedFile& file) const;
  /// Null if it is missing. One whose bytes no longer have that hash is removed.
  std::shared_ptr<const Bytes> read(const std::string& hash) const;
  bool has_saved(const std::string& hash) const;
  std::vector<std::string> saved() const;

 private:
  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  std::map<std::string, HashedFile> held_;
};

}  // namespace troupe::client
