// Plays a list of voices through OpenAL Soft.
#pragma once

#include "core/formats/sound_file.hpp"
#include "core/runtime/sound/voice.hpp"

namespace troupe::audio {

/// Use it from one thread. No call waits for the disk, a decoder or the device, which is opened when a sound is first
/// asked for. With no device it is silent and prints nothing. Make a new one, or call `silence`, for another World.
class Output {
 public:
  struct Options {
    /// The bytes of a file. Called on the Output's own thread, where it may wait, until `stop` is requested.
    std::function<Result<Bytes>(const std::string& hash, std::stop_token stop)> read;
    /// Called on that thread once a file is decoded or has failed, to wake a window. May be empty.
    std::function<void()> wake;
    /// Mixes only when `render` asks, in place of a device.
    bool loopback = false;
  };
  explicit Output(Options options);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Starts, changes and stops what is heard to match `world.sounds().voices()`. Call it after every step, and with
  /// `held` when the game's clock stops, as for the editor's Pause. A voice whose file comes late joins where it has
  /// come to. Of more than 64 voices, the loudest are heard.
  void follow(std::span<const runtime::Voice> voices, bool held = false);
  void silence() { follow({}); }

  /// Starts loading a file, and says whether that is over, in success or not: what a LoadingGate asks.
  bool ready(const std::string& hash);
  /// Hands over a file's bytes. With no `read`, files wait for this.
  void offer(const std::string& hash, std::shared_ptr<const Bytes> bytes);
  /// Null until it is decoded.
  std::shared_ptr<const Samples> samples(const std::string& hash);
  /// Why a file cannot be played; empty if it can, or is still loading.
  std::string failure(const std::string& hash) const;
  struct Failure {
    std::string hash;
    std::string reason;
  };
  /// Those since the last call, for a log.
  std::vector<Failure> take_failures();
  /// Whether a device was looked for and there is none.
  bool deaf() const;

  static constexpr int loopback_rate = 48'000;
  /// With `loopback`: the next frames, left and right in turn.
  std::vector<float> render(std::size_t frames);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::audio
