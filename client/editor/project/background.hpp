// For work that reads much of the Model, and so is done in slices between frames while the Model changes.
#pragma once

#include <chrono>

#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// Tells what has changed in the Model that is on show.
class ChangeWatch {
 public:
  /// The records changed since the last call, some perhaps twice or gone. Nothing the first time, if they are too many
  /// to tell, or if another Model is on show.
  std::optional<std::vector<RecordId>> take(Workspace& workspace) {
    const Model& model = workspace.model();
    const std::uint64_t base = workspace.revision() - model.revision();
    const std::uint64_t before = std::exchange(revision_, model.revision());
    return std::exchange(base_, base) == base ? model.changed_since(before) : std::nullopt;
  }

 private:
  std::optional<std::uint64_t> base_;
  std::uint64_t revision_ = 0;
};

/// Visits live records, parents first and in order, and can stop and go on. It holds ids, so any edit may come between.
class SlicedWalk {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds slice{1};

  /// To be visited next, before those that were added earlier.
  void add(const RecordId& id) { waiting_.push_back({id}); }
  bool finished() const { return waiting_.empty(); }
  /// All the time that its slices took.
  Clock::duration spent() const { return spent_; }

  /// Works for about one `slice`. Where `visit` returns false, that record's children are skipped.
  void advance(const Model& model, const std::function<bool(const Record&)>& visit) {
    const Clock::time_point start = Clock::now();
    while (!finished() && Clock::now() - start < slice) {
      const Stop stop = std::move(waiting_.back());
      waiting_.pop_back();
      const Record* record = model.find_live(stop.id);
      if (stop.parent) queue_next(model, stop, record);
      if (record != nullptr && visit(*record) && !record->children.empty()) {
        queue(**record->children.begin());
      }
    }
    spent_ += Clock::now() - start;
  }

 private:
  /// With a parent, it stands for its later siblings too, so that a wide tree costs no more at once than a narrow one.
  struct Stop {
    RecordId id;
    RecordId parent;
    std::string order;
  };

  void queue(const Record& child) { waiting_.push_back({child.id, child.parent->id, child.place.order}); }

  void queue_next(const Model& model, const Stop& stop, const Record* record) {
    const Record* parent = model.find_live(stop.parent);
    if (parent == nullptr) return;
    const auto after = [&](const Record& one) {
      if (const auto next = parent->children.upper_bound(&one); next != parent->children.end()) queue(**next);
    };
    if (record != nullptr && record->place.order == stop.order) return after(*record);
    after(Record{.id = stop.id, .place = {.order = stop.order}});
  }

  std::vector<Stop> waiting_;
  Clock::duration spent_{};
};

}  // namespace troupe::editor
