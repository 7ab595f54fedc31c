// What can be asked for about a timeline's keys and tracks.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/dope_sheet.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

void set_easing(Keying& keying, const Json& preset, const Json& curve) {
  JsonObject each;
  for (const Track& track : keying.timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      if (keying.workspace.selection.contains(key.id))
        each[key.id.text()] = JsonObject{{props::easing.key, preset}, {props::easing_curve.key, curve}};
    }
  }
  const std::string label = "Set the easing of " + counted(each.size(), "key");
  keying.workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(each)}}, label));
}

bool easing_item(std::string_view title, const Easing& easing, bool current) {
  const bool chosen = menu_item(title, {.highlighted = current});
  paint_easing(easing, ImGui::GetItemRectMin() + px(6, 8), ImGui::GetItemRectMin() + px(24, 20), shade::accent);
  return chosen;
}

/// The values change too, so that the object moves as it did.
void switch_relative(Keying& keying, const Track& track) {
  const Json& stored = keyed_value(keying.workspace.model(), *keying.target(track.path), track.property);
  JsonObject each;
  each[track.id.text()] = JsonObject{{props::track_relative.key, !track.relative}};
  for (const RecordId& twin : track.twins) each[twin.text()] = JsonObject{{props::track_relative.key, !track.relative}};
  for (const Keyframe& key : track.keys)
    each[key.id.text()] = JsonObject{{props::key_value.key, shifted(key.value, stored, track.relative ? 1 : -1)}};
  keying.workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(each)}},
                               track.relative ? "Make a track absolute" : "Make a track relative"));
}

}  // namespace

void DopeSheet::copy_to_playhead(Keying& keying) {
  Workspace& workspace = keying.workspace;
  const auto chosen = [&](const Keyframe& key) { return workspace.selection.contains(key.id); };
  double earliest = props::seconds_range.max;
  for (const Track& track : keying.timeline.tracks) {
    if (const auto first = std::ranges::find_if(track.keys, chosen); first != track.keys.end())
      earliest = std::min(earliest, first->time);
  }
  JsonArray steps;
  for (const Track& track : keying.timeline.tracks) {
    JsonArray keyframes;
    for (const Keyframe& key : track.keys | std::views::filter(chosen)) {
      const Record& stored = *workspace.model().find(key.id);
      const Record* curve = workspace.model().find_live(stored.get(props::easing_curve));
      keyframes.push_back(JsonObject{{props::key_time.key, tidy(key.time - earliest + keying.cue.time)},
                                     {props::key_value.key, key.value},
                                     {props::easing.key, stored.get(props::easing)},
                                     {props::easing_curve.key, curve != nullptr ? Json(curve->id.text()) : Json()}});
    }
    if (keyframes.empty()) continue;
    JsonObject step = keying.key_step(track.path, track.property, 0, nullptr);
    step["relative"] = track.relative;
    step["keyframes"] = std::move(keyframes);
    steps.emplace_back(std::move(step));
  }
  if (!steps.empty()) workspace.run(JsonObject{{"label", "Copy keys to the playhead"}, {"steps", std::move(steps)}});
}

void key_items(Keying& keying) {
  Workspace& workspace = keying.workspace;
  const Record* first =
      workspace.selection.empty() ? nullptr : workspace.model().find_live(workspace.selection.ids().back());
  if (first == nullptr) return ImGui::CloseCurrentPopup();
  ImGui::BeginDisabled(!workspace.editable());
  const RecordId curve = first->get(props::easing_curve);
  const auto presets = [&](std::span<const Text> names) {
    for (const Text name : names) {
      if (easing_item(easing_title(name), Easing(name), !curve && name == first->get(props::easing)))
        set_easing(keying, Json(name), nullptr);
    }
  };
  presets(std::span(props::easings).first(5));
  for (std::size_t i = 5; i < props::easings.size(); i += 3) {
    if (!begin_submenu(capitalized(props::easings[i].substr(0, props::easings[i].find('_'))))) continue;
    presets(std::span(props::easings).subspan(i, 3));
    ImGui::EndMenu();
  }
  if (begin_submenu("Curve", icon::spline)) {
    for (const Record* asset : workspace.model().listed(Family::asset)) {
      const WithId id(asset->id.text());
      if (asset->is("curve") &&
          easing_item(asset->title(), Easing::of(workspace.model(), {}, asset->id), asset->id == curve))
        set_easing(keying, nullptr, Json(asset->id.text()));
    }
    action_item(keying.desk, action_named("Add curve"));
    ImGui::EndMenu();
  }
  ImGui::Separator();
  if (menu_item("Copy to the playhead", {icon::copy, "Ctrl+D"})) DopeSheet::copy_to_playhead(keying);
  ImGui::EndDisabled();
  action_item(keying.desk, action_named("Delete"));
}

void track_items(Keying& keying, const Track& track) {
  Workspace& workspace = keying.workspace;
  const bool editable = workspace.editable();
  const Record* target = keying.target(track.path);
  const Field* field = keying.field(track);
  const bool numeric = field != nullptr && (field->type == ValueType::number || field->type == ValueType::vector);
  if (menu_item("Key the value that it has in the scene",
                {.glyph = icon::diamond_plus, .enabled = editable && target != nullptr}))
    keying.key_from_scene(track.path, track.property);
  if (menu_item("Select its keys", {.glyph = icon::square_dashed, .enabled = !track.keys.empty()}))
    workspace.selection.set(track.keys | std::views::transform(&Keyframe::id) | std::ranges::to<std::vector>());
  if (menu_item("Relative", {.enabled = editable && numeric && target != nullptr, .checked = track.relative}))
    switch_relative(keying, track);
  if (menu_item("Muted", {.enabled = editable, .checked = track.muted}))
    workspace.run(plan_of(
        {{"command", "set"}, {"id", track.id.text()}, {"values", JsonObject{{props::muted.key, !track.muted}}}}));
  ImGui::Separator();
  if (!menu_item("Delete the track", {.glyph = icon::trash_2, .enabled = editable})) return;
  JsonArray ids{Json(track.id.text())};
  for (const RecordId& twin : track.twins) ids.emplace_back(twin.text());
  workspace.run(plan_of({{"command", "delete"}, {"ids", std::move(ids)}}));
}

}  // namespace troupe::editor
