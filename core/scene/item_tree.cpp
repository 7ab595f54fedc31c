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

bool same_shape(const Expansion& a, const Expansion& b) {
  return std::ranges::equal(a.objects, b.objects, [](const InnerObject& first, const InnerObject& second) {
    return first.depth == second.depth && first.path == second.path;
  });
}

void ItemTree::clear() {
  nodes_.clear();
  order_.clear();
  for (auto& list : lists_) list.clear();
  root_ = nullptr;
}

std::vector<RecordId> ItemTree::build(const Record& root) {
  clear();
  std::vector<RecordId> instances;
  root_ = &adopt(root, [&](const Record& record) {
    if (record.is("instance")) instances.push_back(record.id);
  });
  root_->detached = false;
  flatten();
  return instances;
}

std::vector<RecordId> ItemTree::follow(const Model& model, const std::unordered_set<RecordId>& moved) {
  detach(model, moved);
  std::vector<RecordId> added;
  std::unordered_map<Node*, std::vector<Node*>> arrivals;
  for (const RecordId& id : moved) {
    const Record* record = model.find(id);
    if (record == nullptr || record->deletion != Deletion::none || record->parent == nullptr) continue;
    Node* holder = find_stored(record->parent->id);
    Node* node = find_stored(id);
    if (holder == nullptr || (node != nullptr && !node->detached)) continue;
    if (node == nullptr) node = &adopt(*record, [&](const Record& fresh) { added.push_back(fresh.id); });
    hang(*node, *holder);
    arrivals[holder].push_back(node);
  }
  for (auto& [holder, nodes] : arrivals) merge_children(*holder, nodes);
  for (const RecordId& id : moved) {
    if (Node* node = find_stored(id); node != nullptr && node->detached) drop(*node);
  }
  flatten();
  return added;
}

Inside& ItemTree::open(Node& node) {
  if (node.inside == nullptr) node.inside = std::make_unique<Inside>();
  note(node, Trait::instance, true);
  return *node.inside;
}

bool ItemTree::fill(Node& instance, Expansion expansion) {
  Inside& inside = *instance.inside;
  // Nodes that stay keep their shaped texts and their tiles.
  const bool reshaped = !same_shape(inside.expansion, expansion);
  inside.expansion = std::move(expansion);
  const std::deque<InnerObject>& objects = inside.expansion.objects;
  if (reshaped) {
    for (Node& node : inside.nodes) unlist(node);
    inside.nodes = std::vector<Node>(objects.size());
    inside.sizes.assign(objects.size(), 1);
    std::vector<Node*> path{&instance};
    for (std::size_t i = 0; i < objects.size(); ++i) {
      path.resize(objects[i].depth);
      hang(inside.nodes[i], *path.back());
      inside.nodes[i].instance = &instance;
      path.push_back(&inside.nodes[i]);
    }
    for (std::size_t i = objects.size(); i-- > 0;) {
      const Node* holder = inside.nodes[i].holder;
      if (holder != &instance) inside.sizes[static_cast<std::size_t>(holder - inside.nodes.data())] += inside.sizes[i];
    }
  }
  for (std::size_t i = 0; i < objects.size(); ++i) inside.nodes[i].record = &objects[i].record;
  return reshaped;
}

bool ItemTree::close(Node& node) {
  if (node.inside == nullptr) return false;
  for (Node& inner : node.inside->nodes) unlist(inner);
  note(node, Trait::instance, false);
  node.inside.reset();
  return true;
}

Node* ItemTree::find_stored(const RecordId& id) {
  const auto found = nodes_.find(id);
  return found == nodes_.end() ? nullptr : &found->second;
}

Node* ItemTree::find(const RecordId& id) {
  if (Node* stored = find_stored(id)) return stored;
  const std::string_view text = id.text();
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    Node* instance = find_stored(RecordId(text.substr(0, dot)));
    if (instance == nullptr || instance->inside == nullptr) continue;
    for (Node& inner : instance->inside->nodes) {
      if (inner.record->id == id) return &inner;
    }
  }
  return nullptr;
}

std::vector<Node*> ItemTree::sorted_with(Trait trait) {
  std::vector<Node*> nodes;
  for (const Item* item : with(trait)) nodes.push_back(&at(item->index));
  std::ranges::sort(nodes, {}, &Node::index);
  return nodes;
}

void ItemTree::toggle(Node& node, std::size_t trait) {
  if (node.traits.flip(trait)[trait]) {
    lists_[trait].insert(&node);
  } else {
    lists_[trait].erase(&node);
  }
}

void ItemTree::unlist(Node& node) {
  for (std::size_t trait = 0; trait < trait_count; ++trait) {
    if (node.traits[trait]) toggle(node, trait);
  }
}

void ItemTree::detach(const Model& model, const std::unordered_set<RecordId>& moved) {
  std::unordered_set<Node*> holders;
  for (const RecordId& id : moved) {
    Node* node = find_stored(id);
    if (node == nullptr) continue;
    node->record = model.find(id);
    if (node == root_) continue;
    node->detached = true;
    holders.insert(node->holder);
  }
  for (Node* holder : holders) std::erase_if(holder->children, [](const Node* child) { return child->detached; });
}

/// Makes nodes for `top`, which has none, and for what is under it. A node met on the way brings its own children.
Node& ItemTree::adopt(const Record& top, const std::function<void(const Record&)>& added) {
  std::vector<Node*> path;
  walk(top, [&](const Record& record, std::size_t depth) {
    const auto [entry, fresh] = nodes_.try_emplace(record.id);
    Node& node = entry->second;
    if (&node == root_) return false;
    if (fresh) {
      node.id = record.id;
      node.record = &record;
      added(record);
      // Each time that the table grows, it reads every node.
      if (const std::size_t wanted = nodes_.size() + record.children.size(); wanted > nodes_.max_load())
        nodes_.reserve(wanted);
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
    Node* node = waiting.back();
    waiting.pop_back();
    waiting.append_range(node->children);
    close(*node);
    unlist(*node);
    nodes_.erase(nodes_.find(node->id));
  }
}

/// Appends a node to the order, and after it what it shows as an instance.
void ItemTree::number(Node& node) {
  node.index = order_.size();
  order_.push_back(&node);
  for (std::size_t i = 0; node.inside != nullptr && i < node.inside->nodes.size(); ++i) {
    Node& inner = node.inside->nodes[i];
    inner.index = order_.size();
    inner.end = inner.index + node.inside->sizes[i];
    order_.push_back(&inner);
  }
  node.end = order_.size();
}

void ItemTree::flatten() {
  struct Visit {
    Node* node;
    std::size_t next_child;
  };
  ++revision_;
  order_.clear();
  number(*root_);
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
    number(*child);
    if (!child->children.empty()) path.push_back({child, 0});
  }
}

}  // namespace troupe
