#include "core/base/text.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

struct Filter {
  std::string_view kind;
  std::string name;
  std::optional<Box> area;

  bool any() const { return !kind.empty() || !name.empty() || area; }
  bool passes(const Record& record) const {
    // Comments have a tool of their own.
    if (kind.empty() ? record.is(Family::comment) : record.kind_name() != kind) return false;
    return name.empty() || lowered(record.title()).contains(name);
  }
};

Result<> check_kind(const Model& model, std::string_view kind) {
  const auto has_it = [&](const auto& entry) { return entry.second.kind_name() == kind; };
  if (kind.empty() || find_kind(kind) != nullptr || std::ranges::any_of(model.records(), has_it)) return {};
  return unknown_word(kind, "a \"kind\"",
                      std::ranges::to<std::vector>(all_kinds() | std::views::transform(&Kind::name)));
}

/// Null for the whole project.
Result<const Record*> root_of(ToolCall& call, const Filter& filter) {
  if (call.argument("parent") != nullptr) return call.record("parent");
  return call.argument("scene") != nullptr || filter.area ? call.scene() : nullptr;
}

const Item* item_of(const ToolCall& call, Mirror& mirror, const Record& record) {
  const Stage* stage = record.home() != &record ? stage_around(call, mirror, record) : nullptr;
  return stage != nullptr ? stage->find(record.id) : nullptr;
}

std::vector<const Record*> search(const Model& model, const Record* root, bool deep, const Filter& filter) {
  std::vector<const Record*> found;
  for (const Record* child : root != nullptr ? root->children : model.top_level()) {
    walk(*child, [&](const Record& record, std::size_t) {
      if (filter.passes(record)) found.push_back(&record);
      return deep || (root == nullptr && record.is(Family::folder));
    });
  }
  return found;
}

JsonObject line_of(const ToolCall& call, Mirror& mirror, const Record& record, const Record* root) {
  JsonObject json = mention(record);
  if (record.parent != nullptr && record.parent != root) json["parent"] = record.parent->id.text();
  if (record.is(Family::object)) json["position"] = to_json(record.get(props::position));
  if (record.is("texture")) json["size"] = to_json(record.get(props::texture_size));
  if (record.grid != nullptr) json[record.is("cel") ? "pixels" : "tiles"] = record.grid->filled();
  if (const Json* prefab = record.is("instance") ? record.values.if_contains("prefab") : nullptr)
    json["prefab"] = brief(*prefab);
  if (const Item* item = item_of(call, mirror, record)) {
    const Box bounds = stage_around(call, mirror, record)->bounds(*item);
    if (!bounds.empty()) json["bounds"] = area_json(bounds);
    if (!item->visible) json["hidden"] = true;
  }
  if (!record.children.empty()) json["children"] = record.children.size();
  return json;
}

Result<JsonObject> list(ToolCall& call) {
  const auto found_mirror = call.mirror();
  TROUPE_TRY(found_mirror);
  Mirror& mirror = **found_mirror;
  const Filter filter{text_at(call.arguments, "kind"), lowered(text_at(call.arguments, "name")),
                      as_area(call.argument("area"))};
  TROUPE_TRY(check_kind(mirror.model(), filter.kind));
  if (call.argument("parent") != nullptr && call.argument("scene") != nullptr) {
    return fail(R"(Give "parent" or "scene", not both. A parent already says which scene is meant.)");
  }
  const auto root = root_of(call, filter);
  TROUPE_TRY(root);
  const bool deep = flag_at(call.arguments, "deep", filter.any() || call.argument("scene") != nullptr);
  std::vector<const Record*> found = search(mirror.model(), *root, deep, filter);
  if (filter.area) {
    std::erase_if(found, [&](const Record* record) {
      const Item* item = item_of(call, mirror, *record);
      if (item == nullptr) return true;
      const Box bounds = record->is("instance") ? stage_around(call, mirror, *record)->bounds(*item) : item->bounds;
      return bounds.empty() ? !filter.area->contains(item->world.origin) : !bounds.overlaps(*filter.area);
    });
  }
  JsonObject answer;
  if (*root != nullptr) answer["in"] = mention(**root);
  add_page(answer, call, "records", found.size(),
           [&](std::size_t index) { return line_of(call, mirror, *found[index], *root); });
  return answer;
}

}  // namespace

Tool list_tool() {
  return {
      "list",
      "List records",
      "Finds records, back to front. With no arguments it gives the scenes, assets and folders. Filters combine. An "
      "object comes with its `position` in its parent, and the `bounds` of it and its children in the scene, as "
      "[x, y, width, height].",
      {{"scene", Takes::id, false, "All objects of this scene or prefab, by id or name."},
       {"parent", Takes::id, false, "The children of this record. With a filter, all that is under it."},
       {"kind", Takes::text, false, "Only this kind, such as \"sprite\" or \"texture\"."},
       {"name", Takes::text, false, "Only names that contain this, in any letter case."},
       {"area", Takes::area, false,
        "Only objects that touch [x, y, width, height] of the scene: by default the start scene."},
       {"deep", Takes::flag, false, "Whether to look below the first level."},
       offset_argument,
       limit_argument},
      list,
      "Reading the project"};
}

}  // namespace troupe::server
