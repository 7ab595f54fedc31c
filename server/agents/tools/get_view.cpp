#include "core/base/text.hpp"
#include "core/commands/threads.hpp"
#include "core/document/start_scene.hpp"
#include "core/scene/hit_test.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/people.hpp"
#include "server/store/proposals.hpp"

namespace troupe::server {
namespace {

std::vector<const Record*> selection_of(const Model& model, const Person& person) {
  std::vector<const Record*> selected;
  for (const RecordId& id : person.selection) {
    if (const Record* record = model.find_live(id)) selected.push_back(record);
  }
  return selected;
}

/// All but the selection itself.
JsonObject json_of(Mirror& mirror, const Person& person) {
  JsonObject json{{"name", person.name}};
  const Record* scene = mirror.model().find_live(person.scene);
  if (scene == nullptr) return json;
  json["scene"] = mention(*scene);
  const Stage& stage = mirror.photographer.stage(mirror.model(), scene->id);
  if (!person.view.empty()) {
    json["view"] = area_json(person.view);
    json["objectsInView"] = items_touching(stage, person.view).size();
  }
  if (person.pointer) {
    json["pointer"] = rounded(*person.pointer);
    const auto under = items_at(stage, *person.pointer);
    if (!under.empty()) json["underPointer"] = mention(*under.front()->record);
  }
  if (person.dragging) json["dragging"] = true;
  return json;
}

JsonObject with_selection(Mirror& mirror, const Person& person) {
  constexpr std::size_t selection_bytes = 1200;
  JsonObject json = json_of(mirror, person);
  const auto selected = selection_of(mirror.model(), person);
  const std::size_t listed = fill(json["selection"].emplace_array(), 0, selected.size(), selection_bytes,
                                  [&](std::size_t index) { return mention(*selected[index]); });
  if (listed < selected.size()) json["moreSelected"] = selected.size() - listed;
  return json;
}

Result<JsonObject> view_of_one(const ToolCall& call, Mirror& mirror, const std::vector<Person>& people) {
  const auto person = find_person(people, text_at(call.arguments, "person"));
  TROUPE_TRY(person);
  JsonObject answer = json_of(mirror, **person);
  const auto selected = selection_of(mirror.model(), **person);
  add_page(answer, call, "selection", selected.size(), [&](std::size_t index) { return mention(*selected[index]); });
  return answer;
}

void add_agents(JsonObject& answer, const ToolCall& call, const std::vector<Json>& states) {
  std::vector<JsonObject> agents;
  for (const Json& state : states) {
    const Json& user = state.at("user");
    if (text_at(user, "agent").empty() || text_at(user, "agent") == call.agent().id.text()) continue;
    agents.push_back({{"name", text_at(user, "name")}, {"worksFor", text_at(user, "for")}});
    if (member(state, "doing") != nullptr) agents.back()["doing"] = printable(text_at(state, "doing"), 80);
  }
  const std::size_t listed =
      fill(answer["agents"].emplace_array(), 0, agents.size(), 800, [&](std::size_t index) { return agents[index]; });
  if (listed < agents.size()) answer["moreAgents"] = agents.size() - listed;
}

void add_scenes(JsonObject& answer, const Model& model) {
  const auto scenes = model.listed(Family::scene);
  const Record* start = start_scene(model);
  const std::size_t listed = fill(answer["scenes"].emplace_array(), 0, scenes.size(), 1200, [&](std::size_t index) {
    JsonObject json = mention(*scenes[index]);
    json.erase("kind");
    if (scenes[index] == start) json["start"] = true;
    return json;
  });
  if (listed < scenes.size()) answer["moreScenes"] = scenes.size() - listed;
}

Result<JsonObject> get_view(ToolCall& call) {
  const std::vector<Json> states = call.present();
  const auto mirror = call.mirror();
  TROUPE_TRY(mirror);
  const std::vector<Person> people = people_in(states, call.agent().maker);
  if (call.argument("person") != nullptr) return view_of_one(call, **mirror, people);

  const Model& model = (*mirror)->model();
  const std::optional<Project> project = store::find_project(call.sql, call.project(), call.caller);
  JsonObject answer{
      {"project", JsonObject{{"id", call.project().text()}, {"name", project ? project->name : ""}}},
      {"you",
       JsonObject{{"name", call.caller.name}, {"role", name_of(call.agent().role)}, {"worksFor", call.agent().maker}}},
      {"latestChange", (*mirror)->replica.sequence}};
  add_scenes(answer, model);
  answer["openComments"] = std::ranges::count_if(
      threads_of(model), [](const Thread& thread) { return !thread.comment->get(props::resolved); });
  answer["pendingProposals"] = store::pending_proposals(call.sql, call.project()).size();
  add_agents(answer, call, states);
  add_page(answer, call, "people", people.size(),
           [&](std::size_t index) { return with_selection(**mirror, people[index]); });
  answer.erase("total");
  return answer;
}

}  // namespace

Tool get_view_tool() {
  return {
      "get_view",
      "See who is here",
      "Start here. Gives your role, the project's scenes, and who is in it now: for each person the open scene, the "
      "area in view as [x, y, width, height], the pointer and the selection. When someone says \"this\" or \"here\", "
      "they mean their selection or pointer. The person you work for comes first.",
      {{"person", Takes::text, false, "Only this person, with the whole of a long selection."}, offset_argument},
      get_view,
      "Looking around"};
}

}  // namespace troupe::server
