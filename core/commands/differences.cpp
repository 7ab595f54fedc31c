#include "core/commands/differences.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/commands/argument.hpp"
#include "core/document/grid.hpp"

namespace troupe {
namespace {

using What = Difference::What;

const KeyChange* find_key(const RecordChange& change, std::string_view key) {
  const auto found = std::ranges::find(change.keys, key, &KeyChange::key);
  return found == change.keys.end() ? nullptr : &*found;
}

std::string text_after(const RecordChange& change, std::string_view key) {
  const KeyChange* found = find_key(change, key);
  return found != nullptr && found->after && found->after->is_string() ? std::string(found->after->get_string()) : "";
}

Difference::Key moved(const KeyChange& change) {
  const Place before = Place::read(change.before ? &*change.before : nullptr);
  const Place after = Place::read(change.after ? &*change.after : nullptr);
  const auto id = [](const RecordId& parent) { return parent ? Json(parent.text()) : Json(); };
  if (before.parent != after.parent) return {"parent", id(before.parent), id(after.parent)};
  return {"order", Json(before.order), Json(after.order)};
}

Difference difference_of(const Record* record, const RecordChange& change) {
  Difference difference{change.id, change.created ? What::added : What::changed,
                        record != nullptr ? std::string(record->kind_name()) : text_after(change, "kind"),
                        record != nullptr ? std::string(record->title()) : text_after(change, props::name.key)};
  const Kind* kind = find_kind(difference.kind);
  if (difference.title.empty()) difference.title = kind != nullptr ? kind->label : "Record";
  for (const KeyChange& key : change.keys) {
    if (key.repair || key.key == "kind") continue;
    if (key.key == "deleted") {
      difference.what = key.after ? What::removed : What::restored;
    } else if (key.key == "place") {
      Difference::Key move = moved(key);
      if (move.before != move.after && (move.key == "parent" || !change.created))
        difference.keys.push_back(std::move(move));
    } else {
      const Field* field = kind != nullptr ? kind->field(key.key) : nullptr;
      const Json initial = field != nullptr ? field->initial : Json();
      difference.keys.push_back({key.key, key.before.value_or(initial), key.after.value_or(initial)});
    }
  }
  if (change.cells != nullptr) difference.keys.push_back({std::string(cells_key), nullptr, change.cells->written()});
  return difference;
}

std::string value_text(const Model& model, const Json& value) {
  if (value.is_null()) return "none";
  if (const auto pair = as_vec2(&value)) return fmt::format("[{:g}, {:g}]", pair->x, pair->y);
  const Record* named = value.is_string() ? model.find(RecordId(value.get_string())) : nullptr;
  return named != nullptr ? in_quotes(named->title()) : shown(value);
}

}  // namespace

std::string_view name_of(What what) {
  constexpr std::array<std::string_view, 4> names{"added", "removed", "restored", "changed"};
  return names.at(static_cast<std::size_t>(what));
}

std::string Difference::sentence(const Model& model) const {
  if (what != What::changed) {
    constexpr std::array<std::string_view, 3> verbs{"Add", "Delete", "Restore"};
    return fmt::format("{} the {} {}", verbs.at(static_cast<std::size_t>(what)), printable(kind, 40), in_quotes(title));
  }
  std::vector<std::string> parts;
  for (const Key& change : keys) {
    if (change.key == "order") {
      parts.emplace_back(change.after.get_string() > change.before.get_string() ? "brought forward" : "sent back");
    } else if (change.key == cells_key && change.after.is_uint64()) {
      parts.push_back(counted(change.after.get_uint64(), "cell") + " painted");
    } else {
      parts.push_back(fmt::format("{} {} → {}", printable(change.key, 40), value_text(model, change.before),
                                  value_text(model, change.after)));
    }
  }
  return fmt::format("{}: {}", in_quotes(title), fmt::join(parts, ", "));
}

std::vector<Difference> differences(const Model& model, const Change& change) {
  std::vector<Difference> found;
  for (const RecordChange& record : change.records) {
    Difference difference = difference_of(model.find(record.id), record);
    const bool nothing =
        difference.what == What::changed ? difference.keys.empty() : record.created && difference.what == What::removed;
    if (!nothing) found.push_back(std::move(difference));
  }
  return found;
}

}  // namespace troupe
