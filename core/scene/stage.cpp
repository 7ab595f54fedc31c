#include "core/scene/stage.hpp"

#include "core/base/prefetch.hpp"
#include "core/scene/drawing_order.hpp"
#include "core/scene/instances.hpp"
#include "core/scene/sight.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe {
namespace {

/// Past this an item counts as nowhere, which leaves room to multiply coordinates without overflow.
constexpr double farthest = 1e60;
constexpr double most_parallax = 1e6;
/// Sliding items is several times as quick as placing them, but rounds differently. So it is kept for a drag of at
/// least so many, which are placed again when it ends.
constexpr std::size_t least_slid = 1000;

bool in_reach(Vec2 v) { return std::abs(v.x) < farthest && std::abs(v.y) < farthest; }

/// The way from one to the other, if that is all that differs.
std::optional<Vec2> slide_between(const Transform& from, const Transform& to) {
  const auto precise = [](Vec2 v) { return std::abs(v.x) < 1e9 && std::abs(v.y) < 1e9; };
  const bool slides = from.x == to.x && from.y == to.y && precise(from.origin) && precise(to.origin);
  return slides ? std::optional(to.origin - from.origin) : std::nullopt;
}

bool only_position(const JsonObject& keys) { return keys.size() == keys.count(props::position.key); }

/// Sets all that follows from the node's parent, but for where it is.
void inherit_style(Node& node) {
  static const Node above_root = [] {
    Node none;
    none.render_layer = "default";
    return none;
  }();
  const Node& above = node.holder != nullptr ? *node.holder : above_root;
  const OwnStyle& own = node.own;
  node.tint = multiplied(above.tint, own.tint);
  node.visible = own.visible && above.visible;
  node.locked = own.locked || above.locked;
  node.clip = above.own.clips ? &above : above.clip;
  node.render_layer = own.render_layer.empty() ? above.render_layer : own.render_layer;
  node.anchored = own.anchor || above.anchored;
  node.anchor = own.anchor.value_or(above.anchor);
  node.z = above.z + own.z;
  node.sorted = above.sorted || above.own.sort_y;
  node.parallax = {std::clamp(above.parallax.x * own.parallax.x, -most_parallax, most_parallax),
                   std::clamp(above.parallax.y * own.parallax.y, -most_parallax, most_parallax)};
}

/// `gaze` leads from the parallax origin to the middle of the view. `carry`, if given, moves the node last.
[[gnu::always_inline]] inline void place(Node& node, Vec2 gaze, const Transform* carry) {
  const Item* parent = node.parent;
  Transform world = parent == nullptr ? node.own.transform : parent->world * node.own.transform;
  const Vec2 shift = node.anchored ? node.anchor : (Vec2{1, 1} - node.parallax) * gaze;
  world.origin = world.origin + (parent == nullptr ? shift : shift - parent->shift);
  if (carry != nullptr) world = *carry * world;
  const Box bounds =
      in_reach(world.x) && in_reach(world.y) && in_reach(world.origin) ? world.around(node.local) : Box{};
  node.world = world;
  node.shift = shift;
  node.bounds = bounds;
  node.draws = node.own.has_content && !bounds.empty() && node.tint.a > 0 && cross(world.x, world.y) != 0;
}

}  // namespace

Vec2 screen_of(const Model& model) {
  const Record* settings = model.find(settings_id());
  return settings != nullptr ? settings->get(props::game_size) : props::game_size.initial;
}

class Stage::State {
 public:
  bool update(const Model& model, const RecordId& root, const Previews& previews, const FontSource& fonts) {
    const Record* top = model.find_live(root);
    const bool had_items = !tree_.order().empty();
    const bool same_root = had_items && &model == model_ && root == tree_.at(0).id && model.revision() >= revision_;
    // Previews can name any number of textures that nothing goes on using.
    const bool cluttered = resolver_.kept() > 3 * tree_.order().size() + 1024;
    const bool resized = std::exchange(screen_, screen_of(model)) != screen_of(model);
    auto changed = same_root && !cluttered && !resized ? model.changed_since(revision_) : std::nullopt;
    if (top == nullptr || !changed || !changed->empty()) slides_.reset();
    const std::vector<RecordId> previewed = take_previews(previews);
    model_ = &model;
    KeysOver over;
    if (!previews_.empty()) over = [this](const RecordId& id) { return preview_of(id); };
    const Reading reading{model, over, fonts};

    bool differs = true;
    if (top == nullptr) {
      tree_.clear();
      mark_carried(true);
      differs = had_items;
    } else if (!changed) {
      rebuild(*top, reading);
    } else {
      differs = catch_up(std::move(*changed), previewed, reading);
    }
    background_ = top == nullptr ? props::background.initial : Values(*top, over).get(props::background);
    parallax_origin_ = top == nullptr ? Vec2{} : Values(*top, over).get(props::parallax_origin);
    look_from(center_);
    revision_ = model.revision();
    tree_revision_ = model.tree_revision();
    return differs;
  }

  bool look_from(std::optional<Vec2> center) {
    center_ = center;
    const Vec2 gaze = center && in_reach(*center) ? *center - parallax_origin_ : Vec2{};
    if (std::exchange(gaze_, gaze) == gaze) return false;
    const std::vector<Node*> moving = tree_.sorted_with(Trait::parallax);
    // Parallax is left out of where an item stands, so the order stays.
    const bool was_stale = order_stale_;
    move_below(std::ranges::to<std::vector>(moving | std::views::transform([](Node* node) { return node->index; })));
    order_stale_ = was_stale;
    return !moving.empty();
  }

  void carry(std::span<const RecordId> ids, const Transform& change) {
    mark_carried(false);
    move_below(carried_);
    carried_ids_.assign_range(ids);
    mark_carried(true);
    carry_ = change;
    move_below(carried_);
  }

  void carry_on(const Transform& change) {
    const std::optional<Vec2> way = slide_between(std::exchange(carry_, change), change);
    if (!way) return move_below(carried_);
    const auto sorted = [this](std::size_t index) { return tree_.at(index).sorted; };
    const bool reorders = !tree_.with(Trait::reorders).empty() && std::ranges::any_of(carried_, sorted);
    order_stale_ = order_stale_ || reorders;
    for (const auto& [first, end] : carried_runs_) {
      carried_.size() > least_slid ? slide(first, end, *way) : move_each(first, end);
      note({first, end, *way}, reorders);
    }
  }

  void pose(std::span<const Posed> poses) {
    std::vector<std::size_t> moved;
    for (const auto& [id, pose] : poses) {
      Node* node = tree_.find_stored(*id);
      if (node == nullptr || std::tie(node->pose.position, node->pose.rotation, node->pose.scale) ==
                                 std::tie(pose.position, pose.rotation, pose.scale))
        continue;
      node->pose = pose;
      node->own.transform = Transform::of(pose);
      moved.push_back(node->index);
    }
    std::ranges::sort(moved);
    move_below(moved);
  }

  std::span<const Item* const> drawing_order() {
    if (tree_.with(Trait::reorders).empty()) return tree_.order();
    if (order_stale_ || ordered_revision_ != tree_.revision()) drawing_order_ = drawing_order_of(tree_);
    order_stale_ = false;
    ordered_revision_ = tree_.revision();
    return drawing_order_;
  }

  std::shared_ptr<const std::vector<Slide>> slides() {
    if (slides_ == nullptr) slides_ = std::make_shared<std::vector<Slide>>();
    return slides_;
  }

  ItemTree& tree() { return tree_; }
  Color background() const { return background_; }

 private:
  const JsonObject* preview_of(const RecordId& id) const {
    const auto found = previews_.find(id);
    return found != previews_.end() ? &found->second : nullptr;
  }

  void mark_carried(bool carried) {
    carried_.clear();
    for (const RecordId& id : carried_ids_) {
      if (Node* node = tree_.find_stored(id)) {
        node->carried = carried;
        carried_.push_back(node->index);
      }
    }
    std::ranges::sort(carried_);
    carried_runs_.clear();
    for (const std::size_t index : carried_) {
      if (carried_runs_.empty() || carried_runs_.back().second < index) carried_runs_.emplace_back(index, index);
      carried_runs_.back().second = std::max(carried_runs_.back().second, tree_.at(index).end);
    }
  }

  /// Returns the ids whose preview came, went or changed.
  std::vector<RecordId> take_previews(const Previews& previews) {
    std::vector<RecordId> changed;
    std::erase_if(previews_, [&](const auto& entry) {
      if (previews.contains(entry.first)) return false;
      changed.push_back(entry.first);
      slides_.reset();
      return true;
    });
    for (const auto& [id, keys] : previews) {
      if (JsonObject& kept = previews_[id]; kept != keys) {
        if (!only_position(kept) || !only_position(keys)) slides_.reset();
        kept = keys;
        changed.push_back(id);
      }
    }
    return changed;
  }

  void rebuild(const Record& top, const Reading& reading) {
    resolver_.forget();
    instances_.clear();
    instances_.follow(tree_, tree_.build(top), true, reading);
    mark_carried(true);
    repaired_ = reading.model.repaired();
    for (std::size_t i = 0; i < tree_.order().size(); ++i) {
      resolve(tree_.at(i), reading);
      refresh(tree_.at(i));
    }
  }

  bool catch_up(std::vector<RecordId> changed, const std::vector<RecordId>& previewed, const Reading& reading) {
    const bool tree_changed = reading.model.tree_revision() != tree_revision_;
    const std::uint64_t shape_before = tree_.revision();
    if (tree_changed) {
      // A repair moves a record without changing it, and so does the end of one.
      std::unordered_set<RecordId> moved = std::exchange(repaired_, reading.model.repaired());
      moved.insert_range(repaired_);
      moved.insert_range(changed);
      changed = tree_.follow(reading.model, moved);
      changed.append_range(moved);
    }
    changed.append_range(previewed);
    const std::vector<Node*> inner = instances_.follow(tree_, changed, tree_changed, reading);
    if (tree_.revision() != shape_before) mark_carried(true);

    std::vector<std::size_t> stale = users_of(resolver_.assets().follow(changed, tree_changed, reading));
    for (const RecordId& id : changed) {
      if (const Node* node = tree_.find(id)) stale.push_back(node->index);
    }
    for (const Node* node : inner) stale.push_back(node->index);
    restyle(stale, reading, tree_changed || tree_.revision() != shape_before);
    const bool tiles_changed = !changed.empty() && follow_tiles(reading);
    return tree_.revision() != shape_before || tiles_changed || !stale.empty();
  }

  std::vector<std::size_t> users_of(const AssetShelf::Changes& changes) const {
    std::vector<std::size_t> users;
    if (changes.effects) users.append_range(tree_.with(Trait::effects) | std::views::transform(&Item::index));
    if (changes.textures.empty() && !changes.typefaces) return users;
    for (const Item* item : tree_.order()) {
      const auto* sprite = std::get_if<SpriteLook>(&item->look);
      const bool text = std::holds_alternative<TextLook>(item->look);
      if (sprite != nullptr ? changes.textures.contains(sprite->texture) : text && changes.typefaces) {
        users.push_back(item->index);
      }
    }
    return users;
  }

  bool follow_tiles(const Reading& reading) {
    std::vector<std::size_t> stale;
    for (const Item* layer : tree_.with(Trait::tiles)) {
      if (resolver_.tiles_changed(*layer, tree_.at(layer->index).own, reading)) stale.push_back(layer->index);
    }
    restyle(stale, reading, false);
    return !stale.empty();
  }

  void restyle(std::vector<std::size_t>& stale, const Reading& reading, bool rearranged) {
    std::ranges::sort(stale);
    stale.erase(std::ranges::unique(stale).begin(), stale.end());
    bool only_moved = !rearranged;
    for (const std::size_t index : stale) {
      Node& node = tree_.at(index);
      OwnStyle before = node.own;
      resolve(node, reading);
      before.transform = node.own.transform;
      only_moved = only_moved && before == node.own;
    }
    if (!only_moved) return for_each_below(stale, [this](Node& node) { refresh(node); });
    std::size_t reached = 0;
    std::vector<std::size_t> rest;
    for (std::size_t at = 0; at < stale.size(); ++at) {
      Node& top = tree_.at(stale[at]);
      const bool alone = top.index >= reached && (at + 1 == stale.size() || stale[at + 1] >= top.end);
      reached = std::max(reached, top.end);
      if (!alone || !slide_previewed(top)) rest.push_back(top.index);
    }
    move_below(rest);
  }

  /// False if it and what is under it must be placed after all.
  bool slide_previewed(Node& top) {
    if (!previews_.contains(top.id)) return false;
    const Transform before = top.world;
    move(top);
    const std::optional<Vec2> way = slide_between(before, top.world);
    if (!way) return false;
    top.end - top.index > least_slid ? slide(top.index + 1, top.end, *way) : move_each(top.index + 1, top.end);
    note({top.index, top.end, *way}, top.sorted);
    return true;
  }

  void note(const Slide& slid, bool reorders) {
    constexpr std::size_t most_kept = 100'000;
    if (slides_ == nullptr) return;
    slides_->push_back(slid);
    if (reorders || slides_->size() > most_kept) slides_.reset();
  }

  void move_each(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) move(tree_.at(index));
  }

  void slide(std::size_t first, std::size_t end, Vec2 way) {
    const std::span<Item* const> items = tree_.order();
    for (std::size_t index = first; index < end; ++index) {
      if (const std::size_t ahead = index + 4 * prefetch_distance; ahead < items.size())
        __builtin_prefetch(&items[ahead]->bounds);
      Item& item = *items[index];
      item.bounds = {item.bounds.min + way, item.bounds.max + way};
      item.world.origin = item.world.origin + way;
    }
  }

  void resolve(Node& node, const Reading& reading) {
    node.own = resolver_.resolve(node, reading);
    tree_.note(node, Trait::tiles, std::holds_alternative<TilesLook>(node.look));
    tree_.note(node, Trait::effects, node.own.has_effects);
    tree_.note(node, Trait::parallax, node.own.parallax != Vec2{1, 1});
    tree_.note(node, Trait::reorders, node.own.z != 0 || node.own.sort_y);
  }

  /// Visits once each node that is at one of these indexes or under one, parents first.
  void for_each_below(const std::vector<std::size_t>& sorted, const auto& visit) {
    if (!sorted.empty()) slides_.reset();
    std::size_t next = 0;
    for (const std::size_t index : sorted) {
      const std::size_t end = tree_.at(index).end;
      for (next = std::max(next, index); next < end; ++next) {
        if (const std::size_t ahead = next + prefetch_distance; ahead < tree_.order().size())
          prefetch(&tree_.at(ahead).local, &tree_.at(ahead).own.has_content);
        visit(tree_.at(next));
      }
    }
  }

  void move_below(const std::vector<std::size_t>& sorted) {
    for_each_below(sorted, [this](Node& node) { move(node); });
  }

  void refresh(Node& node) {
    const double old_z = node.z;
    const bool was_sorted = node.sorted;
    inherit_style(node);
    order_stale_ = order_stale_ || node.z != old_z || was_sorted;
    move(node);
  }

  void move(Node& node) {
    place(node, gaze_, node.carried ? &carry_ : nullptr);
    order_stale_ = order_stale_ || node.sorted;
    tree_.note(node, Trait::blank, !node.draws && node.instance == nullptr);
  }

  const Model* model_ = nullptr;
  std::uint64_t revision_ = 0;
  std::uint64_t tree_revision_ = 0;
  std::unordered_set<RecordId> repaired_;
  Previews previews_;
  std::vector<RecordId> carried_ids_;
  /// The indexes of those that are on the stage, in order.
  std::vector<std::size_t> carried_;
  /// The same with what is under them, as first and end.
  std::vector<std::pair<std::size_t, std::size_t>> carried_runs_;
  Transform carry_;
  /// Null until someone asks.
  std::shared_ptr<std::vector<Slide>> slides_;
  std::optional<Vec2> center_;
  Vec2 parallax_origin_;
  Vec2 gaze_;
  Vec2 screen_;
  Resolver resolver_;
  ItemTree tree_;
  Instances instances_;
  /// Made when it is asked for, and only if some item has a `z` or `sortY`.
  std::vector<const Item*> drawing_order_;
  std::uint64_t ordered_revision_ = 0;
  bool order_stale_ = true;
  Color background_ = props::background.initial;
};

Stage::Stage() : state_(std::make_unique<State>()) {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

bool Stage::update(const Model& model, const RecordId& root, const Previews& previews, const FontSource& fonts) {
  return state_->update(model, root, previews, fonts);
}

bool Stage::look_from(std::optional<Vec2> center) { return state_->look_from(center); }

std::span<const Item* const> Stage::items() const { return state_->tree().order(); }

std::span<const Item* const> Stage::drawing_order() const { return state_->drawing_order(); }

const Item* Stage::find(const RecordId& id) const { return state_->tree().find(id); }

const std::unordered_set<const Item*>& Stage::blanks() const { return state_->tree().with(Trait::blank); }

bool Stage::cut_short() const {
  return std::ranges::any_of(state_->tree().with(Trait::instance), [&](const Item* instance) {
    return state_->tree().at(instance->index).inside->expansion.cut_short;
  });
}

void Stage::carry(std::span<const RecordId> ids, const Transform& change) { state_->carry(ids, change); }

void Stage::carry_on(const Transform& change) { state_->carry_on(change); }

std::shared_ptr<const std::vector<Stage::Slide>> Stage::slides() const { return state_->slides(); }

void Stage::pose(std::span<const Posed> poses) { state_->pose(poses); }

Color Stage::background() const { return state_->background(); }

Box Stage::bounds(const Item& item) const {
  Box box;
  for (const Item* part : subtree(item)) {
    if (!part->visible && item.visible) continue;
    box.add(part->clip == nullptr ? part->bounds : within_clips(part->bounds, *part, &item));
  }
  return box;
}

Box Stage::bounds() const { return items().empty() || !items()[0]->visible ? Box{} : bounds(*items()[0]); }

}  // namespace troupe
