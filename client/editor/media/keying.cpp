#include "client/editor/media/keying.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/document/applies.hpp"
#include "core/document/custom_property.hpp"

namespace troupe::editor {

Keying::Keying(Desk& owner, const Record& record)
    : desk(owner),
      workspace(owner.workspace),
      asset(record),
      cue(owner.media->cues[record.id]),
      timeline(Timeline::of(workspace.model(), record, everyones_previews(workspace))),
      subject(workspace.model().find_live(cue.subject)),
      targets(workspace.model()) {
  if (subject != nullptr && (!subject->holds_objects() || subject->home() == nullptr)) subject = nullptr;
}

const Record* Keying::target(std::string_view path) {
  const Record* found = subject != nullptr ? targets.find(*subject, path) : nullptr;
  return found != nullptr && found->holds_objects() ? found : nullptr;
}

const Field* Keying::field(const Track& one) {
  const Record* object = target(one.path);
  if (one.property.starts_with(custom_key_prefix) || one.property.contains('/')) {
    const CustomType* type = object != nullptr ? declared_type(workspace.model(), *object, one.property) : nullptr;
    return &(type != nullptr ? *type : evident_type(value_at(one.path, one.property, 0))).field;
  }
  if (object != nullptr) return keyed_kind(*object) != nullptr ? keyed_kind(*object)->field(one.property) : nullptr;
  for (const Kind& kind : all_kinds()) {
    const Field* found = kind.family == Family::object ? kind.field(one.property) : nullptr;
    if (found != nullptr && (one.keys.empty() || found->accepts(clamped(one.keys.front().value, *found)))) return found;
  }
  return nullptr;
}

const Track* Keying::track(std::string_view path, std::string_view property) const {
  const auto found = std::ranges::find_if(
      timeline.tracks, [&](const Track& one) { return one.path == path && one.property == property; });
  return found != timeline.tracks.end() ? &*found : nullptr;
}

// The object's own position is what differs from one use of a timeline to the next. But one that is keyed in the scene
// is meant as that very place.
bool Keying::relative(std::string_view path, std::string_view property) const {
  const Track* known = track(path, property);
  return known != nullptr ? known->relative
                          : path.empty() && property == props::position.key && workspace.front() == &asset;
}

Json Keying::rest(std::string_view path, std::string_view property) {
  const Record* object = target(path);
  const Track* known = track(path, property);
  const Field* shape = object == nullptr && known != nullptr && !property.contains('/') ? field(*known) : nullptr;
  const Json stored = object != nullptr  ? keyed_value(workspace.model(), *object, property)
                      : shape != nullptr ? shape->initial
                                         : Json();
  return relative(path, property) ? shifted(stored, stored, -1) : stored;
}

Json Keying::value_at(std::string_view path, std::string_view property, double time) {
  const Track* known = track(path, property);
  return known != nullptr && !known->keys.empty() ? known->at(time) : rest(path, property);
}

void Keying::lay_over(const HeldValue& held) {
  if (track(held.path, held.property) == nullptr)
    timeline.tracks.push_back(
        {.path = held.path, .property = held.property, .relative = relative(held.path, held.property)});
  std::vector<Keyframe>& keys =
      timeline.tracks[static_cast<std::size_t>(track(held.path, held.property) - timeline.tracks.data())].keys;
  const auto next = std::ranges::lower_bound(keys, cue.time - same_moment, {}, &Keyframe::time);
  const bool there = next != keys.end() && next->time <= cue.time + same_moment;
  (there ? next : keys.insert(next, {.time = cue.time}))->value = held.value;
}

Previews Keying::posed() {
  Previews previews;
  for (const Track& one : timeline.tracks) {
    const Record* object = one.muted || one.keys.empty() ? nullptr : target(one.path);
    if (object == nullptr) continue;
    Json value = one.at(cue.time);
    if (one.relative) value = shifted(keyed_value(workspace.model(), *object, one.property), value);
    if (const Field* shape = field(one)) value = clamped(std::move(value), *shape);
    // What an instance shows is reached through an override of that instance.
    const Record* stored = object;
    while (workspace.model().find(stored->id) != stored) stored = stored->parent;
    const std::string_view inner = std::string_view(object->id.text()).substr(stored->id.text().size());
    previews[stored->id][inner.empty() ? one.property : OverrideKey{inner.substr(1), one.property}.text()] =
        std::move(value);
  }
  return previews;
}

JsonObject Keying::key_step(std::string_view path, std::string_view property, double time, const Json& value) {
  const Track* known = track(path, property);
  const auto stored = [](const Keyframe& key) { return static_cast<bool>(key.id); };
  JsonArray keyframes;
  if (time > same_moment && (known == nullptr || std::ranges::none_of(known->keys, stored)))
    keyframes.push_back(JsonObject{{props::key_time.key, 0}, {props::key_value.key, rest(path, property)}});
  const Field* shape = known != nullptr && !known->relative ? field(*known) : nullptr;
  keyframes.push_back(JsonObject{{props::key_time.key, time},
                                 {props::key_value.key, shape != nullptr ? clamped(value, *shape) : value}});
  return {{"command", "set_keys"},
          {"id", asset.id.text()},
          {"path", path},
          {"property", property},
          {"relative", relative(path, property)},
          {"keyframes", std::move(keyframes)}};
}

void Keying::set_key(std::string_view path, std::string_view property, double time, const Json& value) {
  if (!workspace.run(plan_of(key_step(path, property, time, value))) || workspace.front() != &asset) return;
  for (const Track& one : Timeline::of(workspace.model(), asset).tracks) {
    if (one.path == path && one.property == property && !one.keys.empty())
      return workspace.selection.set({one.keys[one.key_at(time + same_moment)].id});
  }
}

void Keying::key_from_scene(std::string_view path, std::string_view property) {
  set_key(path, property, cue.time, rest(path, property));
}

void Keying::property_items(std::string_view path) {
  const Record* object = target(path);
  const Kind* kind = object != nullptr ? keyed_kind(*object) : nullptr;
  if (kind == nullptr) return;
  std::optional<std::string> chosen;
  const auto offer = [&](std::string_view key, std::string_view title) {
    const WithId id(key);
    if (menu_item(title, {track(path, key) != nullptr ? icon::diamond : ""})) chosen = key;
  };
  const auto seldom = [](const Field& one) {
    return one.section.empty() || one.section == "Drawing order" || one.section == "In the game";
  };
  const auto offer_fields = [&](bool rare) {
    for (const Field& one : kind->fields) {
      if (seldom(one) == rare && can_be_keyed(one) && (kind != object->kind || applies(one, *object)))
        offer(one.key, one.label);
    }
  };
  offer_fields(false);
  for (const auto& entry : object->values) {
    const std::string_view key = entry.key();
    if (key.starts_with(custom_key_prefix)) offer(key, key.substr(custom_key_prefix.size()));
  }
  if (begin_submenu("More")) {
    offer_fields(true);
    ImGui::EndMenu();
  }
  if (chosen) key_from_scene(path, *chosen);
}

std::vector<const Record*> animators_of(const Model& model, const RecordId& timeline) {
  std::vector<const Record*> found;
  model.walk_live([&](const Record& record) {
    if (record.is("animator") && record.parent != nullptr && record.get(props::timeline) == timeline)
      found.push_back(&record);
  });
  return found;
}

void open_timeline(Desk& desk, const RecordId& timeline, const RecordId& subject) {
  desk.media->cues[timeline].subject = subject;
  desk.workspace.open(timeline);
}

std::string easing_title(std::string_view preset) {
  std::string title = capitalized(preset);
  std::ranges::replace(title, '_', ' ');
  return title;
}

void paint_easing(const Easing& easing, ImVec2 min, ImVec2 max, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int steps = std::clamp(static_cast<int>((max.x - min.x) / 1.5F), 4, 160);
  for (int i = 0; i <= steps; ++i) {
    const double time = static_cast<double>(i) / steps;
    const auto share = static_cast<float>(std::clamp(easing(time), -0.5, 1.5));
    list.PathLineTo({min.x + (max.x - min.x) * static_cast<float>(time), max.y + (min.y - max.y) * share});
  }
  list.PathStroke(color, px(1.5F));
}

}  // namespace troupe::editor
