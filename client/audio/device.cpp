#include "client/audio/device.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include "client/audio/platform.hpp"

namespace troupe::audio {
namespace {

constexpr ALCint most_sources = 256;

/// Makes a context this thread's until it goes, so that the editor's preview and a game can each have a device.
class Using {
 public:
  explicit Using(ALCcontext* context) { alcSetThreadContext(context); }
  Using(const Using&) = delete;
  Using& operator=(const Using&) = delete;
  ~Using() { alcSetThreadContext(nullptr); }
};

ALsizei AL_APIENTRY feed(ALvoid* stream, ALvoid* out, ALsizei bytes) noexcept {
  const std::span values(static_cast<float*>(out), static_cast<std::size_t>(bytes) / sizeof(float));
  return static_cast<ALsizei>(static_cast<Stream*>(stream)->fill(values) * sizeof(float));
}

ALint state_of(ALuint source) {
  ALint state = AL_STOPPED;
  alGetSourcei(source, AL_SOURCE_STATE, &state);
  return state;
}

ALsizei count(const std::vector<ALuint>& names) { return static_cast<ALsizei>(names.size()); }

}  // namespace

std::unique_ptr<Device> Device::open(int loopback_rate) {
  hush_drivers();
  std::unique_ptr<Device> made(new Device);
  made->device_ = loopback_rate > 0 ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
  if (made->device_ == nullptr) return nullptr;
  std::vector<ALCint> wanted{ALC_MONO_SOURCES, 0, ALC_STEREO_SOURCES, most_sources};
  if (loopback_rate > 0) {
    wanted.insert(wanted.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                                 ALC_FREQUENCY, loopback_rate});
  } else {
    wanted.insert(wanted.end(), {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE});
  }
  wanted.push_back(0);
  made->context_ = alcCreateContext(made->device_, wanted.data());
  return made->context_ != nullptr ? std::move(made) : nullptr;
}

Device::~Device() {
  if (context_ != nullptr) alcDestroyContext(context_);
  if (device_ != nullptr) alcCloseDevice(device_);
}

void Device::render(std::span<float> stereo) {
  alcRenderSamplesSOFT(device_, stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

Channel::Channel(Device& device, std::vector<std::unique_ptr<Stream>> streams)
    : device_(device), streams_(std::move(streams)), buffers_(streams_.size()), sources_(streams_.size()) {
  const Using context(device_.context_);
  alGetError();
  alGenBuffers(count(buffers_), buffers_.data());
  alGenSources(count(sources_), sources_.data());
  // With no source to spare, it is a voice that is not heard.
  if (alGetError() != AL_NO_ERROR) sources_.clear();
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    alBufferCallbackSOFT(buffers_[i], AL_FORMAT_STEREO_FLOAT32, streams_[i]->rate(), feed, streams_[i].get());
    alSourcei(sources_[i], AL_BUFFER, static_cast<ALint>(buffers_[i]));
    alSourcei(sources_[i], AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
  }
}

Channel::~Channel() {
  const Using context(device_.context_);
  // This waits for a mix that is under way, after which nothing calls the streams.
  alDeleteSources(count(sources_), sources_.data());
  alDeleteBuffers(count(buffers_), buffers_.data());
}

void Channel::set(double pitch, bool paused) {
  if (pitch == pitch_ && paused == paused_) return;
  const Using context(device_.context_);
  if (std::exchange(pitch_, pitch) != pitch) {
    alDeferUpdatesSOFT();
    for (const ALuint source : sources_) alSourcef(source, AL_PITCH, static_cast<float>(pitch));
    alProcessUpdatesSOFT();
  }
  if (std::exchange(paused_, paused) == paused || sources_.empty() || state_of(sources_.front()) == AL_STOPPED) return;
  paused ? alSourcePausev(count(sources_), sources_.data()) : alSourcePlayv(count(sources_), sources_.data());
}

bool Channel::sounding() const {
  const Using context(device_.context_);
  return std::ranges::contains(sources_, AL_PLAYING, state_of);
}

}  // namespace troupe::audio
