#include "core/runtime/sound/sounds.hpp"

#include "core/base/text.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/sound/buses.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::runtime {
namespace {

double within(double value, const Property<double>& property) {
  return std::isnan(value) ? property.initial : std::clamp(value, property.range.min, property.range.max);
}

/// A level on its way to another.
struct Fade {
  double level = 1;
  double goal = 1;
  double per_step = 0;

  void towards(double wanted, double seconds) {
    // Asked for in every step, it would otherwise never arrive.
    if (wanted == goal && seconds > 0) return;
    goal = wanted;
    if (!(seconds > 0)) level = goal;
    per_step = seconds > 0 ? std::abs(goal - level) * step_seconds / seconds : 0;
  }
  void step() {
    level = std::abs(goal - level) <= per_step + 1e-9 ? goal : level + std::copysign(per_step, goal - level);
  }
};

SoundOptions options_of(const Object& speaker) {
  return {.volume = speaker.get(props::volume),
          .pitch = speaker.get(props::pitch),
          .pan = speaker.get(props::pan),
          .loop = speaker.get(props::loop),
          .detached = speaker.get(props::detached),
          .reach = speaker.get(props::reach),
          .fade_in = speaker.get(props::fade_in),
          .bus = std::string(speaker.get(props::speaker_bus))};
}

}  // namespace

class Sounds::State {
 public:
  explicit State(World& owner) : world(owner) {}

  /// What the game knows of the Voice at the same index.
  struct Source {
    Serial owner = Serial::none;
    SoundOptions options;
    /// The gains of its layers as their assets have them.
    std::vector<double> gains;
    std::size_t bus = 0;
    Fade fade;
    /// From its owner's place. They stay as they were once that has gone.
    double nearness = 1;
    double side = 0;
    bool fresh = true;
    bool stopping = false;
    bool over = false;
  };
  struct Speaker {
    Object* object = nullptr;
    VoiceId voice = VoiceId::none;
  };

  const std::vector<Bus>& buses() {
    if (buses_.empty()) buses_ = buses_of(world.model());
    return buses_;
  }

  Result<std::size_t> bus_named(std::string_view name) {
    if (const auto found = find_bus(buses(), name)) return *found;
    const auto names = buses() | std::views::transform(&Bus::name) | std::ranges::to<std::vector<std::string>>();
    const std::vector<std::string_view> known(names.begin(), names.end());
    return fail("There is no bus {}. Did you mean {}?", in_quotes(name), in_quotes(nearest(name, known)));
  }

  double volume_of(const Bus& bus) const {
    const auto set = bus_volumes.find(bus.name);
    return set != bus_volumes.end() ? set->second.level : bus.volume;
  }

  std::optional<std::size_t> index_of(VoiceId id) const {
    const auto found = std::ranges::lower_bound(voices, id, {}, &Voice::id);
    if (found == voices.end() || found->id != id) return std::nullopt;
    return static_cast<std::size_t>(found - voices.begin());
  }

  bool matches(std::size_t index, const RecordId& sound, const Object* owner) const {
    return !sources[index].over && (!sound || voices[index].sound == sound) &&
           (owner == nullptr || sources[index].owner == owner->serial);
  }

  void configure(std::size_t index, const SoundOptions& options) {
    Source& source = sources[index];
    source.options = options;
    source.options.volume = within(options.volume, props::volume);
    source.options.pan = within(options.pan, props::pan);
    source.options.reach = within(options.reach, props::reach);
    source.bus = find_bus(buses(), options.bus.empty() ? voices[index].bus : options.bus).value_or(0);
    voices[index].pitch = within(options.pitch, props::pitch);
    voices[index].loop = options.loop;
  }

  void take_asset(std::size_t index, Voice asset) {
    sources[index].gains =
        asset.layers | std::views::transform(&VoiceLayer::gain) | std::ranges::to<std::vector<double>>();
    voices[index].layers = std::move(asset.layers);
    voices[index].length = asset.length;
    voices[index].bus = std::move(asset.bus);
  }

  /// A detached loop of that sound which `owner` can take over.
  std::optional<std::size_t> carried_on(const RecordId& sound, const Object* owner) const {
    for (std::size_t i = 0; i < voices.size(); ++i) {
      const Source& source = sources[i];
      if (!voices[i].loop || !source.options.detached || source.stopping || !matches(i, sound, nullptr)) continue;
      if (!speakers.contains(source.owner) || (owner != nullptr && owner->serial == source.owner)) return i;
    }
    return std::nullopt;
  }

  VoiceId start(Voice asset, Object* owner, const SoundOptions& options) {
    const auto carried = options.detached && options.loop ? carried_on(asset.sound, owner) : std::nullopt;
    const std::size_t index = carried.value_or(voices.size());
    if (!carried) {
      voices.push_back({.id = static_cast<VoiceId>(++voices_made), .sound = asset.sound});
      sources.push_back({.fade = {0, 0}});
      sources.back().fade.towards(1, within(options.fade_in, props::fade_in));
      take_asset(index, std::move(asset));
    }
    sources[index].owner = owner != nullptr ? owner->serial : Serial::none;
    configure(index, options);
    mix(index);
    return voices[index].id;
  }

  void stop(std::size_t index, double seconds) {
    Source& source = sources[index];
    source.stopping = true;
    source.fade.towards(0, within(seconds, props::fade_out));
    source.over = source.over || source.fade.level == 0;
  }

  void release(Speaker& speaker) {
    if (const auto index = index_of(std::exchange(speaker.voice, VoiceId::none)))
      stop(*index, speaker.object->get(props::fade_out));
  }

  void step(Speaker& speaker) {
    Object& object = *speaker.object;
    if (!object.get(props::playing)) return release(speaker);
    if (speaker.voice != VoiceId::none || !world.runs(object)) return;
    if (auto asset = voice_of(world.model(), object.get(props::sound)))
      speaker.voice = start(std::move(*asset), &object, options_of(object));
  }

  void advance(std::size_t index) {
    Voice& voice = voices[index];
    Source& source = sources[index];
    const Object* owner = source.options.detached ? nullptr : world.find(source.owner);
    voice.paused = owner != nullptr && !world.runs(*owner);
    if (std::exchange(source.fresh, false) || voice.paused || source.over) return;
    source.fade.step();
    source.over = source.stopping && source.fade.level == 0;
    voice.position += step_seconds * voice.pitch;
    if (source.over || voice.position < voice.length - 1e-9) return;
    if (voice.loop) {
      voice.position = voice.length > 0 ? std::fmod(std::max(voice.position, voice.length), voice.length) : 0;
    } else {
      source.over = true;
      ended.push_back({voice.id, voice.sound, source.owner});
    }
  }

  /// From the scene to the ears: x to the right, with the listener at 0,0.
  Transform ears_for(const Object& owner) const {
    if (owner.anchored) return {.origin = -world.screen() / 2};
    const auto placed = [](const Transform& place) {
      return Transform::of({.position = place.origin, .rotation = angle_of(place.x)}).inverse().value_or(Transform());
    };
    for (const Object* listener : listeners | std::views::values) {
      // A character that turns round by mirroring does not swap its ears.
      if (listener->scene == owner.scene && listener->visible()) return {.origin = -listener->world().origin};
    }
    const Shot shot = shots_of(world, *owner.scene).front();
    return shot.camera != nullptr ? placed(shot.camera->world()) : Transform{.origin = -world.screen() / 2};
  }

  void mix(std::size_t index) {
    Voice& voice = voices[index];
    Source& source = sources[index];
    if (source.options.reach == 0) {
      source.nearness = 1;
      source.side = 0;
    } else if (const Object* owner = world.find(source.owner)) {
      const auto [ears, fresh] = ears_.try_emplace(owner->anchored ? Serial::none : owner->scene->root->serial);
      if (fresh) ears->second = ears_for(*owner);
      const Vec2 away = ears->second.point(owner->world().origin);
      const double distance = length(away);
      const double left = std::isfinite(distance) ? std::max(0.0, 1 - distance / source.options.reach) : 0;
      source.nearness = left * left;
      source.side = std::isfinite(distance) ? away.x / (world.screen().x / 2) : 0;
    }
    voice.pan = std::clamp(source.options.pan + source.side, -1.0, 1.0);
    voice.gain = source.options.volume * source.fade.level * source.nearness;
    for (std::size_t bus = source.bus;; bus = buses()[bus].into) {
      voice.gain *= buses()[bus].muted ? 0 : volume_of(buses()[bus]);
      if (bus == 0) break;
    }
    for (std::size_t i = 0; i < voice.layers.size(); ++i) {
      VoiceLayer& layer = voice.layers[i];
      const auto faded = layer_levels.find(layer.name);
      layer.gain = source.gains[i] * (faded != layer_levels.end() ? faded->second.level : layer.on ? 1 : 0);
    }
  }

  void keep_to_limit() {
    auto live = static_cast<std::size_t>(std::ranges::count(sources, false, &Source::over));
    for (const bool loops : {false, true}) {
      for (std::size_t i = 0; i < voices.size() && live > most_voices; ++i) {
        if (voices[i].loop == loops && !std::exchange(sources[i].over, true)) --live;
      }
    }
  }

  void drop_those_over() {
    std::vector<Object*> finished;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < voices.size(); ++i) {
      if (!sources[i].over) {
        if (kept != i) {
          voices[kept] = std::move(voices[i]);
          sources[kept] = std::move(sources[i]);
        }
        ++kept;
      } else if (const auto speaker = speakers.find(sources[i].owner);
                 speaker != speakers.end() && speaker->second.voice == voices[i].id) {
        speaker->second.voice = VoiceId::none;
        finished.push_back(speaker->second.object);
      }
    }
    voices.resize(kept);
    sources.resize(kept);
    for (Object* speaker : finished) std::ignore = world.set(*speaker, props::playing.key, false);
  }

  void step() {
    ended.clear();
    ears_.clear();
    for (Fade& fade : layer_levels | std::views::values) fade.step();
    for (Fade& fade : bus_volumes | std::views::values) fade.step();
    for (Speaker& speaker : speakers | std::views::values) step(speaker);
    for (std::size_t i = 0; i < voices.size(); ++i) advance(i);
    keep_to_limit();
    drop_those_over();
    for (std::size_t i = 0; i < voices.size(); ++i) mix(i);
  }

  void read_again() {
    buses_.clear();
    for (std::size_t i = 0; i < voices.size(); ++i) {
      auto asset = voice_of(world.model(), voices[i].sound);
      if (asset) take_asset(i, std::move(*asset));
      sources[i].over = sources[i].over || !asset;
      configure(i, SoundOptions(sources[i].options));
      mix(i);
    }
  }

  World& world;
  /// By id.
  std::vector<Voice> voices;
  std::vector<Source> sources;
  std::uint64_t voices_made = 0;
  std::map<Serial, Speaker> speakers;
  std::map<Serial, const Object*> listeners;
  std::map<std::string, Fade, std::less<>> layer_levels;
  std::map<std::string, Fade, std::less<>> bus_volumes;
  std::vector<SoundEnd> ended;

 private:
  std::vector<Bus> buses_;
  /// By the root of a scene, for this step.
  std::map<Serial, Transform> ears_;
};

Sounds::Sounds(World& world) : state_(std::make_unique<State>(world)) {}
Sounds::~Sounds() = default;

void Sounds::step() { state_->step(); }

Result<VoiceId> Sounds::play(const RecordId& sound, Object* owner, const SoundOptions& options) {
  auto asset = voice_of(state_->world.model(), sound);
  if (!asset) {
    const Record* record = state_->world.model().find_live(sound);
    if (record == nullptr) return fail("The sound to play is deleted, or none was chosen.");
    return fail("{} is a {}, not a sound, a clip of one, or music.", in_quotes(record->title()),
                printable(record->kind_name(), 40));
  }
  if (!options.bus.empty()) TROUPE_TRY(state_->bus_named(options.bus));
  if (state_->voices.size() >= 2 * most_voices) {
    state_->keep_to_limit();
    state_->drop_those_over();
  }
  SoundOptions used = options;
  used.detached = options.detached || owner == nullptr;
  return state_->start(std::move(*asset), owner, used);
}

void Sounds::stop(VoiceId voice, double fade_seconds) {
  if (const auto index = state_->index_of(voice)) state_->stop(*index, fade_seconds);
}

void Sounds::stop(const RecordId& sound, const Object* owner, double fade_seconds) {
  for (std::size_t i = 0; i < state_->voices.size(); ++i) {
    if (state_->matches(i, sound, owner)) state_->stop(i, fade_seconds);
  }
}

bool Sounds::playing(const RecordId& sound, const Object* owner) const {
  return std::ranges::any_of(std::views::iota(std::size_t{0}, state_->voices.size()),
                             [&](std::size_t index) { return state_->matches(index, sound, owner); });
}

Result<> Sounds::fade_layer(std::string_view name, double level, double seconds) {
  auto faded = state_->layer_levels.find(name);
  if (faded == state_->layer_levels.end()) {
    const Record* layer = nullptr;
    for (const Record* asset : state_->world.model().listed(Family::asset)) {
      if (!asset->is("music")) continue;
      for (const Record* part : asset->children) {
        if (layer == nullptr && part->is("musiclayer") && part->title() == name) layer = part;
      }
    }
    if (layer == nullptr) return fail("No music has a layer called {}.", in_quotes(name));
    const double first = layer->get(props::layer_on) ? 1 : 0;
    faded = state_->layer_levels.emplace(name, Fade{first, first}).first;
  }
  faded->second.towards(level > 0 ? std::min(level, 1.0) : 0, within(seconds, props::fade_in));
  return {};
}

Result<> Sounds::set_bus_volume(std::string_view bus, double volume, double seconds) {
  const auto index = state_->bus_named(bus);
  TROUPE_TRY(index);
  const Bus& found = state_->buses()[*index];
  Fade& fade = state_->bus_volumes.try_emplace(found.name, Fade{found.volume, found.volume}).first->second;
  fade.towards(within(volume, props::volume), within(seconds, props::fade_in));
  return {};
}

double Sounds::bus_volume(std::string_view bus) const {
  const auto index = find_bus(state_->buses(), bus);
  return index ? state_->volume_of(state_->buses()[*index]) : 0;
}

std::span<const Voice> Sounds::voices() const { return state_->voices; }
std::span<const SoundEnd> Sounds::ended() const { return state_->ended; }

void Sounds::added(std::span<Object* const> objects) {
  for (Object* object : objects) {
    if (object->is("speaker")) state_->speakers[object->serial] = {object};
    if (object->is("listener")) state_->listeners[object->serial] = object;
  }
}

void Sounds::removed(std::span<Object* const> objects) {
  State& state = *state_;
  std::unordered_map<Serial, double> fades;
  for (const Object* object : objects) {
    state.listeners.erase(object->serial);
    const bool speaker = state.speakers.erase(object->serial) > 0;
    if (!state.voices.empty()) fades.emplace(object->serial, speaker ? object->get(props::fade_out) : 0);
  }
  for (std::size_t i = 0; i < state.voices.size(); ++i) {
    const auto gone = fades.find(state.sources[i].owner);
    if (gone != fades.end() && !state.sources[i].options.detached) state.stop(i, gone->second);
  }
  state.drop_those_over();
}

void Sounds::changed(Object& object, std::string_view key) {
  const auto speaker = state_->speakers.find(object.serial);
  if (speaker == state_->speakers.end()) return;
  // Switched off and on again within one step, it starts afresh.
  if (key == props::sound.key || (key == props::playing.key && !object.get(props::playing)))
    state_->release(speaker->second);
  if (const auto index = state_->index_of(speaker->second.voice)) state_->configure(*index, options_of(object));
}

void Sounds::assets_changed(std::span<const RecordId>) { state_->read_again(); }

void Sounds::hash(StateHash& hash) const {
  hash.add(state_->voices_made);
  for (const Voice& voice : state_->voices) {
    hash.add(std::to_underlying(voice.id));
    hash.add(Vec2{voice.position, voice.gain});
  }
}

}  // namespace troupe::runtime
