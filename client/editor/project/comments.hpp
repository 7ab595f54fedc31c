// The project's threads, and what this person is writing. Its edits stay out of the undo history.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "core/commands/threads.hpp"

namespace troupe::editor {

class Comments {
 public:
  /// A point in the coordinates of a record.
  struct Spot {
    RecordId on;
    Vec2 at;
  };

  explicit Comments(Workspace& workspace) : workspace_(workspace) {}

  /// At the start of a frame. The threads then stay as they are until the next, whatever is edited.
  void update();
  /// Oldest first.
  const std::vector<Thread>& threads() const { return threads_; }
  std::size_t unresolved() const { return unresolved_; }
  /// Changes whenever `threads` may have.
  std::uint64_t version() const { return revision_; }

  /// Starts a new comment at a point of the open scene, pinned to `item` if there is one.
  void begin_at(Vec2 point, const Item* item);
  /// Starts one in the middle of a record.
  void begin_on(const RecordId& id);
  /// Makes a thread of `new_text` at `new_spot`, and opens it.
  void post();
  bool reply(const Record& comment, std::string_view text);
  bool reword(const Record& message, std::string_view text);
  void set_resolved(const Record& comment, bool resolved);
  void remove(const Record& message);

  /// Whether the next click in the scene starts a comment.
  bool placing = false;
  std::optional<Spot> new_spot;
  std::string new_text;
  bool pins_hidden = false;
  /// Whether the panel lists the resolved threads, which then have pins too.
  bool showing_resolved = false;

 private:
  void begin(Spot spot);

  Workspace& workspace_;
  std::vector<Thread> threads_;
  std::size_t unresolved_ = 0;
  std::uint64_t revision_ = 0;
};

/// `on "Crate"`, `in "Level"` or `on "Crate" (deleted)`.
std::string whereabouts(const Record* target);

}  // namespace troupe::editor
