#include "client/editor/graphs/graph_clipping.hpp"

#include "client/editor/graphs/plans.hpp"
#include "core/base/text.hpp"
#include "core/commands/references.hpp"
#include "core/document/order.hpp"
#include "core/graphs/layout.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

bool is_loose(const Json& stored) { return !Place::read(member(stored, "place")).parent; }

bool is_drawn_kind(std::string_view kind) {
  return kind == "node" || kind == "node_group" || kind == "note" || kind == "state";
}

/// A node's own size depends on the editor that draws it, so a usual one stands for it.
Box room_of(const Record& record) {
  const Vec2 size = record.is("node_group") ? record.get(props::group_size)
                    : record.is("note")     ? record.get(props::note_size)
                                            : graphs::state_size;
  return {record.get(props::graph_position), record.get(props::graph_position) + size};
}

/// Takes the loose variables out of `records`, and adds the steps that make those which `owner` lacks.
NewIds adopt_variables(const Model& model, JsonObject& records, const Record& owner, JsonArray& steps) {
  JsonObject brought;
  for (const auto& [id, stored] : records) {
    if (text_at(stored, "kind") == "variable" && is_loose(stored)) brought[id] = stored;
  }
  NewIds ids;
  JsonObject fresh;
  std::string order = owner.children.empty() ? "" : (*owner.children.rbegin())->place.order;
  const std::vector<const Record*> own = graphs::parts_of(owner, "variable");
  const Model clipped = Model::from_json(brought);
  for (const Record* variable : clipped.top_level()) {
    records.erase(variable->id.text());
    const auto same = std::ranges::find_if(own, [&](const Record* one) {
      return one->id == variable->id ||
             (one->title() == variable->title() && graphs::type_of(*one) == graphs::type_of(*variable));
    });
    const RecordId& id = ids[variable->id] = same != own.end() ? (*same)->id : RecordId::random();
    if (same != own.end()) continue;
    JsonObject values = variable->values;
    order = order_between(order, "");
    values["place"] = Place{owner.id, order, owner.id}.json();
    values[props::name.key] = free_name(model, &owner, variable->title());
    fresh[id.text()] = std::move(values);
  }
  if (!fresh.empty()) steps.push_back(JsonObject{{"command", "put"}, {"records", std::move(fresh)}});
  return ids;
}

}  // namespace

Clipping graph_clipping(const Model& model, std::span<const Record* const> drawn) {
  const Record& holder = *drawn.front()->parent;
  std::unordered_set<const Record*> chosen(drawn.begin(), drawn.end());
  for (const Record* transition : graphs::parts_of(holder, "transition")) {
    const RecordId from = transition->get(props::from_state);
    if (chosen.contains(model.find(transition->get(props::to_state))) && (!from || chosen.contains(model.find(from))))
      chosen.insert(transition);
  }
  Clipping clipping;
  std::vector<const Record*> assets;
  std::vector<const Record*> waiting;
  // In the order of their records, which is that in which their events run.
  std::ranges::copy_if(holder.children, std::back_inserter(waiting),
                       [&](const Record* one) { return chosen.contains(one); });
  const auto need = [&](std::string_view, const RecordId& id) {
    const Record* named = model.find_live(id);
    const Record* home = named != nullptr ? named->home() : nullptr;
    if (home == nullptr || !home->is(Family::asset) || named->is(Family::object)) return;
    if (home != holder.home() && chosen.insert(home).second) assets.push_back(home);
    if (home == holder.home() && named->is("variable") && chosen.insert(named).second) waiting.push_back(named);
  };
  std::string order;
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const Record& top = *waiting[next];
    if (is_drawn(top)) clipping.bounds.add(room_of(top));
    order = order_between(order, "");
    walk(top, [&](const Record& record, std::size_t depth) {
      JsonObject stored = record.stored();
      stored["place"] = (depth == 0 ? Place{{}, order} : Place{record.parent->id, record.place.order}).json();
      clipping.records[record.id.text()] = std::move(stored);
      for_each_reference(record, need);
      return true;
    });
  }
  for (const auto& [id, stored] : copied_records(model, assets)) clipping.records.emplace(id, stored);
  return clipping;
}

bool holds_drawing(const Clipping& clipping) {
  return std::ranges::any_of(clipping.records, [](const auto& entry) {
    return is_drawn_kind(text_at(entry.value(), "kind")) && is_loose(entry.value());
  });
}

Result<Json> graph_pasting_plan(const Model& model, const Clipping& clipping, const Record& holder, Vec2 offset) {
  JsonObject records = clipping.records;
  JsonArray steps;
  const NewIds variables = adopt_variables(model, records, *holder.home(), steps);
  std::size_t count = 0;
  std::string noun;
  for (auto& entry : records) {
    Json& stored = entry.value();
    if (!stored.is_object()) continue;
    if (!variables.empty()) stored = with_new_ids(stored.get_object(), variables);
    const std::string kind(text_at(stored, "kind"));
    if (!is_loose(stored) || !is_drawn_kind(kind)) continue;
    if (kind == "node" && holder.is("machine"))
      return fail("Nodes go inside a state. Double-click one, and paste there.");
    if (kind == "state" && !holder.is("machine"))
      return fail("States can be pasted only among the states of a machine.");
    const Vec2 corner = read(member(stored, props::graph_position.key), props::graph_position);
    stored.get_object()[props::graph_position.key] = to_json(corner + on_grid(offset));
    const std::string own = lowered(find_kind(kind)->label);
    noun = count++ == 0 || noun == own ? own : "thing";
  }
  steps.push_back(JsonObject{{"command", "paste"}, {"parent", holder.id.text()}, {"records", std::move(records)}});
  return plan_with("Paste " + counted(count, noun), std::move(steps));
}

void keep_drawn(Selection& selection, const Model& model) {
  std::vector<RecordId> ids = selection.ids();
  std::erase_if(ids, [&](const RecordId& id) { return model.find(id) == nullptr || !is_drawn(*model.find(id)); });
  selection.set(std::move(ids));
}

}  // namespace troupe::editor
