#include "server/agents/mirror.hpp"

#include "server/agents/runs.hpp"
#include "server/base/log.hpp"
#include "server/base/long_work.hpp"

namespace troupe::server {

Mirrors::Mirrors(const Settings& settings) : settings_(settings), runs_(std::make_shared<Runs>()) {}

Result<Mirrors::Loan> Mirrors::borrow(Sql& sql, const ProjectId& project) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<Slot>& entry = slots_[project];
  if (!entry) entry = std::make_shared<Slot>();
  entry->used = Clock::now();
  const std::shared_ptr<Slot> slot = entry;
  lock.unlock();

  Loan loan(slot);
  std::optional<Mirror>& mirror = slot->mirror;
  const StoredDocument news = store::read_document(sql, project, mirror ? mirror->replica.sequence : -1);
  if (!mirror) mirror.emplace(Replica{.document = Document({.size_limit = settings_.document_bytes})});
  if (const Result<> applied = mirror->replica.catch_up(news); !applied) {
    mirror.reset();
    log::error("Project {} is damaged in the database: {}", project, applied.error().message);
    return fail("This project is damaged in the database. The server's log says how.");
  }
  return loan;
}

void Mirrors::tidy() {
  std::vector<std::shared_ptr<Slot>> unused;
  const Duration kept = std::max(settings_.unload_after, settings_.agent_presence);
  std::unique_lock lock(mutex_);
  std::erase_if(slots_, [&](const auto& entry) {
    if (entry.second.use_count() > 1 || Clock::now() - entry.second->used < kept) return false;
    unused.push_back(entry.second);
    return true;
  });
  lock.unlock();
  if (unused.empty()) return;
  const LongWork freeing;
  unused.clear();
}

}  // namespace troupe::server
