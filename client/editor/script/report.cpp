#include "client/editor/script/report.hpp"

#include "client/editor/play/state.hpp"

namespace troupe::editor {
namespace {

JsonArray titles(const Model& model, std::span<const RecordId> ids) {
  JsonArray list;
  for (const RecordId& id : ids) {
    if (const Record* record = model.find(id)) list.emplace_back(record->title());
  }
  return list;
}

Json game_json(const Playing& playing) {
  const host::LiveRun* run = playing.run();
  if (run == nullptr) return nullptr;
  const runtime::World& world = run->world();
  JsonObject game = runtime::state_json(world);
  game["state"] = world.halted()     ? "halted"
                  : world.ended()    ? "ended"
                  : playing.paused() ? "paused"
                  : run->loading()   ? "loading"
                                     : "running";
  game["inFront"] = playing.in_front();
  game["drawCalls"] = playing.shown.draw_calls;
  JsonObject& times = game["times"].emplace_object();
  for (const auto& [name, milliseconds] : run->times()) times[name] = milliseconds;
  return game;
}

}  // namespace

JsonObject report_on(Screen& screen, const FrameMeter& meter) {
  JsonObject report{{"title", screen.title()}, {"frames", meter.report()}};
  if (screen.workspace() == nullptr) return report;
  Workspace& workspace = *screen.workspace();
  const auto sentence = [](const std::string* text) { return text != nullptr ? Json(*text) : Json(); };
  report["hash"] = workspace.present().hash();
  report["status"] = workspace.session.status().text();
  report["unsent"] = workspace.session.status().unsent;
  report["scene"] = workspace.scene() != nullptr ? Json(workspace.scene()->title()) : Json();
  report["tab"] = workspace.front() != nullptr ? Json(workspace.front()->title()) : Json();
  JsonArray& tabs = report["tabs"].emplace_array();
  for (const Record* tab : workspace.tabs()) tabs.emplace_back(tab->title());
  report["view"] = workspace.view();
  report["selection"] = titles(workspace.model(), workspace.selection.ids());
  report["undo"] = sentence(workspace.history().next_undo());
  report["redo"] = sentence(workspace.history().next_redo());
  report["conflicts"] = workspace.conflicts.size();
  JsonObject teammates;
  for (const Teammate& teammate : workspace.teammates()) {
    // Where this editor draws what they are moving, which is what a person would see.
    JsonObject moving;
    for (const auto& [id, values] : teammate.presence.previews) {
      if (const Item* item = workspace.stage().find(id)) moving[item->record->title()] = to_json(item->world.origin);
    }
    teammates[teammate.name] =
        JsonObject{{"color", teammate.color.text()},
                   {"pointer", teammate.presence.pointer ? to_json(*teammate.presence.pointer) : Json()},
                   {"selection", titles(workspace.model(), teammate.presence.selection)},
                   {"moving", std::move(moving)}};
  }
  report["teammates"] = std::move(teammates);
  JsonObject& agents = report["agents"].emplace_object();
  for (const PresentAgent& agent : workspace.agents()) {
    agents[agent.name] = JsonObject{{"color", agent.color.text()}, {"for", agent.works_for}, {"doing", agent.doing}};
  }
  report["game"] = screen.desk() != nullptr ? game_json(*screen.desk()->playing) : Json();
  report["highlights"] = workspace.highlights.total();
  JsonArray& log = report["log"].emplace_array();
  for (const LogLine& line : workspace.log.lines) log.emplace_back(line.message);
  return report;
}

JsonObject records_of(Workspace& workspace) {
  JsonObject records;
  for (const auto& [id, record] : workspace.present().records()) records[id.text()] = record.values;
  return records;
}

}  // namespace troupe::editor
