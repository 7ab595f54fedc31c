#include "core/document/record.hpp"

#include <functional>
#include <vector>
#include "core/document/grid_json.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe {

Place Place::read(const Json* stored) {
  if (stored == nullptr) return {};
  return {RecordId(text_at(*stored, "parent")), std::string(text_at(*stored, "order")),
          RecordId(text_at(*stored, "home"))};
}

Json Place::json() const {
  JsonObject place;
  if (home) place["home"] = home.text();
  place["order"] = order;
  place["parent"] = parent ? Json(parent.text()) : Json();
  return place;
}

bool SiblingOrder::operator()(const Record* a, const Record* b) const {
  return std::tie(a->place.order, a->id) < std::tie(b->place.order, b->id);
}

const Json& Record::get(const Field& field) const {
  const Json* stored = values.if_contains(field.key);
  return stored != nullptr && field.accepts(*stored) ? *stored : field.initial;
}

JsonObject Record::stored() const {
  JsonObject whole = values;
  if (grid != nullptr) whole[cells_key] = cells_json(*grid);
  return whole;
}

JsonObject Record::shown() const {
  JsonObject whole = stored();
  if (repair != Repair::none) whole["place"] = repaired_place().json();
  return whole;
}

std::string_view Record::kind_name() const { return get(Property<Text>{.key = "kind"}); }

bool Record::fits(const Field& reference) const {
  if (reference.target.empty()) return !is(Family::settings) && !is(Family::comment);
  return is(reference.target) || (kind != nullptr && kind->stands_for == reference.target);
}

std::string_view Record::title() const {
  if (const Text name = get(props::name); !name.empty()) return name;
  if (const Text type = is("node") ? get(props::node_type) : Text(); !type.empty()) return type;
  if (kind != nullptr) return kind->label;
  return kind_name().empty() ? "Record" : kind_name();
}

bool Record::live() const {
  for (const Record* record = this; record != nullptr; record = record->parent) {
    if (record->deletion != Deletion::none) return false;
  }
  return true;
}

bool Record::within(const Record& ancestor) const {
  for (const Record* record = this; record != nullptr; record = record->parent) {
    if (record == &ancestor) return true;
  }
  return false;
}

const Record* Record::home() const {
  const Record* record = this;
  while (record != nullptr && !record->is(Family::scene) && !record->is(Family::asset)) record = record->parent;
  return record;
}

Place Record::repaired_place() const {
  if (repair == Repair::none) return place;
  const RecordId refuge = parent != nullptr ? parent->id : RecordId();
  return {refuge, place.order, refuge};
}

Pose Record::pose() const { return {get(props::position), get(props::rotation), get(props::scale)}; }

Transform Record::world() const {
  Transform world;
  for (const Record* record = this; record != nullptr && !record->is(Family::scene); record = record->parent) {
    world = Transform::of(record->pose()) * world;
  }
  return world;
}

void walk(const Record& root, const std::function<bool(const Record&, std::size_t)>& visit) {
  if (!visit(root, 0) || root.children.empty()) return;
  std::vector open{std::pair(root.children.begin(), root.children.end())};
  while (!open.empty()) {
    auto& [next, end] = open.back();
    if (next == end) {
      open.pop_back();
      continue;
    }
    const Record& record = **next++;
    if (visit(record, open.size()) && !record.children.empty()) {
      open.emplace_back(record.children.begin(), record.children.end());
    }
  }
}

}  // namespace troupe
