#include "core/commands/step.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/commands/graphs/keys.hpp"
#include "core/document/custom_property.hpp"
#include "core/document/grid.hpp"
#include "core/document/prefab.hpp"
#include "core/document/storable.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/physics_properties.hpp"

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

/// A key that another program wrote can be changed and removed, but a misspelt one is not made.
Result<> check_other_key(const Model& model, const Record& record, std::string_view key) {
  if (record.values.contains(key) && !is_structural(key)) return {};
  const auto inner = record.is("instance") ? OverrideKey::parse(key) : std::nullopt;
  const Record* owner = inner ? overridden_record(model, record, inner->path) : &record;
  if (owner == nullptr) {
    return fail("{} overrides nothing: the prefab of {} has no object {}.", in_quotes(key), in_quotes(record.title()),
                in_quotes(inner->path));
  }
  if (inner) key = inner->key;
  if (inner && key == props::prefab.key)
    return fail("An instance inside a prefab cannot be given another prefab by an override.");
  if (is_free_key(owner->kind, key) || (owner->kind == nullptr && key == props::name.key)) return {};
  return unknown_key(*owner, key);
}

}  // namespace

std::unexpected<Error> unknown_key(const Record& record, std::string_view key) {
  if (key == "place" || key == "parent") return fail("{} is not a value: use the \"move\" command.", in_quotes(key));
  if (key == "deleted") return fail(R"("deleted" is not a value: use the "delete" command.)");
  if (key == "kind") return fail("\"kind\" is not a value: a record keeps the kind that it was made with.");
  if (key == cells_key && record.grid != nullptr)
    return fail(R"("cells" is not a value: use the "{}" command.)", record.is("cel") ? "draw_pixels" : "paint_tiles");
  const auto tile = record.kind != nullptr && !record.kind->tile_fields.empty() ? TileKey::parse(key) : std::nullopt;
  std::vector<std::string_view> keys{props::name.key};
  if (record.kind != nullptr) {
    keys.clear();
    for (const Field& field : tile ? record.kind->tile_fields : record.kind->fields) keys.push_back(field.key);
  }
  auto error = unknown_word(tile ? tile->key : key,
                            fmt::format("a key of a {}", tile ? "tile" : printable(record.kind_name(), 40)), keys);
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

std::string Step::key_of(std::string_view key) const {
  return OverrideKey::renamed(key, [&](std::string_view name) { return id_of(name); });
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

void Step::resolve_aliases(Json& value) const {
  if (auto* text = value.if_string()) {
    *text = std::string(id_of(*text).text());
  } else if (auto* items = value.if_array()) {
    for (Json& item : *items) resolve_aliases(item);
  }
}

Result<Json> Step::stored_form(const Field& field, std::string_view key, const Json& value) const {
  Json stored = canonical(value);
  if (field.type == ValueType::file && value.is_string()) stored = lowered(value.get_string());
  if (!field.accepts(stored)) return fail("{} must be {}, not {}.", in_quotes(key), field.expectation(), shown(value));
  if (field.type == ValueType::color) stored = Color::parse(value.get_string())->text();
  if (field.type == ValueType::data) resolve_aliases(stored);
  if (field.type != ValueType::reference) return stored;
  const auto target = resolve(key, value);
  TROUPE_TRY(target);
  if (!(*target)->fits(field)) {
    return fail("{} must be {}, but {} is a {}.", in_quotes(key), field.expectation(), in_quotes((*target)->title()),
                printable((*target)->kind_name(), 40));
  }
  return Json((*target)->id.text());
}

Result<Json> Step::checked_free_value(const Record& record, std::string_view key, const Json& value,
                                      const Json& beside) const {
  const auto inner = OverrideKey::parse(key);
  std::string_view own = inner ? inner->key : key;
  if (const auto tile = TileKey::parse(own)) own = tile->key;
  if (own.starts_with(custom_type_prefix) && find_custom_type(read(&value, Property<Text>{})) == nullptr) {
    const auto known = std::ranges::to<std::vector>(custom_types() | std::views::transform(&CustomType::name));
    return unknown_word(value.is_string() ? std::string(value.get_string()) : shown(value), "a type of property",
                        known);
  }
  const Json* named = member(beside, type_key_of(key));
  const CustomType* type =
      named != nullptr ? find_custom_type(read(named, Property<Text>{})) : declared_type(model(), record, key);
  if (type == nullptr || (value == "" && type->accepts(value))) return canonical(value);
  if (type->name == "int" && !type->accepts(value))
    return fail("{} must be a whole number, not {}.", in_quotes(key), shown(value));
  return stored_form(type->field, key, value);
}

Result<std::optional<Json>> Step::checked_value(const Record& record, std::string_view key, const Json& value,
                                                const Json& beside) const {
  TROUPE_TRY(check_storable(key, value));
  const Field* field = field_of(model(), record, key);
  if (field == nullptr) TROUPE_TRY(check_other_key(model(), record, key));
  if (field != nullptr && record.is(Family::comment)) TROUPE_TRY(check_comment_key(record, *field, signature_));
  if (value.is_null()) return std::nullopt;
  auto stored = field != nullptr ? stored_form(*field, key, value) : checked_free_value(record, key, value, beside);
  TROUPE_TRY(stored);
  // What it would inherit is about to change.
  if (field != nullptr && field->from_asset && member(beside, props::material.key) != nullptr)
    return *std::move(stored);
  return *stored == inherited_value(model(), record, key) ? std::nullopt : std::optional(std::move(*stored));
}

Result<> Step::assign(const Record& record, const Json& values) {
  if (!values.is_object()) return fail("\"values\" must be an object of keys and values, not {}.", shown(values));
  const auto note = [&](const Error& error) -> Result<> {
    if (faults_.size() + 1 >= most_faults) return std::unexpected(error);
    faults_.push_back(error.message);
    return {};
  };
  JsonObject for_ports;
  // What can be overridden follows from the prefab, which may be among the values.
  for (const bool overrides : {false, true}) {
    std::vector<Draft::Key> keys;
    for (const auto& [given, value] : values.get_object()) {
      if (OverrideKey::parse(given).has_value() != overrides) continue;
      const std::string key = key_of(given);
      if (graphs::is_port_key(model(), record, key)) {
        for_ports[key] = value;
      } else if (auto stored = checked_value(record, key, value, values)) {
        keys.emplace_back(key, std::move(*stored));
      } else {
        TROUPE_TRY(note(stored.error()));
      }
    }
    if (!keys.empty()) draft_.set(record, std::move(keys));
  }
  // What ports there are follows from the other keys.
  for (const Error& error : graphs::assign_ports(*this, record, for_ports, values.get_object()))
    TROUPE_TRY(note(error));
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
  return std::exchange(named_, true) ? Result<>() : name("as", record);
}

Result<> Step::name(std::string_view name, const Record& record) {
  const Json* alias = argument(name);
  if (alias != nullptr && !planned_.aliases.try_emplace(std::string(alias->get_string()), record.id).second) {
    return fail("An earlier step already has {} as its \"as\".", shown(*alias));
  }
  return {};
}

std::string subject(const Records& records) {
  if (records.size() == 1) {
    // A texture and its sprites often share a name.
    const Record& only = *records.front();
    if (only.is(Family::comment)) return fmt::format("the {} {}", only.kind->name, in_quotes(only.get(props::remark)));
    const bool named_by_kind = only.kind != nullptr && !only.is(Family::object) && !only.is(Family::settings);
    return (named_by_kind ? fmt::format("the {} ", lowered(only.kind->label)) : "") + in_quotes(only.title());
  }
  const auto all = [&](Family family) {
    return std::ranges::all_of(records, [&](const Record* record) { return record->is(family); });
  };
  if (all(Family::object)) return counted(records.size(), "object");
  if (std::ranges::all_of(records, [](const Record* record) { return record->is("vectorshape"); }))
    return counted(records.size(), "shape");
  if (all(Family::comment)) return counted(records.size(), "comment");
  if (all(Family::scene)) return counted(records.size(), "scene");
  return counted(records.size(), all(Family::asset) ? "asset" : "record");
}

}  // namespace troupe
