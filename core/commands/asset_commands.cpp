// The commands that work on textures.
#include "core/base/text.hpp"
#include "core/commands/assets/slicing.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

Result<std::vector<SliceCell>> wanted_cells(const Step& step, const Record& texture) {
  const auto cell = as_vec2(step.argument("cell"));
  const auto count = as_vec2(step.argument("grid"));
  if (cell.has_value() == count.has_value()) return fail(R"(Give either "cell" or "grid".)");
  auto cells = slice_cells(texture.get(props::texture_size),
                           {cell ? *cell : *count, count.has_value(), as_number(step.argument("margin")).value_or(0),
                            as_number(step.argument("spacing")).value_or(0)});
  const Json* skip = step.argument("skip");
  if (!cells || skip == nullptr) return cells;
  const std::string last = cells->back().key;
  std::set<std::string, std::less<>> skipped;
  for (const Json& key : skip->get_array()) skipped.emplace(key.get_string());
  std::set<std::string, std::less<>> unknown = skipped;
  for (const SliceCell& known : *cells) unknown.erase(known.key);
  if (!unknown.empty()) {
    return fail(R"("skip" names {}, but the cells go from "0,0" to "{}".)", in_quotes(*unknown.begin()), last);
  }
  std::erase_if(*cells, [&](const SliceCell& known) { return skipped.contains(known.key); });
  if (cells->empty()) return fail(R"("skip" leaves no cell.)");
  return cells;
}

Result<std::string> slice(Step& step) {
  const auto found = step.record("id");
  TROUPE_TRY(found);
  const Record& texture = **found;
  if (!texture.is("texture")) {
    return fail("\"id\" must be a texture, but {} is a {}.", in_quotes(texture.title()),
                printable(texture.kind_name(), 40));
  }
  const auto cells = wanted_cells(step, texture);
  TROUPE_TRY(cells);
  TROUPE_TRY(step.make_room_for_copies(cells->size(), cells->size() * 100));
  step.draft().count_reads(texture.children.size() + cells->size());
  const FrameMatch match = match_frames(texture, *cells);
  if (const Json* keep = step.argument("keepOthers"); keep == nullptr || !keep->get_bool()) {
    for (const Record* frame : match.others) step.draft().set(*frame, "deleted", Json(true));
  }

  const Json* name = step.argument("name");
  const std::string stem(name != nullptr ? std::string_view(name->get_string()) : texture.title());
  FreeNames names(texture.children);
  // An animation runs through the frames in their order, which is to be that of the cells.
  const Record* previous = nullptr;
  for (std::size_t i = 0; i < cells->size(); ++i) {
    const Record* frame = match.kept[i];
    if (frame == nullptr) {
      const Box& area = (*cells)[i].area;
      const Place place = place_before(step.draft(), &texture, nullptr);
      frame = &step.draft().create(step.new_id(), {{"kind", "frame"}, {"place", place.json()}});
      TROUPE_TRY(step.assign(*frame, JsonObject{{props::name.key, names.take(fmt::format("{} {}", stem, i + 1))},
                                                {props::frame_at.key, to_json(area.min)},
                                                {props::frame_size.key, to_json(area.size())}}));
      TROUPE_TRY(step.made(*frame));
    } else if (previous != nullptr && SiblingOrder{}(frame, previous)) {
      step.draft().set(*frame, "place", place_before(step.draft(), &texture, nullptr).json());
    }
    previous = frame;
  }
  return fmt::format("Slice {} into {}", in_quotes(texture.title()), counted(cells->size(), "frame"));
}

Command slice_command() {
  return {
      "slice",
      "Cuts a texture into frames on a grid, row by row. A frame that covers exactly a cell stays, with its name and "
      "uses; the others are deleted.",
      {{"id", Takes::id, true, "The texture."},
       {"cell", Takes::vector, false, "A cell's width and height in pixels."},
       {"grid", Takes::vector, false, "In place of `cell`, the number of columns and rows."},
       {"margin", Takes::count, false, "Pixels before the first column and row.", {}, {0, 1e6}},
       {"spacing", Takes::count, false, "Pixels between cells.", {}, {0, 1e6}},
       {"skip", Takes::texts, false, "Cells that get no frame, each as `\"column,row\"` from zero."},
       {"name", Takes::text, false, "What the numbered names start with. By default the texture's name."},
       {"keepOthers", Takes::flag, false, "Leaves the frames that match no cell."},
       {"as", Takes::alias, false, "An alias for the first new frame."}},
      R"([{"command": "create", "as": "$walker", "kind": "texture", "name": "Walker", "values": {"size": [64, 32]}},
              {"command": "slice", "id": "$walker", "cell": [16, 16], "skip": ["3,1"]},
              {"command": "delete", "ids": ["$walker"]}])",
      slice};
}

}  // namespace

std::vector<Command> asset_commands() { return {slice_command()}; }

}  // namespace troupe
