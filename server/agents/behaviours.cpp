#include "server/agents/behaviours.hpp"

#include <fmt/ranges.h>

#include "core/art/effects/formula.hpp"
#include "core/base/text.hpp"
#include "core/commands/graphs/constants.hpp"
#include "core/commands/library.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/shapes.hpp"
#include "core/graphs/short_form.hpp"
#include "core/graphs/value.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/graph_properties.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

using runtime::behaviour_nodes;

constexpr std::string_view particles_guide =
    "Write these with write_graph and the kind \"particles\": `exposed` and `let` lines, one emit(…) and one draw(…). "
    "An "
    "`emitter` shows them. The library's \"Fire\" is an example.";
constexpr std::string_view shader_guide =
    "Write these with write_graph and the kind \"shader\": `exposed` and `let` lines, and one output(…). Name it in "
    "the "
    "`shader` of a sprite, an emitter or a camera. The library's \"Outline\" is an example.";

std::string node_help(const graphs::NodeKind& kind) {
  std::string text = fmt::format("{}  # {}", graphs::signature(kind), kind.help);
  for (const auto* side : {&kind.inputs, &kind.outputs}) {
    for (const graphs::Port& port : *side) {
      if (!port.help.empty()) text += fmt::format(" {}: {}", port.key, port.help);
    }
  }
  return text;
}

/// `behaviour` may be null, for the graph's own values.
JsonObject exposed_values(const Model& model, const Record& graph, const Record* behaviour) {
  constexpr std::size_t most = 24;
  const std::vector<graphs::Port> ports = graphs::exposed_ports(graph);
  const graphs::Node node{.record = behaviour, .inputs = ports};
  JsonObject values;
  for (std::uint32_t port = 0; port < std::min(ports.size(), most); ++port) {
    const Json& stored = node.constant(port);
    const Json shown = graphs::shown_json(model, graphs::value_from(model, ports[port].type, stored));
    values[printable(ports[port].name, 60)] =
        brief(ports[port].type.sort == graphs::Sort::object ? stored : shown, 100);
  }
  return values;
}

JsonObject item_json(const LibraryItem& item, bool in_full) {
  const Model& model = library_model();
  const Record& record = *item.record;
  JsonObject json{{"name", record.title()}, {"kind", record.kind_name()}, {"about", item.about}};
  if (JsonObject exposed = exposed_values(model, record, nullptr); !exposed.empty())
    json["exposed"] = std::move(exposed);
  if (graphs::has_short_form(record)) {
    if (in_full) json["text"] = graphs::short_form(model, runtime::nodes_for(record), record);
    return json;
  }
  std::vector<std::string_view> parts;
  walk(record, [&](const Record& part, std::size_t depth) {
    const Record* graph = part.is("behaviour") ? model.find(part.get(props::behaviour_graph)) : nullptr;
    if (graph != nullptr) {
      Json& behaviours = json["behaviours"];
      (behaviours.is_null() ? behaviours.emplace_object() : behaviours.as_object())[graph->title()] =
          exposed_values(model, *graph, &part);
    }
    const bool minor = part.is("frame") && !in_full && record.children.size() > 16;
    if (depth == 1 && part.is(Family::part) && !minor && !part.get(props::name).empty()) parts.push_back(part.title());
    return true;
  });
  if (!parts.empty()) json["parts"] = fmt::format("{}", fmt::join(parts, ", "));
  return json;
}

std::string_view shelf_of(const LibraryItem& item) {
  return item.record->parent != nullptr ? item.record->parent->title() : "Other";
}

}  // namespace

const std::string_view short_form_guide =
    R"guide(The short form of write_graph, which "get" also gives, is indented like Python:
exposed speed: number = 60   # a behaviour sets it with "value/speed"
var direction = 1
on start:
  repeat(3) as round:   # a block follows the node's own control output; the next line runs when it is done
    wait(seconds: 2)
    direction = -direction
    log("Turn " + round.index)
on update as frame:   # a label gives a node's outputs, as LABEL.OUTPUT
  let step = speed * direction * frame.delta   # worked out again at each use
  self.position += [step, 0]   # any property of any object
  if self.position.x > 400 and direction > 0:
    destroy()
  else:
    self.tint = "#ffffff"
A node with several control outputs has a block `OUTPUT:` for each under it. An `object` that is left out is the one above the behaviour. Records go by name or alias in quotes, and variables of `variables` assets by name. Types: flag, number, vector, text, color, object, any, prefab and other asset kinds, a struct's name, list of TYPE. A state machine has blocks `state Name:` of events (also `on enter`, `on exit`) and lines such as `Idle -> Chase on "seen" after 2 when health <= 0` or `any -> Dead …`. A text of `scope run` and `var` or `saved` lines makes variables; one of `field` lines a struct. "catalog" with `nodes` lists the node kinds, and with `library` ready-made behaviours: look there first.)guide";

std::vector<std::string_view> node_categories() {
  std::vector<std::string_view> categories;
  for (const graphs::NodeKind* kind : behaviour_nodes().all()) {
    if (!std::ranges::contains(categories, kind->category)) categories.push_back(kind->category);
  }
  categories.insert(categories.end(), {"particles", "shader"});
  return categories;
}

Result<std::vector<Json>> node_entries(std::string_view name) {
  const std::string wanted = lowered(name);
  std::vector<Json> entries;
  if (wanted == "particles" || wanted == "shader") {
    entries.emplace_back(wanted == "shader" ? shader_guide : particles_guide);
    for (const graphs::NodeKind* kind : (wanted == "shader" ? art::shader_nodes() : art::particle_nodes()).all())
      entries.emplace_back(node_help(*kind));
    return entries;
  }
  for (const graphs::NodeKind* kind : behaviour_nodes().all()) {
    if (wanted == "all") {
      entries.emplace_back(graphs::signature(*kind));
    } else if (kind->name == name || kind->name == "on_" + wanted || lowered(kind->category) == wanted) {
      entries.emplace_back(node_help(*kind));
    }
  }
  if (!entries.empty()) return entries;
  return fail(R"({} Or ask for "all", or a category: {}.)",
              graphs::unknown_node_kind(behaviour_nodes(), name).error().message, fmt::join(node_categories(), ", "));
}

std::vector<std::string_view> library_shelves() {
  std::vector<std::string_view> shelves;
  for (const LibraryItem& item : library_items()) {
    if (!std::ranges::contains(shelves, shelf_of(item))) shelves.push_back(shelf_of(item));
  }
  return shelves;
}

Result<std::vector<Json>> library_entries(std::string_view name) {
  const std::string wanted = lowered(name);
  std::vector<Json> entries;
  std::vector<std::string_view> known = library_shelves();
  for (const LibraryItem& item : library_items()) {
    known.push_back(item.record->title());
    const bool alone = lowered(item.record->title()) == wanted;
    if (alone || wanted == "all" || lowered(shelf_of(item)) == wanted) entries.emplace_back(item_json(item, alone));
  }
  if (!entries.empty()) return entries;
  return fail("{}", graphs::unknown_text(name, "a shelf or an item of the library", known));
}

void add_behaviour(JsonObject& json, const Model& model, const Record& behaviour) {
  const Record* graph = model.find_live(behaviour.get(props::behaviour_graph));
  if (graph == nullptr) return;
  json["runs"] = mention(*graph);
  json["exposed"] = exposed_values(model, *graph, &behaviour);
}

}  // namespace troupe::server
