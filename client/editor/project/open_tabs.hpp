// Which scenes and assets are open, in what order, and what each one's tab remembers.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::editor {

class OpenTabs {
 public:
  struct View {
    Vec2 center;
    double zoom = 1;
  };
  struct Memory {
    /// None until it has been shown.
    std::optional<View> view;
    std::vector<RecordId> selection;
  };
  using Filter = std::function<bool(const RecordId&)>;

  /// From `Workspace::memory`, of this version or an earlier one. What is missing or wrong is left out.
  explicit OpenTabs(const Json& stored);
  JsonArray json() const;

  const std::vector<RecordId>& order() const { return order_; }
  bool contains(const RecordId& id) const;
  /// It outlives the tab, for when that is opened again.
  Memory& memory_of(const RecordId& id) { return memories_[id]; }

  /// Opens it at the end if it is not open.
  void bring_forward(const RecordId& id);
  void close(const RecordId& id);
  /// Closes the others, which then do not count as closed by hand.
  void keep_only(const Filter& wanted);
  void move(const RecordId& id, const RecordId& before);

  /// The open tab that was last in front.
  RecordId latest(const Filter& wanted = [](const RecordId&) { return true; }) const;
  RecordId last_closed(const Filter& wanted) const;
  /// Whether the last tab was closed by hand, and none has been opened since.
  bool all_closed() const { return all_closed_; }

  /// The version of the selection that was last noted in a Memory.
  std::uint64_t noted_selection = 0;

 private:
  std::vector<RecordId> order_;
  /// The same, with the latest in front at the end.
  std::vector<RecordId> visited_;
  std::vector<RecordId> closed_;
  std::unordered_map<RecordId, Memory> memories_;
  bool all_closed_ = false;
};

}  // namespace troupe::editor
