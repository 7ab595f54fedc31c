#include <fmt/ranges.h>

#include "core/commands/command.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/behaviours.hpp"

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
    "tiles with \"get_tiles\", and write them with the command paint_tiles. A `behaviour` under an object runs a "
    "graph, "
    "which write_graph writes and \"get\" reads as text.";

constexpr std::size_t most_entries = 2000;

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
  if (!kind.part_of.empty()) step["parent"] = fmt::format("${}", kind.part_of.substr(0, kind.part_of.find(' ')));
  if (kind.part_of == "settings") step["parent"] = settings_id().text();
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
  JsonObject json{{"command", command.name},
                  {"help", command.help},
                  {"arguments", std::move(arguments)},
                  {"examples", parse_json(command.examples).value()}};
  if (command.name == "write_graph") json["shortForm"] = short_form_guide;
  return json;
}

std::string joined(auto&& words) { return fmt::format("{}", fmt::join(words, " ")); }

/// Names alone, which is what fits: the tool "edit" describes each command already.
JsonObject overview() {
  JsonObject kinds;
  for (const Kind& kind : all_kinds()) {
    std::vector<std::string_view> keys;
    for (const Field& field : own_fields(kind)) {
      if (field.key != props::name.key) keys.push_back(field.key);
    }
    kinds[kind.name] = joined(keys);
  }
  JsonObject commands;
  JsonArray steps;
  for (const Command& command : all_commands()) {
    std::vector<std::string_view> names;
    for (const Argument& argument : command.arguments) {
      if (!is_common(argument)) names.push_back(argument.name);
    }
    commands[command.name] = joined(names);
    if (command.name != "create" && command.name != "set") continue;
    const Json examples = parse_json(command.examples).value();
    steps.insert(steps.end(), examples.get_array().begin(), examples.get_array().end());
  }
  return {
      {"conventions", conventions},
      {"everyObjectHas", joined(find_kind("group")->fields | std::views::transform(&Field::key))},
      {"kinds", std::move(kinds)},
      {"commands", std::move(commands)},
      {"examplePlan", JsonObject{{"label", "Start a level"}, {"steps", std::move(steps)}}},
      {"nodes", joined(node_categories())},
      {"library", joined(library_shelves())},
      {"more",
       "Ask again with `kinds` or `commands` for types, defaults and examples, or with `nodes` or `library` and "
       "one of the names above. Look in the library before you write a graph: the command use_library adds an item."}};
}

Result<JsonObject> catalog(ToolCall& call) {
  std::vector<Json> entries;
  bool any_object = false;
  for (const Json& name : array_at(call.arguments, "kinds")) {
    const Kind* kind = find_kind(name.get_string());
    if (kind == nullptr) return unknown_word(name.get_string(), "one of the \"kinds\"", names_of(all_kinds()));
    any_object = any_object || kind->family == Family::object;
    entries.emplace_back(details(*kind));
  }
  for (const Json& name : array_at(call.arguments, "commands")) {
    const auto command = std::ranges::find(all_commands(), std::string_view(name.get_string()), &Command::name);
    if (command == all_commands().end())
      return unknown_word(name.get_string(), "one of the \"commands\"", names_of(all_commands()));
    entries.emplace_back(details(*command));
  }
  for (const auto& [argument, entries_for] :
       {std::pair{"library", &library_entries}, std::pair{"nodes", &node_entries}}) {
    for (const Json& name : array_at(call.arguments, argument)) {
      const auto found = entries_for(name.get_string());
      TROUPE_TRY(found);
      entries.append_range(*found);
      if (entries.size() > most_entries) return fail("That is over {} entries. Ask for less.", most_entries);
    }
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
      "Look up kinds, commands, nodes and the library",
      "Says what can be made and how. With no arguments: the units, every kind with its keys, every command, and an "
      "example plan. With `kinds` or `commands`: each property's or argument's type, default and meaning, with "
      "examples. With `nodes`: the node kinds of behaviours, particles and shaders. With `library`: ready-made "
      "prefabs, behaviours, art and "
      "sounds.",
      {{"kinds", Takes::texts, false, R"(Such as ["shape", "sprite"].)"},
       {"commands", Takes::texts, false, R"(Such as ["move"].)"},
       {"nodes", Takes::texts, false,
        R"(Node kinds or categories, such as ["Events", "spawn"], with their help; ["all"] gives every signature. )"
        "After \"->\" come the outputs, and one that ends in a colon passes control."},
       {"library", Takes::texts, false,
        R"(Shelves, such as ["Prefabs", "Behaviours"], or an item's name for all of it.)"},
       offset_argument,
       limit_argument},
      catalog,
      "Reading the catalog"};
}

}  // namespace troupe::server
