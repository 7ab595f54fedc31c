#include <fmt/ranges.h>

#include "core/commands/command.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

constexpr std::string_view conventions =
    "Everything is a record with an id. Scenes and assets stand at the top level or in folders; objects stand under a "
    "scene, a prefab or "
    "another object, and move with it. Units are pixels, y points down, and degrees turn clockwise, all relative to "
    "the "
    "parent. Sprites, shapes and text are centred on their position unless `pivot` says otherwise. Later siblings are "
    "drawn in front. A key that is left out has its default. Keys that start with \"property/\" hold any JSON of your "
    "own. An instance changes what its prefab shows with keys \"override/PATH/KEY\"; \"get\" gives the paths. Read "
    "tiles with \"get_tiles\", and write them with the command paint_tiles.";

template <class T>
std::vector<std::string_view> names_of(std::span<const T> table) {
  return std::ranges::to<std::vector>(table | std::views::transform(&T::name));
}

/// A kind's properties, less those that every object has.
auto own_fields(const Kind& kind) {
  return kind.fields | std::views::filter([&kind](const Field& field) {
           return kind.family != Family::object || find_kind("group")->field(field.key) == nullptr;
         });
}

JsonObject json_of(const Field& field) {
  std::string takes = field.expectation();
  if (field.range.min == Range{}.min) takes = takes.substr(0, takes.find(" from -"));
  JsonObject json{{"takes", takes}, {"default", field.initial}, {"help", field.help}};
  if (!field.only_for.key.empty())
    json["onlyWhen"] = fmt::format("{} is {}", field.only_for.key, fmt::join(field.only_for.values, " or "));
  return json;
}

JsonObject properties_of(auto&& fields) {
  JsonObject properties;
  for (const Field& field : fields) properties[field.key] = json_of(field);
  return properties;
}

JsonObject details(const Kind& kind) {
  JsonObject json{{"kind", kind.name}, {"help", kind.help}, {"properties", properties_of(own_fields(kind))}};
  if (!kind.part_of.empty()) json["standsUnder"] = kind.part_of;
  if (!kind.tile_fields.empty()) {
    JsonObject& keys = json["ofEachTile"].emplace_object();
    for (const Field& field : kind.tile_fields) keys[fmt::format("tile/COLUMN,ROW/{}", field.key)] = json_of(field);
  }
  if (kind.example.empty()) return json;
  JsonObject step{
      {"command", "create"}, {"as", fmt::format("${}", kind.name)}, {"kind", kind.name}, {"name", kind.label}};
  if (kind.family == Family::object) step["parent"] = kind.has_grid ? "$tilemap" : "$scene";
  if (!kind.part_of.empty()) step["parent"] = fmt::format("${}", kind.part_of);
  step["values"] = parse_json(kind.example).value();
  json["example"] = std::move(step);
  return json;
}

JsonObject details(const Command& command) {
  JsonObject arguments;
  for (const Argument& argument : command.arguments) {
    if (argument.name == "command") continue;
    arguments[argument.name] =
        JsonObject{{"takes", argument.expectation()}, {"required", argument.required}, {"help", argument.help}};
  }
  return {{"command", command.name},
          {"help", command.help},
          {"arguments", std::move(arguments)},
          {"examples", parse_json(command.examples).value()}};
}

JsonObject overview() {
  JsonObject kinds;
  for (const Kind& kind : all_kinds()) {
    JsonArray keys;
    for (const Field& field : own_fields(kind)) {
      if (field.key != props::name.key) keys.emplace_back(field.key);
    }
    kinds[kind.name] = JsonObject{{"help", kind.help}, {"keys", std::move(keys)}};
  }
  JsonArray shared;
  for (const Field& field : find_kind("group")->fields) shared.emplace_back(field.key);
  JsonObject commands;
  JsonArray steps;
  for (const Command& command : all_commands()) {
    commands[command.name] = command.help;
    if (command.name != "create" && command.name != "set") continue;
    const Json examples = parse_json(command.examples).value();
    steps.insert(steps.end(), examples.get_array().begin(), examples.get_array().end());
  }
  return {{"conventions", conventions},
          {"everyObjectHas", std::move(shared)},
          {"kinds", std::move(kinds)},
          {"commands", std::move(commands)},
          {"examplePlan", JsonObject{{"label", "Start a level"}, {"steps", std::move(steps)}}},
          {"more", "Ask again with `kinds` or `commands` for types, defaults and examples."}};
}

Result<JsonObject> catalog(ToolCall& call) {
  std::vector<JsonObject> entries;
  bool any_object = false;
  for (const Json& name : array_at(call.arguments, "kinds")) {
    const Kind* kind = find_kind(name.get_string());
    if (kind == nullptr) return unknown_word(name.get_string(), "one of the \"kinds\"", names_of(all_kinds()));
    any_object = any_object || kind->family == Family::object;
    entries.push_back(details(*kind));
  }
  for (const Json& name : array_at(call.arguments, "commands")) {
    const auto command = std::ranges::find(all_commands(), std::string_view(name.get_string()), &Command::name);
    if (command == all_commands().end())
      return unknown_word(name.get_string(), "one of the \"commands\"", names_of(all_commands()));
    entries.push_back(details(*command));
  }
  if (entries.empty()) return overview();
  JsonObject answer;
  if (any_object && call.count(offset_argument.name) == 0)
    answer["everyObjectHas"] = properties_of(find_kind("group")->fields);
  add_page(answer, call, "entries", entries.size(), [&](std::size_t index) { return entries[index]; });
  return answer;
}

}  // namespace

Tool catalog_tool() {
  return {
      "catalog",
      "Look up kinds and commands",
      "Says what can be made and how. With no arguments: the units, every kind with its keys, every command, and an "
      "example plan. With `kinds` or `commands`: each property's or argument's type, default and meaning, with "
      "examples.",
      {{"kinds", Takes::texts, false, R"(Such as ["shape", "sprite"].)"},
       {"commands", Takes::texts, false, R"(Such as ["move"].)"},
       offset_argument},
      catalog,
      "Reading the catalog"};
}

}  // namespace troupe::server
