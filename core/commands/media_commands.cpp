// The command that fills timelines.
#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"
#include "core/runtime/animation/timeline.hpp"

namespace troupe {
namespace {

Text text_argument(const Step& step, std::string_view name) { return read(step.argument(name), Property<Text>{}); }

/// The object that `path` leads to from the step's "on"; null with no "on".
Result<const Record*> target_of(const Step& step, TrackTargets& targets, Text path) {
  const auto subject = step.record("on");
  if (!subject || *subject == nullptr) return subject;
  if (!(*subject)->holds_objects()) return fail(R"("on" must be an object, a prefab or a scene.)");
  const Record* target = targets.find(**subject, path);
  if (target == nullptr)
    return fail("{} has no {} under it. A path is names, as in \"Arm/Hand\".", in_quotes((*subject)->title()),
                in_quotes(path));
  return target;
}

/// The fields that a value for `property` may fit: the target's, or with none those of any object. None for a free key.
Result<std::vector<const Field*>> fields_for(const Record* target, Text property) {
  std::vector<const Field*> fields;
  std::vector<std::string_view> known;
  for (const Kind& kind : all_kinds()) {
    if (target != nullptr ? &kind != keyed_kind(*target)
                          : kind.family != Family::object && kind.family != Family::scene)
      continue;
    if (is_free_key(&kind, property)) return std::vector<const Field*>();
    for (const Field& field : kind.fields) {
      if (!can_be_keyed(field)) continue;
      if (!std::ranges::contains(known, field.key)) known.push_back(field.key);
      if (field.key == property) fields.push_back(&field);
    }
  }
  if (fields.empty()) return unknown_word(property, "a property that a timeline can set there", known);
  return fields;
}

/// Makes or changes the keyframes of one track.
class Keying {
 public:
  Keying(Step& step, const Record& timeline) : step_(step), timeline_(timeline), targets_(step.model()) {}

  Result<> begin() {
    const Text path = text_argument(step_, "path");
    const auto target = target_of(step_, targets_, path);
    TROUPE_TRY(target);
    target_ = *target;
    auto fields = fields_for(target_, property_);
    TROUPE_TRY(fields);
    fields_ = std::move(*fields);
    const Json* relative = step_.argument("relative");
    for (const Record* part : timeline_.children) {
      if (!part->is("track") || part->get(props::track_path) != path || part->get(props::track_property) != property_)
        continue;
      if (relative != nullptr && *relative != part->get(props::track_relative)) continue;
      if (track_ == nullptr) track_ = part;
      if (part->get(props::track_relative) != track_->get(props::track_relative)) continue;
      for (const Record* key : part->children) {
        if (key->is("keyframe")) keys_.emplace(key->get(props::key_time), key);
      }
    }
    step_.draft().count_reads(timeline_.children.size() + keys_.size());
    if (track_ != nullptr) return step_.name("as", *track_);
    track_ = &make("track", timeline_);
    TROUPE_TRY(step_.name("as", *track_));
    return step_.assign(*track_, JsonObject{{props::track_path.key, path},
                                            {props::track_property.key, property_},
                                            {props::track_relative.key, relative != nullptr && *relative == true}});
  }

  Result<> set(const Json& given) {
    const auto time = as_number(member(given, props::key_time.key));
    if (!time) return fail(R"(Each of "keyframes" must be an object with a "time" in seconds, not {}.)", shown(given));
    const auto near = keys_.lower_bound(*time - same_moment);
    const bool known = near != keys_.end() && near->first <= *time + same_moment;
    JsonObject values = given.get_object();
    if (!known && !values.contains(props::key_value.key)) {
      if (target_ == nullptr)
        return fail(R"(The keyframe at {} s needs a "value", or the step an "on" to take it from.)", *time);
      const Json& now = keyed_value(step_.model(), *target_, property_);
      values[props::key_value.key] = track_->get(props::track_relative) ? shifted(now, now, -1) : now;
    }
    if (const Json* value = values.if_contains(props::key_value.key)) TROUPE_TRY(check(*value));
    const Record& key = known ? *near->second : make("keyframe", *track_);
    if (!known) keys_.emplace(*time, &key);
    return step_.assign(key, values);
  }

 private:
  const Record& make(std::string_view kind, const Record& parent) {
    const Place place = place_before(step_.draft(), &parent, nullptr);
    return step_.draft().create(step_.new_id(), {{"kind", kind}, {"place", place.json()}});
  }

  Result<> check(const Json& value) const {
    const bool relative = track_->get(props::track_relative);
    const auto fits = [&](const Field* field) { return field->accepts(relative ? clamped(value, *field) : value); };
    if (fields_.empty() || value.is_null()) return {};
    const auto field = std::ranges::find_if(fields_, fits);
    if (field == fields_.end())
      return fail("A value for {} must be {}, not {}.", in_quotes(property_), fields_.front()->expectation(),
                  shown(value));
    if ((*field)->type != ValueType::reference) return {};
    const auto named = step_.resolve(props::key_value.key, value);
    TROUPE_TRY(named);
    if ((*named)->fits(**field)) return {};
    return fail("A value for {} must be {}, but {} is a {}.", in_quotes(property_), (*field)->expectation(),
                in_quotes((*named)->title()), printable((*named)->kind_name(), 40));
  }

  Step& step_;
  const Record& timeline_;
  Text property_ = text_argument(step_, "property");
  TrackTargets targets_;
  const Record* target_ = nullptr;
  std::vector<const Field*> fields_;
  const Record* track_ = nullptr;
  std::map<double, const Record*> keys_;
};

Result<std::string> set_keys(Step& step) {
  const auto timeline = step.record("id");
  TROUPE_TRY(timeline);
  if (!(*timeline)->is("timeline")) {
    return fail("\"id\" must be a timeline, but {} is a {}.", in_quotes((*timeline)->title()),
                printable((*timeline)->kind_name(), 40));
  }
  const JsonArray& keyframes = step.argument("keyframes")->get_array();
  TROUPE_TRY(step.make_room_for_copies(keyframes.size(), keyframes.size() * 100));
  Keying keying(step, **timeline);
  TROUPE_TRY(keying.begin());
  for (const Json& given : keyframes) TROUPE_TRY(keying.set(given));
  return fmt::format("Set {} of {} in {}", counted(keyframes.size(), "key"), in_quotes(text_argument(step, "property")),
                     in_quotes((*timeline)->title()));
}

Command set_keys_command() {
  return {
      "set_keys",
      "Sets keyframes of one property in a timeline, and makes its track if need be. One at the same time is changed.",
      {{"id", Takes::id, true, "The timeline."},
       {"property", Takes::text, true, "The key to animate, such as `position`."},
       {"keyframes", Takes::list, true, "Each has a `time` in seconds, a `value`, and perhaps `easing` or `curve`."},
       {"path", Takes::text, false, "Names down from the object that it is played on, as in `Arm/Hand`."},
       {"relative", Takes::flag, false, "Adds the values to the object's own."},
       {"on", Takes::id, false, "An object to check against. A keyframe with no `value` takes that object's."},
       {"as", Takes::alias, false, "An alias for the track."}},
      R"([{"command": "create", "as": "$hover", "kind": "timeline", "name": "Hover", "values": {"playback": "pingpong"}},
              {"command": "set_keys", "id": "$hover", "property": "position", "relative": true,
               "keyframes": [{"time": 0, "value": [0, 0], "easing": "in_out"}, {"time": 0.6, "value": [0, -8]}]},
              {"command": "create", "as": "$hovering", "kind": "animator", "parent": "$props", "values": {"timeline": "$hover"}},
              {"command": "delete", "ids": ["$hovering", "$hover"]}])",
      set_keys};
}

}  // namespace

std::vector<Command> media_commands() { return {set_keys_command()}; }

}  // namespace troupe
