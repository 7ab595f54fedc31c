#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/library.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/references.hpp"

namespace troupe {
namespace {

/// Says which record of the library a record is the copy of, by names, which last from one version to the next.
constexpr Property<Text> origin{.key = "source/key"};

std::string origin_of(const Record& record) {
  if (record.is(Family::asset)) return fmt::format("library:{}", record.title());
  return fmt::format("{}/{}", origin_of(*record.parent), record.title());
}

const Record* shelf_for(Step& step, const Record& shelf) {
  for (const Record* folder : step.model().top_level()) {
    if (folder->is(Family::folder) && folder->title() == shelf.title()) return folder;
  }
  const Place place = place_before(step.draft(), nullptr, nullptr);
  return &step.draft().create(step.new_id(), {{"kind", "folder"}, {"name", shelf.title()}, {"place", place.json()}});
}

/// Lets references to the library's asset and its parts lead to the project's, however that has been changed.
void match(const Record& asset, const Record& copy, NewIds& ids) {
  std::map<Text, RecordId> by_origin;
  walk(copy, [&](const Record& record, std::size_t) { return by_origin.emplace(record.get(origin), record.id), true; });
  walk(asset, [&](const Record& record, std::size_t) {
    if (const auto found = by_origin.find(origin_of(record)); found != by_origin.end()) ids[record.id] = found->second;
    return true;
  });
}

void copy_asset(Step& step, const Record& asset, const NewIds& ids) {
  const Record* shelf = shelf_for(step, *asset.parent);
  walk(asset, [&](const Record& record, std::size_t depth) {
    JsonObject values = with_new_ids(record.stored(), ids);
    const Record* parent = depth == 0 ? shelf : step.model().find(ids.at(record.parent->id));
    values["place"] = place_before(step.draft(), parent, nullptr).json();
    if (!record.get(props::name).empty()) values[origin.key] = origin_of(record);
    step.draft().create(ids.at(record.id), values);
    return true;
  });
}

Result<std::string> use_library(Step& step) {
  const Text name = step.argument("name")->get_string();
  const std::vector<const Record*> assets = library_model().listed(Family::asset);
  const auto item = std::ranges::find(assets, name, &Record::title);
  if (item == assets.end()) {
    std::vector<Text> names;
    for (const LibraryItem& offered : library_items()) names.push_back(offered.record->title());
    return unknown_word(name, "in the library", names);
  }
  NewIds ids;
  std::vector<const Record*> lacking;
  step.draft().count_reads(step.model().listed(Family::asset).size());
  const bool held = copy_in(step.model(), **item) != nullptr;
  for (const Record* asset : held ? std::vector{*item} : with_what_it_uses(**item)) {
    if (const Record* copy = copy_in(step.model(), *asset)) {
      match(*asset, *copy, ids);
      continue;
    }
    lacking.push_back(asset);
    std::size_t count = 0;
    walk(*asset,
         [&](const Record& record, std::size_t) { return ++count, ids.emplace(record.id, step.new_id()).second; });
    TROUPE_TRY(step.make_room_for_copies(count, count * 200));
  }
  for (const Record* asset : lacking) copy_asset(step, *asset, ids);

  const Record* wanted = step.model().find(ids.at((*item)->id));
  if (const Json* part = step.argument("part")) {
    std::vector<Text> names;
    const Record* found = nullptr;
    walk(*wanted, [&](const Record& record, std::size_t depth) {
      // An autotile's terrain has the name of its set, and is what can be painted.
      const bool named = depth > 0 && record.get(props::name) == Text(part->get_string());
      if (named && (found == nullptr || record.parent == found)) found = &record;
      if (depth > 0 && !record.get(props::name).empty()) names.push_back(record.title());
      return true;
    });
    if (found == nullptr) return unknown_word(part->get_string(), fmt::format("a part of {}", in_quotes(name)), names);
    wanted = found;
  }
  TROUPE_TRY(step.made(*wanted));
  return fmt::format("Add {} from the library", in_quotes(name));
}

}  // namespace

const Record* copy_in(const Model& project, const Record& asset) {
  const std::string wanted = origin_of(asset);
  for (const Record* held : project.listed(Family::asset)) {
    if ((held->kind == asset.kind || held->is("pixelart")) && held->get(origin) == wanted) return held;
  }
  return nullptr;
}

std::vector<Command> library_commands() {
  return {{"use_library",
           "Copies an asset of the built-in library into the project, with what it uses, unless it is there already.",
           {{"name", Takes::text, true, "The asset's name in the library."},
            {"part", Takes::text, false, "Gives the alias to this part of it, by name, such as an animation."},
            {"as", Takes::alias, false, "An alias for the project's copy."}},
           R"([{"command": "use_library", "name": "Coin art", "part": "Spin", "as": "$spinning"},
               {"command": "create", "kind": "sprite", "parent": "$level", "values": {"texture": "$spinning"}}])",
           use_library}};
}

}  // namespace troupe
