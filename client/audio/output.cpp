#include "client/audio/output.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "client/audio/device.hpp"

namespace troupe::audio {
namespace {

using runtime::Voice;
using runtime::VoiceId;

constexpr std::size_t most_heard = 64;
/// Past this many decoded samples, files that are not playing are dropped, and decoded again when they are wanted.
constexpr std::size_t most_kept_samples = 4 * most_samples;
/// A voice that is no further on than this is heard from its start, since the attack is most of a short sound.
constexpr double late_start = 0.1;

/// Opens the device and decodes files, on a thread of its own.
class Loader {
 public:
  explicit Loader(Output::Options options) : options_(std::move(options)) {
    if (options_.loopback) device_ = Device::open(Output::loopback_rate);
  }

  struct Found {
    std::shared_ptr<const Samples> samples;
    /// It has been decoded at some time, or has failed.
    bool settled = false;
    bool failed = false;
  };
  /// With `needed`, a file that was dropped is decoded again.
  Found ask(const std::string& hash, bool needed, std::shared_ptr<const Bytes> bytes = nullptr) {
    if (hash.empty()) return {nullptr, true, true};
    const std::scoped_lock lock(mutex_);
    File& file = files_[hash];
    file.asked = ++asks_;
    const bool missing = file.samples == nullptr && file.failure.empty() && (needed || !file.settled);
    if (missing && !file.queued && (bytes != nullptr || options_.read)) {
      file.queued = true;
      queue_.emplace_back(hash, std::move(bytes));
      if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
      changed_.notify_one();
    }
    return {file.samples, file.settled, !file.failure.empty()};
  }

  std::string failure(const std::string& hash) const {
    const std::scoped_lock lock(mutex_);
    const auto found = files_.find(hash);
    return found != files_.end() ? found->second.failure : "";
  }
  std::vector<Output::Failure> take_failures() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failures_, {});
  }
  Device* device() const {
    const std::scoped_lock lock(mutex_);
    return device_.get();
  }
  bool deaf() const { return deaf_; }
  bool loopback() const { return options_.loopback; }

 private:
  struct File {
    std::shared_ptr<const Samples> samples;
    std::string failure;
    bool queued = false;
    bool settled = false;
    std::uint64_t asked = 0;
  };

  void run(const std::stop_token& stop) {
    if (!options_.loopback) {
      auto opened = Device::open();
      deaf_ = opened == nullptr;
      const std::scoped_lock lock(mutex_);
      device_ = std::move(opened);
    }
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
      const auto [hash, offered] = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      const auto decode = [&](const Bytes& bytes) { return decode_sound(bytes, stop); };
      Result<Samples> samples = offered != nullptr ? decode(*offered) : options_.read(hash, stop).and_then(decode);
      if (stop.stop_requested()) return;
      lock.lock();
      keep(hash, std::move(samples));
      lock.unlock();
      if (options_.wake) options_.wake();
      lock.lock();
    }
  }

  void keep(const std::string& hash, Result<Samples> samples) {
    File& file = files_[hash];
    file.queued = false;
    file.settled = true;
    if (!samples) {
      file.failure = samples.error().message;
      failures_.push_back({hash, file.failure});
      return;
    }
    kept_ += samples->values.size();
    while (kept_ > most_kept_samples) {
      File* oldest = nullptr;
      for (File& other : files_ | std::views::values) {
        if (other.samples.use_count() == 1 && (oldest == nullptr || other.asked < oldest->asked)) oldest = &other;
      }
      if (oldest == nullptr) break;
      kept_ -= std::exchange(oldest->samples, nullptr)->values.size();
    }
    file.samples = std::make_shared<const Samples>(std::move(*samples));
  }

  const Output::Options options_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::unique_ptr<Device> device_;
  std::atomic<bool> deaf_ = false;
  std::map<std::string, File> files_;
  std::deque<std::pair<std::string, std::shared_ptr<const Bytes>>> queue_;
  std::vector<Output::Failure> failures_;
  std::uint64_t asks_ = 0;
  std::size_t kept_ = 0;
  std::jthread thread_;
};

bool same_sound(const Voice& a, const Voice& b) {
  return a.length == b.length &&
         std::ranges::equal(a.layers, b.layers, {}, &runtime::VoiceLayer::excerpt, &runtime::VoiceLayer::excerpt);
}

}  // namespace

class Output::State {
 public:
  explicit State(Options options) : loader(std::move(options)) {}

  void follow(std::span<const Voice> voices, bool held) {
    std::erase_if(ringing_, [](const auto& channel) { return !channel->sounding(); });
    std::map<VoiceId, Heard> before = std::exchange(heard_, {});
    std::vector<const Voice*> chosen =
        voices | std::views::transform([](const Voice& voice) { return &voice; }) | std::ranges::to<std::vector>();
    if (chosen.size() > most_heard) {
      // Those that are heard have an edge, so that two of about one loudness do not take turns.
      const auto claim = [&](const Voice* voice) {
        return voice->paused ? 0 : voice->gain * (before.contains(voice->id) ? 1.5 : 1);
      };
      std::ranges::stable_sort(chosen, std::greater(), claim);
      chosen.resize(most_heard);
    }
    for (const Voice* voice : chosen) {
      const auto known = before.find(voice->id);
      if (known != before.end() && same_sound(known->second.voice, *voice)) {
        update(heard_.insert(before.extract(known)).position->second, *voice, held);
      } else {
        start(*voice, held);
      }
    }
    for (Heard& gone : before | std::views::values) let_go(gone);
  }

  Loader loader;

 private:
  struct Heard {
    /// As it was when it began, but for its position, its pitch and whether it loops.
    Voice voice;
    std::unique_ptr<Channel> channel;
    /// The layer of each stream. One whose file cannot be played has none.
    std::vector<std::size_t> layers;
  };

  void start(const Voice& voice, bool held) {
    if (loader.deaf()) return;
    std::vector<Loader::Found> files;
    for (const runtime::VoiceLayer& layer : voice.layers) files.push_back(loader.ask(layer.excerpt.file, true));
    Device* device = loader.device();
    // Layers start together or not at all.
    const auto due = [](const Loader::Found& file) { return file.samples == nullptr && !file.failed; };
    if (device == nullptr || std::ranges::any_of(files, due)) return;
    Heard& heard = heard_[voice.id] = {voice};
    std::vector<std::unique_ptr<Stream>> streams;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (files[i].failed || voice.layers[i].excerpt.length() <= 0) continue;
      streams.push_back(std::make_unique<Stream>(files[i].samples, voice.layers[i].excerpt, voice.length,
                                                 voice.position > late_start ? voice.position : 0));
      heard.layers.push_back(i);
    }
    heard.channel = std::make_unique<Channel>(*device, std::move(streams));
    update(heard, voice, held);
  }

  static void update(Heard& heard, const Voice& voice, bool held) {
    heard.voice.position = voice.position;
    heard.voice.pitch = voice.pitch;
    heard.voice.loop = voice.loop;
    for (const auto& [stream, layer] : std::views::zip(heard.channel->streams(), heard.layers))
      stream->set(voice.gain * voice.layers[layer].gain, voice.pan, voice.loop);
    heard.channel->set(voice.pitch, held || voice.paused);
  }

  void let_go(Heard& gone) {
    // The device runs a little behind the game, so a voice that has played out may have its last moment.
    const Voice& voice = gone.voice;
    const bool played_out = !voice.loop && voice.length - voice.position < 0.04 * voice.pitch;
    for (const auto& stream : gone.channel->streams()) {
      if (!played_out || stream->seconds_left() > 0.3 * voice.pitch) stream->finish();
    }
    if (ringing_.size() < most_heard && gone.channel->sounding()) ringing_.push_back(std::move(gone.channel));
  }

  std::map<VoiceId, Heard> heard_;
  std::vector<std::unique_ptr<Channel>> ringing_;
};

Output::Output(Options options) : state_(std::make_unique<State>(std::move(options))) {}
Output::~Output() = default;

void Output::follow(std::span<const Voice> voices, bool held) { state_->follow(voices, held); }

// With no device there is nothing to wait for.
bool Output::ready(const std::string& hash) { return deaf() || state_->loader.ask(hash, false).settled; }

void Output::offer(const std::string& hash, std::shared_ptr<const Bytes> bytes) {
  state_->loader.ask(hash, true, std::move(bytes));
}

std::shared_ptr<const Samples> Output::samples(const std::string& hash) {
  return state_->loader.ask(hash, true).samples;
}
std::string Output::failure(const std::string& hash) const { return state_->loader.failure(hash); }
std::vector<Output::Failure> Output::take_failures() { return state_->loader.take_failures(); }
bool Output::deaf() const { return state_->loader.deaf(); }

std::vector<float> Output::render(std::size_t frames) {
  std::vector<float> mixed(2 * frames);
  if (Device* device = state_->loader.device(); device != nullptr && state_->loader.loopback()) device->render(mixed);
  return mixed;
}

}  // namespace troupe::audio
