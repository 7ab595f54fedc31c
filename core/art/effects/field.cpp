#include "core/art/effects/field.hpp"

#include <numeric>

namespace troupe::art {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A float counts exactly up to here, so the particles' indexes then start again.
constexpr std::int64_t index_period = 1 << 24;
constexpr double shortest_round = 0.01;
constexpr double latest = 1e8;

/// Particles that are born one after another, at even gaps.
struct Run {
  std::int64_t first_index;
  std::int64_t count;
  double first_age;
  double gap;
};

/// Newest first.
std::vector<Run> runs_at(const Emission& emission, double time, double until) {
  const auto [rate, lifetime, burst, duration, every] = emission;
  const double flowing = every > 0 ? std::min(duration, every) : duration;
  const double each_round = burst + (every > 0 ? std::ceil(flowing * rate) : 0);
  const double last_birth = std::min(time, until);
  std::vector<Run> runs;
  double room = most_particles;
  const auto add = [&](double first, double count, double first_age, double gap) {
    const double kept = std::min(count, room);
    if (kept <= 0) return;
    room -= kept;
    runs.push_back({static_cast<std::int64_t>(first + count - kept), static_cast<std::int64_t>(kept),
                    first_age - (count - kept) * gap, gap});
  };
  for (double round = every > 0 ? std::floor(last_birth / every) : 0; round >= 0 && room > 0; --round) {
    const double start = round * every;
    const double since = time - start;
    if (last_birth < start || since > lifetime + flowing) break;
    if (rate > 0) {
      const double first = std::max(0.0, std::floor((since - lifetime) * rate) + 1);
      const double end = std::min(std::floor((last_birth - start) * rate) + 1, std::ceil(flowing * rate));
      add(round * each_round + burst + first, end - first, since - first / rate, 1 / rate);
    }
    if (since < lifetime) add(round * each_round, burst, since, 0);
  }
  return runs;
}

}  // namespace

Emission Emission::of(const Formula& formula, std::span<const float> uniforms) {
  const Evaluator settings(formula.settings, uniforms);
  const auto within = [&](std::size_t index, double most) {
    const double value = settings.result(index)[0];
    return value > 0 ? std::min(value, most) : 0;
  };
  const double duration = within(3, latest);
  const double every = within(4, latest);
  return {within(0, 1e6), within(1, longest_life), std::floor(within(2, most_particles)),
          duration > 0 ? duration : never, every > 0 ? std::max(every, shortest_round) : 0};
}

double Emission::end() const { return every > 0 ? never : lifetime + (rate > 0 ? duration : 0); }

void for_each_swarm(const Formula& formula, std::span<const float> uniforms, double time, double until,
                    const std::function<void(const Swarm&)>& visit) {
  const std::vector<Run> runs = runs_at(Emission::of(formula, uniforms), std::min(time, latest), until);
  if (runs.empty()) return;
  Evaluator evaluator(formula.programs.front(), uniforms);
  Lanes indexes{};
  Lanes ages{};
  std::size_t count = 0;
  const auto flush = [&] {
    evaluator.run(indexes, ages);
    visit({evaluator, std::exchange(count, 0)});
  };
  for (const Run& run : runs | std::views::reverse) {
    for (std::int64_t at = 0; at < run.count; ++at) {
      indexes[count] = static_cast<float>((run.first_index + at) & (index_period - 1));
      ages[count] = static_cast<float>(run.first_age - static_cast<double>(at) * run.gap);
      if (++count == lane_count) flush();
    }
  }
  if (count > 0) flush();
}

Box reach_of(const Formula& formula, std::span<const float> uniforms) {
  constexpr int moments = 8;
  const double lifetime = Emission::of(formula, uniforms).lifetime;
  Evaluator evaluator(formula.programs.front(), uniforms);
  const Swarm swarm{evaluator, lane_count};
  Lanes indexes;
  Lanes ages;
  Box reach;
  for (int moment = 0; moment <= moments; ++moment) {
    std::iota(indexes.begin(), indexes.end(), static_cast<float>(moment * lane_count));
    ages.fill(static_cast<float>(lifetime * 0.999 * moment / moments));
    evaluator.run(indexes, ages);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Vec2 middle{swarm[Swarm::x][lane], swarm[Swarm::y][lane]};
      const double side = std::max(length({swarm[Swarm::across_x][lane], swarm[Swarm::across_y][lane]}),
                                   length({swarm[Swarm::down_x][lane], swarm[Swarm::down_y][lane]}));
      if (std::isfinite(middle.x + middle.y + side) && (moment == 0 || swarm[Swarm::alpha][lane] > 0))
        reach.add(Box{middle, middle}.grown(side / 2));
    }
  }
  return reach.empty() ? Box{{}, {}} : reach;
}

}  // namespace troupe::art
