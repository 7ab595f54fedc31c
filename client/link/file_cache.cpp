#include "client/link/file_cache.hpp"

#include "client/link/platform.hpp"
#include "core/base/files.hpp"

namespace troupe::client {

void FileCache::hold(const HashedFile& file) {
  const std::scoped_lock lock(mutex_);
  held_.emplace(file.hash, file);
}

void FileCache::release(const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  held_.erase(hash);
}

Result<> FileCache::save_held(std::vector<std::filesystem::path>& written) {
  if (folder_.empty()) return {};
  std::unique_lock lock(mutex_);
  const auto held = held_;
  lock.unlock();
  for (const auto& [hash, file] : held) {
    TROUPE_TRY(save(file));
    written.push_back(folder_ / hash);
    release(hash);
  }
  if (!held.empty()) written.push_back(folder_);
  return {};
}

Result<> FileCache::save(const HashedFile& file) const {
  if (folder_.empty()) return {};
  TROUPE_TRY(platform::make_private_folder(folder_));
  TROUPE_TRY(platform::replace_file(folder_ / file.hash, *file.bytes, platform::Outlives::process));
  return {};
}

std::shared_ptr<const Bytes> FileCache::read(const std::string& hash) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = held_.find(hash); found != held_.end()) return found->second.bytes;
  }
  if (!has_saved(hash)) return nullptr;
  auto bytes = read_file(folder_ / hash);
  if (!bytes) return nullptr;
  if (sha256(*bytes) == hash) return std::make_shared<const Bytes>(*std::move(bytes));
  std::error_code ignored;
  std::filesystem::remove(folder_ / hash, ignored);
  return nullptr;
}

bool FileCache::has_saved(const std::string& hash) const {
  std::error_code ignored;
  return !folder_.empty() && is_sha256(hash) && std::filesystem::exists(folder_ / hash, ignored);
}

std::vector<std::string> FileCache::saved() const {
  std::vector<std::string> hashes;
  std::error_code error;
  for (std::filesystem::directory_iterator it(folder_, error), end; it != end; it.increment(error)) {
    if (auto name = it->path().filename().string(); is_sha256(name)) hashes.push_back(std::move(name));
  }
  return hashes;
}

}  // namespace troupe::client
