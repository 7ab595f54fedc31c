#include "core/commands/step.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/grid.hpp"
#include "core/document/storable.hpp"

namespace troupe {
namespace {

/// A comment's author and time are not set by hand, and only its author changes its words.
Result<> check_comment_key(const Record& record, const Field& field, const Signature& signature) {
  if (field.derived) return fail("\"{}\" cannot be set: a comment is signed when it is made.", field.key);
  const bool own = record.get(props::author) == signature.name && record.get(props::by_agent) == signature.agent;
  if (field.key == props::remark.key && !own)
    return fail("Only its author changes the \"text\" of a comment. Reply to it.");
  return {};
}

}  // namespace

std::unexpected<Error> unknown_key(const Record& record, std::string_view key) {
  if (key == "place" || key == "parent") return fail("{} is not a value: use the \"move\" command.", in_quotes(key));
  if (key == "deleted") return fail(R"("deleted" is not a value: use the "delete" command.)");
  if (key == "kind") return fail("\"kind\" is not a value: a record keeps the kind that it was made with.");
  std::vector<std::string_view> keys{props::name.key};
  if (record.kind != nullptr) {
    keys.clear();
    for (const Field& field : record.kind->fields) keys.push_back(field.key);
  }
  auto error = unknown_word(key, fmt::format("a key of a {}", printable(record.kind_name(), 40)), keys);
  if (error.error().message.contains("Use one of"))
    error.error().message += R"( A key of your own starts with "property/".)";
  return error;
}

const Json* Step::argument(std::string_view name) const {
  const Json* value = member(arguments_, name);
  return value != nullptr && !value->is_null() ? value : nullptr;
}

RecordId Step::id_of(std::string_view name) const {
  const auto alias = planned_.aliases.find(std::string(name));
  return alias != planned_.aliases.end() ? alias->second : RecordId(name);
}

Result<const Record*> Step::resolve(std::string_view key, const Json& id) const {
  if (!id.is_string()) return fail("{} must be an id, not {}.", in_quotes(key), shown(id));
  const std::string text(id.get_string());
  const Record* record = model().find(id_of(text));
  if (record == nullptr && text.starts_with('$')) {
    return fail("{} names {}, but no earlier step has that as its \"as\".", in_quotes(key), in_quotes(text));
  }
  if (record == nullptr) return unknown_record(model(), key, text);
  if (!record->live()) return fail("{} names {}, which is deleted.", in_quotes(key), in_quotes(record->title()));
  return record;
}

Result<const Record*> Step::record(std::string_view name) const {
  const Json* id = argument(name);
  return id != nullptr ? resolve(name, *id) : nullptr;
}

Result<Records> Step::top_records(std::string_view name) const {
  Records records;
  std::unordered_set<const Record*> named;
  for (const Json& id : array_at(arguments_, name)) {
    const auto found = resolve(name, id);
    TROUPE_TRY(found);
    if ((*found)->is(Family::settings)) return fail("The project's settings cannot be deleted or duplicated.");
    if (named.insert(*found).second) records.push_back(*found);
  }
  std::erase_if(records, [&](const Record* candidate) {
    const Record* above = candidate->parent;
    while (above != nullptr && !named.contains(above)) above = above->parent;
    return above != nullptr;
  });
  return records;
}

Result<std::optional<Json>> Step::checked_value(const Record& record, std::string_view key, const Json& value) const {
  TROUPE_TRY(check_storable(key, value));
  const Field* field = record.kind != nullptr ? record.kind->field(key) : nullptr;
  if (field == nullptr) {
    // A key that another program wrote can be changed and removed, but a misspelt one is not made.
    const bool known = is_free_key(record.kind, key) || record.values.contains(key) ||
                       (record.kind == nullptr && key == props::name.key);
    if (is_structural(key) || !known) return unknown_key(record, key);
    return value.is_null() ? std::nullopt : std::optional(value);
  }
  if (record.is(Family::comment)) TROUPE_TRY(check_comment_key(record, *field, signature_));
  if (value.is_null()) return std::nullopt;
  Json stored = canonical(value);
  if (field->type == ValueType::file && value.is_string()) stored = lowered(value.get_string());
  if (!field->accepts(stored)) {
    return fail("{} must be {}, not {}.", in_quotes(key), field->expectation(), shown(value));
  }
  if (field->type == ValueType::color) stored = Color::parse(value.get_string())->text();
  if (field->type == ValueType::reference) {
    const auto target = resolve(key, value);
    TROUPE_TRY(target);
    if (!(*target)->fits(*field)) {
      return fail("{} must be {}, but {} is a {}.", in_quotes(key), field->expectation(), in_quotes((*target)->title()),
                  printable((*target)->kind_name(), 40));
    }
    stored = (*target)->id.text();
  }
  return stored == field->initial ? std::nullopt : std::optional(std::move(stored));
}

Result<> Step::assign(const Record& record, const Json& values) {
  if (!values.is_object()) return fail("\"values\" must be an object of keys and values, not {}.", shown(values));
  std::vector<Draft::Key> keys;
  for (const auto& [key, value] : values.get_object()) {
    auto stored = checked_value(record, key, value);
    if (stored) {
      keys.emplace_back(key, std::move(*stored));
    } else if (faults_.size() + 1 < most_faults) {
      faults_.push_back(stored.error().message);
    } else {
      return std::unexpected(stored.error());
    }
  }
  draft_.set(record, std::move(keys));
  return {};
}

RecordId Step::new_id() const {
  RecordId id = new_id_();
  while (model().find(id) != nullptr) id = new_id_();
  return id;
}

void Step::paint(const Record& record, const Grid& patch) {
  const auto stroke = static_cast<std::uint32_t>(std::hash<RecordId>{}(new_id_()) | 1);
  draft_.paint(record, patch.repainted([&](std::string&, Paint& paint) { paint.stroke = stroke; }));
}

Result<> Step::make_room_for_copies(std::size_t records, std::size_t bytes) {
  // More than fit in a document.
  constexpr std::size_t most_records = 500'000;
  if (model().records().size() + records > most_records)
    return fail("The copies would take the project past {} records.", most_records);
  planned_.copied_bytes += bytes;
  if (planned_.copied_bytes <= limits::document_bytes) return {};
  return fail("The copies would take the project's document past its limit of {} bytes.", limits::document_bytes);
}

Result<> Step::made(const Record& record) {
  planned_.made.push_back(record.id);
  const Json* alias = argument("as");
  if (alias == nullptr || std::exchange(named_, true)) return {};
  if (!planned_.aliases.try_emplace(std::string(alias->get_string()), record.id).second) {
    return fail("An earlier step already has {} as its \"as\".", shown(*alias));
  }
  return {};
}

std::string subject(const Records& records) {
  if (records.size() == 1) {
    // A texture and its sprites often share a name.
    const Record& only = *records.front();
    if (only.is(Family::comment)) return fmt::format("the {} {}", only.kind->name, in_quotes(only.get(props::remark)));
    const bool named_by_kind = only.is(Family::asset) || only.is(Family::scene);
    return (named_by_kind ? fmt::format("the {} ", only.kind->name) : "") + in_quotes(only.title());
  }
  const auto all = [&](Family family) {
    return std::ranges::all_of(records, [&](const Record* record) { return record->is(family); });
  };
  if (all(Family::object)) return counted(records.size(), "object");
  if (all(Family::comment)) return counted(records.size(), "comment");
  if (all(Family::scene)) return counted(records.size(), "scene");
  return counted(records.size(), all(Family::asset) ? "asset" : "record");
}

}  // namespace troupe
