#include "core/commands/cells.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/tiles/brushes.hpp"
#include "core/tiles/rows.hpp"

namespace troupe {
namespace {

/// For `Draft::count_reads`.
constexpr std::size_t cells_as_dear_as_a_record = 4;

/// Of a vector or an area.
Result<std::vector<int>> whole_numbers(const Step& step, std::string_view name) {
  std::vector<int> numbers;
  for (const Json& item : step.argument(name)->get_array()) {
    const double number = as_number(&item).value_or(0);
    if (number != std::floor(number))
      return fail("\"{}\" counts cells, so it takes whole numbers, not {}.", name, shown(*step.argument(name)));
    numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

}  // namespace

Result<const Record*> record_of_kind(const Step& step, std::string_view name, std::string_view kind) {
  auto record = step.record(name);
  if (!record || *record == nullptr || (*record)->is(kind)) return record;
  return fail(R"("{}" must be a {}, but {} is a {}.{})", name, kind, in_quotes((*record)->title()),
              printable((*record)->kind_name(), 40), (*record)->is("tilemap") ? " Name a tilelayer under it." : "");
}

const Record* add_part(Step& step, const Record& parent, std::string_view kind, JsonObject values,
                       const Record* before) {
  values["kind"] = kind;
  values["place"] = place_before(step.draft(), &parent, before).json();
  return &step.draft().create(step.new_id(), values);
}

Result<Cell> cell_in(const Step& step, std::string_view name) {
  if (step.argument(name) == nullptr) return Cell{};
  const auto numbers = whole_numbers(step, name);
  TROUPE_TRY(numbers);
  const Cell cell{(*numbers)[0], (*numbers)[1]};
  TROUPE_TRY(check_reach(cell));
  return cell;
}

Result<CellBox> area_in(const Step& step) {
  const auto numbers = whole_numbers(step, "area");
  TROUPE_TRY(numbers);
  const Cell corner{(*numbers)[0], (*numbers)[1]};
  const CellBox area{corner, corner + Cell{(*numbers)[2] - 1, (*numbers)[3] - 1}};
  TROUPE_TRY(check_reach(area.min));
  TROUPE_TRY(check_reach(area.max));
  return area;
}

Result<Grid> patch_from_rows(const Step& step, std::string_view wanted,
                             const std::function<Result<std::string>(std::string_view)>& stored) {
  const auto at = cell_in(step, "at");
  TROUPE_TRY(at);
  TileRows rows{.at = *at};
  for (const Json& row : step.argument("rows")->get_array()) rows.rows.emplace_back(row.get_string());
  const Json* legend = step.argument("legend");
  for (const auto& [key, value] : legend != nullptr ? legend->get_object() : JsonObject()) {
    const std::string_view character = key;
    if (character.empty() || first_character(character) != character)
      return fail("The keys of \"legend\" are single characters, but one is {}.", in_quotes(character));
    if (!value.is_string() && !value.is_null())
      return fail(R"("legend" gives {} for {}. Write {}.)", shown(value), in_quotes(character), wanted);
    auto held = stored(value.is_string() ? std::string_view(value.get_string()) : "");
    TROUPE_TRY(held);
    rows.legend[std::string(character)] = std::move(*held);
  }
  return patch_of(rows);
}

void count_cells(Step& step, const Grid& cells) {
  step.draft().count_reads(cells.chunks().size() * Grid::chunk_side * Grid::chunk_side / cells_as_dear_as_a_record);
}

void paint_stroke(Step& step, const Record& record, const Grid& patch) {
  count_cells(step, patch);
  step.paint(record, patch);
}

}  // namespace troupe
