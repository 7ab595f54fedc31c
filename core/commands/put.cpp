#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/document/storable.hpp"

namespace troupe {
namespace {

/// Of an agent's. A person may be importing whatever another program chose.
constexpr std::size_t longest_id = 64;

Result<JsonObject> stored_values(std::string_view id, const Json& given) {
  if (id.empty() || !is_storable_text(id)) return fail("{} cannot be a record's id.", in_quotes(id));
  if (!given.is_object()) return fail("Record {} must be an object of keys and values.", in_quotes(id));
  const Kind* kind = find_kind(text_at(given, "kind"));
  JsonObject values;
  for (const auto& [key, value] : given.get_object()) {
    if (const Result<> checked = check_storable(key, value); !checked) {
      return fail("In record {}, {}", in_quotes(id), checked.error().message);
    }
    const Field* field = kind != nullptr ? kind->field(key) : nullptr;
    if (field == nullptr || field->from_asset || canonical(value) != field->initial) values[key] = value;
  }
  return values;
}

bool is_comment(const Record* present, const Json& given) {
  const Kind* kind = find_kind(text_at(given, "kind"));
  return (kind != nullptr && kind->family == Family::comment) || (present != nullptr && present->is(Family::comment));
}

Result<> check_depths(const Model& model, const JsonObject& records) {
  std::unordered_map<const Record*, std::size_t> depths{{nullptr, 0}};
  for (const auto& entry : records) {
    std::vector<const Record*> path;
    const Record* record = model.find(RecordId(entry.key()));
    for (; !depths.contains(record); record = record->parent) path.push_back(record);
    std::size_t depth = depths.at(record);
    for (const Record* below : path | std::views::reverse) depths.emplace(below, ++depth);
    if (depth > limits::tree_depth) {
      return fail("Record {} would stand deeper in the tree than the limit of {}.", in_quotes(entry.key()),
                  limits::tree_depth);
    }
  }
  return {};
}

Result<std::string> put(Step& step) {
  const JsonObject* records = &step.argument("records")->get_object();
  std::vector<Model::Write> writes;
  for (const auto& [id, given] : *records) {
    auto values = stored_values(id, given);
    TROUPE_TRY(values);
    if (step.signature().agent && id.size() > longest_id)
      return fail("The id {} is longer than {} bytes.", in_quotes(id), longest_id);
    if (step.signature().agent && is_comment(step.model().find(RecordId(id)), given)) {
      return fail(R"(Record {} is a comment, which an agent writes only with "comment" and "reply".)", in_quotes(id));
    }
    writes.push_back({RecordId(id), std::move(*values)});
  }
  step.draft().replace(std::move(writes));
  TROUPE_TRY(check_depths(step.model(), *records));
  for (const auto& entry : *records) {
    const Record* record = step.model().find(RecordId(entry.key()));
    if (record->parent == nullptr || !records->contains(record->parent->id.text())) TROUPE_TRY(step.made(*record));
  }
  return "Import " + counted(records->size(), "record");
}

}  // namespace

Command put_command() {
  return {"put",
          "Writes whole records under the given ids, as importing does. Unknown kinds and keys are kept, and a record "
          "that exists is changed key by key.",
          {{"records", Takes::object, true, "Maps each id to its keys, `kind` and `place` among them."}},
          R"([{"command": "put", "records": {"menuScene001": {"kind": "scene", "name": "Menu",
                                                              "place": {"parent": null, "order": "a5"}}}}])",
          put};
}

}  // namespace troupe
