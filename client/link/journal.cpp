#include "client/link/journal.hpp"

#include <limits>
#include <ranges>
#include <set>
#include <unordered_set>

#include "core/base/files.hpp"
#include "core/base/id.hpp"
#include "core/base/limits.hpp"

namespace troupe::client {
namespace {

namespace fs = std::filesystem;

struct FileReading : journal_format::Reading {
  std::size_t size = 0;
};

/// A damaged file is copied aside first, since it is about to be written over.
Result<FileReading> read_part(const fs::path& path, Stored& into, std::vector<std::string>& warnings) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return FileReading{};
  const auto bytes = read_file(path, std::numeric_limits<std::uint32_t>::max());
  TROUPE_TRY(bytes);
  const auto reading = journal_format::read(*bytes, into);
  if (!reading) return fail("{} is left alone: {}.", path.string(), reading.error().message);
  if (reading->damaged) {
    const fs::path copy = path.string() + "." + sha256(*bytes).substr(0, 8) + ".damaged";
    TROUPE_TRY(platform::replace_file(copy, *bytes));
    warnings.push_back(fmt::format(
        "Part of the copy on this computer is damaged, and was left out. The file is kept as {}.", copy.string()));
  }
  return FileReading{*reading, bytes->size()};
}

std::set<fs::path> used_stems(const fs::path& folder) {
  std::set<fs::path> stems;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); it != fs::directory_iterator(); it.increment(error)) {
    if (it->path().extension() == ".journal") stems.insert(fs::path(it->path()).replace_extension());
  }
  return stems;
}

}  // namespace

struct Journal::Content {
  Stored stored;
  FileReading cache;
  FileReading journal;
};

Result<Journal> Journal::open(const fs::path& folder, Stored& stored, std::vector<std::string>& warnings) {
  TROUPE_TRY(platform::make_private_folder(folder));
  std::vector<Slot> unreadable;  // Locked until the end, so that they are not tried for adoption as well.
  for (int number = 1;; ++number) {
    auto slot = lock_slot(folder / std::to_string(number));
    TROUPE_TRY(slot);
    if (!*slot) continue;
    auto content = read_slot(**slot, warnings);
    if (!content) {
      unreadable.push_back(std::move(**slot));
      continue;
    }
    Journal journal(std::move(**slot));
    TROUPE_TRY(journal.resume(*content));
    stored = std::move(content->stored);
    journal.adopt_others(stored, warnings);
    stored.entries = journal.entries_;
    stored.role = journal.role_;
    return journal;
  }
}

/// Lock files are never removed: another process may have one open and be about to lock it.
Result<std::optional<Journal::Slot>> Journal::lock_slot(const fs::path& stem) {
  auto file = platform::File::open(stem.string() + ".lock");
  TROUPE_TRY(file);
  const auto locked = file->try_lock();
  TROUPE_TRY(locked);
  if (!*locked) return std::nullopt;
  return Slot{stem, *std::move(file)};
}

std::optional<Journal::Content> Journal::read_slot(const Slot& slot, std::vector<std::string>& warnings) {
  Content content;
  const auto cache = read_part(slot.cache(), content.stored, warnings);
  const auto journal = cache ? read_part(slot.journal(), content.stored, warnings) : cache;
  if (!journal) {
    warnings.push_back(journal.error().message);
    return std::nullopt;
  }
  content.cache = *cache;
  content.journal = *journal;
  if (!content.stored.whole) content.stored.updates.clear();
  return content;
}

Result<> Journal::resume(const Content& content) {
  auto file = platform::File::open(slot_.journal());
  TROUPE_TRY(file);
  TROUPE_TRY(file->cut_at(content.journal.end));
  file_ = std::make_shared<const platform::File>(*std::move(file));
  written_ = grown_ = content.journal.end;
  if (written_ == 0) {
    unwritten_ = journal_format::header;
    std::ignore = platform::sync(slot_.stem.parent_path());
  }
  cache_size_ = content.cache.size;
  damaged_ = content.cache.damaged || content.journal.damaged;
  entries_ = content.stored.entries;
  role_ = content.stored.role;
  return {};
}

void Journal::adopt_others(Stored& stored, std::vector<std::string>& warnings) {
  // A crash in the middle of an adoption leaves the same entries in two slots.
  std::unordered_set<ByteView> held;
  for (const auto& entry : entries_ | std::views::values) held.insert(entry->update);

  for (const auto& stem : used_stems(slot_.stem.parent_path())) {
    auto slot = lock_slot(stem).value_or(std::nullopt);
    auto content = slot ? read_slot(*slot, warnings) : std::nullopt;
    if (!content) continue;
    auto& other = content->stored;
    for (auto& update : other.updates) {
      std::exchange(stored.whole, true) ? add_update(update) : add_state(update);
      stored.updates.push_back(std::move(update));
    }
    for (const auto& entry : other.entries | std::views::values) {
      if (!entry->is_file() && held.contains(entry->update)) continue;
      auto copy = std::make_shared<Entry>(*entry);
      copy->number = entries_.empty() ? 1 : entries_.rbegin()->first + 1;
      held.insert(copy->update);
      add_entry(copy);
    }
    if (!role_ && other.role) set_role(*other.role);
    adopted_.push_back(*std::move(slot));
  }
}

void Journal::add(Bytes frame) {
  grown_ += frame.size();
  unwritten_ = unwritten_.empty() ? std::move(frame) : std::move(unwritten_) + frame;
}

void Journal::add_entry(const SharedEntry& entry) {
  entries_[entry->number] = entry;
  add(journal_format::entry_frame(*entry));
}

void Journal::settle(std::uint64_t number) {
  if (entries_.erase(number) != 0) add(journal_format::settled_frame(number));
}

void Journal::set_role(protocol::Role role) {
  if (std::exchange(role_, role) != role) add(journal_format::role_frame(role));
}

Result<> Journal::write() {
  // What a failed attempt left on disk is the start of these same bytes, so it is simply written over.
  TROUPE_TRY(file_->write_at(written_, unwritten_));
  written_ += std::exchange(unwritten_, {}).size();
  if (adopted_.empty()) return {};
  TROUPE_TRY(file_->sync());
  for (const auto& slot : std::exchange(adopted_, {})) {
    std::error_code ignored;
    fs::remove(slot.cache(), ignored);
    fs::remove(slot.journal(), ignored);
  }
  return {};
}

bool Journal::wants_cache() const { return damaged_ || grown_ > std::max(limits::mebibyte, cache_size_); }

Result<> Journal::replace_cache(ByteView state, std::span<const Bytes> later) {
  // Even after a failure, the next attempt waits until there is as much again to gain.
  grown_ = 0;
  damaged_ = false;
  const Bytes cache = journal_format::cache(state, later);
  TROUPE_TRY(platform::replace_file(slot_.cache(), cache));
  cache_size_ = cache.size();

  Bytes journal(journal_format::header);
  if (role_) journal += journal_format::role_frame(*role_);
  for (const auto& entry : entries_ | std::views::values) journal += journal_format::entry_frame(*entry);
  auto file = platform::replace_file(slot_.journal(), journal);
  TROUPE_TRY(file);
  file_ = std::make_shared<const platform::File>(*std::move(file));
  written_ = journal.size();
  unwritten_.clear();
  return {};
}

Result<> Journal::clear() {
  TROUPE_TRY(file_->cut_at(0));
  std::error_code ignored;
  fs::remove(slot_.cache(), ignored);
  entries_.clear();
  role_.reset();
  unwritten_ = journal_format::header;
  written_ = cache_size_ = grown_ = 0;
  return {};
}

}  // namespace troupe::client
