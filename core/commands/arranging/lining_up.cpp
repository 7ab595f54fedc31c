#include "core/commands/arranging/lining_up.hpp"

#include <numeric>

#include "core/base/text.hpp"
#include "core/commands/arranging/commands.hpp"

namespace troupe {
namespace {

constexpr std::array<std::string_view, 6> edge_names{"left", "center", "right", "top", "middle", "bottom"};
constexpr std::array<std::string_view, 2> axis_names{"x", "y"};

double along(Vec2 point, Axis axis) { return axis == Axis::x ? point.x : point.y; }
Vec2 step_along(Axis axis, double distance) { return axis == Axis::x ? Vec2{distance, 0} : Vec2{0, distance}; }

template <class Choice>
Choice choice_in(const Step& step, std::string_view argument, std::span<const std::string_view> names) {
  const std::string_view name = step.argument(argument)->get_string();
  return static_cast<Choice>(std::ranges::find(names, name) - names.begin());
}

/// `records` are objects of one scene.
std::vector<Box> bounds_of(Step& step, const Records& records) {
  constexpr std::size_t reads_an_item = 16;
  Stage stage;
  stage.update(step.model(), records.front()->home()->id);
  step.draft().count_reads(stage.items().size() * reads_an_item);
  std::vector<Box> boxes;
  for (const Record* record : records) {
    const Item* item = stage.find(record->id);
    const Vec2 origin = record->world().origin;
    boxes.push_back(item != nullptr ? drawn_bounds(stage, *item) : Box{origin, origin});
  }
  return boxes;
}

Result<> shift_each(Step& step, const Records& records, std::span<const Vec2> shifts) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    const JsonObject values{{props::position.key, to_json(shifted_position(*records[i], shifts[i]))}};
    TROUPE_TRY(step.assign(*records[i], values));
  }
  return {};
}

Result<std::string> align(Step& step) {
  const auto to = step.record("to");
  TROUPE_TRY(to);
  const auto records = objects_together(step, *to != nullptr ? 1 : 2);
  TROUPE_TRY(records);
  Records measured = *records;
  if (*to != nullptr) {
    if (!(*to)->is(Family::object) || (*to)->home() != records->front()->home()) {
      return fail(R"("to" must be an object of the same scene, and {} is not.)", in_quotes((*to)->title()));
    }
    measured.push_back(*to);
  }
  const std::vector<Box> boxes = bounds_of(step, measured);
  Box target;
  for (const Box& box : std::span(boxes).subspan(*to != nullptr ? records->size() : 0)) target.add(box);
  TROUPE_TRY(shift_each(step, *records, shifts_to_align(boxes, choice_in<Edge>(step, "edge", edge_names), target)));
  return "Align " + subject(*records);
}

Result<std::string> distribute(Step& step) {
  const std::optional<double> gap = as_number(step.argument("gap"));
  const auto records = objects_together(step, gap ? 2 : 3);
  TROUPE_TRY(records);
  const auto axis = choice_in<Axis>(step, "axis", axis_names);
  TROUPE_TRY(shift_each(step, *records, shifts_to_distribute(bounds_of(step, *records), axis, gap)));
  return "Distribute " + subject(*records);
}

}  // namespace

Box drawn_bounds(const Stage& stage, const Item& item) {
  const Box bounds = stage.bounds(item);
  return bounds.empty() ? Box{item.world.origin, item.world.origin} : bounds;
}

std::vector<Vec2> shifts_to_align(std::span<const Box> boxes, Edge edge, const Box& target) {
  const Axis axis = edge < Edge::top ? Axis::x : Axis::y;
  const double share = static_cast<double>(static_cast<int>(edge) % 3) / 2;
  const auto line_of = [&](const Box& box) { return along(box.min + box.size() * share, axis); };
  std::vector<Vec2> shifts;
  shifts.reserve(boxes.size());
  for (const Box& box : boxes) shifts.push_back(step_along(axis, line_of(target) - line_of(box)));
  return shifts;
}

std::vector<Vec2> shifts_to_distribute(std::span<const Box> boxes, Axis axis, std::optional<double> gap) {
  std::vector<Vec2> shifts(boxes.size());
  if (boxes.size() < 2) return shifts;
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return along(boxes[i].center(), axis); });
  double next = along(boxes[order.front()].min, axis);
  double room = along(boxes[order.back()].max, axis) - next;
  for (const Box& box : boxes) room -= along(box.size(), axis);
  for (const std::size_t i : order) {
    shifts[i] = step_along(axis, next - along(boxes[i].min, axis));
    next += along(boxes[i].size(), axis) + gap.value_or(room / static_cast<double>(boxes.size() - 1));
  }
  return shifts;
}

Vec2 shifted_position(const Record& record, Vec2 shift) {
  const auto inward = record.parent != nullptr ? record.parent->world().inverse() : std::nullopt;
  const Vec2 position = record.get(props::position);
  return inward && length(shift) > 1e-7 ? tidy(position + inward->vector(shift)) : position;
}

Command align_command() {
  return {"align",
          "Lines objects up by what they draw.",
          {{"ids", Takes::ids, true, "The objects."},
           {"edge", Takes::choice, true, "What lines up.", edge_names},
           {"to", Takes::id, false, "An object to line up with. By default, the box around them all."}},
          R"([{"command": "align", "ids": ["$pasted"], "edge": "bottom", "to": "$crate"}])",
          align};
}

Command distribute_command() {
  return {"distribute",
          "Makes the gaps between objects equal.",
          {{"ids", Takes::ids, true, "The objects."},
           {"axis", Takes::choice, true, "In a row or in a column.", axis_names},
           {.name = "gap",
            .takes = Takes::count,
            .help = "In pixels. Without it, the outermost two stay where they are.",
            .range = {0, 1e6}}},
          R"([{"command": "distribute", "ids": ["$crate", "$pasted"], "axis": "x", "gap": 8}])",
          distribute};
}

}  // namespace troupe
