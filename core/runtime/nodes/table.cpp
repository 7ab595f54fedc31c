#include "core/runtime/nodes/table.hpp"

#include <deque>

#include "core/art/effects/formula.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime {
namespace nodes {

Definition pure(NodeKind kind, Run run) { return {std::move(kind), run}; }

Definition flow(NodeKind kind, Run run) {
  kind.inputs.insert(kind.inputs.begin(), graphs::flow_in());
  return pure(std::move(kind), run);
}

Definition action(NodeKind kind, Run run) {
  kind.outputs.insert(kind.outputs.begin(), flow_out());
  return flow(std::move(kind), run);
}

Definition event(Event when, NodeKind kind, Run run) {
  kind.outputs.insert(kind.outputs.begin(), flow_out());
  return {std::move(kind), run, when};
}

Definition remembering(Definition definition) {
  definition.remembers = true;
  return definition;
}

namespace port {
namespace {

namespace types = graphs::types;

Port typed(std::string_view key, graphs::Type type, Json initial, std::string_view help) {
  return {.key = std::string(key), .type = std::move(type), .initial = std::move(initial), .help = help};
}

}  // namespace

Port flag(std::string_view key, bool initial, std::string_view help) { return typed(key, types::flag, initial, help); }
Port number(std::string_view key, double initial, std::string_view help) {
  return typed(key, types::number, initial, help);
}
Port vector(std::string_view key, Vec2 initial, std::string_view help) {
  return typed(key, types::vector, to_json(initial), help);
}
Port text(std::string_view key, std::string_view initial, std::string_view help) {
  return typed(key, types::text, Json(initial), help);
}
Port color(std::string_view key, Color initial) { return typed(key, types::color, Json(initial.text()), {}); }
Port object(std::string_view key, std::string_view help) { return typed(key, types::object, nullptr, help); }
Port asset(std::string_view key, std::string_view kind, std::string_view help) {
  return typed(key, types::asset(kind), nullptr, help);
}
Port any(std::string_view key, std::string_view help) { return typed(key, types::any, nullptr, help); }

Port name(std::string_view key, Names names, std::string_view initial, std::string_view help) {
  Port made = text(key, initial, help);
  made.names = names;
  return made;
}

Port choice(std::string_view key, std::span<const std::string_view> choices, std::string_view help) {
  Port made = text(key, choices.front(), help);
  made.choices = choices;
  return made;
}

Port generic(std::string_view key, Json initial, std::string_view help) {
  Port made = typed(key, types::any, std::move(initial), help);
  made.generic = true;
  return made;
}

Port list_of(Port element) {
  element.type.list = true;
  element.initial = nullptr;
  return element;
}

Port required(Port port) {
  port.required = true;
  return port;
}

Port setting(Port port) {
  port.setting = true;
  return required(std::move(port));
}

}  // namespace port
}  // namespace nodes

namespace {

/// Owns what the table points at.
struct Shelf {
  std::deque<Definition> definitions;
  std::deque<std::string> labels;

  std::vector<const graphs::NodeKind*> fill() {
    using namespace nodes;
    constexpr std::array<std::pair<std::string_view, Category (*)()>, 15> categories{{
        {"Events", event_nodes},
        {"Flow", flow_nodes},
        {"Variables", variable_nodes},
        {"Objects", object_nodes},
        {"Input", input_nodes},
        {"Physics", physics_nodes},
        {"Tiles", tile_nodes},
        {"Game", game_nodes},
        {"Media", media_nodes},
        {"Logic", logic_nodes},
        {"Maths", maths_nodes},
        {"Vectors", vector_nodes},
        {"Random", random_nodes},
        {"Text", text_nodes},
        {"Lists", list_nodes},
    }};
    std::vector<const NodeKind*> kinds;
    for (const auto& [heading, listed] : categories) {
      for (Definition& one : listed()) {
        Definition& kept = definitions.emplace_back(std::move(one));
        kept.category = heading;
        if (kept.label.empty()) kept.label = labels.emplace_back(Port{.key = std::string(kept.name)}.label());
        kinds.push_back(&kept);
      }
    }
    return kinds;
  }
};

struct Table : Shelf, graphs::NodeTable {
  Table() : graphs::NodeTable(fill()) {}
};

}  // namespace

const graphs::NodeTable& behaviour_nodes() {
  static const Table table;
  return table;
}

const graphs::NodeTable& nodes_for(const Record& record) {
  const Record* home = record.home();
  if (home != nullptr && home->is("particles")) return art::particle_nodes();
  return home != nullptr && home->is("shader") ? art::shader_nodes() : behaviour_nodes();
}

}  // namespace troupe::runtime
