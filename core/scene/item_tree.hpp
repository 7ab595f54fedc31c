// The shape of a Stage: which records are on it, and in what order. Private to the Stage.
#pragma once

#include <memory_resource>

#include "core/scene/resolver.hpp"

namespace troupe {

struct Node : Item {
  std::vector<Node*> children;
  Node* holder = nullptr;
  OwnStyle own;
  /// Outlives `record`, which may be purged.
  RecordId id;
  bool detached = true;
  bool carried = false;
  /// Whether it is among the blanks.
  bool blank = false;
};

/// A copy of part of the Model's tree, which follows it without reading the records that did not change.
class ItemTree {
 public:
  void clear();
  void build(const Record& root);
  /// `moved` must name every record that came, went or moved, and the root must still be live. Returns the ids of the
  /// items that are new on the stage.
  std::vector<RecordId> follow(const Model& model, const std::unordered_set<RecordId>& moved);

  Node* find(const RecordId& id);
  std::span<Item* const> order() const { return order_; }
  Node& at(std::size_t index) { return static_cast<Node&>(*order_[index]); }

  /// Call once a node's `draws` may have changed.
  void note_blank(Node& node);
  const std::unordered_set<const Item*>& blanks() const { return blanks_; }

 private:
  void detach(const Model& model, const std::unordered_set<RecordId>& moved);
  Node& adopt(const Record& top, std::vector<RecordId>& added);
  void drop(Node& top);
  void flatten();

  /// Keeps the nodes close together, since every frame reads all of them.
  std::pmr::unsynchronized_pool_resource pool_;
  std::pmr::unordered_map<RecordId, Node> nodes_{&pool_};
  Node* root_ = nullptr;
  std::vector<Item*> order_;
  std::unordered_set<const Item*> blanks_;
};

}  // namespace troupe
