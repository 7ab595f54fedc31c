// Brings files into the open project, one at a time and each as one undo step, reading them in the background.
#pragma once

#include "client/editor/project/requests.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

class Importer {
 public:
  Importer(Workspace& workspace, const Remote& remote);
  ~Importer();

  /// At the start of a frame.
  void update();

  /// With a point of the open scene, an image or an Aseprite file is also placed there as a sprite. Assets that come
  /// with no scene go into `folder`. A project that is not empty first gets one automatic snapshot for them all.
  void add(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at = {}, const RecordId& folder = {},
           bool as_pixel_art = false);
  /// Fills a new project. This is where its history starts, so it cannot be undone.
  void add_starter(const std::string& id);

  /// The name of what is being read; empty when nothing is.
  std::string current() const;
  std::size_t waiting() const;
  /// How many imports have changed the project.
  std::size_t finished() const;
  void cancel();

  struct Progress {
    /// From 0 to 1.
    double done = 0;
    /// Such as "Reading town.tmx".
    std::string doing;
    /// Whether it may move on with no input, and so needs frames.
    bool moving = true;
  };
  /// Of the import in hand.
  Progress progress() const;

  struct Outcome {
    /// Such as "Imported town.tmx: 2 scenes."
    std::string summary;
    std::vector<std::string> warnings;
    bool failed = false;
  };
  /// Of the latest files, those that failed or gave warnings, until whoever shows them clears this.
  std::vector<Outcome>& outcomes();

 private:
  class Queue;
  std::unique_ptr<Queue> queue_;
};

}  // namespace troupe::editor
