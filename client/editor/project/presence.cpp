#include "client/editor/project/presence.hpp"

#include "core/base/limits.hpp"

namespace troupe::editor {
namespace {

constexpr std::array<Color, 10> palette{{{255, 138, 101},
                                         {94, 214, 160},
                                         {240, 128, 200},
                                         {250, 204, 80},
                                         {84, 204, 232},
                                         {186, 150, 255},
                                         {176, 216, 92},
                                         {255, 112, 132},
                                         {222, 176, 132},
                                         {255, 166, 48}}};

std::optional<Vec2> scene_point(const Json* value) {
  const auto point = as_vec2(value);
  return point && Range{}.contains(point->x) && Range{}.contains(point->y) ? point : std::nullopt;
}

Json rounded(Vec2 point) { return to_json({std::round(point.x * 100) / 100, std::round(point.y * 100) / 100}); }

}  // namespace

Presence Presence::from_json(const Json& state) {
  Presence presence{RecordId(text_at(state, "scene")), scene_point(member(state, "pointer"))};
  for (const Json& corner : array_at(state, "view")) {
    if (const auto point = scene_point(&corner)) presence.view.add(*point);
  }
  presence.following = flag_at(state, "following");
  for (const Json& id : array_at(state, "selection")) {
    if (id.is_string()) presence.selection.emplace_back(id.get_string());
  }
  for (const auto& [id, values] : object_at(state, "previews")) {
    if (values.is_object()) presence.previews[RecordId(id)] = values.get_object();
  }
  return presence;
}

JsonObject presence_state(const Presence& presence, std::span<const RecordId> selection, const Previews& previews) {
  JsonObject state{{"scene", presence.scene.text()}};
  if (presence.pointer) state["pointer"] = rounded(*presence.pointer);
  if (!presence.view.empty()) state["view"] = JsonArray{rounded(presence.view.min), rounded(presence.view.max)};
  if (presence.following) state["following"] = true;

  // The rest of the limit is for the keys above and the name that the server adds.
  std::size_t used = 0;
  const auto fits = [&](std::size_t bytes, std::size_t budget) { return (used += bytes + 4) <= budget; };
  JsonArray ids;
  for (const RecordId& id : selection) {
    if (!fits(id.text().size(), limits::presence_bytes / 4)) break;
    ids.emplace_back(id.text());
  }
  JsonObject moving;
  for (const auto& [id, values] : previews) {
    if (!fits(id.text().size() + to_text(values).size(), limits::presence_bytes - 1024)) break;
    moving[id.text()] = values;
  }
  state["selection"] = std::move(ids);
  if (!moving.empty()) state["previews"] = std::move(moving);
  return state;
}

std::map<std::string, Color> colors_for(const std::set<std::string>& names) {
  std::map<std::string, Color> colors;
  std::set<std::size_t> taken;
  for (const std::string& name : names) {
    std::size_t slot = 0;
    for (const char c : name) slot = (slot * 31 + static_cast<unsigned char>(c)) % 65'521;
    if (taken.size() == palette.size()) taken.clear();
    while (!taken.insert(slot % palette.size()).second) ++slot;
    colors[name] = palette.at(slot % palette.size());
  }
  return colors;
}

}  // namespace troupe::editor
