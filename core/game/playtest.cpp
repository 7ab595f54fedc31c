#include "core/game/playtest.hpp"

#include "core/base/text.hpp"
#include "core/game/condition.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime {
namespace {

constexpr std::size_t most_collisions = 1000;
/// Past this, every second sample is dropped.
constexpr std::size_t most_samples = 20'000;
constexpr std::size_t most_changes = 12;
constexpr std::uint64_t frames_a_minute = 3600;

Json rounded(Vec2 point, double steps = 10) {
  return to_json(Vec2{std::round(point.x * steps), std::round(point.y * steps)} / steps);
}

/// What people call a collider's owner: the instance that it is the body of, if it is that.
std::string owner_name(const World& world, const Party& party) {
  Object* owner = world.find(party.body);
  if (owner == nullptr) return {};
  const bool stands_for = owner->parent != nullptr && &mover_of(*owner->parent) == owner;
  return printable((stands_for ? owner->parent : owner)->record->title(), 60);
}

class Tester {
 public:
  Tester(const Model& project, const PlaytestRequest& request)
      : project_(project), request_(request), every_(std::max<std::uint64_t>(request.every, 1)) {}

  Result<Playtest> run() && {
    TROUPE_TRY(prepare());
    replay();
    result_.first_frame = world().steps();
    last_frame_ = result_.first_frame + request_.frames.value_or(std::numeric_limits<std::uint32_t>::max());
    observe_scene(false);
    observe(true);
    for (std::size_t entry = 0; entry < stretches_.size() && going(); ++entry) play(entry);
    if (!request_.frames) last_frame_ = world().steps() + (conditions_.empty() ? 0 : frames_a_minute);
    while (going()) step({});
    sample();
    result_.run.hash = world().hash();
    if (!result_.reached) result_.stopped = why_stopped();
    return std::move(result_);
  }

 private:
  World& world() const { return *result_.world; }
  bool going() const { return !result_.reached && !world().ended() && world().steps() < last_frame_; }

  Result<> prepare() {
    auto stretches = parse_stretches(request_.input, bindings_of(project_));
    TROUPE_TRY(stretches);
    stretches_ = *std::move(stretches);
    for (const Stretch& stretch : stretches_) {
      if (stretch.until.empty()) continue;
      auto condition = StopCondition::parse(stretch.until, project_);
      TROUPE_TRY(condition);
      ends_.emplace(&stretch, *std::move(condition));
    }
    for (const std::string& text : request_.until) {
      auto condition = StopCondition::parse(text, project_);
      TROUPE_TRY(condition);
      conditions_.push_back(*std::move(condition));
    }
    for (const std::string& name : request_.trace) {
      TROUPE_TRY(check_object_name(project_, name));
      traced_.emplace_back(name);
      result_.traces.push_back({name});
    }
    const Run& from = request_.from;
    WorldOptions options{from.scene, from.seed, from.saved, request_.most_spawned, request_.most_weight};
    if (request_.budget) {
      options.interrupt = [budget = *request_.budget,
                           start = std::chrono::steady_clock::now()]() -> std::optional<std::string> {
        if (std::chrono::steady_clock::now() - start < budget) return std::nullopt;
        return fmt::format("The run passed its budget of {} ms. Play fewer frames, or fewer objects.", budget.count());
      };
    }
    auto started = World::start(project_, std::move(options));
    TROUPE_TRY(started);
    result_.world = *std::move(started);
    result_.run = {world().options().scene, from.seed, from.saved};
    return {};
  }

  void replay() {
    const Run& from = request_.from;
    while (world().steps() < from.input.steps() && !world().ended()) {
      if (std::ranges::contains(request_.pictures, world().steps())) request_.on_picture(world());
      advance(from.input.at(world().steps()));
    }
    result_.diverged = !from.hash.empty() && from.hash != world().hash();
  }

  void advance(const Input& input, const std::function<void()>& before_removal = {}) {
    result_.run.input.add(input);
    world().step(input, before_removal);
    world().interrupted();
  }

  void play(std::size_t entry) {
    const Stretch& stretch = stretches_[entry];
    const auto end = ends_.find(&stretch);
    for (std::uint64_t count = 0; count < stretch.steps && going(); ++count) {
      step(stretch.input, end != ends_.end() ? &end->second : nullptr);
      if (end != ends_.end() && end->second.holds(world())) return;
    }
    if (end != ends_.end() && going())
      result_.missed.push_back(
          fmt::format("Entry {} ended at frame {} without {}.", entry + 1, world().steps(), in_quotes(stretch.until)));
  }

  void step(const Input& input, StopCondition* end_of_entry = nullptr) {
    advance(input, [&] {
      note_collisions();
      if (end_of_entry != nullptr) end_of_entry->see_touches(world());
      for (StopCondition& condition : conditions_) condition.see_touches(world());
    });
    observe(observe_scene(true) || (world().steps() - result_.first_frame) % every_ == 0);
    for (StopCondition& condition : conditions_) {
      if (result_.reached || !condition.holds(world())) continue;
      result_.reached = true;
      result_.stopped = condition.text();
    }
  }

  /// Returns whether another has been loaded.
  bool observe_scene(bool noted) {
    const Object& root = *world().scenes().main().root;
    if (std::exchange(scene_, root.serial) == root.serial) return false;
    if (noted && result_.scenes.size() < most_collisions)
      result_.scenes.push_back(JsonObject{{"frame", world().steps()}, {"scene", printable(root.record->title(), 60)}});
    return true;
  }

  void observe(bool sampled) {
    if (sampled) sample();
    for (std::size_t i = 0; i < traced_.size(); ++i) {
      if (const Object* object = traced_[i].in(world())) result_.traces[i].roamed.add(object->world().origin);
    }
    if (!traced_.empty()) note_changes();
    if (std::ranges::contains(request_.pictures, world().steps())) request_.on_picture(world());
  }

  void note_changes() {
    JsonObject now = world().behaviours().variables();
    for (const auto& [name, value] : now) {
      const Json* before = variables_.if_contains(name);
      if (before == nullptr || *before == value || !(value.is_number() || value.is_bool())) continue;
      JsonArray& changes = result_.changes.emplace(name, JsonArray()).first->value().get_array();
      if (changes.size() < most_changes) changes.push_back(JsonArray{Json(world().steps()), value});
    }
    variables_ = std::move(now);
  }

  void sample() {
    for (std::size_t i = 0; i < traced_.size(); ++i) {
      std::vector<Trace::Sample>& samples = result_.traces[i].samples;
      if (!samples.empty() && samples.back().frame == world().steps()) continue;
      const Object* object = traced_[i].in(world());
      samples.push_back({world().steps(), object != nullptr ? std::optional(object->world().origin) : std::nullopt});
    }
    if (traced_.empty() || result_.traces.front().samples.size() < most_samples) return;
    every_ *= 2;
    for (Trace& trace : result_.traces)
      trace.samples = std::ranges::to<std::vector>(trace.samples | std::views::stride(2));
  }

  bool is_traced(const Party& party) {
    for (const Object* object = world().find(party.collider); object != nullptr; object = object->parent) {
      if (std::ranges::any_of(traced_, [&](Sought& sought) { return sought.in(world()) == object; })) return true;
    }
    return false;
  }

  void note_collisions() {
    for (const Contact& found : world().physics().contacts()) {
      if (found.phase != Contact::Phase::began) continue;
      const bool flips = !traced_.empty() && !is_traced(found.self);
      if (flips && !is_traced(found.other)) continue;
      if (++result_.collision_count > most_collisions) continue;
      const Contact contact = flips ? found.flipped() : found;
      JsonObject entry{{"frame", world().steps()},
                       {"a", owner_name(world(), contact.self)},
                       {"b", owner_name(world(), contact.other)},
                       {"at", rounded(contact.point)}};
      if (!contact.sensor) entry["normal"] = rounded(contact.normal, 100);
      result_.collisions.push_back(std::move(entry));
    }
  }

  std::string why_stopped() const {
    if (world().halted()) return world().halted()->text;
    if (world().ended()) return "the game quit";
    return conditions_.empty() ? "the last frame" : "the last frame, with no condition met";
  }

  const Model& project_;
  const PlaytestRequest& request_;
  std::uint64_t every_;
  std::vector<Stretch> stretches_;
  std::map<const Stretch*, StopCondition> ends_;
  std::vector<StopCondition> conditions_;
  std::vector<Sought> traced_;
  std::uint64_t last_frame_ = 0;
  Serial scene_ = Serial::none;
  JsonObject variables_;
  Playtest result_;
};

}  // namespace

Run Run::start_of(const Json& json) {
  return {RecordId(text_at(json, "scene")),
          static_cast<std::uint64_t>(std::clamp(number_at(json, "seed", 1), 0.0, 1e15)), object_at(json, "saved")};
}

Result<Run> Run::parse(const Json& json, const Model& project) {
  auto input = Recording::parse(json, bindings_of(project));
  TROUPE_TRY(input);
  Run run = start_of(json);
  run.input = *std::move(input);
  run.hash = text_at(json, "hash");
  return run;
}

Json Run::json() const {
  return JsonObject{{"scene", scene.text()},   {"seed", seed}, {"saved", saved},
                    {"frames", input.steps()}, {"hash", hash}, {"input", input.json()}};
}

Run Run::cut_at(std::uint64_t steps) const {
  if (steps >= input.steps()) return *this;
  Run cut{scene, seed, saved};
  for (std::uint64_t step = 0; step < steps; ++step) cut.input.add(input.at(step));
  return cut;
}

Result<Playtest> playtest(const Model& project, const PlaytestRequest& request) {
  return Tester(project, request).run();
}

JsonObject object_json(const Object& object) {
  return {{"id", object.id().text()},
          {"name", object.get(props::name)},
          {"kind", object.record->kind_name()},
          {"position", to_json(tidy(object.world().origin))}};
}

JsonObject line_json(const LogLine& line) {
  constexpr std::array<Text, 3> levels{"info", "warning", "error"};
  JsonObject json{{"frame", line.step}, {"level", levels.at(std::to_underlying(line.level))}, {"text", line.text}};
  if (line.object) json["object"] = line.object.text();
  if (line.node) json["node"] = line.node.text();
  if (line.count > 1) json["count"] = line.count;
  return json;
}

JsonObject trace_json(const Trace& trace, std::size_t most) {
  const std::vector<Trace::Sample>& all = trace.samples;
  std::vector<Trace::Sample> kept;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool rests =
        i > 0 && i + 1 < all.size() && all[i - 1].position == all[i].position && all[i + 1].position == all[i].position;
    if (!rests) kept.push_back(all[i]);
  }
  const std::size_t stride = kept.size() <= most ? 1 : (kept.size() + most - 1) / most;
  JsonArray samples;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (i % stride != 0 && i + 1 != kept.size()) continue;
    JsonArray sample{Json(kept[i].frame), Json(), Json()};
    if (const auto& position = kept[i].position) std::ranges::copy(rounded(*position).get_array(), sample.begin() + 1);
    samples.push_back(std::move(sample));
  }
  JsonObject json{{"name", trace.name}, {"samples", std::move(samples)}};
  if (!trace.roamed.empty()) {
    json["min"] = rounded(trace.roamed.min);
    json["max"] = rounded(trace.roamed.max);
  }
  return json;
}

JsonObject state_json(const World& world) {
  JsonArray objects;
  for (const Object* object : world.objects()) {
    if (object->parent != nullptr) objects.push_back(object_json(*object));
  }
  JsonArray log;
  for (const LogLine& line : world.log()) log.push_back(line_json(line));
  return {{"hash", world.hash()},
          {"frames", world.steps()},
          {"scene", world.scenes().main().root->record->title()},
          {"objects", std::move(objects)},
          {"variables", world.behaviours().variables()},
          {"log", std::move(log)}};
}

}  // namespace troupe::runtime
