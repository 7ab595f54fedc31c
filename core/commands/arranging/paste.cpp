// Pasting: records from anywhere under new ids, using the assets that the project already has.
#include "core/base/text.hpp"
#include "core/commands/arranging/commands.hpp"
#include "core/commands/moving.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/references.hpp"
#include "core/document/grid.hpp"
#include "core/document/storable.hpp"

namespace troupe {
namespace {

Records tree_of(const Record& top) {
  Records records;
  walk(top, [&](const Record& record, std::size_t) {
    records.push_back(&record);
    return true;
  });
  return records;
}

Result<Model> read_records(const JsonObject& given) {
  for (const auto& [id, stored] : given) {
    if (text_at(stored, "kind").empty()) return fail(R"(Record {} must be an object with a "kind".)", in_quotes(id));
    const Kind* kind = find_kind(text_at(stored, "kind"));
    if (kind != nullptr && ((kind->example.empty() && kind->name != "cel") || kind->family == Family::folder)) {
      return fail("Record {} is a {}, which cannot be pasted.", in_quotes(id), kind->name);
    }
    for (const auto& [key, value] : stored.get_object()) {
      if (const Result<> checked = check_storable(key, value); !checked) {
        return fail("In record {}, {}", in_quotes(id), checked.error().message);
      }
    }
  }
  return Model::from_json(given);
}

/// Each asset comes after those that it names, but for any that name each other.
Records assets_in_order(const Model& clipping) {
  const Records assets = clipping.listed(Family::asset);
  std::unordered_map<const Record*, std::size_t> waits_for;
  std::unordered_map<const Record*, Records> users;
  Records ordered;
  for (const Record* asset : assets) {
    std::unordered_set<const Record*> needed{nullptr, asset};
    for (const Record* record : tree_of(*asset)) {
      for_each_reference(*record, [&](std::string_view, const RecordId& id) {
        const Record* named = clipping.find_live(id);
        const Record* home = named != nullptr ? named->home() : nullptr;
        if (needed.insert(home).second && home->is(Family::asset)) {
          users[home].push_back(asset);
          ++waits_for[asset];
        }
      });
    }
    if (waits_for[asset] == 0) ordered.push_back(asset);
  }
  for (std::size_t next = 0; next < ordered.size(); ++next) {
    for (const Record* user : users[ordered[next]]) {
      if (--waits_for[user] == 0) ordered.push_back(user);
    }
  }
  std::ranges::copy_if(assets, std::back_inserter(ordered), [&](const Record* asset) { return waits_for[asset] > 0; });
  return ordered;
}

/// Equal for two assets that differ only in their ids, their own name and where they came from.
std::string fingerprint(const Record& asset, const NewIds& outer) {
  const Records records = tree_of(asset);
  NewIds numbers;
  for (const Record* record : records) numbers.emplace(record->id, RecordId(fmt::format("own{}", numbers.size())));
  std::string text;
  for (const Record* record : records) {
    const JsonObject renamed = with_new_ids(with_new_ids(record->stored(), numbers), outer);
    JsonObject content{{"place", record->children.size()}};
    for (const auto& [key, value] : renamed) {
      const bool incidental = is_structural(key) || key.starts_with(source_key_prefix) ||
                              (record == &asset && std::string_view(key) == props::name.key);
      if (!incidental || std::string_view(key) == cells_key) content[key] = value;
    }
    text.append(record->kind_name()).append(to_text(canonical(content)));
  }
  return text;
}

class Paster {
 public:
  Paster(Step& step, const Model& clipping) : step_(step), clipping_(clipping) {}

  /// Returns the pasted objects and scenes, or with none of those, the assets.
  Result<Records> paste(const Record* parent, Vec2 offset) {
    const Records assets = assets_in_order(clipping_);
    Records tops;
    for (const Record* top : clipping_.top_level()) {
      if (!top->is(Family::asset)) tops.push_back(top);
    }
    for (const Record* asset : assets) {
      if (!find_by_id(*asset) && !find_by_content(*asset)) plan_copy(*asset);
    }
    for (const Record* top : tops) plan_copy(*top);
    TROUPE_TRY(step_.make_room_for_copies(fresh_.size(), bytes_));
    for (const Record* original : fresh_) TROUPE_TRY(create(*original, parent, offset));
    Records pasted;
    for (const Record* top : tops.empty() ? assets : tops) pasted.push_back(step_.model().find(ids_.at(top->id)));
    return pasted;
  }

 private:
  void plan_copy(const Record& top) {
    for (const Record* record : tree_of(top)) plan_one(*record);
  }

  void plan_one(const Record& record) {
    fresh_.push_back(&record);
    ids_[record.id] = step_.new_id();
    for (const auto& [key, value] : record.values) bytes_ += key.size() + stored_size(value);
    if (record.grid != nullptr) bytes_ += record.grid->chunks().size() * sizeof(Grid::Chunk) / 8;
  }

  /// In the project that it came from, or in a copy of that. Parts that it lacks here are added.
  bool find_by_id(const Record& asset) {
    const Record* same = step_.model().find_live(asset.id);
    if (same == nullptr || same->kind != asset.kind) return false;
    for (const Record* record : tree_of(asset)) {
      if (record->is(Family::part) && step_.model().find(record->id) == nullptr) {
        plan_one(*record);
      } else {
        ids_[record->id] = record->id;
      }
    }
    return true;
  }

  bool find_by_content(const Record& asset) {
    const auto [entry, first] = known_.try_emplace(asset.kind);
    for (const Record* own : first ? step_.model().listed(Family::asset) : Records()) {
      if (own->kind != asset.kind) continue;
      std::string print = fingerprint(*own, {});
      step_.draft().count_reads(print.size() / 4);
      entry->second.emplace(std::move(print), own);
    }
    const auto [begin, end] = entry->second.equal_range(fingerprint(asset, ids_));
    if (begin == end) return false;
    const auto named =
        std::find_if(begin, end, [&](const auto& twin) { return twin.second->title() == asset.title(); });
    const Records twins = tree_of(*(named != end ? named : begin)->second);
    const Records originals = tree_of(asset);
    for (const auto& [original, twin] : std::views::zip(originals, twins)) ids_[original->id] = twin->id;
    return true;
  }

  Result<> create(const Record& original, const Record* destination, Vec2 offset) {
    const bool top = original.parent == nullptr;
    const Record* parent = top ? destination : step_.model().find(ids_.at(original.parent->id));
    if (top && (original.is(Family::asset) || original.is(Family::scene))) parent = nullptr;
    TROUPE_TRY(check_parent(original.kind, parent));
    JsonObject stored = original.stored();
    drop_wires(stored, [&](const RecordId& node) {
      const Record* other = clipping_.find(node);
      return other == nullptr || other->parent != original.parent;
    });
    JsonObject values = with_new_ids(stored, ids_);
    if (top && original.is(Family::part) && original.kind->field(props::position.key) != nullptr)
      values[props::position.key] = to_json(original.get(props::position) + offset);
    forget_source(values);
    values["place"] = place_before(step_.draft(), parent, nullptr).json();
    if (const Text name = original.get(props::name); top && !name.empty()) {
      const Siblings& siblings = children_of(step_.model(), parent);
      if (!names_.contains(parent)) step_.draft().count_reads(siblings.size());
      values[props::name.key] = names_.try_emplace(parent, siblings).first->second.take(name);
    }
    const Record& copy = step_.draft().create(ids_.at(original.id), values);
    if (!top || !copy.is(Family::object)) return {};
    return hold_still(step_, copy, Transform{.origin = offset} * Transform::of(original.pose()));
  }

  Step& step_;
  const Model& clipping_;
  NewIds ids_;
  /// Those of the clipping to make, parents first.
  Records fresh_;
  std::size_t bytes_ = 0;
  /// The project's assets by kind and fingerprint.
  std::unordered_map<const Kind*, std::multimap<std::string, const Record*>> known_;
  std::unordered_map<const Record*, FreeNames> names_;
};

Result<std::string> paste(Step& step) {
  const auto parent = step.record("parent");
  TROUPE_TRY(parent);
  const auto clipping = read_records(step.argument("records")->get_object());
  TROUPE_TRY(clipping);
  if (clipping->top_level().empty()) return fail(R"("records" holds nothing to paste.)");
  const auto pasted = Paster(step, *clipping).paste(*parent, as_vec2(step.argument("offset")).value_or(Vec2{}));
  TROUPE_TRY(pasted);
  for (const Record* record : *pasted) TROUPE_TRY(step.made(*record));
  return "Paste " + subject(*pasted);
}

}  // namespace

Command paste_command() {
  return {"paste",
          "Adds records from any project under new ids, rewriting their references. An asset among them is added only "
          "if this project has none like it.",
          {{"records", Takes::object, true, "As for `put`. Objects whose parent is not among them go under `parent`."},
           {"parent", Takes::id, false, "Takes the objects, whose positions count from its scene."},
           {"offset", Takes::vector, false, "Moves them in the scene."},
           {"as", Takes::alias, false, "A name for the first."}},
          R"([{"command": "paste", "parent": "$level", "offset": [200, 0], "as": "$pasted",
               "records": {"a": {"kind": "shape", "name": "Barrel", "shape": "ellipse"}}}])",
          paste};
}

}  // namespace troupe
