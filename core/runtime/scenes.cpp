#include "core/base/text.hpp"
#include "core/runtime/world_state.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

constexpr double longest_transition = 60;

/// Takes the kept objects out of the tree under `parent`, each with its pose in the scene.
void take_kept(Object& parent, std::vector<Object*>& kept) {
  std::erase_if(parent.children, [&](Object* child) {
    if (!child->get(props::kept)) {
      take_kept(*child, kept);
      return false;
    }
    if (parent.parent != nullptr) child->pose = child->world().pose(child->pose);
    if (parent.parent != nullptr && child->anchored) child->pose.position = child->pose.position - child->anchor_offset;
    child->parent = child->scene->root;
    kept.push_back(child);
    return true;
  });
}

}  // namespace

RunningScene* Scenes::find(const RecordId& scene) const {
  const auto found = std::ranges::find(running_, scene, [](const auto& running) { return running->root->id(); });
  return found != running_.end() ? found->get() : nullptr;
}

Result<> Scenes::check(const RecordId& scene) const {
  const Record* record = world_.project().find_live(scene);
  if (record != nullptr && record->is(Family::scene)) return {};
  return record == nullptr ? fail("There is no such scene.") : fail("{} is not a scene.", in_quotes(record->title()));
}

Result<> Scenes::load(const RecordId& scene, const Transition& transition) {
  TROUPE_TRY(check(scene));
  if (next_) return {};
  const double covered = cover();
  const auto within = [](double value, double least, double most) {
    return std::isnan(value) ? least : std::clamp(value, least, most);
  };
  next_ = scene;
  transition_ = transition;
  transition_.seconds = within(transition.seconds, 0, longest_transition);
  transition_.center = {within(transition.center.x, 0, 1), within(transition.center.y, 0, 1)};
  transition_.angle = within(transition.angle, -1e6, 1e6);
  transition_.block = within(transition.block, 1, 1024);
  covered_ = static_cast<std::uint64_t>(covered * static_cast<double>(half_steps()));
  return {};
}

void Scenes::restart(const Transition& transition) {
  const Result<> loaded = load(main().root->id(), transition);
  if (!loaded) world_.log({LogLine::Level::warning, "The scene cannot restart, since it has been deleted."});
}

Result<> Scenes::overlay(const RecordId& scene, bool pause_below) {
  TROUPE_TRY(check(scene));
  if (!std::ranges::contains(opening_, scene, &Overlay::scene)) opening_.push_back({scene, pause_below});
  return {};
}

void Scenes::close(const RecordId& scene) {
  std::erase_if(opening_, [&](const Overlay& overlay) { return overlay.scene == scene; });
  if (find(scene) != nullptr && !std::ranges::contains(closing_, scene)) closing_.push_back(scene);
}

void Scenes::pause(const RecordId& scene, bool paused) {
  if (RunningScene* running = find(scene)) running->paused = paused;
}

std::uint64_t Scenes::half_steps() const {
  if (transition_.style == Transition::Style::none) return 0;
  return static_cast<std::uint64_t>(std::llround(transition_.seconds / 2 / step_seconds));
}

double Scenes::cover() const {
  return half_steps() == 0 ? 0 : static_cast<double>(covered_) / static_cast<double>(half_steps());
}

std::vector<RecordId> Scenes::coming() const { return next_ ? std::vector{next_} : std::vector<RecordId>(); }

bool Scenes::swap_due() const { return next_ && covered_ >= half_steps(); }

void Scenes::start(const RecordId& scene) { open(scene, {}); }

/// With `kept` objects, the scenes that were running go once those have moved over.
RunningScene& Scenes::open(const RecordId& scene, std::span<Object* const> kept) {
  Population& population = world_.state_->population;
  const Record& record = *world_.project().find(scene);
  RunningScene& running = *running_.emplace_back(std::make_unique<RunningScene>());
  running.loaded_at = world_.steps();
  Object& root = population.add_root(record, running);
  for (Object* object : kept) population.rehome(*object, root);
  if (next_ == scene && swap_due()) {
    for (const auto& old : running_ | std::views::take(running_.size() - 1)) population.mark_dying(*old->root);
    population.reap();
    running_.erase(running_.begin(), running_.end() - 1);
  }
  population.add(std::ranges::to<std::vector>(record.children), root);
  return running;
}

void Scenes::swap() {
  Population& population = world_.state_->population;
  std::vector<Object*> kept;
  for (const auto& scene : running_) {
    take_kept(*scene->root, kept);
    for (Object* object : scene->root->children) population.mark_dying(*object);
  }
  // A kept record whose parent goes is an orphan until it is rehomed, and nothing reads the Model meanwhile.
  population.reap();
  paused_by_.clear();
  opening_.clear();
  closing_.clear();
  world_.set_paused(false);
  open(next_, kept);
}

void Scenes::close_now(const RecordId& scene) {
  RunningScene* running = find(scene);
  if (running == nullptr || running == &main()) return;
  world_.state_->population.mark_dying(*running->root);
  world_.state_->population.reap();
  std::erase_if(running_, [&](const auto& other) { return other.get() == running; });
  for (const RecordId& below : paused_by_[scene]) pause(below, false);
  paused_by_.erase(scene);
}

void Scenes::step() {
  if (swap_due()) {
    if (check(next_)) swap();
    next_ = {};
    return;
  }
  if (next_) {
    ++covered_;
  } else if (covered_ > 0) {
    --covered_;
  }
  for (const RecordId& scene : std::exchange(closing_, {})) close_now(scene);
  for (const Overlay& overlay : std::exchange(opening_, {})) {
    if (find(overlay.scene) != nullptr || overlay.scene == next_ || !check(overlay.scene)) continue;
    for (const auto& below : running_) {
      if (overlay.pause_below && !std::exchange(below->paused, true))
        paused_by_[overlay.scene].push_back(below->root->id());
    }
    open(overlay.scene, {});
  }
}

}  // namespace troupe::runtime
