#include "core/runtime/animation/problems.hpp"

#include "core/base/text.hpp"
#include "core/runtime/animation/timeline.hpp"
#include "core/runtime/sound/buses.hpp"
#include "core/runtime/sound/voice.hpp"

namespace troupe {
namespace {

using Problems = std::vector<std::string>;

Problems animator_problems(const Model& model, const Record& animator) {
  const Record* timeline = model.find_live(animator.get(props::timeline));
  if (timeline == nullptr || !timeline->is("timeline") || animator.parent == nullptr) return {};
  Problems problems;
  TrackTargets targets(model);
  for (const Record* track : timeline->children) {
    if (!track->is("track") || track->get(props::muted) || track->children.empty()) continue;
    const Text path = track->get(props::track_path);
    const Text key = track->get(props::track_property);
    const Record* target = targets.find(*animator.parent, path);
    // What lies outside a prefab is known only of its instances.
    if (target == nullptr && path.starts_with("..") && animator.home() != nullptr && animator.home()->is("prefab"))
      continue;
    if (target == nullptr) {
      problems.push_back(fmt::format("plays a track for {}, but {} has no such object", in_quotes(path),
                                     in_quotes(animator.parent->title())));
      continue;
    }
    const Kind* kind = keyed_kind(*target);
    if (kind == nullptr || is_free_key(kind, key)) continue;
    const Field* field = kind->field(key);
    if (field == nullptr) {
      problems.push_back(fmt::format("plays a track for {}, which the {} {} does not have", in_quotes(key), kind->name,
                                     in_quotes(target->title())));
      continue;
    }
    for (const Record* keyframe : track->children) {
      const Json* value = keyframe->values.if_contains(props::key_value.key);
      if (value == nullptr || field->accepts(clamped(*value, *field))) continue;
      problems.push_back(fmt::format("plays a key that gives {} the value {}, which must be {}", in_quotes(key),
                                     printable(to_text(*value), 60), field->expectation()));
      break;
    }
  }
  return problems;
}

Problems bus_use_problems(const Model& model, Text bus) {
  if (bus.empty() || std::ranges::contains(props::standard_buses, bus) || find_bus(buses_of(model), bus)) return {};
  return {
      fmt::format(R"(names the bus {}, which the project does not have, so it goes into "master")", in_quotes(bus))};
}

Problems bus_problems(const Model& model, const Record& record) {
  const std::vector<Bus> buses = buses_of(model);
  const auto index = find_bus(buses, record.title());
  if (!index) return {fmt::format("is past the limit of {} buses, so it is not used", most_buses)};
  if (buses[*index].record != record.id) return {"has the name of an earlier bus, so it is not used"};
  if (buses[*index].circular) return {R"(feeds itself, so it goes into "master")"};
  return bus_use_problems(model, record.get(props::bus_into));
}

Problems sound_problems(const Model& model, const Record& sound) {
  if (sound.get(props::sound_file).empty()) return {"has no sound file"};
  if (sound.get(props::sound_length) == 0) return {R"(has no "length", so it ends at once. Import its file again)"};
  return bus_use_problems(model, sound.get(props::sound_bus));
}

Problems music_problems(const Model& model, const Record& music) {
  Problems problems = bus_use_problems(model, music.get(props::music_bus));
  if (music.children.size() > runtime::most_music_layers)
    problems.push_back(fmt::format("has more than {} layers, so some are left out", runtime::most_music_layers));
  return problems;
}

}  // namespace

Problems media_problems(const Model& model, const Record& record) {
  if (record.is("animator")) return animator_problems(model, record);
  if (record.is("sound")) return sound_problems(model, record);
  if (record.is("music")) return music_problems(model, record);
  if (record.is("bus")) return bus_problems(model, record);
  if (record.is("speaker")) return bus_use_problems(model, record.get(props::speaker_bus));
  if (record.is("track") && record.get(props::track_property).empty()) return {"names no property"};
  if (record.is("soundclip") && record.parent != nullptr && record.parent->get(props::sound_length) > 0 &&
      runtime::excerpt_of(record).length() <= 0)
    return {"does not start before its end, so it is silent"};
  if (record.is("musiclayer")) {
    const Record* sound = model.find_live(record.get(props::layer_sound));
    if (sound != nullptr && sound->is("music")) return {"names music, but a layer plays only a sound or a clip"};
  }
  return {};
}

}  // namespace troupe
