// OpenAL Soft's device, and the sources that play on it. The only code that calls OpenAL.
#pragma once

#include "client/audio/stream.hpp"

struct ALCdevice;
struct ALCcontext;

namespace troupe::audio {

class Device {
 public:
  /// The system's own, which may take a while; null if there is none. With a `loopback_rate` it only mixes on demand.
  static std::unique_ptr<Device> open(int loopback_rate = 0);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  void render(std::span<float> stereo);

 private:
  friend class Channel;
  Device() = default;

  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
};

/// The layers of one voice. They start, pause and change pitch on the same sample. The Device must outlive it.
class Channel {
 public:
  Channel(Device& device, std::vector<std::unique_ptr<Stream>> streams);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  std::span<const std::unique_ptr<Stream>> streams() const { return streams_; }
  /// It is paused until this first says otherwise.
  void set(double pitch, bool paused);
  /// Neither paused nor at its end.
  bool sounding() const;

 private:
  Device& device_;
  std::vector<std::unique_ptr<Stream>> streams_;
  std::vector<unsigned> buffers_;
  std::vector<unsigned> sources_;
  double pitch_ = 1;
  bool paused_ = true;
};

}  // namespace troupe::audio
