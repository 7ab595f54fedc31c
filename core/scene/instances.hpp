// Keeps what a Stage's instances show in step with their prefabs. Private to the Stage.
#pragma once

#include "core/scene/item_tree.hpp"

namespace troupe {

class Instances {
 public:
  void clear();
  /// Expands again the instances that the `changed` records bear on, and returns the inner items that may differ.
  /// `changed` must name every record that is new on the stage, or after `clear` every instance. The tree's order is up
  /// to date before and after.
  std::vector<Node*> follow(ItemTree& tree, std::span<const RecordId> changed, bool tree_changed,
                            const Reading& reading);

 private:
  struct Prefab {
    bool live = false;
    /// Some may have gone, or show another prefab by now.
    std::unordered_set<RecordId> instances;
  };
  std::unordered_set<RecordId> changed_prefabs(std::span<const RecordId> changed, bool tree_changed,
                                               const Model& model) const;
  /// Returns whether items came or went.
  bool expand_stale(ItemTree& tree, const Reading& reading, std::vector<Node*>& changed);
  void watch(const Node& instance, const Model& model);

  std::unordered_map<RecordId, Prefab> prefabs_;
  /// The prefabs that each record was in when they were last read, which a record that has left cannot tell.
  std::unordered_map<RecordId, std::unordered_set<RecordId>> held_by_;
};

}  // namespace troupe
