#include "core/runtime/animation/timeline.hpp"

#include "core/document/values.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe {
namespace {

/// Sixty sixtieths do not quite add up to a second.
constexpr double rounding = 1e-9;

}  // namespace

bool can_blend(const Json& value) {
  return value.is_number() || value.is_array() || (value.is_string() && Color::parse(value.get_string()));
}

std::size_t Track::key_at(double time) const {
  const auto next = std::ranges::upper_bound(keys, time + rounding, {}, &Keyframe::time);
  return next == keys.begin() ? 0 : static_cast<std::size_t>(next - keys.begin()) - 1;
}

Json Track::at(double time) const {
  const std::size_t index = key_at(time);
  const Keyframe& from = keys[index];
  if (index + 1 == keys.size() || time <= from.time + rounding) return from.value;
  const Keyframe& to = keys[index + 1];
  // An easing that overshoots must not bring a text or a picture in early.
  if (!can_blend(from.value)) return from.value;
  return blend(from.value, to.value, from.easing((time - from.time) / (to.time - from.time)));
}

Timeline Timeline::of(const Model& model, const Record& timeline, const KeysOver& over) {
  const Values own(timeline, over);
  Timeline result{.playback = static_cast<Playback>(own.choice(props::playback))};
  std::unordered_map<RecordId, Easing> curves;
  const auto easing_of = [&](const Values& key) {
    const RecordId id = key.get(props::easing_curve);
    const Record* curve = id ? model.find_live(id) : nullptr;
    if (curve == nullptr || !curve->is("curve")) return Easing(key.get(props::easing));
    const auto [entry, fresh] = curves.try_emplace(id);
    if (fresh) entry->second = Easing::of(model, {}, id);
    return entry->second;
  };
  std::map<std::tuple<Text, Text, bool>, std::size_t> places;
  for (const Record* part : timeline.children) {
    if (!part->is("track")) continue;
    const Text path = part->get(props::track_path);
    const Text property = part->get(props::track_property);
    const bool relative = part->get(props::track_relative);
    const auto [place, fresh] = places.try_emplace({path, property, relative}, result.tracks.size());
    if (fresh)
      result.tracks.push_back(
          {part->id, {}, std::string(path), std::string(property), relative, part->get(props::muted)});
    Track& track = result.tracks[place->second];
    if (!fresh) track.twins.push_back(part->id);
    for (const Record* key : part->children) {
      if (!key->is("keyframe")) continue;
      const Values values(*key, over);
      const Json* value = values.find(props::key_value.key);
      track.keys.push_back(
          {key->id, values.get(props::key_time), value != nullptr ? *value : Json(), easing_of(values)});
      result.length = std::max(result.length, track.keys.back().time);
    }
  }
  for (Track& track : result.tracks) std::ranges::stable_sort(track.keys, {}, &Keyframe::time);
  if (const double stated = own.get(props::timeline_length); stated > 0) result.length = stated;
  return result;
}

double Timeline::rounds_at(double elapsed) const {
  if (playback == Playback::once || length < same_moment) return 0;
  return std::floor((elapsed + rounding) / (playback == Playback::loop ? length : 2 * length));
}

double Timeline::time_at(double elapsed) const {
  if (playback == Playback::once || length < same_moment) return std::clamp(elapsed, 0.0, length);
  const double round = playback == Playback::loop ? length : 2 * length;
  const double phase = std::max(0.0, elapsed - rounds_at(elapsed) * round);
  return phase <= length ? phase : round - phase;
}

Json shifted(const Json& base, const Json& offset, double sign) {
  if (base.is_number() && offset.is_number()) return *as_number(&base) + sign * *as_number(&offset);
  if (!base.is_array() || !offset.is_array() || base.get_array().size() != offset.get_array().size()) return offset;
  JsonArray sum;
  sum.reserve(base.get_array().size());
  for (std::size_t i = 0; i < base.get_array().size(); ++i) sum.push_back(shifted(base.at(i), offset.at(i), sign));
  return sum;
}

Json clamped(Json value, const Field& field) {
  if (const auto number = as_number(&value)) return std::clamp(*number, field.range.min, field.range.max);
  if (JsonArray* items = value.if_array()) {
    for (Json& item : *items) item = clamped(std::move(item), field);
  }
  return value;
}

bool can_be_keyed(const Field& field) {
  return !field.derived && field.type != ValueType::file && field.key != props::prefab.key &&
         field.key != props::name.key && field.key != props::locked.key;
}

const Kind* keyed_kind(const Record& target) { return target.is("prefab") ? find_kind("instance") : target.kind; }

const Json& keyed_value(const Model& model, const Record& target, std::string_view key) {
  const Field* field = target.is("prefab") ? keyed_kind(target)->field(key) : nullptr;
  return field != nullptr ? field->initial : value_of(model, target, key);
}

const Record* TrackTargets::find(const Record& subject, std::string_view path) {
  return follow_path(&subject, path, [&](const Record& record) { return children_of(record); }, std::identity());
}

std::vector<const Record*> TrackTargets::children_of(const Record& record) {
  if (record.is("instance") && model_.find(record.id) == &record) {
    const auto [entry, fresh] = expansions_.try_emplace(&record);
    if (fresh) {
      entry->second = expand(model_, record);
      for (const InnerObject& inner : entry->second.objects) inner_[inner.record.parent].push_back(&inner.record);
    }
  }
  const auto inner = inner_.find(&record);
  std::vector<const Record*> children = inner != inner_.end() ? inner->second : std::vector<const Record*>();
  children.insert(children.end(), record.children.begin(), record.children.end());
  return children;
}

std::optional<std::string> path_between(const Record& subject, const Record& object) {
  std::unordered_map<const Record*, std::size_t> steps_up;
  for (const Record* above = &subject; above != nullptr && above->holds_objects(); above = above->parent)
    steps_up.emplace(above, steps_up.size());
  std::vector<std::string_view> names;
  const Record* fork = &object;
  for (; fork != nullptr && !steps_up.contains(fork); fork = fork->parent) names.push_back(fork->title());
  if (fork == nullptr) return std::nullopt;
  names.insert(names.end(), steps_up[fork], "..");
  std::string path;
  for (const std::string_view name : names | std::views::reverse) path.append(path.empty() ? "" : "/").append(name);
  return path;
}

}  // namespace troupe
