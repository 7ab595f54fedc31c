#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/document/prefab.hpp"

namespace troupe {
namespace {

/// Says what setting `values` on `records` does, in a user's words.
std::string sentence(const Model& model, const Records& records, const JsonObject& values) {
  const std::string whom = subject(records);
  if (values.size() != 1 || records.empty()) return "Edit " + whom;
  const auto& [key, value] = *values.begin();
  if (key == props::name.key) return "Rename " + whom;
  if (key == props::position.key) return "Move " + whom;
  if (key == props::rotation.key) return "Rotate " + whom;
  if (key == props::scale.key) return "Scale " + whom;
  if (key == props::visible.key) return (value == false ? "Hide " : "Show ") + whom;
  if (key == props::locked.key) return (value == true ? "Lock " : "Unlock ") + whom;
  if (key == props::resolved.key) return (value == true ? "Resolve " : "Reopen ") + whom;
  if (records.front()->is(Family::comment)) return "Edit " + whom;
  const Field* field = field_of(model, *records.front(), key);
  const std::size_t custom = std::string_view(key).find(custom_key_prefix);
  std::string_view name = key.substr(custom == std::string_view::npos ? 0 : custom + custom_key_prefix.size());
  // An exposed variable is kept under its id.
  const Record* variable = model.find(RecordId(name.substr(name.rfind('/') + 1)));
  if (variable != nullptr && variable->is("variable")) name = variable->title();
  return fmt::format("{} {} of {}",
                     value.is_null()           ? "Reset"
                     : OverrideKey::parse(key) ? "Override"
                                               : "Set",
                     field != nullptr ? lowered(field->label) : in_quotes(name), whom);
}

Result<std::string> set(Step& step) {
  const auto record = step.record("id");
  TROUPE_TRY(record);
  const Json& values = *step.argument("values");
  std::string said = sentence(step.model(), {*record}, values.get_object());
  TROUPE_TRY(step.assign(**record, values));
  return said;
}

Result<std::string> set_each(Step& step) {
  Records records;
  JsonObject all_values;
  for (const auto& [id, values] : step.argument("values")->get_object()) {
    const auto record = step.resolve("values", Json(id));
    TROUPE_TRY(record);
    TROUPE_TRY(step.assign(**record, values));
    records.push_back(*record);
    all_values.insert(values.get_object().begin(), values.get_object().end());
  }
  return sentence(step.model(), records, all_values);
}

}  // namespace

Command set_command() {
  return {
      "set",
      "Changes properties of one record.",
      {{"id", Takes::id, true, "The record."},
       {"values", Takes::object, true, "Keys and values; `null` resets a key."}},
      R"([{"command": "set", "id": "$crate", "values": {"position": [128, 32]}, "expect": {"position": [96, 32]}}])",
      set};
}

Command set_each_command() {
  return {"set_each",
          "Changes properties of many records in one step.",
          {{"values", Takes::object, true, "Maps each id to what `set` would take as its `values`."}},
          R"([{"command": "set_each", "values": {"$crate": {"rotation": 15}, "$props": {"opacity": 0.8}}}])",
          set_each};
}

}  // namespace troupe
