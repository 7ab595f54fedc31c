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

std::vector<RecordId> ids_at(const Json& object, std::string_view key) {
  std::vector<RecordId> ids;
  for (const Json& id : array_at(object, key)) {
    if (id.is_string()) ids.emplace_back(id.get_string());
  }
  return ids;
}

/// What the server says about a peer, which the peer cannot choose.
std::string_view stamp(const client::Peer& peer, std::string_view key) {
  const Json* user = member(peer.state, "user");
  return user != nullptr ? text_at(*user, key) : "";
}

/// An agent may have a state for its calls and others for sync connections, each with some of the keys.
void take_state(PresentAgent& agent, const Json& state) {
  agent.doing = std::string(text_at(state, "doing", agent.doing));
  if (Presence presence = Presence::from_json(state); presence.scene) agent.presence = std::move(presence);
  const Json* changed = member(state, "changed");
  const double number = changed != nullptr ? std::min(number_at(*changed, "number"), 1e18) : 0;
  if (number <= static_cast<double>(agent.change)) return;
  agent.change = static_cast<std::int64_t>(number);
  agent.changed = ids_at(*changed, "records");
}

}  // namespace

Presence Presence::from_json(const Json& state) {
  Presence presence{RecordId(text_at(state, "scene")), scene_point(member(state, "pointer"))};
  for (const Json& corner : array_at(state, "view")) {
    if (const auto point = scene_point(&corner)) presence.view.add(*point);
  }
  presence.following = flag_at(state, "following");
  presence.inside = RecordId(text_at(state, "inside"));
  presence.selection = ids_at(state, "selection");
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
  if (presence.inside) state["inside"] = presence.inside.text();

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

std::map<Identity, Color> colors_for(const std::set<Identity>& present) {
  std::map<Identity, Color> colors;
  std::set<std::size_t> taken;
  for (const Identity& one : present) {
    std::size_t slot = 0;
    for (const char c : one.name) slot = (slot * 31 + static_cast<unsigned char>(c)) % 65'521;
    if (taken.size() == palette.size()) taken.clear();
    while (!taken.insert(slot % palette.size()).second) ++slot;
    const auto namesake = colors.find({false, one.name});
    if (namesake != colors.end() && namesake->second == palette.at(slot % palette.size())) ++slot;
    colors[one] = palette.at(slot % palette.size());
  }
  return colors;
}

Company Company::of(const client::Peers& peers, const std::string& account) {
  std::set<Identity> present{{false, account}};
  for (const auto& [client, peer] : peers) present.insert({!stamp(peer, "agent").empty(), peer.name});
  Company company{.colors = colors_for(present)};
  for (const auto& [client, peer] : peers) {
    const protocol::AgentId id(stamp(peer, "agent"));
    const Color color = company.colors.at({static_cast<bool>(id), peer.name});
    if (!id) {
      company.people.push_back({client, peer.name, color, Presence::from_json(peer.state)});
      continue;
    }
    auto agent = std::ranges::find(company.agents, id, &PresentAgent::id);
    if (agent == company.agents.end()) {
      agent = company.agents.insert(agent, {id, peer.name, std::string(stamp(peer, "for")), color});
    }
    take_state(*agent, peer.state);
  }
  std::ranges::sort(company.agents, {}, &PresentAgent::name);
  return company;
}

}  // namespace troupe::editor
