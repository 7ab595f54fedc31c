#include "server/store/log_writer.hpp"

#include "server/base/log.hpp"
#include "server/base/metrics.hpp"
#include "server/store/migrations.hpp"

namespace troupe::server {
namespace {

constexpr std::chrono::milliseconds retry_pause{250};
/// How often an idle writer makes sure that it still holds the lock.
constexpr std::chrono::seconds idle_check{2};
constexpr std::size_t commit_bytes = 32 * limits::mebibyte;

}  // namespace

LogWriter::LogWriter(std::unique_ptr<Sql> sql, std::string address, std::int64_t start, Metrics& metrics)
    : sql_(std::move(sql)),
      address_(std::move(address)),
      start_(start),
      metrics_(metrics),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void LogWriter::append(LogWrite write, std::move_only_function<void()> stored) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({std::move(write), std::move(stored)});
  }
  arrived_.notify_one();
}

void LogWriter::run(const std::stop_token& stop) {
  Time next_retry;
  while (!stop.stop_requested() && !deposed_) {
    std::vector<Job> jobs = take_jobs(stop);
    if (jobs.empty()) {
      if (sql_ && !sql_->alive()) sql_.reset();
      if (!stop.stop_requested()) connect();
    } else if (!connect() || !try_to_store(jobs)) {
      std::ranges::move(jobs, std::back_inserter(failed_));
    }
    if (failed_.empty() || Clock::now() < next_retry || !connect()) continue;
    for (Job& job : std::exchange(failed_, {})) {
      if (!sql_ || !try_to_store({&job, 1})) failed_.push_back(std::move(job));
    }
    next_retry = Clock::now() + retry_pause;
    if (failed_.empty()) report({});
  }
}

std::vector<LogWriter::Job> LogWriter::take_jobs(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, stop, failed_.empty() && sql_ ? idle_check : retry_pause, [&] { return !jobs_.empty(); });
  std::vector<Job> jobs;
  for (std::size_t bytes = 0; !jobs_.empty() && bytes < commit_bytes; jobs_.pop_front()) {
    for (const LogEntry& entry : jobs_.front().write.entries) bytes += entry.update.size() + entry.change.size();
    jobs.push_back(std::move(jobs_.front()));
  }
  return jobs;
}

bool LogWriter::connect() {
  if (sql_) return true;
  metrics_.database_up = false;
  try {
    auto sql = std::make_unique<Sql>(address_);
    const bool locked = store::lock_server(*sql);
    const bool went_back = last_sequence_ != 0 && !store::holds_update(*sql, last_project_, last_sequence_);
    deposed_ = went_back || store::latest_start(*sql) != start_;
    // With no other start, the lock's holder is this server's own lost connection, which the database will end.
    if (!locked) report("The database still counts the lost connection as open.");
    if (!locked || deposed_) return false;
    sql_ = std::move(sql);
    metrics_.database_up = true;
    if (failed_.empty()) report({});
    return true;
  } catch (const std::exception& error) {
    report(error.what());
    return false;
  }
}

bool LogWriter::try_to_store(std::span<Job> jobs) {
  std::vector<const LogWrite*> writes;
  std::size_t updates = 0;
  for (const Job& job : jobs) {
    writes.push_back(&job.write);
    updates += job.write.entries.size();
  }
  const Time start = Clock::now();
  try {
    store::append(*sql_, writes);
  } catch (const std::exception& error) {
    ++metrics_.failed_commits;
    report(error.what());
    if (!sql_->alive()) sql_.reset();
    return false;
  }
  metrics_.count_commit(updates, Clock::now() - start);
  last_project_ = writes.back()->project;
  last_sequence_ = writes.back()->entries.back().sequence;
  for (Job& job : jobs) job.stored();
  return true;
}

void LogWriter::report(std::string_view trouble) {
  if (trouble == last_trouble_) return;
  last_trouble_ = trouble;
  if (trouble.empty()) {
    log::info("Edits can be stored again.");
  } else {
    log::warning("Edits cannot be stored, and wait: {}", trouble);
  }
}

}  // namespace troupe::server
