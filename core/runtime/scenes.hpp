// Which scenes of a game are running, and the way from one to the next.
#pragma once

#include "core/runtime/object.hpp"

namespace troupe::runtime {

class World;

inline constexpr std::array<Text, 6> transition_styles{"none", "fade", "iris", "wipe", "pixelate", "shader"};

struct Transition {
  /// In the order of `transition_styles`.
  enum class Style : std::uint8_t { none, fade, iris, wipe, pixelate, shader };
  Style style = Style::none;
  /// Out and in together. It runs on whatever the time scale and the pause.
  double seconds = 0.6;
  Color color{0, 0, 0};
  /// Where an iris closes, as a share of the screen.
  Vec2 center{0.5, 0.5};
  /// The way that a wipe travels, in degrees clockwise from the right.
  double angle = 0;
  /// The side of the largest blocks of "pixelate".
  double block = 32;
  /// What the style "shader" puts the screen through. With none that compiles, it fades.
  RecordId shader;
};

/// What is asked for takes effect at the end of the step, or with a transition once that has covered the screen.
class Scenes {
 public:
  explicit Scenes(World& world) : world_(world) {}

  /// The main scene first, then the overlays from back to front.
  const std::vector<std::unique_ptr<RunningScene>>& running() const { return running_; }
  RunningScene& main() const { return *running_.front(); }
  RunningScene* find(const RecordId& scene) const;

  /// Replaces every running scene, takes kept objects along and ends the game's pause. Ignored while a load is waiting.
  Result<> load(const RecordId& scene, const Transition& transition = {});
  void restart(const Transition& transition = {});
  /// Runs a scene over the others, unless it is running. With `pause_below`, they are paused until it closes.
  Result<> overlay(const RecordId& scene, bool pause_below = false);
  /// Does nothing unless the scene is an overlay.
  void close(const RecordId& scene);
  void pause(const RecordId& scene, bool paused);

  const Transition& transition() const { return transition_; }
  /// How much of the screen the transition hides, from 0 to 1.
  double cover() const;
  /// Whether it has covered the screen once, and is uncovering it.
  bool opening() const { return !next_; }
  /// The scenes that have been asked for and are not running yet.
  std::vector<RecordId> coming() const;
  /// Whether the next step would bring one of them in.
  bool swap_due() const;

  // For the World.
  void start(const RecordId& scene);
  void step();

 private:
  struct Overlay {
    RecordId scene;
    bool pause_below = false;
  };
  Result<> check(const RecordId& scene) const;
  RunningScene& open(const RecordId& scene, std::span<Object* const> kept);
  void swap();
  void close_now(const RecordId& scene);
  std::uint64_t half_steps() const;

  World& world_;
  std::vector<std::unique_ptr<RunningScene>> running_;
  RecordId next_;
  Transition transition_;
  std::uint64_t covered_ = 0;
  std::vector<Overlay> opening_;
  std::vector<RecordId> closing_;
  /// For each overlay, the scenes that it paused.
  std::map<RecordId, std::vector<RecordId>> paused_by_;
};

}  // namespace troupe::runtime
