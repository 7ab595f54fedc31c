// Turns what files hold into the edit that brings a project up to date with them.
#include "core/commands/references.hpp"
#include "core/document/grid_json.hpp"
#include "core/formats/import.hpp"
#include "core/formats/provenance.hpp"

namespace troupe {
namespace {

bool is_top(const Record& record) { return record.is(Family::scene) || record.is(Family::asset); }

/// An import's cells belong to no stroke, so those that do are people's paint, which stays. A file that comes back from
/// an export holds that paint already, but for terrain, which it has only as tiles.
Json merged_cells(const Grid& present, const Json& cells, bool returning) {
  const Grid painted = present.filtered([&](Cell, const Paint& paint) {
    const std::string& value = present.values()[paint.value];
    return paint.stroke != 0 && (!returning || (!value.empty() && !value.contains(':')));
  });
  if (painted.written() == 0) return cells;
  Grid grid = cells_from_json(cells);
  grid.overwrite(painted);
  return cells_json(grid);
}

/// The keys that changed in the file since the last import, over the record as it is now. Nothing if none did.
std::optional<JsonObject> merged(const Record& present, const Json& given, bool returning) {
  const Text before = present.get(source_keys::state);
  const Text after = text_at(given, source_keys::state.key);
  if (before == after && (!returning || present.deletion != Deletion::none)) return std::nullopt;
  const bool same_kind = present.kind_name() == text_at(given, "kind");
  // Something that people added, which the export may have had to move or to write as something else.
  const bool added = present.get(source_keys::key).empty();
  if (added && (!same_kind || present.place.parent != Place::read(member(given, "place")).parent)) return std::nullopt;

  const ImportedState was(before);
  const ImportedState is(after);
  JsonObject values;
  for (const auto& [key, value] : present.values) {
    const Field* field = present.kind != nullptr ? present.kind->field(key) : nullptr;
    const bool dropped = was.has(key) || std::string_view(key) == "deleted" || (!same_kind && field != nullptr);
    if (!dropped || was.agrees(is, key)) values[key] = value;
  }
  for (const auto& [key, value] : given.get_object()) {
    const std::string_view name = key;
    if (is_top(present) && name == "place") continue;
    const bool kept_name = is_top(present) && name == props::name.key;
    if (same_kind && was.agrees(is, name) && (!returning || kept_name)) continue;
    values[name] = name == cells_key && present.grid ? merged_cells(*present.grid, value, returning) : value;
  }
  return values;
}

class Update {
 public:
  Update(const Import& import, const Model& model) : import_(import), model_(model) {}

  JsonObject records() && {
    for (const auto& [id, given] : import_.records) {
      const Record* present = model_.find(RecordId(id));
      if (present == nullptr || member(given, source_keys::state.key) == nullptr || import_.origins.empty()) {
        written_[id] = given;
        continue;
      }
      const Record* home = present->home();
      if (auto values = merged(*present, given, home != nullptr && import_.returning.contains(home->id)))
        written_[id] = std::move(*values);
    }
    if (!import_.origins.empty()) remove_what_is_gone();
    return std::move(written_);
  }

 private:
  bool is_gone(const Record& record) const {
    const Text key = record.get(source_keys::key);
    if (key.empty() || import_.records.contains(record.id.text())) return false;
    const std::size_t space = key.find(' ');
    if (!is_top(record)) return tags_.contains(key.substr(0, space + 1));
    if (space == Text::npos || key.substr(space + 1).starts_with(image_part)) return false;
    if (!import_.origins.contains(std::string(key.substr(0, space)))) return false;
    const std::array used{&record};
    return record.is(Family::scene) || std::ranges::all_of(uses_of(model_, used), [](const Use& use) {
             return !use.user->get(source_keys::key).empty();
           });
  }

  void remove_what_is_gone() {
    for (const RecordId& id : import_.updated) tags_.insert(home_tag(id));
    // For each record that goes, the nearest one above it that stays.
    std::unordered_map<const Record*, const Record*> refuges;
    model_.walk_live([&](const Record& record) {
      const auto above = refuges.find(record.parent);
      const Record* refuge = above != refuges.end() ? above->second : record.parent;
      if (is_gone(record)) {
        refuges.emplace(&record, is_top(record) ? nullptr : refuge);
        JsonObject values = record.values;
        values["deleted"] = true;
        // So that it comes back if the file has it again.
        values.erase(source_keys::state.key);
        written_[record.id.text()] = std::move(values);
      } else if (above != refuges.end() && refuge != nullptr && record.is(Family::object)) {
        rescue(record, *refuge);
      }
    });
  }

  /// Keeps what people put under an object that goes, in the same spot.
  void rescue(const Record& record, const Record& refuge) {
    JsonObject& values = written_.emplace(record.id.text(), record.values).first->value().get_object();
    if (Place::read(values.if_contains("place")).parent != record.place.parent) return;
    values["place"] = Place{refuge.id, record.parent->place.order, record.place.home}.json();
    const Pose pose = (refuge.world().inverse().value_or(Transform()) * record.world()).pose(record.pose());
    values[props::position.key] = to_json(tidy(pose.position));
    values[props::rotation.key] = tidy(pose.rotation);
    values[props::scale.key] = to_json(tidy(pose.scale));
  }

  const Import& import_;
  const Model& model_;
  std::set<std::string, std::less<>> tags_;
  JsonObject written_;
};

}  // namespace

Json Import::plan(const Model& into) const {
  JsonArray steps;
  if (JsonObject written = Update(*this, into).records(); !written.empty()) {
    steps.push_back(JsonObject{{"command", "put"}});
    steps.back().get_object()["records"] = std::move(written);
  }
  JsonObject whole{{"label", label}};
  whole["steps"] = std::move(steps);
  return whole;
}

}  // namespace troupe
