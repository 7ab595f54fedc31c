// The shape of a Stage: which items are on it, and in what order. Private to the Stage.
#pragma once

#include <bitset>
#include <boost/unordered/unordered_node_map.hpp>

#include "core/base/block_pool.hpp"
#include "core/scene/resolver.hpp"

namespace troupe {

/// What few items are, and is worth finding without reading the rest.
enum class Trait : std::uint8_t { blank, instance, tiles, parallax, reorders, effects };
inline constexpr std::size_t trait_count = 6;

struct Inside;

struct Node : Item {
  // What moving it reads comes first, to share cache lines.
  /// With those of everything above it, as is `z`.
  Vec2 parallax{1, 1};
  /// Whether anything above it has `sortY`.
  bool sorted = false;
  bool detached = true;
  bool carried = false;
  std::bitset<trait_count> traits;
  OwnStyle own;
  double z = 0;
  Vec2 anchor;
  /// Of a stored record, those that are stored.
  std::vector<Node*> children;
  /// Null unless it is a stored instance.
  std::unique_ptr<Inside> inside;
  Node* holder = nullptr;
  /// Outlives `record`, which may be purged. Empty for an inner item.
  RecordId id;
};

/// What a stored instance shows.
struct Inside {
  Expansion expansion;
  /// One for each of the expansion's objects, and how many items each makes with those under it.
  std::vector<Node> nodes;
  std::vector<std::size_t> sizes;

  // What it was expanded from. The pointers are only compared.
  JsonObject recipe;
  const Record* record = nullptr;
  const Record* home = nullptr;
  std::size_t allowed = 0;
  bool stale = true;
};

/// Whether they have the same objects in the same places, whatever their values.
bool same_shape(const Expansion& a, const Expansion& b);

/// A copy of part of the Model's tree, which follows it without reading the records that did not change.
class ItemTree {
 public:
  void clear();
  /// Returns the ids of the instances.
  std::vector<RecordId> build(const Record& root);
  /// `moved` must name every record that came, went or moved, and the root must still be live. Returns the ids of the
  /// items that are new on the stage.
  std::vector<RecordId> follow(const Model& model, const std::unordered_set<RecordId>& moved);

  /// Makes a node an instance, if it is none yet.
  Inside& open(Node& node);
  /// These two return whether items came or went, in which case `flatten` is due.
  bool fill(Node& instance, Expansion expansion);
  bool close(Node& node);
  /// Numbers the items.
  void flatten();
  /// Grows with every `flatten`.
  std::uint64_t revision() const { return revision_; }

  Node* find_stored(const RecordId& id);
  Node* find(const RecordId& id);
  std::span<Item* const> order() const { return order_; }
  Node& at(std::size_t index) { return static_cast<Node&>(*order_[index]); }

  void note(Node& node, Trait trait, bool has) {
    if (node.traits[std::to_underlying(trait)] != has) toggle(node, std::to_underlying(trait));
  }
  const std::unordered_set<const Item*>& with(Trait trait) const { return lists_[std::to_underlying(trait)]; }
  /// In the tree's order.
  std::vector<Node*> sorted_with(Trait trait);

 private:
  void detach(const Model& model, const std::unordered_set<RecordId>& moved);
  Node& adopt(const Record& top, const std::function<void(const Record&)>& added);
  void drop(Node& top);
  void toggle(Node& node, std::size_t trait);
  void unlist(Node& node);
  void number(Node& node);

  /// Keeps the nodes close together, since every frame reads all of them.
  BlockPool pool_{sizeof(std::pair<const RecordId, Node>), alignof(Node)};
  boost::unordered::pmr::unordered_node_map<RecordId, Node, std::hash<RecordId>> nodes_{&pool_};
  Node* root_ = nullptr;
  std::vector<Item*> order_;
  std::array<std::unordered_set<const Item*>, trait_count> lists_;
  std::uint64_t revision_ = 0;
};

}  // namespace troupe
