// Runs the Journal on threads of its own.
#pragma once

#include <atomic>

#include "client/link/file_cache.hpp"
#include "client/link/journal.hpp"
#include "client/link/worker.hpp"
#include "core/document/change.hpp"

namespace troupe::client {

/// Any thread may call it, and no call blocks. Writing and syncing have a thread each, so that an edit is out of the
/// process, and safe from its death, without waiting for the slow sync of the edit before.
class Storage {
 public:
  /// Called on the storage's threads.
  struct Listener {
    std::function<void(Stored stored, std::vector<std::string> warnings)> opened;
    /// The entry is as safe as the disk allows. They come in the order in which they were added.
    std::function<void(SharedEntry entry)> journalled;
    /// Asks for `replace_cache`, once.
    std::function<void()> wants_cache;
    /// Why nothing can be written, or an empty text once it can again.
    std::function<void(std::string problem)> problem;
  };

  Storage(FileCache& files, Listener listener);
  /// Waits until all is written.
  ~Storage();
  /// The first call. With no folder, entries only pass through.
  void open(std::filesystem::path folder);

  void add_edit(Bytes update, const Change& change);
  /// The cache must be holding the file.
  void add_file(std::string hash);
  /// Changes the journal, if there is one, and writes it.
  void record(std::move_only_function<void(Journal&)> change);
  void replace_cache(Bytes state, std::vector<Bytes> later = {});
  /// Runs `task` once every entry added so far has been reported as journalled.
  void after_entries(Worker::Task task);

 private:
  void add(Entry entry);
  void write();
  void sync();
  void report(const Result<>& outcome);

  FileCache& files_;
  Listener listener_;
  // These belong to the writer's thread.
  std::optional<Journal> journal_;
  std::uint64_t next_number_ = 1;
  std::string problem_;
  std::vector<std::filesystem::path> unsynced_files_;
  bool retrying_ = false;
  bool cache_asked_ = false;

  /// Counts the writes, so that one sync can serve all that came before it.
  std::atomic<std::uint64_t> writes_ = 0;
  // These belong to the syncer's thread.
  std::uint64_t synced_writes_ = 0;
  std::shared_ptr<const platform::File> synced_file_;

  Worker syncer_;
  Worker writer_;
};

}  // namespace troupe::client
