#include "client/link/transfers.hpp"

#include <set>

#include "client/link/projects_api.hpp"

namespace troupe::client {

using namespace std::chrono_literals;

Transfers::Transfers(FileCache& cache, ProjectId project, Deliver deliver)
    : cache_(cache), project_(std::move(project)), deliver_(std::move(deliver)) {}

Transfers::~Transfers() {
  stop_.request_stop();
  reader_.stop();
  downloader_.stop();
  uploader_.stop();
}

void Transfers::set_login(std::optional<Login> login) {
  const std::scoped_lock lock(mutex_);
  login_ = std::move(login);
  if (!login_) return;
  for (auto& [hash, state] : downloads_) {
    state.pause = Download{}.pause;
    Worker::Task task = [this, hash] { download(hash); };
    state.wanted ? downloader_.post_first(std::move(task)) : downloader_.post(std::move(task));
  }
}

void Transfers::fetch(const std::string& hash) {
  reader_.post([this, hash] {
    if (auto bytes = cache_.read(hash)) return deliver_(hash, std::move(bytes));
    queue(hash, true);
  });
}

void Transfers::prefetch(const std::string& hash) {
  reader_.post([this, hash] {
    if (!cache_.has_saved(hash)) queue(hash, false);
  });
}

void Transfers::queue(const std::string& hash, bool wanted) {
  const std::scoped_lock lock(mutex_);
  downloads_[hash].wanted |= wanted;
  Worker::Task task = [this, hash] { download(hash); };
  wanted ? downloader_.post_first(std::move(task)) : downloader_.post(std::move(task));
}

void Transfers::download(const std::string& hash) {
  std::unique_lock lock(mutex_);
  const auto state = downloads_.find(hash);
  if (state == downloads_.end() || !login_ || std::exchange(state->second.running, true)) return;
  const Api api(*login_, stop_.get_token());
  const bool guest = login_->guest;
  lock.unlock();

  auto bytes = cache_.read(hash);
  if (!bytes) {
    if (auto fetched = guest ? demo_file(api, project_, hash) : api.get_file(project_, hash)) {
      const HashedFile file(hash, *std::move(fetched));
      std::ignore = cache_.save(file);  // A full disk shows when the journal is written.
      bytes = file.bytes;
    }
  }

  lock.lock();
  if (!bytes) {
    // "Not found" is retried too: a stock client may name a file before it uploads it.
    state->second.running = false;
    downloader_.post_after(state->second.pause, [this, hash] { download(hash); });
    state->second.pause = std::min<std::chrono::milliseconds>(state->second.pause * 2, 30s);
    return;
  }
  const bool wanted = downloads_.extract(state).mapped().wanted;
  lock.unlock();
  if (wanted) deliver_(hash, std::move(bytes));
}

void Transfers::upload(const Login& login, const std::string& hash, std::function<void(ApiResult<bool>)> done) {
  uploader_.post([this, api = Api(login, stop_.get_token()), hash, done = std::move(done)] {
    const auto bytes = cache_.read(hash);
    if (!bytes) return done(false);
    done(api.put_file(project_, hash, *bytes).transform([] { return true; }));
  });
}

void Transfers::give_back(std::set<std::string> only) {
  uploader_.post([this, only = std::move(only)] {
    std::unique_lock lock(mutex_);
    const auto login = login_;
    lock.unlock();
    if (login) {
      const auto outcome = upload_missing(*login, only);
      if (!outcome && outcome.error().over_quota) return uploader_.post_after(15s, [this, only] { give_back(only); });
      if (outcome || outcome.error().cause == ApiError::Cause::refused) return;
    }
    uploader_.post_after(2s, [this, only] { give_back(only); });
  });
}

void Transfers::call(const Login& login, std::function<void(const Api&)> task) {
  uploader_.post([api = Api(login, stop_.get_token()), task = std::move(task)] { task(api); });
}

ApiResult<> Transfers::upload_missing(const Login& login, const std::set<std::string>& only) {
  const Api api(login, stop_.get_token());
  const auto listed = api.files(project_);
  TROUPE_TRY(listed);
  const std::set<std::string> held(listed->begin(), listed->end());
  for (const auto& hash : cache_.saved()) {
    const auto bytes = held.contains(hash) || (!only.empty() && !only.contains(hash)) ? nullptr : cache_.read(hash);
    if (bytes) {
      TROUPE_TRY(api.put_file(project_, hash, *bytes));
    }
  }
  return {};
}

}  // namespace troupe::client
