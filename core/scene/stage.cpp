#include "core/scene/stage.hpp"

#include "core/scene/item_tree.hpp"

namespace troupe {

class Stage::State {
 public:
  bool update(const Model& model, const RecordId& root, const Previews& previews) {
    const Record* top = model.find_live(root);
    const bool had_items = !tree_.order().empty();
    const bool same_root = had_items && &model == model_ && root == tree_.at(0).id && model.revision() >= revision_;
    // Previews can name any number of textures that nothing goes on using.
    const bool cluttered = resolver_.texture_count() > 2 * tree_.order().size() + 1024;
    auto changed = same_root && !cluttered ? model.changed_since(revision_) : std::nullopt;
    std::vector<RecordId> previewed = take_previews(previews);
    model_ = &model;

    bool differs = true;
    if (top == nullptr) {
      tree_.clear();
      carried_.clear();
      differs = had_items;
    } else if (!changed) {
      rebuild(*top);
    } else {
      differs = catch_up(std::move(*changed), previewed);
    }
    background_ = top == nullptr ? props::background.initial : Values(*top, previews_).get(props::background);
    revision_ = model.revision();
    tree_revision_ = model.tree_revision();
    return differs;
  }

  void carry(std::span<const RecordId> ids, const Transform& change) {
    carry_ = change;
    if (!std::ranges::equal(ids, carried_ids_)) {
      mark_carried(false);
      refresh_below(carried_);
      carried_ids_.assign_range(ids);
      mark_carried(true);
    }
    refresh_below(carried_);
  }

  ItemTree& tree() { return tree_; }
  Color background() const { return background_; }

 private:
  void mark_carried(bool carried) {
    carried_.clear();
    for (const RecordId& id : carried_ids_) {
      if (Node* node = tree_.find(id)) {
        node->carried = carried;
        carried_.push_back(node->index);
      }
    }
    std::ranges::sort(carried_);
  }

  /// Returns the ids whose preview came, went or changed.
  std::vector<RecordId> take_previews(const Previews& previews) {
    std::vector<RecordId> changed;
    std::erase_if(previews_, [&](const auto& entry) {
      if (previews.contains(entry.first)) return false;
      changed.push_back(entry.first);
      return true;
    });
    for (const auto& [id, keys] : previews) {
      if (JsonObject& kept = previews_[id]; kept != keys) {
        kept = keys;
        changed.push_back(id);
      }
    }
    return changed;
  }

  void rebuild(const Record& top) {
    resolver_.forget_textures();
    tree_.build(top);
    mark_carried(true);
    repaired_ = model_->repaired();
    for (std::size_t i = 0; i < tree_.order().size(); ++i) {
      Node& node = tree_.at(i);
      node.own = resolver_.resolve(node, *model_, previews_);
      refresh(node);
    }
  }

  bool catch_up(std::vector<RecordId> changed, const std::vector<RecordId>& previewed) {
    const bool tree_changed = model_->tree_revision() != tree_revision_;
    bool textures_changed = false;
    if (tree_changed) {
      // A repair moves a record without changing it, and so does the end of one.
      std::unordered_set<RecordId> moved = std::exchange(repaired_, model_->repaired());
      moved.insert_range(repaired_);
      moved.insert_range(changed);
      changed = tree_.follow(*model_, moved);
      mark_carried(true);
      changed.append_range(moved);
      textures_changed = resolver_.refresh_textures(*model_, previews_);
    }
    changed.append_range(previewed);

    std::vector<std::size_t> stale;
    for (const RecordId& id : changed) {
      textures_changed |= resolver_.refresh_texture(id, *model_, previews_);
      if (const Node* node = tree_.find(id)) stale.push_back(node->index);
    }
    if (textures_changed) stale.append_range(resized_sprites());
    restyle(stale);
    return tree_changed || textures_changed || !stale.empty();
  }

  std::vector<std::size_t> resized_sprites() const {
    std::vector<std::size_t> resized;
    for (const Item* item : tree_.order()) {
      const auto* sprite = std::get_if<SpriteLook>(&item->look);
      if (sprite != nullptr && sprite->texture->size != item->local.size()) resized.push_back(item->index);
    }
    return resized;
  }

  void restyle(std::vector<std::size_t>& stale) {
    std::ranges::sort(stale);
    stale.erase(std::ranges::unique(stale).begin(), stale.end());
    for (const std::size_t index : stale) tree_.at(index).own = resolver_.resolve(tree_.at(index), *model_, previews_);
    refresh_below(stale);
  }

  void refresh_below(const std::vector<std::size_t>& sorted) {
    std::size_t next = 0;
    for (const std::size_t index : sorted) {
      const std::size_t end = tree_.at(index).end;
      for (next = std::max(next, index); next < end; ++next) refresh(tree_.at(next));
    }
  }

  void refresh(Node& node) {
    inherit(node, node.own, node.carried ? &carry_ : nullptr);
    tree_.note_blank(node);
  }

  const Model* model_ = nullptr;
  std::uint64_t revision_ = 0;
  std::uint64_t tree_revision_ = 0;
  std::unordered_set<RecordId> repaired_;
  Previews previews_;
  std::vector<RecordId> carried_ids_;
  /// The indexes of those that are on the stage, in order.
  std::vector<std::size_t> carried_;
  Transform carry_;
  Resolver resolver_;
  ItemTree tree_;
  Color background_ = props::background.initial;
};

Stage::Stage() : state_(std::make_unique<State>()) {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

bool Stage::update(const Model& model, const RecordId& root, const Previews& previews) {
  return state_->update(model, root, previews);
}

std::span<const Item* const> Stage::items() const { return state_->tree().order(); }

const Item* Stage::find(const RecordId& id) const { return state_->tree().find(id); }

const std::unordered_set<const Item*>& Stage::blanks() const { return state_->tree().blanks(); }

void Stage::carry(std::span<const RecordId> ids, const Transform& change) { state_->carry(ids, change); }

Color Stage::background() const { return state_->background(); }

Box Stage::bounds(const Item& item) const {
  Box box;
  for (const Item* part : subtree(item)) {
    if (part->visible || !item.visible) box.add(part->bounds);
  }
  return box;
}

Box Stage::bounds() const { return items().empty() || !items()[0]->visible ? Box{} : bounds(*items()[0]); }

}  // namespace troupe
