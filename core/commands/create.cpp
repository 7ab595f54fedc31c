#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"

namespace troupe {
namespace {

Result<const Kind*> wanted_kind(const Step& step) {
  const std::string_view name = step.argument("kind")->get_string();
  std::vector<std::string_view> known;
  for (const Kind& kind : all_kinds()) {
    if (kind.family == Family::comment && name == kind.name) return fail("Use the \"{}\" command to make one.", name);
    if (kind.example.empty()) continue;
    if (name == kind.name) return &kind;
    known.push_back(kind.name);
  }
  return unknown_word(name, "a kind that can be created", known);
}

Result<std::string> create(Step& step) {
  const auto kind = wanted_kind(step);
  TROUPE_TRY(kind);
  const auto parent = step.record("parent");
  TROUPE_TRY(parent);
  TROUPE_TRY(check_parent(*kind, *parent));
  const Place place = place_before(step.draft(), *parent, nullptr);
  const Record& record = step.draft().create(step.new_id(), {{"kind", (*kind)->name}, {"place", place.json()}});
  if (const Json* name = step.argument("name")) TROUPE_TRY(step.assign(record, JsonObject{{"name", *name}}));
  if (const Json* values = step.argument("values")) TROUPE_TRY(step.assign(record, *values));
  TROUPE_TRY(step.made(record));
  return "Add " + in_quotes(record.title());
}

}  // namespace

Command create_command() {
  return {"create",
          "Makes a record, in front of its siblings.",
          {{"kind", Takes::text, true, "The kind of record."},
           {"parent", Takes::id, false, "What holds it. For a scene or an asset, a folder or nothing."},
           {"name", Takes::text, false, "Its name."},
           {"values", Takes::object, false, "Its other properties."},
           {"as", Takes::alias, false, "A name such as `$crate`, by which later steps and the answer refer to it."}},
          R"([{"command": "create", "as": "$level", "kind": "scene", "name": "Level 1"},
              {"command": "create", "as": "$props", "kind": "group", "parent": "$level", "name": "Props"},
              {"command": "create", "as": "$crate", "kind": "shape", "parent": "$level", "name": "Crate",
               "values": {"position": [96, 32], "size": [32, 32], "fill": "#b5651d"}}])",
          create};
}

}  // namespace troupe
