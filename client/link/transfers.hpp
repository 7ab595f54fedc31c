// Moves files between the cache and the server, in the background.
#pragma once

#include "client/link/api.hpp"
#include "client/link/file_cache.hpp"
#include "client/link/worker.hpp"

namespace troupe::client {

/// Any thread may call it, and no call blocks. Callbacks come on its own threads.
class Transfers {
 public:
  using Deliver = std::function<void(std::string hash, std::shared_ptr<const Bytes> bytes)>;

  Transfers(FileCache& cache, ProjectId project, Deliver deliver);
  /// Cancels what is under way.
  ~Transfers();

  /// Downloads wait while there is no login, and all try again at once when there is one.
  void set_login(std::optional<Login> login);

  /// Delivers the file from the cache or the server, trying until it has it.
  void fetch(const std::string& hash);
  /// Only sees to it that the cache has the file.
  void prefetch(const std::string& hash);

  /// `done` gets false if the file has vanished from this computer.
  void upload(const Login& login, const std::string& hash, std::function<void(ApiResult<bool>)> done);
  /// Uploads the files that the cache has and the server lacks, trying until it has: those in `only`, or with none,
  /// all.
  void give_back(std::set<std::string> only = {});
  /// Runs `task`, which may block on the server, in turn with the uploads.
  void call(const Login& login, std::function<void(const Api&)> task);

 private:
  struct Download {
    bool wanted = false;
    bool running = false;
    std::chrono::milliseconds pause{250};
  };
  void queue(const std::string& hash, bool wanted);
  void download(const std::string& hash);
  ApiResult<> upload_missing(const Login& login, const std::set<std::string>& only);

  FileCache& cache_;
  ProjectId project_;
  Deliver deliver_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::optional<Login> login_;
  std::map<std::string, Download> downloads_;
  /// Apart from the others, so that a cached file never waits for the network.
  Worker reader_;
  Worker downloader_{3};
  Worker uploader_;
};

}  // namespace troupe::client
