#include "core/render/paint_particles.hpp"

#include <ranges>

namespace troupe {
namespace {

using art::Swarm;

/// The pictures that particles choose among.
class Pictures {
 public:
  Pictures(Easel& easel, const Effect& effect) : easel_(easel), reel_(effect.textures.at(effect.formula->picture)) {
    if (reel_) {
      prints_.resize(reel_->pictures.size());
    } else if (effect.formula->dot != art::Formula::Dot::square) {
      prints_.emplace_back(Print{&easel.cache().dot(effect.formula->dot == art::Formula::Dot::soft), true});
    } else {
      white_ = easel.cache().white();
      easel.list().use_flat(white_);
    }
  }

  /// `frames` says of each how far through the pictures it is.
  void draw(std::span<const Quad> quads, std::span<const float> frames) {
    if (prints_.empty()) return easel_.list().add_quads(quads, white_.area);
    if (prints_.size() == 1) return easel_.draw(print(0), quads);
    for (const auto& [quad, frame] : std::views::zip(quads, frames))
      easel_.draw(print(reel_->index_at(frame * 0.9999 * reel_->ends.back())), quad.place(), quad.color);
  }

 private:
  const Print& print(std::size_t index) {
    std::optional<Print>& made = prints_[index];
    if (!made && reel_) made = easel_.prepare(reel_->pictures[index]);
    return made.value();
  }

  Easel& easel_;
  const std::optional<Reel>& reel_;
  std::vector<std::optional<Print>> prints_;
  Patch white_;
};

/// Fills `quads` and `frames` with the particles that are alive and in view, and returns how many those are.
std::size_t place(const Swarm& swarm, const Transform& to_pixels, Vec2 middle, std::span<Quad> quads,
                  std::span<float> frames) {
  const auto single = [](Vec2 pair) { return std::array{static_cast<float>(pair.x), static_cast<float>(pair.y)}; };
  const std::array matrix{single(to_pixels.x), single(to_pixels.y), single(to_pixels.origin), single(middle)};
  // Whole blocks along one axis at a time, so that the compiler does several particles at once.
  std::array<art::Lanes, 2> corner;
  std::array<art::Lanes, 2> across;
  std::array<art::Lanes, 2> down;
  std::array<art::Lanes, 2> outside;
  const auto traits = [&]<std::size_t... trait>(std::index_sequence<trait...>) {
    return std::array{swarm[static_cast<Swarm::Trait>(trait)]...};
  }(std::make_index_sequence<Swarm::frame + 1>());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const float from_x = matrix[0][axis];
    const float from_y = matrix[1][axis];
    const float origin = matrix[2][axis];
    const float half = matrix[3][axis];
    for (std::size_t lane = 0; lane < art::lane_count; ++lane) {
      const float at = from_x * traits[Swarm::x][lane] + from_y * traits[Swarm::y][lane] + origin;
      const float top = across[axis][lane] =
          from_x * traits[Swarm::across_x][lane] + from_y * traits[Swarm::across_y][lane];
      const float side = down[axis][lane] = from_x * traits[Swarm::down_x][lane] + from_y * traits[Swarm::down_y][lane];
      corner[axis][lane] = at - (top + side) / 2;
      outside[axis][lane] = std::abs(at - half) - half - (std::abs(top) + std::abs(side)) / 2;
    }
  }
  std::size_t count = 0;
  for (std::size_t lane = 0; lane < swarm.count; ++lane) {
    if (!(traits[Swarm::alpha][lane] >= 1 && outside[0][lane] < 0 && outside[1][lane] < 0)) continue;
    const auto byte = [&](Swarm::Trait trait) { return static_cast<std::uint8_t>(traits[trait][lane]); };
    frames[count] = traits[Swarm::frame][lane];
    quads[count++] = {corner[0][lane],
                      corner[1][lane],
                      across[0][lane],
                      across[1][lane],
                      down[0][lane],
                      down[1][lane],
                      {byte(Swarm::red), byte(Swarm::green), byte(Swarm::blue), byte(Swarm::alpha)}};
  }
  return count;
}

}  // namespace

std::optional<Box> widest_reach(const Emitter& emitter) {
  if (emitter.effect->formula->timed) return std::nullopt;
  return emitter.reach.grown(16 + length(emitter.reach.size()) / 3);
}

void paint_particles(Easel& easel, const Emitter& emitter, double seconds, const Transform& to_pixels, Color tint,
                     bool may_glow) {
  const art::Formula& formula = *emitter.effect->formula;
  const double time = emitter.time_at(seconds);
  const double until = std::isfinite(emitter.until) ? emitter.time_at(emitter.until) : emitter.until;
  if (time >= std::min(emitter.emission.end(), until + emitter.emission.lifetime)) return;
  ListBuilder& list = easel.list();
  if (emitter.pace > 0) list.expect_change(easel.time() + 1);
  std::vector<float> uniforms = emitter.effect->uniforms;
  uniforms[art::uniforms::time] = static_cast<float>(time);
  uniforms[art::uniforms::seed] = emitter.seed;

  list.set_glow(may_glow && formula.glows);
  Pictures pictures(easel, *emitter.effect);
  std::array<Quad, art::lane_count> quads{};
  art::Lanes frames{};
  art::for_each_swarm(formula, uniforms, time, until, [&](const Swarm& swarm) {
    list.charge(formula.programs.front().code.size());
    if (list.exhausted()) return;
    const std::span seen = std::span(quads).first(place(swarm, to_pixels, list.view().center(), quads, frames));
    for (Quad& quad : tint != Color{} ? seen : seen.first(0)) quad.color = multiplied(quad.color, tint);
    pictures.draw(seen, frames);
  });
  list.set_glow(false);
}

}  // namespace troupe
