// What can be asked for about timelines, curves and sounds.
#include "client/editor/media/keying.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/marks.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"

namespace troupe::editor {
namespace {

/// The step that makes an asset as `$made`, in the folder that is on show.
JsonObject asset_step(Desk& desk, std::string_view kind, std::string_view name) {
  const Model& model = desk.workspace.model();
  const Record* folder = model.find_live(desk.folder);
  JsonObject step = creation(folder, kind, FreeNames(children_of(model, folder)).take(name));
  step["as"] = "$made";
  return step;
}

JsonObject part_step(std::string_view kind, std::string_view name, JsonObject values) {
  JsonObject step = creation(nullptr, kind, name, std::move(values));
  step["parent"] = "$made";
  return step;
}

/// Opens the asset that the first of the steps makes.
void make_and_open(Desk& desk, std::string_view label, JsonArray steps, const RecordId& subject = {}) {
  auto planned = desk.workspace.store(JsonObject{{"label", label}, {"steps", std::move(steps)}});
  if (!planned) return;
  desk.workspace.record(planned->change);
  if (subject) desk.media->cues[planned->made.front()].subject = subject;
  desk.workspace.open(planned->made.front());
}

/// The one selected object, or in a prefab's tab with none selected that prefab.
const Record* to_animate(Desk& desk) {
  const std::vector<RecordId>& ids = desk.workspace.selection.ids();
  const Record* record = ids.size() == 1 ? desk.workspace.model().find_live(ids.front())
                         : ids.empty()   ? desk.workspace.scene()
                                         : nullptr;
  return record != nullptr && (record->is("prefab") || (record->is(Family::object) && !record->kind->bare)) ? record
                                                                                                            : nullptr;
}

void add_timeline(Desk& desk) {
  const Record* subject = to_animate(desk);
  JsonArray steps;
  steps.emplace_back(asset_step(desk, "timeline", "Timeline"));
  make_and_open(desk, "Add a timeline", std::move(steps), subject != nullptr ? subject->id : RecordId());
}

void animate(Desk& desk) {
  const Record& subject = *to_animate(desk);
  JsonArray steps;
  steps.emplace_back(asset_step(desk, "timeline", fmt::format("{} timeline", subject.title())));
  steps.emplace_back(
      creation(&subject, "animator", FreeNames(subject.children).take("Animator"), {{props::timeline.key, "$made"}}));
  make_and_open(desk, "Animate " + in_quotes(subject.title()), std::move(steps), subject.id);
}

void add_curve(Desk& desk) {
  JsonArray steps;
  steps.emplace_back(asset_step(desk, "curve", "Curve"));
  for (const double end : {0.0, 1.0})
    steps.emplace_back(part_step("knot", "", {{props::knot_at.key, to_json({end, end})}}));
  make_and_open(desk, "Add a curve", std::move(steps));
}

/// With a layer for each sound that is selected.
void add_music(Desk& desk) {
  JsonArray steps;
  steps.emplace_back(asset_step(desk, "music", "Music"));
  for (const RecordId& id : desk.workspace.selection.ids()) {
    const Record* sound = desk.workspace.model().find_live(id);
    if (sound != nullptr && sound->is("sound") && steps.size() <= runtime::most_music_layers)
      steps.emplace_back(part_step("musiclayer", sound->title(), {{props::layer_sound.key, id.text()}}));
  }
  make_and_open(desk, "Add music", std::move(steps));
}

auto placing(std::string_view kind, std::string_view name) {
  return
      [=](Desk& desk) { add_object(desk.workspace, kind, name, {}, desk.add_at.value_or(clear_spot(desk.workspace))); };
}

void show_buses(Desk& desk) {
  desk.workspace.selection.set({settings_id()});
  desk.shell.preferences.reveal("Inspector");
}

}  // namespace

std::vector<Action> media_actions() {
  return {{.menu = "Add",
           .title = "Animate it",
           .glyph = icon::film,
           .enabled = [](Desk& desk) { return when::editable(desk) && to_animate(desk) != nullptr; },
           .run = animate,
           .in_context = true},
          {"Add/Sound", "Add speaker", icon::volume_2, {}, when::can_add, placing("speaker", "Speaker")},
          {"Add/Sound", "Add listener", icon::ear, {}, when::can_add, placing("listener", "Listener")},
          {"Add/Sound", "Sound buses", icon::sliders_vertical, {}, when::always, show_buses},
          {"Add/Asset", "Add timeline", icon::film, {}, when::editable, add_timeline},
          {"Add/Asset", "Add curve", icon::spline, {}, when::editable, add_curve},
          {"Add/Asset", "Add music", icon::music, {}, when::editable, add_music}};
}

}  // namespace troupe::editor
