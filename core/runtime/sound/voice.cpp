#include "core/runtime/sound/voice.hpp"

#include "core/document/values.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::runtime {
namespace {

/// The sound that `record` is, or is a clip of.
const Record* whole_sound(const Record* record) {
  if (record != nullptr && record->is("soundclip")) record = record->parent;
  return record != nullptr && record->is("sound") ? record : nullptr;
}

VoiceLayer layer_of(const Record& record) {
  const double whole = record.is("soundclip") ? record.parent->get(props::volume) : 1;
  return {.excerpt = excerpt_of(record), .gain = whole * record.get(props::volume)};
}

}  // namespace

double Excerpt::envelope(double time) const {
  const double rise = fade_in > 0 ? std::clamp(time / fade_in, 0.0, 1.0) : 1;
  const double fall = fade_out > 0 ? std::clamp((length() - time) / fade_out, 0.0, 1.0) : 1;
  return rise * fall;
}

Excerpt excerpt_of(const Record& sound_or_clip, const JsonObject* over) {
  const Record* whole = whole_sound(&sound_or_clip);
  if (whole == nullptr) return {};
  Excerpt excerpt{.file = std::string(whole->get(props::sound_file)), .end = whole->get(props::sound_length)};
  if (whole == &sound_or_clip) return excerpt;
  const Values clip(sound_or_clip, [&](const RecordId&) { return over; });
  if (const double end = clip.get(props::clip_end); end > 0) excerpt.end = std::min(excerpt.end, end);
  excerpt.start = std::min(clip.get(props::clip_start), excerpt.end);
  excerpt.fade_in = std::min(clip.get(props::fade_in), excerpt.length());
  excerpt.fade_out = std::min(clip.get(props::fade_out), excerpt.length());
  return excerpt;
}

std::optional<Voice> voice_of(const Model& model, const RecordId& sound) {
  const Record* record = model.find_live(sound);
  Voice voice{.sound = sound};
  if (const Record* whole = whole_sound(record)) {
    voice.layers = {layer_of(*record)};
    voice.bus = whole->get(props::sound_bus);
  } else if (record != nullptr && record->is("music")) {
    voice.bus = record->get(props::music_bus);
    for (const Record* part : record->children) {
      const Record* heard = part->is("musiclayer") ? model.find_live(part->get(props::layer_sound)) : nullptr;
      if (whole_sound(heard) == nullptr || voice.layers.size() == most_music_layers) continue;
      VoiceLayer& layer = voice.layers.emplace_back(layer_of(*heard));
      layer.gain *= record->get(props::volume) * part->get(props::volume);
      layer.name = part->title();
      layer.on = part->get(props::layer_on);
    }
  } else {
    return std::nullopt;
  }
  for (const VoiceLayer& layer : voice.layers) voice.length = std::max(voice.length, layer.excerpt.length());
  return voice;
}

}  // namespace troupe::runtime
