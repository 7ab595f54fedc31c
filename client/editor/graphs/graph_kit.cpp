#include "client/editor/graphs/graph_kit.hpp"

#include "client/editor/play/playing.hpp"
#include "core/base/text.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/nodes/table.hpp"

namespace troupe::editor {

std::shared_ptr<GraphKit> make_graph_kit(Desk&) { return std::make_shared<GraphKit>(); }

const graphs::NodeTable& node_table_for(const Record& asset) { return runtime::nodes_for(asset); }

JsonObject live_variables(Desk& desk, const Record& asset) {
  const runtime::World* world = running_world(desk);
  if (world == nullptr) return {};
  const runtime::Behaviours& behaviours = world->behaviours();
  JsonObject values = behaviours.variables();
  const runtime::Object* object = asset.is("variables") ? nullptr : world->find(behaviours.watched().object);
  if (object == nullptr) return asset.is("variables") ? values : JsonObject();
  for (const auto& [name, value] : behaviours.variables(*object)) values[name] = value;
  return values;
}

std::string live_text(const Json& value) {
  if (value.is_null()) return "none";
  if (const auto number = as_number(&value)) return fmt::format("{:.6g}", *number);
  if (const auto pair = as_vec2(&value)) return fmt::format("{:.4g}, {:.4g}", pair->x, pair->y);
  return printable(value.is_string() ? std::string(value.get_string()) : to_text(value), 60);
}

}  // namespace troupe::editor
