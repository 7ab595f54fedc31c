// The brief animation where this person has placed, removed or undone something.
#pragma once

#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

class Pulses {
 public:
  /// `model` is as `change` has left it.
  void note(const Model& model, const Change& change, bool from_history);
  /// Asks for frames only while one lasts.
  void paint(Workspace& workspace);

 private:
  enum class What { placed, removed, changed };
  struct Pulse {
    What what;
    RecordId id;
    RecordId scene;
    /// In the scene. While it is empty, the record's own box is followed.
    Box box;
    double since = 0;
  };
  void note_removed(const Model& model, const Change& restoring);

  std::vector<Pulse> pulses_;
};

}  // namespace troupe::editor
