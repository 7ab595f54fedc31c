#include "client/editor/media/rows.hpp"

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/keying.hpp"
#include "core/commands/placement.hpp"
#include "core/runtime/sound/buses.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t most_timelines = 4;

/// For an object that a timeline plays on: keys at its playhead, from the values that the object has now.
void draw_keying(Desk& desk, const Record& object) {
  std::vector<std::pair<const Record*, const Record*>> playing;
  // A scene has too many children to search in every frame.
  for (const Record* above = &object; above != nullptr && above->holds_objects() && !above->is(Family::scene);
       above = above->parent) {
    for (const Record* child : above->children | std::views::reverse | std::views::take(200)) {
      const Record* asset = child->is("animator") && child != &object
                                ? desk.workspace.model().find_live(child->get(props::timeline))
                                : nullptr;
      if (asset != nullptr && asset->is("timeline") && playing.size() < most_timelines)
        playing.emplace_back(asset, above);
    }
  }
  if (!playing.empty()) draw_section("Timelines");
  for (int row = 0; const auto& [asset, subject] : playing) {
    const WithId id(row++);
    const float width =
        draw_row_name(asset->title(), "Keys a value that this object has now, at the timeline's playhead.");
    Cue& cue = desk.media->cues[asset->id];
    ImGui::BeginDisabled(!desk.workspace.editable());
    if (begin_dropdown("Add a key", fmt::format("Key at {:g} s…", tidy(cue.time)), width)) {
      cue.subject = subject->id;
      Keying(desk, *asset).property_items(path_between(*subject, object).value_or(""));
      ImGui::EndPopup();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    if (icon_button(icon::film, "Open the timeline")) open_timeline(desk, asset->id, subject->id);
  }
}

void draw_animator(Desk& desk, const Record& animator) {
  const Record* asset = desk.workspace.model().find_live(animator.get(props::timeline));
  if (asset == nullptr || animator.parent == nullptr) return;
  if (button("Open the timeline", {.glyph = icon::film, .width = draw_row_name("", "")}))
    open_timeline(desk, asset->id, animator.parent->id);
}

void draw_listening(Desk& desk, const RecordId& sound) {
  const auto voice = runtime::voice_of(desk.workspace.model(), sound);
  if (!voice || voice->length <= 0) return;
  draw_row_name("Listen", "Plays it to you alone.");
  audition_button(desk, sound);
  name_item("Listen here");
  ImGui::SameLine();
  label(duration_text(voice->length), shade::faint);
}

void draw_easing(Desk& desk, const Record& key) {
  const float width = draw_row_name("", "");
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{width, px(96)};
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, shade::field, px(5));
  paint_easing(Easing::of(desk.workspace.model(), key.get(props::easing), key.get(props::easing_curve)),
               at + px(10, 24), at + size - px(10, 24), shade::accent);
  ImGui::Dummy(size);
}

void draw_bus(Desk& desk, const Record& settings, const Bus& bus) {
  const WithId id(bus.name);
  const float width =
      draw_row_name(bus.name, "The volume of every sound that plays through this bus.") - ImGui::GetFrameHeight();
  const Record* record = desk.workspace.model().find_live(bus.record);
  if (record == nullptr) {
    if (button("Adjust", {.tone = Tone::quiet, .width = width}))
      desk.workspace.land(plan_of(creation(&settings, "bus", bus.name)));
    name_item(bus.name, "adjust:");
    return tooltip("A standard bus, at full volume");
  }
  property_control(desk, *record, props::volume.key, width);
  name_item(bus.name, "bus:");
  ImGui::SameLine(0, 0);
  if (icon_button(bus.muted ? icon::volume_x : icon::volume_2, bus.muted ? "Unmute" : "Mute",
                  {.color = bus.muted ? shade::warning : shade::muted}))
    desk.workspace.run(plan_of(
        {{"command", "set"}, {"id", record->id.text()}, {"values", JsonObject{{props::muted.key, !bus.muted}}}}));
  ImGui::SameLine(0, 0);
  if (!icon_button(icon::pencil, "Rename it, delete it, or choose what it feeds")) return;
  desk.workspace.selection.set({record->id});
  desk.shell.preferences.reveal("Inspector");
  desk.settings_dialog = false;
}

}  // namespace

void draw_buses(Desk& desk) {
  const Record* settings = desk.workspace.model().find_live(settings_id());
  if (settings == nullptr) return;
  const std::vector<Bus> buses = buses_of(desk.workspace.model());
  ImGui::BeginDisabled(!desk.workspace.editable());
  for (const Bus& bus : buses) draw_bus(desk, *settings, bus);
  if (button("Add a bus", {.glyph = icon::plus, .width = draw_row_name("", ""), .enabled = buses.size() < most_buses}))
    desk.workspace.land(plan_of(creation(settings, "bus", FreeNames(settings->children).take("bus"))));
  ImGui::EndDisabled();
}

void draw_media_rows(Desk& desk, const Record& record) {
  const WithId id("media");
  if (record.is("animator")) return draw_animator(desk, record);
  if (record.is("keyframe")) return draw_easing(desk, record);
  if (record.is("speaker") || record.is("musiclayer")) draw_listening(desk, record.get(props::sound));
  if (record.is("sound") || record.is("soundclip") || record.is("music")) draw_listening(desk, record.id);
  if (record.is(Family::object)) draw_keying(desk, record);
  if (record.is("bus") &&
      button("Delete the bus",
             {.glyph = icon::trash_2, .width = draw_row_name("", ""), .enabled = desk.workspace.editable()}))
    desk.workspace.run(plan_of({{"command", "delete"}, {"ids", JsonArray{Json(record.id.text())}}}));
  if (record.is(Family::settings) || record.is("bus")) {
    draw_section("Sound buses");
    draw_buses(desk);
  }
}

}  // namespace troupe::editor
