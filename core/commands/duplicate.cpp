#include "core/art/pixels/pixel_art.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/references.hpp"
#include "core/document/grid.hpp"
#include "core/document/storable.hpp"

namespace troupe {
namespace {

using Names = std::unordered_map<const Record*, FreeNames>;

/// Copies each of `tops` once, and returns the copies.
Result<Records> copy_once(Step& step, const Records& tops, Names& names) {
  Records originals;
  NewIds copies;
  std::size_t bytes = 0;
  for (const Record* top : tops) {
    walk(*top, [&](const Record& record, std::size_t) {
      originals.push_back(&record);
      copies.emplace(record.id, step.new_id());
      for (const auto& [key, value] : record.values) bytes += key.size() + stored_size(value);
      if (record.grid != nullptr) bytes += record.grid->chunks().size() * sizeof(Grid::Chunk) / 8;
      return true;
    });
  }
  // The pixels of a frame are in cels, which stand under the layers.
  const std::size_t walked = originals.size();
  for (const Record* top : tops) {
    if (!top->is("frame") || top->parent == nullptr || !top->parent->is("pixelart")) continue;
    const art::PixelArt art(*top->parent);
    step.draft().count_reads(art.layers.size() * art.frames.size());
    for (const auto& [layer, cel] : art.cels(top->id)) {
      if (copies.contains(cel->id)) continue;
      originals.push_back(cel);
      copies.emplace(cel->id, step.new_id());
      bytes += 100 + cel->grid->chunks().size() * sizeof(Grid::Chunk) / 8;
    }
  }
  TROUPE_TRY(step.make_room_for_copies(originals.size(), bytes));
  const auto offset = as_vec2(step.argument("offset"));
  Records made;
  for (const auto& [index, original] : std::views::enumerate(originals)) {
    JsonObject stored = original->stored();
    drop_wires(stored, [&](const RecordId& node) { return !copies.contains(node); });
    JsonObject values = with_new_ids(stored, copies);
    forget_source(values);
    const RecordId& id = copies.at(original->id);
    if (const bool beside = std::cmp_greater_equal(index, walked);
        beside || (original->parent != nullptr && copies.contains(original->parent->id))) {
      const Record* parent = beside ? original->parent : step.model().find(copies.at(original->parent->id));
      values["place"] = place_before(step.draft(), parent, nullptr).json();
      step.draft().create(id, values);
      continue;
    }
    values["place"] = place_before(step.draft(), original->parent, next_sibling(step.model(), *original)).json();
    FreeNames& free = names.try_emplace(original->parent, children_of(step.model(), original->parent)).first->second;
    if (const Text name = original->get(props::name); !name.empty()) values[props::name.key] = free.take(name);
    const Record& copy = step.draft().create(id, values);
    if (offset && copy.kind != nullptr && copy.kind->field(props::position.key) != nullptr) {
      TROUPE_TRY(step.assign(copy, JsonObject{{props::position.key, to_json(copy.get(props::position) + *offset)}}));
    }
    TROUPE_TRY(step.made(copy));
    made.push_back(&copy);
  }
  return made;
}

Result<std::string> duplicate(Step& step) {
  const auto tops = step.top_records("ids");
  TROUPE_TRY(tops);
  if (std::ranges::any_of(*tops, [](const Record* top) { return top->is(Family::comment); })) {
    return fail("A comment cannot be duplicated.");
  }
  const auto count = static_cast<std::size_t>(as_number(step.argument("count")).value_or(1));
  Names names;
  Result<Records> last = *tops;
  for (std::size_t round = 0; round < count && last; ++round) last = copy_once(step, *last, names);
  TROUPE_TRY(last);
  for (const auto& [parent, free] : names) step.draft().count_reads(children_of(step.model(), parent).size());
  return fmt::format("Duplicate {}{}", subject(*tops), count > 1 ? fmt::format(" {} times", count) : "");
}

}  // namespace

Command duplicate_command() {
  return {"duplicate",
          "Copies records with all that is under them. Each copy stands just in front of its original.",
          {{"ids", Takes::ids, true, "The records."},
           {"offset", Takes::vector, false, "Added to the position of each copy."},
           {.name = "count",
            .takes = Takes::count,
            .help = "How many copies, each `offset` from the last: a row.",
            .range = {1, 1000}},
           {"as", Takes::alias, false, "A name for the first copy."}},
          R"([{"command": "duplicate", "ids": ["$crate"], "offset": [40, 0], "as": "$copy"}])",
          duplicate};
}

}  // namespace troupe
