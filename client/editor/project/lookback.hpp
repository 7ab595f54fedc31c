// The snapshot that this person has open in place of the project: comparing it, and restoring from it.
#pragma once

#include "client/editor/project/review.hpp"
#include "client/editor/project/snapshot_taker.hpp"
#include "protocol/keeping.hpp"

namespace troupe::editor {

class Lookback {
 public:
  Lookback(Workspace& workspace, Review& review, const Remote& remote)
      : workspace_(workspace),
        review_(review),
        taker_(workspace, remote),
        fetching_(remote),
        comparing_(remote),
        discarding_(remote.tasks) {}

  /// At the start of a frame, since only this swaps the Workspace's model. Returns in how many seconds it has more to
  /// do.
  std::optional<double> update(double now);

  void open(const protocol::Snapshot& snapshot);
  /// Also gives up a restore that has not happened yet.
  void close();
  /// Nothing while the project is shown as it is now, and is to stay so.
  const std::optional<protocol::Snapshot>& opened() const { return opened_; }
  /// Whether the Workspace shows `opened` yet.
  bool shown() const { return model_ != nullptr && workspace_.looking_back() == model_; }

  /// Lays the differences from the open snapshot to `other` over the scene. One with no id stands for the project as
  /// it is now, which is followed as others edit. Nothing ends the comparison.
  void compare_with(std::optional<protocol::Snapshot> other);
  const std::optional<protocol::Snapshot>& compared() const { return compared_; }
  /// Why the comparison is missing or out of date.
  const std::string& comparison_error() const { return comparison_error_; }

  bool can_restore() const { return shown() && !restoring() && workspace_.session.editable().has_value(); }
  /// Brings back `root` with what is under it, or with no id the project, as one undo step, and returns to now.
  void restore(const RecordId& root);
  bool restoring() const { return restore_.has_value(); }

 private:
  struct Restore {
    RecordId root;
    /// `"Crate" from "Monday"`
    std::string what;
  };
  void show_model();
  std::optional<double> follow_comparison(double now);
  void fetch_comparison();
  void finish_restore(const Restore& restore);

  Workspace& workspace_;
  Review& review_;
  std::optional<protocol::Snapshot> opened_;
  /// Of `opened_`, once it has arrived.
  std::shared_ptr<const Model> model_;

  std::optional<protocol::Snapshot> compared_;
  std::string comparison_error_;
  /// The project's revision when the comparison was last asked for.
  std::optional<std::uint64_t> compared_at_;
  std::optional<double> compare_again_at_;
  double compare_seconds_ = 0;

  std::optional<Restore> restore_;
  SnapshotTaker taker_;
  Requests fetching_;
  Requests comparing_;
  Errands discarding_;
};

}  // namespace troupe::editor
