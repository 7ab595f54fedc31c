// One editor's copy of a project on disk: a cache of the whole, and a journal of all that happened since.
#pragma once

#include "client/link/journal_format.hpp"
#include "client/link/platform.hpp"

namespace troupe::client {

/// A project's folder has numbered slots, each a cache, a journal and a lock. Belongs to one thread.
class Journal {
 public:
  /// Locks the first free slot, and takes over the content of every other free one. What it found goes into `stored`,
  /// and a sentence for whatever it could not read into `warnings`.
  static Result<Journal> open(const std::filesystem::path& folder, Stored& stored, std::vector<std::string>& warnings);

  // These only collect frames for `write`.
  void add_state(ByteView update) { add(journal_format::state_frame(update)); }
  void add_update(ByteView update) { add(journal_format::update_frame(update)); }
  void add_entry(const SharedEntry& entry);
  void settle(std::uint64_t number);
  void set_role(protocol::Role role);

  /// After a failure nothing is lost, and the next call tries again.
  Result<> write();
  /// For syncing on another thread.
  std::shared_ptr<const platform::File> file() const { return file_; }

  /// Whether the journal has grown to where a new cache pays off.
  bool wants_cache() const;
  /// `state` and the `later` updates must hold every update added so far. Cuts the journal down to its entries, once
  /// the cache is in place.
  Result<> replace_cache(ByteView state, std::span<const Bytes> later = {});
  /// Forgets the project and the entries.
  Result<> clear();

 private:
  struct Slot {
    std::filesystem::path stem;
    platform::File lock;

    std::filesystem::path cache() const { return stem.string() + ".cache"; }
    std::filesystem::path journal() const { return stem.string() + ".journal"; }
  };
  struct Content;

  explicit Journal(Slot slot) : slot_(std::move(slot)) {}
  static Result<std::optional<Slot>> lock_slot(const std::filesystem::path& stem);
  static std::optional<Content> read_slot(const Slot& slot, std::vector<std::string>& warnings);
  Result<> resume(const Content& content);
  void adopt_others(Stored& stored, std::vector<std::string>& warnings);
  void add(Bytes frame);

  Slot slot_;
  std::shared_ptr<const platform::File> file_;
  /// Kept, and kept locked, until what they held is safely in this journal.
  std::vector<Slot> adopted_;
  Entries entries_;
  std::optional<protocol::Role> role_;
  Bytes unwritten_;
  std::size_t written_ = 0;
  std::size_t cache_size_ = 0;
  std::size_t grown_ = 0;
  bool damaged_ = false;
};

}  // namespace troupe::client
