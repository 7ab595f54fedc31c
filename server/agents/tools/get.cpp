#include "core/base/text.hpp"
#include "core/commands/references.hpp"
#include "core/document/applies.hpp"
#include "core/document/prefab.hpp"
#include "core/graphs/short_form.hpp"
#include "core/runtime/nodes/table.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/behaviours.hpp"

namespace troupe::server {
namespace {

void add_stored(JsonObject& json, const Record& record) {
  constexpr std::size_t most_bytes = usual_answer / 2;
  JsonObject stored;
  std::size_t bytes = 0;
  std::size_t left_out = 0;
  for (const auto& [key, value] : record.values) {
    if (is_structural(key)) continue;
    Json shown_value = brief(value, most_bytes / 2);
    const std::size_t size = key.size() + to_text(shown_value).size() + 4;
    if (bytes + size > most_bytes) {
      ++left_out;
      continue;
    }
    bytes += size;
    stored[key] = std::move(shown_value);
  }
  json["stored"] = std::move(stored);
  if (left_out > 0) json["keysLeftOut"] = left_out;
}

/// What the ids in its keys and values are called.
void add_names(JsonObject& json, const Model& model, const Record& record) {
  constexpr std::size_t most_names = 20;
  JsonObject names;
  const auto note = [&](const RecordId& id) {
    const Record* named = names.size() < most_names ? model.find(id) : nullptr;
    if (named != nullptr) names[id.text()] = printable(named->title(), 40);
  };
  for_each_reference(record, [&](std::string_view key, const RecordId& id) {
    note(id);
    note(RecordId(key.substr(key.rfind('/') + 1)));
  });
  if (!names.empty()) json["names"] = std::move(names);
}

void add_resolved(JsonObject& json, const Model& model, const Record& record) {
  if (record.kind == nullptr) return;
  JsonObject& resolved = json["resolved"].emplace_object();
  for (const Field& field : record.kind->fields) {
    if (applies(field, record)) resolved[field.key] = brief(value_of(model, record, field.key));
  }
}

/// What an instance shows, with the paths that its overrides take.
void add_inner_objects(JsonObject& json, const Model& model, const Record& instance) {
  const Expansion expansion = expand(model, instance);
  const std::size_t listed =
      fill(json["shows"].emplace_array(), 0, expansion.objects.size(), 1500, [&](std::size_t index) {
        JsonObject inner = mention(expansion.objects[index].record);
        inner.erase("id");
        inner["path"] = printable(expansion.objects[index].path, 1000);
        return inner;
      });
  if (listed < expansion.objects.size()) json["showsMore"] = expansion.objects.size() - listed;
}

void add_in_scene(JsonObject& json, const Stage& stage, const Record& record) {
  const Record* home = record.home();
  const Item* item = stage.find(record.id);
  if (item == nullptr) return;
  if (home == &record) {
    json["bounds"] = area_json(stage.bounds());
    return;
  }
  const Pose pose = item->world.pose(item->pose);
  json["inScene"] = JsonObject{{"scene", home->id.text()},
                               {"position", rounded(pose.position)},
                               {"rotation", rounded({pose.rotation, 0}).at(0)},
                               {"scale", rounded(pose.scale)},
                               {"bounds", area_json(stage.bounds(*item))},
                               {"visible", item->visible},
                               {"tint", item->tint.text()}};
}

JsonObject details(const ToolCall& call, Mirror& mirror, const Record& record) {
  JsonObject json = mention(record);
  if (!record.live()) json["deleted"] = true;
  if (record.parent != nullptr) json["parent"] = record.parent->id.text();
  if (!record.children.empty()) json["children"] = record.children.size();
  add_stored(json, record);
  add_names(json, mirror.model(), record);
  add_resolved(json, mirror.model(), record);
  if (record.is("tilelayer"))
    json["cells"] = JsonObject{{"tiles", record.grid->filled()}, {"bounds", area_json(record.grid->bounds())}};
  if (record.is("instance")) add_inner_objects(json, mirror.model(), record);
  if (record.is("behaviour")) add_behaviour(json, mirror.model(), record);
  if (graphs::has_short_form(record)) {
    const std::size_t used = std::min(to_text(json).size(), usual_answer / 2);
    json["text"] =
        brief(Json(graphs::short_form(mirror.model(), runtime::nodes_for(record), record)), usual_answer - used);
  }
  if (const Stage* stage = stage_around(call, mirror, record)) add_in_scene(json, *stage, record);
  return json;
}

/// A part of the JSON text of one key, or with "*" of all that the record stores.
Result<JsonObject> long_value(const ToolCall& call, const Model& model, const Record& record) {
  const std::string_view key = text_at(call.arguments, "key");
  const Field* field = record.kind != nullptr ? record.kind->field(key) : nullptr;
  const Json* value = record.values.if_contains(key);
  if (value == nullptr && field != nullptr) value = &field->initial;
  if (record.grid != nullptr && key == cells_key)
    return fail(R"(Read a layer's cells with "{}".)", record.is("cel") ? "get_art" : "get_tiles");
  const bool short_form = key == "text" && graphs::has_short_form(record);
  if (value == nullptr && key != "*" && !short_form)
    return fail("\"key\" names {}, which {} does not have.", in_quotes(key), in_quotes(record.title()));
  const std::string text = short_form         ? graphs::short_form(model, runtime::nodes_for(record), record)
                           : value != nullptr ? to_text(*value)
                                              : to_text(record.values);
  const auto whole_letter = [&](std::size_t at) {
    at = std::min(at, text.size());
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) ++at;
    return at;
  };
  const std::size_t start = whole_letter(static_cast<std::size_t>(call.count(offset_argument.name)));
  const std::size_t end = whole_letter(start + usual_answer / 2);
  JsonObject answer{{"id", record.id.text()},
                    {"total", text.size()},
                    {short_form ? "text" : "json", text.substr(start, end - start)}};
  if (end < text.size()) answer["nextOffset"] = end;
  return answer;
}

Result<JsonObject> get(ToolCall& call) {
  const auto mirror = call.mirror();
  TROUPE_TRY(mirror);
  JsonArray ids = array_at(call.arguments, "ids");
  if (const Json* id = call.argument("id")) ids.insert(ids.begin(), *id);
  if (ids.empty()) return fail(R"("id" is missing. Give one record as "id", or several as "ids".)");
  std::vector<const Record*> records;
  for (const Json& id : ids) {
    records.push_back((*mirror)->model().find(RecordId(id.get_string())));
    if (records.back() == nullptr) return unknown_record((*mirror)->model(), "id", id.get_string());
  }
  if (call.argument("key") != nullptr) {
    if (records.size() > 1) return fail(R"("key" reads one record, so give one "id".)");
    return long_value(call, (*mirror)->model(), *records.front());
  }
  JsonObject answer;
  if (flag_at(call.arguments, "uses")) {
    const std::vector<Use> uses = uses_of((*mirror)->model(), records);
    add_page(answer, call, "usedBy", uses.size(), [&](std::size_t index) {
      JsonObject use = mention(*uses[index].user);
      use["key"] = printable(uses[index].key);
      return use;
    });
    return answer;
  }
  add_page(answer, call, "records", records.size(),
           [&](std::size_t index) { return details(call, **mirror, *records[index]); });
  return answer;
}

}  // namespace

Tool get_tool() {
  return {"get",
          "Read records",
          "Reads records in full: the `stored` keys, every property `resolved` with defaults filled in, and `inScene`, "
          "where an object ends up once its parents are applied. An instance also lists what it `shows`: set "
          "`override/PATH/KEY` on the instance to change one of those. A graph, a machine, variables and a struct come "
          "with their `text`, which the command write_graph takes back.",
          {{"id", Takes::id, false, "One record."},
           {"ids", Takes::ids, false, "Several records."},
           {"key", Takes::text, false,
            "Reads a value marked `tooLong` as JSON text, in parts. \"*\" reads all stored keys so."},
           {"uses", Takes::flag, false, "Lists what uses these records instead, such as the sprites of a texture."},
           offset_argument,
           limit_argument},
          get,
          "Reading the project"};
}

}  // namespace troupe::server
