#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"

namespace troupe {
namespace {

using Copies = std::unordered_map<RecordId, RecordId>;

/// More than fit in a document. Without it, a short plan that keeps doubling a group would exhaust memory.
constexpr std::size_t most_records = 500'000;

/// The record's values, with references to other copied records pointing at their copies.
JsonObject copied_values(const Record& record, const Copies& copies) {
  JsonObject values = record.values;
  if (record.kind == nullptr) return values;
  for (const Field& field : record.kind->fields) {
    Json* value = field.type == ValueType::reference ? values.if_contains(field.key) : nullptr;
    if (value == nullptr || !value->is_string()) continue;
    if (const auto copy = copies.find(RecordId(value->get_string())); copy != copies.end())
      *value = copy->second.text();
  }
  return values;
}

Result<std::string> duplicate(Step& step) {
  const auto tops = step.top_records("ids");
  TROUPE_TRY(tops);
  const auto offset = as_vec2(step.argument("offset"));

  Records originals;
  Copies copies;
  for (const Record* top : *tops) {
    if (top->is(Family::comment)) return fail("A comment cannot be duplicated.");
    walk(*top, [&](const Record& record, std::size_t) {
      originals.push_back(&record);
      copies.emplace(record.id, step.new_id());
      return true;
    });
  }
  if (step.model().records().size() + originals.size() > most_records) {
    return fail("The copies would take the project past {} records.", most_records);
  }
  std::unordered_map<const Record*, FreeNames> names;
  for (const Record* original : originals) {
    JsonObject values = copied_values(*original, copies);
    const RecordId& id = copies.at(original->id);
    if (original->parent != nullptr && copies.contains(original->parent->id)) {
      const Record* parent = step.model().find(copies.at(original->parent->id));
      values["place"] = place_before(step.draft(), parent, nullptr).json();
      step.draft().create(id, values);
      continue;
    }
    values["place"] = place_before(step.draft(), original->parent, next_sibling(step.model(), *original)).json();
    FreeNames& free = names.try_emplace(original->parent, children_of(step.model(), original->parent)).first->second;
    if (const Text name = original->get(props::name); !name.empty()) values[props::name.key] = free.take(name);
    const Record& copy = step.draft().create(id, values);
    if (offset && copy.is(Family::object)) {
      TROUPE_TRY(step.assign(copy, JsonObject{{props::position.key, to_json(copy.get(props::position) + *offset)}}));
    }
    TROUPE_TRY(step.made(copy));
  }
  return "Duplicate " + subject(*tops);
}

}  // namespace

Command duplicate_command() {
  return {"duplicate",
          "Copies records with all that is under them. Each copy stands just in front of its original.",
          {{"ids", Takes::ids, true, "The records."},
           {"offset", Takes::vector, false, "Added to the position of each copy."},
           {"as", Takes::alias, false, "A name for the first copy."}},
          R"([{"command": "duplicate", "ids": ["$crate"], "offset": [40, 0], "as": "$copy"}])",
          duplicate};
}

}  // namespace troupe
