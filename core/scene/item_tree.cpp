#include "core/scene/item_tree.hpp"

namespace troupe {
namespace {

void hang(Node& node, Node& holder) {
  node.holder = &holder;
  node.parent = &holder;
  node.detached = false;
}

/// Searches for each arrival's place, so that few of the records already there are read.
void merge_children(Node& holder, std::vector<Node*>& arrivals) {
  std::ranges::sort(arrivals, SiblingOrder{}, &Node::record);
  std::vector<Node*> merged;
  merged.reserve(holder.children.size() + arrivals.size());
  auto rest = holder.children.begin();
  for (Node* arrival : arrivals) {
    const auto place =
        std::ranges::lower_bound(rest, holder.children.end(), arrival->record, SiblingOrder{}, &Node::record);
    merged.insert(merged.end(), rest, place);
    merged.push_back(arrival);
    rest = place;
  }
  merged.insert(merged.end(), rest, holder.children.end());
  holder.children = std::move(merged);
}

}  // namespace

void ItemTree::clear() {
  nodes_.clear();
  order_.clear();
  blanks_.clear();
  root_ = nullptr;
}

void ItemTree::build(const Record& root) {
  clear();
  std::vector<RecordId> added;
  root_ = &adopt(root, added);
  root_->detached = false;
  flatten();
}

std::vector<RecordId> ItemTree::follow(const Model& model, const std::unordered_set<RecordId>& moved) {
  detach(model, moved);
  std::vector<RecordId> added;
  std::unordered_map<Node*, std::vector<Node*>> arrivals;
  for (const RecordId& id : moved) {
    const Record* record = model.find(id);
    if (record == nullptr || record->deletion != Deletion::none || record->parent == nullptr) continue;
    Node* holder = find(record->parent->id);
    Node* node = find(id);
    if (holder == nullptr || (node != nullptr && !node->detached)) continue;
    if (node == nullptr) node = &adopt(*record, added);
    hang(*node, *holder);
    arrivals[holder].push_back(node);
  }
  for (auto& [holder, nodes] : arrivals) merge_children(*holder, nodes);
  for (const RecordId& id : moved) {
    if (Node* node = find(id); node != nullptr && node->detached) drop(*node);
  }
  flatten();
  return added;
}

Node* ItemTree::find(const RecordId& id) {
  const auto found = nodes_.find(id);
  return found == nodes_.end() ? nullptr : &found->second;
}

void ItemTree::note_blank(Node& node) {
  if (node.blank != node.draws) return;
  node.blank = !node.draws;
  if (node.blank) {
    blanks_.insert(&node);
  } else {
    blanks_.erase(&node);
  }
}

void ItemTree::detach(const Model& model, const std::unordered_set<RecordId>& moved) {
  std::unordered_set<Node*> holders;
  for (const RecordId& id : moved) {
    Node* node = find(id);
    if (node == nullptr) continue;
    node->record = model.find(id);
    if (node == root_) continue;
    node->detached = true;
    holders.insert(node->holder);
  }
  for (Node* holder : holders) std::erase_if(holder->children, [](const Node* child) { return child->detached; });
}

/// Makes nodes for `top`, which has none, and for what is under it. A node met on the way brings its own children.
Node& ItemTree::adopt(const Record& top, std::vector<RecordId>& added) {
  std::vector<Node*> path;
  walk(top, [&](const Record& record, std::size_t depth) {
    const auto [entry, fresh] = nodes_.try_emplace(record.id);
    Node& node = entry->second;
    if (&node == root_) return false;
    if (fresh) {
      node.id = record.id;
      node.record = &record;
      added.push_back(record.id);
    }
    path.resize(depth);
    if (!path.empty()) {
      hang(node, *path.back());
      path.back()->children.push_back(&node);
    }
    path.push_back(&node);
    return fresh;
  });
  return *path.front();
}

void ItemTree::drop(Node& top) {
  for (std::vector<Node*> waiting{&top}; !waiting.empty();) {
    const Node* node = waiting.back();
    waiting.pop_back();
    waiting.append_range(node->children);
    blanks_.erase(node);
    nodes_.erase(nodes_.find(node->id));
  }
}

void ItemTree::flatten() {
  struct Visit {
    Node* node;
    std::size_t next_child;
  };
  order_.assign(1, root_);
  for (std::vector<Visit> path{{root_, 0}}; !path.empty();) {
    Visit& visit = path.back();
    if (visit.next_child == visit.node->children.size()) {
      visit.node->end = order_.size();
      path.pop_back();
      continue;
    }
    if (const std::size_t ahead = visit.next_child + 16; ahead < visit.node->children.size()) {
      __builtin_prefetch(&visit.node->children[ahead]->index);
      __builtin_prefetch(&visit.node->children[ahead]->children);
    }
    Node* child = visit.node->children[visit.next_child++];
    child->index = order_.size();
    order_.push_back(child);
    child->end = order_.size();
    if (!child->children.empty()) path.push_back({child, 0});
  }
}

}  // namespace troupe
