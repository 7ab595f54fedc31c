// Brings files into the open project, one at a time and each as one undo step, reading them in the background.
#pragma once

#include <deque>

#include "client/editor/project/snapshot_taker.hpp"
#include "core/formats/import.hpp"

namespace troupe::editor {

class Importer {
 public:
  Importer(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), taker_(workspace, remote), errands_(remote.tasks) {}

  /// At the start of a frame.
  void update();

  /// With a scene point, an image is also placed there as a sprite. A project that is not empty first gets one
  /// automatic snapshot for them all.
  void add(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at = {});
  /// Fills a new project. This is where its history starts, so it cannot be undone.
  void add_starter(const std::string& id);

  /// The name of what is being read; empty when nothing is.
  std::string current() const { return queue_.empty() ? "" : queue_.front().name; }
  std::size_t waiting() const { return queue_.size(); }
  /// How many imports have changed the project.
  std::size_t finished() const { return finished_; }
  void cancel();

 private:
  struct Job {
    std::string name;
    std::function<Result<Import>(const ImportTarget&)> read;
    std::optional<Vec2> at;
    bool undoable = true;
  };
  void start_next();
  void take(Result<Import> import);
  void finish(const Job& job, Import& import);
  RecordId place_sprite(Import& import, Vec2 at);

  Workspace& workspace_;
  std::deque<Job> queue_;
  /// The first job's, while it waits for its snapshot or for a look back to end.
  std::optional<Import> read_;
  bool snapshot_due_ = false;
  std::size_t finished_ = 0;
  SnapshotTaker taker_;
  Errands errands_;
};

}  // namespace troupe::editor
