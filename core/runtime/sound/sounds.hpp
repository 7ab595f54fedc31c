// What is sounding in a running game. It needs no device and decodes nothing, so it is the same in every run.
#pragma once

#include "core/runtime/sound/voice.hpp"
#include "core/runtime/system.hpp"

namespace troupe::runtime {

/// As the properties of a `speaker`. A number past its range is clamped.
struct SoundOptions {
  double volume = 1;
  double pitch = 1;
  double pan = 0;
  bool loop = false;
  /// It outlasts its owner and its scene, and no pause holds it. If it loops too, and that sound is already looping
  /// detached, that voice goes on in its place: so music carries on across scenes.
  bool detached = false;
  /// Above 0, it pans and fades with its owner's distance from the listener, and is silent from this far.
  double reach = 0;
  double fade_in = 0;
  /// With none, the sound's own.
  std::string bus;
};

struct SoundEnd {
  VoiceId voice = VoiceId::none;
  RecordId sound;
  Serial owner = Serial::none;
};

/// Past this, a step ends the oldest voices, and those that loop last.
inline constexpr std::size_t most_voices = 1024;

/// Voices take 1/60 s a step whatever the time scale, and wait while their owner is paused.
class Sounds : public System {
 public:
  explicit Sounds(World& world);
  ~Sounds() override;

  void step();

  /// Plays a sound, a clip or music, and fails for anything else. With no owner it is detached.
  Result<VoiceId> play(const RecordId& sound, Object* owner, const SoundOptions& options = {});
  void stop(VoiceId voice, double fade_seconds = 0);
  /// Stops the voices of `sound` that `owner` started. Either may be none, which stands for any.
  void stop(const RecordId& sound, const Object* owner, double fade_seconds = 0);
  bool playing(const RecordId& sound, const Object* owner = nullptr) const;

  /// Takes the music layers of this name to `level`, from 0 to 1, for the rest of the run. Fails if there are none.
  Result<> fade_layer(std::string_view name, double level, double seconds);
  /// In place of the bus's own volume, for the rest of the run. Fails if there is no such bus.
  Result<> set_bus_volume(std::string_view bus, double volume, double seconds = 0);
  double bus_volume(std::string_view bus) const;

  /// As of the last `step`, oldest first.
  std::span<const Voice> voices() const;
  /// The voices that played to their end in the last `step`.
  std::span<const SoundEnd> ended() const;

  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;
  void changed(Object& object, std::string_view key) override;
  void assets_changed(std::span<const RecordId> assets) override;
  void hash(StateHash& hash) const override;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::runtime
