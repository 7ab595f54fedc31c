// Small pictures of records, made off the editor's thread, and only for those that are asked for.
#pragma once

#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

class Thumbnails {
 public:
  /// The longest side of a picture.
  static constexpr int side = 192;

  Thumbnails(Workspace& workspace, Tasks& tasks);
  ~Thumbnails();

  /// Ask in each frame in which it is in sight. Null until it is ready, and for a record with nothing to show. After an
  /// edit it is the earlier picture until the new one is ready.
  std::shared_ptr<const Image> get(const Record& record);
  /// Between frames: does a slice of the work, and wakes the editor again if there is more. Returns whether a frame is
  /// needed to go on.
  bool poll();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::editor
