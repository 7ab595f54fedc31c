#include "core/schema/declaring.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::declaring {
namespace {

Kind part(std::string_view name, std::string_view label, std::string_view of, std::string_view help,
          std::string_view example) {
  return {.name = name, .label = label, .family = Family::part, .help = help, .example = example, .part_of = of};
}

Kind as_sound(Kind kind) {
  kind.stands_for = "sound";
  return kind;
}

}  // namespace

std::vector<Kind> media_kinds() {
  using namespace props;
  return {
      kind_with({"timeline", "Timeline", Family::asset, "Changes properties over time. `set_keys` fills it.",
                 R"({"playback": "loop"})"},
                timeline_length, playback),
      kind_with(part("track", "Track", "timeline", "The keyframes of one property.",
                     R"({"property": "position", "relative": true})"),
                track_path, track_property, track_relative, muted),
      kind_with(part("keyframe", "Keyframe", "track", "A value at a time.",
                     R"({"time": 0.5, "value": [0, -16], "easing": "in_out"})"),
                key_time, key_value, easing, easing_curve),
      kind_with({.name = "animator",
                 .label = "Animator",
                 .family = Family::object,
                 .help = "Plays a timeline on its parent.",
                 .example = R"({"speed": 2})",
                 .bare = true},
                timeline, playing, timeline_speed, timeline_time),
      kind_with({"curve", "Curve", Family::asset, "An easing of your own.", "{}"}),
      kind_with(part("knot", "Knot", "curve", "A point of a curve.", R"({"at": [0.5, 1.2]})"), knot_at, bend,
                knot_slope),
      kind_with({"sound", "Sound", Family::asset, "A WAV, Ogg or FLAC file.", R"({"volume": 0.8})"}, sound_file,
                sound_length, volume, sound_bus),
      kind_with(as_sound(part("soundclip", "Sound clip", "sound", "A part of a sound, with fades.",
                              R"({"start": 0.5, "end": 2, "fadeOut": 0.25})")),
                clip_start, clip_end, fade_in, fade_out, volume),
      kind_with(as_sound({"music", "Music", Family::asset, "Layers of sound that play in step.", "{}"}), volume,
                music_bus),
      kind_with(part("musiclayer", "Music layer", "music", "One sound of a piece of music.", R"({"on": false})"),
                layer_sound, volume, layer_on),
      kind_with(part("bus", "Bus", "settings", "One volume for many sounds. It replaces a standard bus of that name.",
                     R"({"volume": 0.5})"),
                volume, muted, bus_into),
      kind_with({"speaker", "Speaker", Family::object, "Plays a sound or music.", R"({"loop": true, "reach": 600})"},
                sound, playing, loop, volume, pitch, pan, reach, fade_in, fade_out, speaker_bus, detached),
      kind_with({"listener", "Listener", Family::object, "Where sounds are heard from, in place of the camera.", "{}"}),
  };
}

}  // namespace troupe::declaring
