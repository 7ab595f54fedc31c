#include "core/commands/validate.hpp"

#include "core/art/limits.hpp"
#include "core/art/vectors/drawing.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/custom_property.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/prefab.hpp"
#include "core/runtime/animation/problems.hpp"
#include "core/runtime/behaviours/problems.hpp"
#include "core/runtime/input.hpp"
#include "core/runtime/physics/problems.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"
#include "core/tiles/problems.hpp"

namespace troupe {
namespace {

class Inspection {
 public:
  Inspection(const Model& model, const std::function<bool(std::string_view)>& has_file)
      : model_(model), has_file_(has_file) {}

  void inspect(const Record& record, std::size_t depth) {
    if (depth == limits::tree_depth) report(record, fmt::format("is deeper than the limit of {}", limits::tree_depth));
    check_place(record);
    if (record.kind == nullptr) {
      report(record, fmt::format("is of an unknown kind, {}", in_quotes(record.kind_name())));
      return;
    }
    for (const auto& [key, value] : record.values) {
      if (!is_structural(key)) check_key(record, key, value);
    }
    if (record.is("texture") && !record.values.contains(props::file.key)) report(record, "has no image file");
    if (record.is("font") && !record.values.contains(props::file.key)) report(record, "has no font file");
    if (record.is("instance")) check_instance(record);
    for (const auto more : {tile_problems, physics_problems, media_problems}) {
      for (const std::string& problem : more(model_, record)) report(record, problem);
    }
    for (auto& [about, message] : graph_problems(model_, record)) problems.push_back({about, std::move(message)});
    if (record.is("action")) check_action(record);
    if (is_drawn_art(record)) check_art(record);
  }

  std::vector<Problem> problems;

 private:
  void report(const Record& record, std::string_view what) {
    problems.push_back({record.id, fmt::format("{} {}.", in_quotes(record.title()), what)});
  }

  void check_place(const Record& record) {
    const std::string where = record.parent != nullptr ? "under " + in_quotes(record.parent->title())
                              : record.lost()          ? "in Lost and found"
                                                       : "at the top level";
    if (record.repair == Repair::cycle) {
      report(record, "was inside itself, in a cycle of parents, so it shows " + where);
    } else if (record.repair == Repair::orphan) {
      report(record, "is an orphan: its parent is gone, so it shows " + where);
    } else if (record.lost()) {
      report(record, "is in no scene, so it shows " + where);
    } else if (record.is("reply")) {
      if (record.parent == nullptr || !record.parent->is("comment")) report(record, "is under no comment");
    } else if (record.kind != nullptr && record.parent != nullptr && record.parent->kind != nullptr) {
      if (!belongs_under(*record.kind, record.parent)) {
        report(record, fmt::format("is a {}, which does not belong {}", record.kind->name, where));
      }
    }
  }

  void check_art(const Record& art) {
    if (std::string fault = art::excess_of(art).fault; !fault.empty())
      problems.push_back({art.id, fmt::format("{} is too large. {}", in_quotes(art.title()), fault)});
    if (!art.is("vectorart")) return;
    const art::Drawing drawing = art::read_drawing(art, {}, combining_left_);
    combining_left_ -= drawing.combining;
    for (const RecordId& id : drawing.uncombined)
      report(*model_.find(id), "is too much work to combine, so its shapes show side by side");
    if (art::effort_of(drawing) > art::most_effort)
      report(art, "is too much work to draw, so its frontmost shapes are left out");
  }

  void check_action(const Record& action) {
    if (action.get(props::name).empty()) report(action, "has no name, so no behaviour can ask for it");
    const Json& controls = read(action.values.if_contains(props::controls.key), props::controls);
    for (const Json& control : controls.get_array()) {
      if (!std::ranges::contains(runtime::control_names(), std::string_view(control.get_string())))
        report(action, fmt::format("has the control {}, which is no key or button", in_quotes(control.get_string())));
    }
  }

  void check_instance(const Record& instance) {
    const RecordId prefab = instance.get(props::prefab);
    if (!prefab) return report(instance, "has no prefab, so it shows nothing");
    // Overrides change neither of these, so one look serves all of a prefab's instances in a scene.
    const auto [entry, fresh] = expansions_.try_emplace({prefab, instance.home()});
    if (fresh) {
      const Expansion expansion = expand(model_, instance);
      entry->second = {expansion.cycle, expansion.cut_short};
    }
    if (entry->second.first) report(instance, "shows a prefab that is inside itself, so the inner one is left out");
    if (entry->second.second)
      report(instance, fmt::format("has over {} objects or is too deep, so some are left out", most_inner_objects));
  }

  void check_key(const Record& record, std::string_view key, const Json& value) {
    if (const Field* field = field_of(model_, record, key)) return check_value(record, key, *field, value);
    const auto inner = OverrideKey::parse(key);
    if (inner && record.is("instance") && model_.find_live(record.get(props::prefab)) != nullptr &&
        overridden_record(model_, record, inner->path) == nullptr) {
      return report(record,
                    fmt::format("overrides {} of an object that its prefab no longer has", in_quotes(inner->key)));
    }
    const CustomType* type = declared_type(model_, record, key);
    if (type == nullptr || value == "") return;
    if (!type->accepts(value)) {
      report(record, fmt::format("has {} as its {}, whose type is {}", printable(to_text(value), 60), in_quotes(key),
                                 type->name));
    } else if (type->field.type == ValueType::reference) {
      check_value(record, key, type->field, value);
    }
  }

  void check_value(const Record& record, std::string_view key, const Field& field, const Json& value) {
    if (!field.accepts(value)) {
      report(record, fmt::format("has {} as its {}, which must be {}, so the default is used",
                                 printable(to_text(value), 60), in_quotes(key), field.expectation()));
    } else if (field.type == ValueType::reference && value.is_string()) {
      // A comment outlives what it was about, and a cel waits for its frame to be restored.
      if (record.is(Family::comment) || record.is("cel")) return;
      const Record* target = model_.find_live(RecordId(value.get_string()));
      if (target == nullptr || !target->fits(field)) {
        report(record, field.target.empty() ? fmt::format("has a {} that is deleted or missing", in_quotes(key))
                                            : fmt::format("has a {} that is deleted, missing or not a {}",
                                                          in_quotes(key), field.target));
      }
    } else if (field.type == ValueType::file && value.is_string() && !has_file_(value.get_string())) {
      report(record, fmt::format("names a file that the project does not hold, {}", value.get_string().c_str()));
    }
  }

  std::int64_t combining_left_ = art::project_combining_budget;
  const Model& model_;
  const std::function<bool(std::string_view)>& has_file_;
  /// By prefab and home: whether it has a cycle, and whether it is cut short.
  std::map<std::pair<RecordId, const Record*>, std::pair<bool, bool>> expansions_;
};

}  // namespace

std::vector<Problem> problems_of(const Model& model, const Record& record,
                                 const std::function<bool(std::string_view)>& has_file) {
  std::size_t depth = 0;
  for (const Record* above = record.parent; above != nullptr && depth <= limits::tree_depth; above = above->parent)
    ++depth;
  Inspection inspection(model, has_file);
  inspection.inspect(record, depth);
  return std::move(inspection.problems);
}

std::vector<Problem> validate(const Model& model, const std::function<bool(std::string_view)>& has_file) {
  Inspection inspection(model, has_file);
  for (const Record* top : model.top_level()) {
    walk(*top, [&](const Record& record, std::size_t depth) {
      inspection.inspect(record, depth);
      return true;
    });
  }
  return std::move(inspection.problems);
}

}  // namespace troupe
