// Copying and pasting records, with their assets and files, through the system's clipboard. It needs no window.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "core/commands/arranging/clipping.hpp"

namespace troupe::editor {

class Clipboard {
 public:
  struct System {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
  };
  /// How far to move pasted objects, given the box around them.
  using Placer = std::function<Vec2(const Box& bounds)>;

  Clipboard(Workspace& workspace, Tasks& tasks, System system)
      : workspace_(workspace), system_(std::move(system)), packing_(tasks), unpacking_(tasks) {}

  /// The records are on the clipboard at once, and their files once `update` has them. A failure goes to the log.
  bool copy(std::span<const Record* const> records);
  /// Beside the selected object, or else into the open scene; nodes and states go into the open drawing. A failure
  /// goes to the log.
  void paste(Placer placer);

  /// Returns whether it still waits for a file.
  bool update();
  /// Whether a copy or a paste is under way.
  bool busy() const { return copied_ || packing_.busy() || unpacking_.busy(); }

 private:
  void pack();
  void land(Result<Clipping> clipping, const Placer& placer);
  Result<> add_files(Clipping& clipping, const Json& plan);

  Workspace& workspace_;
  System system_;
  /// The last copy while its files are gathered, and the text that stands for it meanwhile.
  std::optional<Clipping> copied_;
  std::string bare_text_;
  std::set<std::string> awaited_;
  std::chrono::steady_clock::time_point patience_ends_;
  Errands packing_;
  Errands unpacking_;
};

}  // namespace troupe::editor
