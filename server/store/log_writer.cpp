#include "server/store/log_writer.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

#include "server/base/errand.hpp"
#include "server/base/log.hpp"
#include "server/base/long_work.hpp"
#include "server/base/metrics.hpp"
#include "server/base/rate_limit.hpp"
#include "server/store/migrations.hpp"

namespace troupe::server {
namespace {

constexpr std::chrono::milliseconds retry_pause{250};
constexpr std::chrono::milliseconds longest_gathering{2};
/// A commit costs about as much as 40 edits in it. So after a burst of them, they come no oftener than this.
constexpr unsigned commits_a_second = 250;
constexpr std::chrono::milliseconds commit_burst{256};
/// How often an idle writer makes sure that it is still connected.
constexpr std::chrono::seconds idle_check{2};
constexpr std::size_t commit_bytes = 32 * limits::mebibyte;

struct Job {
  Job(LogWrite wanted, LogWriter::Answer then) : write(std::move(wanted)), answer(std::move(then)) {
    for (const LogEntry& entry : write.entries) bytes += entry.update.size() + entry.change.size();
  }

  bool is_large() const { return bytes >= part_bytes; }

  LogWrite write;
  LogWriter::Answer answer;
  std::size_t bytes = 0;
  /// An attempt has failed, and may have stored it all the same.
  bool tried = false;
};

/// Shared with each gathering, since one may outlive the writer.
struct Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Job> jobs;
  int gatherings = 0;
  /// Threads that will come to store what is gathered, or to wake the lane's.
  int planned = 0;
  /// One of them came so late that the jobs have had their time of gathering.
  bool overdue = false;
  bool stopping = false;
  /// The lane's thread waits with a sound connection, which another thread may borrow.
  bool resting = false;
  bool lent = false;

  void add(Job job) {
    change([&] {
      jobs.push_back(std::move(job));
      return jobs.size() == 1 && awaits_thread();
    });
  }

  /// Whether there are jobs that only the lane's own thread will see to.
  bool awaits_thread() const { return !jobs.empty() && !lent && planned == 0; }

  /// Those for the next commit.
  std::vector<Job> take() {
    overdue = false;
    std::vector<Job> taken;
    for (std::size_t bytes = 0; !jobs.empty() && bytes < commit_bytes; jobs.pop_front()) {
      bytes += jobs.front().bytes;
      taken.push_back(std::move(jobs.front()));
    }
    return taken;
  }

  void change(const auto& action) {
    std::unique_lock lock(mutex);
    const bool worth_waking = action();
    lock.unlock();
    if (worth_waking) changed.notify_one();
  }
};

}  // namespace

class LogWriter::Lane {
 public:
  /// With no connection, it makes one only when there is something to write.
  Lane(LogWriter& writer, std::unique_ptr<Sql> sql)
      : writer_(writer), stays_connected_(sql != nullptr), sql_(std::move(sql)), thread_([this] { run(); }) {}
  ~Lane() {
    queue->change([this] { return queue->stopping = true; });
  }

  const std::shared_ptr<Queue> queue = std::make_shared<Queue>();

  /// Leaves it to the lane's thread, unless the lane has nothing else to do.
  void store_here(Job job) {
    std::unique_lock lock(queue->mutex);
    const bool borrowed = queue->jobs.empty() && borrow();
    lock.unlock();
    borrowed ? store_borrowing({&job, 1}) : queue->add(std::move(job));
  }

  /// The same for all that are waiting. `plan` goes as soon as it is settled who stores them.
  void store_waiting_here(std::shared_ptr<const void> plan) {
    std::unique_lock lock(queue->mutex);
    const bool borrowed = !queue->jobs.empty() && !queue->jobs.front().tried && borrow();
    std::vector<Job> jobs = borrowed ? queue->take() : std::vector<Job>();
    lock.unlock();
    plan = nullptr;
    if (borrowed) store_borrowing(jobs);
  }

 private:
  using Refused = std::set<ProjectId>;

  /// Takes the connection, if it is free and a commit is due. Under the queue's lock.
  bool borrow() {
    const bool free = queue->resting && !queue->lent && queue->gatherings == 0;
    if (!free || writer_.deposed_ || !rate_.allows(Clock::now())) return false;
    rate_.count(Clock::now());
    queue->lent = true;
    return true;
  }

  void store_borrowing(std::span<Job> jobs) {
    const std::optional<Refused> refused = try_to_store(jobs, store::Attempt::first);
    queue->change([&] {
      queue->lent = false;
      if (!refused) {
        for (Job& job : jobs) job.tried = true;
        queue->jobs.insert(queue->jobs.begin(), std::move_iterator(jobs.begin()), std::move_iterator(jobs.end()));
      }
      return !queue->jobs.empty() || !queue->resting;
    });
    if (refused) answer(jobs, *refused);
  }

  static void answer(std::span<Job> jobs, const Refused& refused) {
    const auto answer_all = [&] {
      for (Job& job : jobs) job.answer(!refused.contains(job.write.project));
    };
    jobs.size() > 1 ? errand::bundle(answer_all) : answer_all();
  }

  bool store_and_answer(std::span<Job> jobs, store::Attempt attempt) {
    const std::optional<Refused> refused = try_to_store(jobs, attempt);
    if (refused) answer(jobs, *refused);
    return refused.has_value();
  }

  void run() {
    Time next_retry;
    for (auto jobs = take_jobs(); jobs && !writer_.deposed_; jobs = take_jobs()) {
      if (jobs->empty()) {
        if (sql_ && !sql_->alive()) sql_.reset();
        if (stays_connected_) connect();
      } else if (!connect() || !store_and_answer(*jobs, store::Attempt::first)) {
        std::ranges::move(*jobs, std::back_inserter(failed_));
      }
      if (failed_.empty() || Clock::now() < next_retry || !connect()) continue;
      for (Job& job : std::exchange(failed_, {})) {
        if (!sql_ || !store_and_answer({&job, 1}, store::Attempt::repeated)) failed_.push_back(std::move(job));
      }
      next_retry = Clock::now() + retry_pause;
      if (failed_.empty()) report({});
    }
  }

  /// Nothing once it is to stop.
  std::optional<std::vector<Job>> take_jobs() {
    const bool troubled = !failed_.empty() || (stays_connected_ && !sql_);
    std::unique_lock lock(queue->mutex);
    queue->resting = !troubled && sql_ != nullptr;
    queue->changed.wait_for(lock, troubled ? retry_pause : idle_check,
                            [&] { return queue->stopping || !queue->jobs.empty(); });
    queue->resting = false;
    queue->changed.wait(lock, [&] { return !queue->lent; });
    const Duration pause = queue->jobs.empty() ? Duration::zero() : rate_.count(Clock::now());
    if (pause > Duration::zero()) queue->changed.wait_for(lock, pause, [&] { return queue->stopping; });
    queue->changed.wait_for(lock, longest_gathering, [&] { return queue->gatherings == 0 || queue->overdue; });
    if (queue->stopping) return std::nullopt;
    std::vector<Job> jobs;
    for (Job& job : queue->take()) (job.tried ? failed_ : jobs).push_back(std::move(job));
    return jobs;
  }

  bool connect() {
    if (sql_) return true;
    try {
      sql_ = writer_.connect();
      if (!sql_ && !writer_.deposed_) report("The database is being restored or upgraded.");
      if (sql_ && failed_.empty()) report({});
    } catch (const std::exception& error) {
      report(error.what());
    }
    if (stays_connected_) writer_.metrics_.database_up = sql_ != nullptr;
    return sql_ != nullptr;
  }

  /// Nothing if it failed.
  std::optional<Refused> try_to_store(std::span<const Job> jobs, store::Attempt attempt) {
    try {
      std::vector<const LogWrite*> writes;
      for (const Job& job : jobs) writes.push_back(&job.write);
      const LongWork long_work(jobs.front().bytes);
      const Time start = Clock::now();
      Refused refused = store::append(*sql_, writer_.server_, writes, attempt);
      std::erase_if(writes, [&](const LogWrite* write) { return refused.contains(write->project); });
      if (!writes.empty()) note_commit(writes, Clock::now() - start);
      return refused;
    } catch (const std::exception& error) {
      ++writer_.metrics_.failed_commits;
      report(error.what());
      if (!sql_->alive()) sql_.reset();
      return std::nullopt;
    }
  }

  void note_commit(std::span<const LogWrite* const> writes, Duration time) {
    std::size_t updates = 0;
    for (const LogWrite* write : writes) updates += write->entries.size();
    writer_.metrics_.count_commit(updates, time);
    const std::scoped_lock lock(writer_.marks_mutex_);
    writer_.marks_[this] = {writes.back()->project, writes.back()->entries.front().sequence};
  }

  void report(std::string_view trouble) {
    if (trouble == last_trouble_) return;
    last_trouble_ = trouble;
    if (trouble.empty()) {
      log::info("Edits can be stored again.");
    } else {
      log::warning("Edits cannot be stored, and wait: {}", trouble);
    }
  }

  LogWriter& writer_;
  const bool stays_connected_;
  std::unique_ptr<Sql> sql_;
  RateLimit rate_{commits_a_second, commit_burst};
  std::string last_trouble_;
  /// They are tried one by one, so that what one project cannot store holds up no other.
  std::vector<Job> failed_;
  std::jthread thread_;
};

LogWriter::LogWriter(std::unique_ptr<Sql> sql, const Database& database, ServerId server, Metrics& metrics)
    : database_(database), server_(server), generation_(store::generation(*sql)), metrics_(metrics) {
  store::prepare_to_append(*sql);
  lone_ = std::make_unique<Lane>(*this, std::move(sql));
  streaming_ = std::make_unique<Lane>(*this, nullptr);
  large_ = std::make_unique<Lane>(*this, nullptr);
}

LogWriter::~LogWriter() = default;

void LogWriter::append(Flow flow, LogWrite write, Answer answer) {
  Job job(std::move(write), std::move(answer));
  if (job.is_large()) return large_->queue->add(std::move(job));
  (flow == Flow::lone ? lone_ : streaming_)->store_here(std::move(job));
}

void LogWriter::append_gathered(LogWrite write, Answer answer) {
  Job job(std::move(write), std::move(answer));
  const Lane& lane = job.is_large() ? *large_ : *streaming_;
  lane.queue->add(std::move(job));
}

bool LogWriter::is_gathering() const {
  const std::scoped_lock lock(streaming_->queue->mutex);
  return streaming_->queue->gatherings > 0;
}

std::shared_ptr<const void> LogWriter::gather() {
  const std::shared_ptr<Queue> queue = streaming_->queue;
  const std::scoped_lock lock(queue->mutex);
  ++queue->gatherings;
  return {this, [queue](const void* /*writer*/) {
            queue->change([&] { return --queue->gatherings == 0 && queue->awaits_thread(); });
          }};
}

std::move_only_function<void()> LogWriter::plan_commit() {
  const std::shared_ptr<Queue> queue = streaming_->queue;
  std::unique_lock lock(queue->mutex);
  ++queue->planned;
  lock.unlock();
  std::shared_ptr<const void> plan(this, [queue, due = Clock::now() + longest_gathering](const void* /*writer*/) {
    queue->change([&] {
      --queue->planned;
      if (queue->jobs.empty() || queue->lent) return false;
      queue->overdue = queue->overdue || Clock::now() >= due;
      return true;
    });
  });
  return [this, plan = std::move(plan)]() mutable { streaming_->store_waiting_here(std::move(plan)); };
}

std::unique_ptr<Sql> LogWriter::connect() {
  std::unique_ptr<Sql> sql = database_.connect();
  if (!store::count_as_server(*sql)) return nullptr;
  std::unique_lock lock(marks_mutex_);
  const auto marks = marks_;
  lock.unlock();
  const auto is_held = [&](const auto& mark) {
    return store::holds_update(*sql, mark.second.project, mark.second.sequence);
  };
  if (store::stored_version(*sql) != store::latest_version() || store::generation(*sql) != generation_ ||
      !std::ranges::all_of(marks, is_held)) {
    deposed_ = true;
    return nullptr;
  }
  store::prepare_to_append(*sql);
  return sql;
}

}  // namespace troupe::server
