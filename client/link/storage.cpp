#include "client/link/storage.hpp"

#include "core/document/change_text.hpp"

namespace troupe::client {

Storage::Storage(FileCache& files, Listener listener) : files_(files), listener_(std::move(listener)) {}

Storage::~Storage() {
  writer_.post([this] { write(); });
  writer_.finish();
  syncer_.finish();
}

void Storage::open(std::filesystem::path folder) {
  writer_.post([this, folder = std::move(folder)] {
    Stored stored;
    std::vector<std::string> warnings;
    if (!folder.empty()) {
      auto journal = Journal::open(folder, stored, warnings);
      if (journal) {
        journal_ = *std::move(journal);
      } else {
        report(std::unexpected(journal.error()));
      }
    }
    if (!stored.entries.empty()) next_number_ = stored.entries.rbegin()->first + 1;
    listener_.opened(std::move(stored), std::move(warnings));
    write();
  });
}

void Storage::add_edit(Bytes update, const Change& change) {
  // The text is a fraction of what a copy of the Change would take.
  writer_.post([this, entry = Entry{.update = std::move(update), .change = change_text(change)}]() mutable {
    add(std::move(entry));
  });
}

void Storage::add_file(std::string hash) {
  writer_.post([this, hash = std::move(hash)] { add({.file = hash}); });
}

void Storage::add(Entry entry) {
  entry.number = next_number_++;
  auto shared = std::make_shared<const Entry>(std::move(entry));
  if (journal_) journal_->add_entry(shared);
  write();
  sync();
  // Even if the disk failed: the server is then the only safe place.
  syncer_.post([this, shared = std::move(shared)] { listener_.journalled(shared); });
}

void Storage::record(std::move_only_function<void(Journal&)> change) {
  writer_.post([this, change = std::move(change)]() mutable {
    if (journal_) change(*journal_);
    write();
  });
}

void Storage::replace_cache(Bytes state, std::vector<Bytes> later) {
  record([this, state = std::move(state), later = std::move(later)](Journal& journal) {
    cache_asked_ = false;
    // If there is no room for a new cache, the old one and the journal still hold everything.
    std::ignore = journal.replace_cache(state, later);
  });
}

void Storage::after_entries(Worker::Task task) {
  writer_.post([this, task = std::move(task)]() mutable { syncer_.post(std::move(task)); });
}

void Storage::write() {
  if (!journal_) return;
  const auto saved = files_.save_held(unsynced_files_);
  const auto written = journal_->write();
  ++writes_;
  const bool recovered = saved && written && !problem_.empty();
  report(written ? saved : written);
  if (recovered) sync();
  if (!problem_.empty() && !std::exchange(retrying_, true)) {
    writer_.post_after(std::chrono::seconds(1), [this] {
      retrying_ = false;
      write();
    });
  }
  if (journal_->wants_cache() && !std::exchange(cache_asked_, true)) listener_.wants_cache();
}

void Storage::sync() {
  if (!journal_) return;
  syncer_.post([this, file = journal_->file(), paths = std::exchange(unsynced_files_, {}), write = writes_.load()] {
    Result<> outcome;
    for (const auto& path : paths) {
      if (outcome) outcome = platform::sync(path);
    }
    if (write > synced_writes_ || file != synced_file_) {
      synced_writes_ = writes_;
      synced_file_ = file;
      if (outcome) outcome = file->sync();
    }
    if (!outcome) writer_.post([this, outcome] { report(outcome); });
  });
}

void Storage::report(const Result<>& outcome) {
  const std::string problem = outcome ? "" : outcome.error().message;
  if (problem.empty() == problem_.empty()) return;
  problem_ = problem;
  listener_.problem(problem);
}

}  // namespace troupe::client
