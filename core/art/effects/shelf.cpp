// Declaring the kinds of node of particles and shaders.
#include "core/art/effects/compiler.hpp"

namespace troupe::art {
namespace port {

namespace types = graphs::types;

Port flag(std::string key, bool initial, std::string_view help) { return {std::move(key), types::flag, initial, help}; }
Port number(std::string key, double initial, std::string_view help) {
  return {std::move(key), types::number, initial, help};
}
Port vector(std::string key, Vec2 initial, std::string_view help) {
  return {std::move(key), types::vector, to_json(initial), help};
}
Port color(std::string key, Color initial, std::string_view help) {
  return {std::move(key), types::color, Json(initial.text()), help};
}
Port texture(std::string key, std::string_view help) {
  return {std::move(key), types::asset("texture"), nullptr, help};
}

Port generic(std::string key, double initial, std::string_view help) {
  return {.key = std::move(key), .initial = initial, .help = help, .generic = true, .numeric = true};
}

Port choice(std::string key, std::span<const std::string_view> choices, std::string_view help) {
  return setting({std::move(key), types::text, Json(choices.front()), help, choices});
}

Port setting(Port port) {
  port.setting = true;
  return port;
}

}  // namespace port

Shelf::Shelf(std::vector<Operation> own, graphs::NodeTable::Check check) : kinds_(std::move(own)) {
  kinds_.append_range(common_nodes());
  std::vector<const NodeKind*> all;
  for (Operation& kind : kinds_) {
    if (kind.label.empty()) kind.label = labels_.emplace_back(Port{.key = std::string(kind.name)}.label());
    all.push_back(&kind);
  }
  table_.emplace(std::move(all), check);
}

std::vector<Operation> under(std::string_view category, std::vector<Operation> kinds) {
  for (Operation& kind : kinds) kind.category = category;
  return kinds;
}

}  // namespace troupe::art
