#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/commands/history.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/references.hpp"
#include "core/document/grid.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe {
namespace {

bool still_holds(const Record& record, const KeyChange& key) {
  const Json* now = record.values.if_contains(key.key);
  return now != nullptr ? key.after == *now : !key.after;
}

/// Whether a cell of `grid` holds the very paint that `patch` has there: the same value, from the same stroke.
bool still_holds(const Grid& grid, const Grid& patch, Cell cell) {
  return grid.paint_at(cell).stroke == patch.paint_at(cell).stroke && grid.at(cell) == patch.at(cell);
}

const KeyChange* change_of(const RecordChange& change, std::string_view key) {
  const auto found = std::ranges::find(change.keys, key, &KeyChange::key);
  return found != change.keys.end() && !found->repair ? &*found : nullptr;
}

/// The records as their maker last left them, as far as its later changes tell.
class OwnWork {
 public:
  explicit OwnWork(const Since& since) : by_others_(since.by_others) {
    for (const Change& change : since.own) {
      for (const RecordChange& record : change.records) entries_[record.id].push_back(&record);
    }
  }

  bool made(const Record& record) const {
    const auto found = entries_.find(record.id);
    return found != entries_.end() && found->second.front()->created;
  }

  bool holds_others_work(const Record& top) const {
    bool found = false;
    walk(top, [&](const Record& record, std::size_t) { return !(found = found || by_others_.contains(record.id)); });
    return found;
  }

  /// Whether `record` differs from what `making` and the later changes wrote.
  bool changed_by_others(const Record& record, const RecordChange* making) const {
    std::map<std::string_view, std::vector<const KeyChange*>> written;
    Grid painted;
    const auto add = [&](const RecordChange& change) {
      if (change.cells != nullptr) painted.overwrite(*change.cells);
      for (const KeyChange& key : change.keys) written[key.key].push_back(&key);
    };
    if (making != nullptr) add(*making);
    if (const auto found = entries_.find(record.id); found != entries_.end()) {
      for (const RecordChange* change : found->second) add(*change);
    }
    if (record.grid != nullptr && record.grid->patch_to(painted).written() > 0) return true;
    const auto is_own = [&](const KeyChange* key) {
      if (key->key != "place") return still_holds(record, *key);
      // Making room for a sibling rewrites `order`, which is nobody's work on this record.
      return Place::read(key->after ? &*key->after : nullptr).parent == record.place.parent;
    };
    return std::ranges::any_of(record.values, [&](const auto& entry) { return !written.contains(entry.key()); }) ||
           std::ranges::any_of(written, [&](const auto& entry) { return std::ranges::none_of(entry.second, is_own); });
  }

 private:
  const std::unordered_set<RecordId>& by_others_;
  std::unordered_map<RecordId, std::vector<const RecordChange*>> entries_;
};

/// Takes one Change back on a draft: first what brings records back, then moves, then values, and last what hides.
class Reversal {
 public:
  /// With `own`, it spares new records that hold others' work.
  Reversal(Draft& draft, const Change& change, const OwnWork* own = nullptr)
      : draft_(draft), model_(draft.model()), own_(own) {
    for (const RecordChange& entry : change.records | std::views::reverse) {
      const Record* record = model_.find(entry.id);
      if (record == nullptr) {
        left_.emplace_back("A record is gone for good, so it was left alone.");
      } else if (entry.edits()) {
        entries_.push_back({record, &entry});
      }
    }
  }

  std::vector<std::string> run() {
    if (fills_a_used_prefab() || unmakes_drawn_art()) return std::move(left_);
    restore();
    std::erase_if(entries_, [&](const Entry& entry) { return !reachable(entry); });
    move_back();
    for (const Entry& entry : entries_) set_back(entry);
    hide();
    return std::move(left_);
  }

 private:
  struct Entry {
    const Record* record;
    const RecordChange* change;
  };

  void leave(const Record& record, std::string_view why) {
    left_.push_back(fmt::format("{} {}.", in_quotes(record.title()), why));
  }

  /// Moving the objects back out of a new prefab would empty the instances that others have made of it since.
  bool fills_a_used_prefab() {
    std::unordered_set<const Record*> made;
    for (const Entry& entry : entries_) {
      if (hidden_by(entry)) made.insert(entry.record);
    }
    for (const auto& [record, change] : entries_) {
      const Record* prefab = made.contains(record) || change_of(*change, "place") == nullptr ? nullptr : record->home();
      if (prefab == nullptr || !prefab->is("prefab") || made.erase(prefab) == 0) continue;
      if (std::ranges::all_of(uses_of(model_, std::span(&prefab, 1)),
                              [&](const Use& use) { return made.contains(use.user) || !use.user->is("instance"); }))
        continue;
      leave(*prefab, "has other instances by now, and is kept");
      return true;
    }
    return false;
  }

  /// Pixel art that was made of a texture cannot become that again without losing what has been drawn on it.
  bool unmakes_drawn_art() {
    for (const auto& [art, change] : entries_) {
      if (change->created || change_of(*change, "kind") == nullptr || !art->is("pixelart")) continue;
      std::unordered_map<const Record*, const RecordChange*> own;
      for (const Entry& entry : entries_) own.emplace(entry.record, entry.change);
      bool drawn_on = false;
      walk(*art, [&](const Record& part, std::size_t) {
        const auto made = own.find(&part);
        const Grid none;
        const Grid& first = made != own.end() && made->second->cells != nullptr ? *made->second->cells : none;
        drawn_on = drawn_on || made == own.end() || (part.grid != nullptr && part.grid->patch_to(first).written() > 0);
        return !drawn_on;
      });
      if (drawn_on) return leave(*art, "has been drawn on since, and stays pixel art"), true;
    }
    return false;
  }

  void restore() {
    std::vector<Draft::Edit> edits;
    for (const auto& [record, change] : entries_) {
      const KeyChange* deleted = change->created ? nullptr : change_of(*change, "deleted");
      if (deleted != nullptr && deleted->after && still_holds(*record, *deleted)) {
        edits.push_back({record, {{"deleted", deleted->before}}});
      }
    }
    draft_.set(std::move(edits));
  }

  bool reachable(const Entry& entry) {
    const Record& record = *entry.record;
    if (record.live()) return true;
    // A creation under a deleted parent is still taken back, lest it return when that parent does.
    if (record.deletion == Deletion::none && hidden_by(entry)) return true;
    if (entry.change->created && change_of(*entry.change, "deleted") != nullptr) return false;
    leave(record, record.deletion != Deletion::none ? "was deleted by someone else, and stays deleted"
                                                    : "is inside something that someone else deleted");
    return false;
  }

  void move_back() {
    std::vector<Entry> waiting;
    for (const Entry& entry : entries_) {
      const KeyChange* place = entry.change->created ? nullptr : change_of(*entry.change, "place");
      if (place == nullptr) continue;
      if (still_holds(*entry.record, *place)) {
        waiting.push_back(entry);
      } else {
        stay(*entry.record, "has been moved by someone else, and stays where it is");
      }
    }
    // One move can clear the way for another, as when a parent and its child traded places.
    while (std::erase_if(waiting, [&](const Entry& entry) { return try_move(entry); }) > 0) {
    }
    for (const Entry& entry : waiting) stay(*entry.record, "cannot go back to its old parent, and stays where it is");
  }

  void stay(const Record& record, std::string_view why) {
    leave(record, why);
    unmoved_.insert(&record);
  }

  bool try_move(const Entry& entry) {
    const std::optional<Json>& before = change_of(*entry.change, "place")->before;
    const Place place = Place::read(before ? &*before : nullptr);
    const Record* parent = model_.find_live(place.parent);
    if (place.parent && (parent == nullptr || !check_move(*entry.record, parent))) return false;
    draft_.set(*entry.record, "place", before);
    return true;
  }

  void set_back(const Entry& entry) {
    if (entry.change->created) return;
    const Record& record = *entry.record;
    std::vector<Draft::Key> keys;
    for (const KeyChange& key : entry.change->keys) {
      if (key.key == "place" || key.key == "deleted") continue;
      // The old pose was relative to the old parent.
      const bool posed =
          key.key == props::position.key || key.key == props::rotation.key || key.key == props::scale.key;
      if (posed && unmoved_.contains(&record)) continue;
      if (still_holds(record, key)) {
        keys.emplace_back(key.key, key.before);
      } else {
        leave(record, fmt::format("keeps the {} that someone else gave it", printable(key.key, 40)));
      }
    }
    draft_.set(record, std::move(keys));
    if (entry.change->cells != nullptr && record.grid != nullptr) paint_back(record, *entry.change);
  }

  void paint_back(const Record& record, const RecordChange& change) {
    const Grid own =
        change.cells->filtered([&](Cell cell, const Paint&) { return still_holds(*record.grid, *change.cells, cell); });
    if (const std::size_t others = change.cells->written() - own.written(); others > 0) {
      leave(record, fmt::format("keeps {} that someone else painted", counted(others, "cell")));
    }
    draft_.paint(record, change.cells_before != nullptr ? change.cells_before->under(own) : Grid().under(own));
  }

  /// The `deleted` value that taking this entry back writes, if any.
  static std::optional<Json> hidden_by(const Entry& entry) {
    if (entry.change->created) return Json("undone");
    const KeyChange* deleted = change_of(*entry.change, "deleted");
    return deleted != nullptr && !deleted->after ? deleted->before : std::nullopt;
  }

  /// Those of the assets about to be taken back that other records have come to use.
  std::unordered_set<RecordId> assets_in_use(const std::unordered_set<const Record*>& spared,
                                             std::span<const Record* const> later) const {
    std::unordered_set<RecordId> going;
    std::unordered_set<RecordId> used;
    bool any_asset = false;
    for (const Entry& entry : entries_) {
      if (hidden_by(entry) != Json("undone") || spared.contains(entry.record)) continue;
      going.insert(entry.record->id);
      any_asset = any_asset || entry.record->is(Family::asset) || entry.record->is(Family::part);
    }
    if (!any_asset) return used;
    for (const Record* record : later) {
      if (!spared.contains(record)) going.insert(record->id);
    }
    // An asset is kept whole, with its folders and with the assets that it uses in turn.
    std::vector<const Record*> kept;
    const auto keep = [&](const RecordId& id) {
      const Record* target = going.contains(id) ? model_.find(id) : nullptr;
      if (target != nullptr && target->is(Family::part)) used.insert(id);
      const Record* asset = target != nullptr ? target->home() : nullptr;
      if (asset != nullptr && asset->is(Family::asset) && going.contains(asset->id) && used.insert(asset->id).second)
        kept.push_back(asset);
    };
    model_.walk_live([&](const Record& record) {
      if (record.kind == nullptr || record.is(Family::comment) || going.contains(record.id)) return;
      for_each_reference(record, [&](std::string_view, const RecordId& id) { keep(id); });
    });
    while (!kept.empty()) {
      const Record* asset = kept.back();
      kept.pop_back();
      for (const Record* above = asset->parent; above != nullptr; above = above->parent) used.insert(above->id);
      walk(*asset, [&](const Record& record, std::size_t) {
        used.insert(record.id);
        for_each_reference(record, [&](std::string_view, const RecordId& id) { keep(id); });
        return true;
      });
    }
    return used;
  }

  /// A new cel that others have drawn on stays, with what holds it. If a stroke made it, that stroke is taken back.
  void spare_drawn_cels(std::unordered_set<const Record*>& spared) {
    const bool stroke = std::ranges::all_of(entries_, [](const Entry& entry) {
      return !entry.change->created || entry.record->is("cel") || entry.record->is("swatch");
    });
    for (const auto& [cel, change] : entries_) {
      if (!change->created || !cel->is("cel") || cel->parent == nullptr ||
          (own_ != nullptr && !own_->changed_by_others(*cel, change)))
        continue;
      const Grid none;
      const Grid& own = change->cells != nullptr ? *change->cells : none;
      const auto by_another = [&](Cell cell, const Paint& paint) {
        return paint.value != 0 && cel->grid->at(cell) != own.at(cell);
      };
      if (cel->grid->filtered(by_another).written() == 0) continue;
      if (!stroke) leave(*cel->parent, "has been drawn on by someone else, and is kept");
      if (stroke && change->cells != nullptr) paint_back(*cel, *change);
      for (const Record* above = cel; above != nullptr; above = above->parent) spared.insert(above);
      if (const Record* frame = model_.find(cel->get(props::cel_frame))) spared.insert(frame);
    }
  }

  /// The new records that others have changed or put something under, with all that is above them. The maker's own
  /// later records under the new ones are added to `later`.
  std::unordered_set<const Record*> find_spared(std::vector<const Record*>& later) {
    std::unordered_set<const Record*> spared;
    spare_drawn_cels(spared);
    if (own_ == nullptr) return spared;
    std::unordered_map<const Record*, const RecordChange*> makings;
    for (const Entry& entry : entries_) {
      if (entry.change->created) makings.emplace(entry.record, entry.change);
      if (entry.change->created || !hidden_by(entry) || !own_->holds_others_work(*entry.record)) continue;
      leave(*entry.record, "holds later work, and is kept");
      for (const Record* above = entry.record; above != nullptr; above = above->parent) spared.insert(above);
    }
    for (const Entry& entry : entries_) {
      if (!entry.change->created || makings.contains(entry.record->parent)) continue;
      walk(*entry.record, [&](const Record& record, std::size_t) {
        const auto making = makings.find(&record);
        const bool own_later = making == makings.end() && own_->made(record);
        const bool own = own_later || making != makings.end();
        if (own_later) later.push_back(&record);
        if (own && !own_->changed_by_others(record, own_later ? nullptr : making->second)) return true;
        const Record* holder = own ? &record : record.parent;
        if (!spared.contains(holder))
          leave(*holder, own ? "has been changed by someone else, and is kept" : "holds later work, and is kept");
        while (holder != entry.record->parent && spared.insert(holder).second) holder = holder->parent;
        return own;
      });
    }
    return spared;
  }

  void hide() {
    std::vector<const Record*> later;
    const auto spared = find_spared(later);
    const auto used = assets_in_use(spared, later);
    std::vector<Draft::Edit> edits;
    for (const Record* record : later) {
      const bool loses_parent = !spared.contains(record->parent);
      if (loses_parent && !spared.contains(record)) edits.push_back({record, {{"deleted", Json("undone")}}});
    }
    for (const Entry& entry : entries_) {
      if (spared.contains(entry.record)) continue;
      if (used.contains(entry.record->id)) {
        const Record* parent = entry.record->parent;
        const bool with_asset = parent != nullptr && !parent->is(Family::folder) && used.contains(parent->id);
        if (!with_asset) leave(*entry.record, "is in use by someone else's work, and is kept");
      } else if (auto mark = hidden_by(entry)) {
        edits.push_back({entry.record, {{"deleted", std::move(mark)}}});
      }
    }
    draft_.set(std::move(edits));
  }

  Draft& draft_;
  const Model& model_;
  const OwnWork* own_;
  std::vector<Entry> entries_;
  std::unordered_set<const Record*> unmoved_;
  std::vector<std::string> left_;
};

}  // namespace

Reverted try_revert(Document& document, const Change& change, std::string label) {
  Draft draft = document.draft();
  std::vector<std::string> left = Reversal(draft, change).run();
  return {draft.finish(std::move(label)), std::move(left)};
}

Reverted try_revert_sparing(Document& document, std::span<const Change> changes, const Since& since,
                            std::string label) {
  Draft draft = document.draft();
  const OwnWork own(since);
  Reverted reverted;
  std::unordered_set<std::string> said;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const std::uint64_t before = draft.model().revision();
    for (std::string& sentence : Reversal(draft, changes[index], &own).run()) {
      if (said.insert(sentence).second) reverted.left.push_back(std::move(sentence));
    }
    if (draft.model().revision() != before) reverted.taken.push_back(index);
  }
  reverted.change = draft.finish(std::move(label));
  return reverted;
}

}  // namespace troupe
