#include "core/runtime/pointing.hpp"

#include "core/runtime/cameras.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/world.hpp"
#include "core/scene/hit_test.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

std::optional<Shot> shot_at(const World& world, const RunningScene& scene, Vec2 pointer) {
  for (const Shot& shot : shots_of(world, scene) | std::views::reverse) {
    if (shot.area.contains(pointer)) return shot;
  }
  return std::nullopt;
}

Box box_of(const Object& button) {
  const Vec2 size = button.get(props::button_size);
  const Vec2 corner = -(size * button.get(props::pivot));
  return {corner, corner + size};
}

Vec2 middle_of(const Object& button) { return button.world().point(box_of(button).center()); }

}  // namespace

std::optional<Vec2> Pointing::pointer_in(const RunningScene& scene) const {
  const std::optional<Vec2> pointer = world_.input().now.pointer;
  const auto shot = pointer ? shot_at(world_, scene, *pointer) : std::nullopt;
  const auto to_scene = shot ? shot->to_screen.inverse() : std::nullopt;
  return to_scene ? std::optional(to_scene->point(*pointer)) : std::nullopt;
}

Object* Pointing::find_under_pointer() {
  const std::optional<Vec2> pointer = world_.input().now.pointer;
  if (!pointer) return nullptr;
  for (const auto& scene : world_.scenes().running() | std::views::reverse) {
    // It is given no images and no fonts, since what has loaded by now must not change a run.
    Stage& stage = stages_[scene->root->id()];
    world_.stage(stage, *scene);
    for (const Item* item : items_at(stage, *pointer, 0, {}, {.inner = true})) {
      if (item->anchored) return world_.find(item->record->id);
    }
    const auto shot = shot_at(world_, *scene, *pointer);
    const auto to_scene = shot ? shot->to_screen.inverse() : std::nullopt;
    if (!to_scene) continue;
    stage.look_from(to_scene->point(shot->area.center()));
    const HitOptions options{.camera = shot->camera != nullptr ? shot->camera->id() : RecordId(), .inner = true};
    for (const Item* item : items_at(stage, to_scene->point(*pointer), 0, {}, options)) {
      if (!item->anchored) return world_.find(item->record->id);
    }
  }
  return nullptr;
}

Object* Pointing::under_pointer() {
  if (!under_pointer_) {
    const Object* found = find_under_pointer();
    under_pointer_ = found != nullptr ? found->serial : Serial::none;
  }
  return world_.find(*under_pointer_);
}

Object* Pointing::pressed() const { return world_.find(pressed_); }
Object* Pointing::focus() const { return world_.find(focus_); }

/// Those of the frontmost scene that has any, so that a pause screen shuts out what lies under it.
std::vector<Object*> Pointing::usable_buttons() const {
  std::vector<Object*> usable;
  for (const auto& scene : world_.scenes().running() | std::views::reverse) {
    for (Object* button : buttons_) {
      if (button->scene == scene.get() && world_.runs(*button) && button->visible() && !button->get(props::disabled))
        usable.push_back(button);
    }
    if (!usable.empty()) break;
  }
  return usable;
}

Object* Pointing::button_at_pointer(std::span<Object* const> buttons) const {
  if (buttons.empty() || !world_.input().now.pointer) return nullptr;
  const std::optional<Vec2> in_scene = pointer_in(*buttons.front()->scene);
  for (Object* button : buttons | std::views::reverse) {
    const std::optional<Vec2> pointer = button->anchored ? world_.input().now.pointer : in_scene;
    const auto inwards = button->world().inverse();
    if (pointer && inwards && box_of(*button).contains(inwards->point(*pointer))) return button;
  }
  return nullptr;
}

void Pointing::move_focus(std::span<Object* const> buttons) {
  auto choosable = buttons | std::views::filter([](const Object* button) { return button->get(props::takes_focus); });
  const Object* from = focus();
  if (!std::ranges::contains(choosable, from)) {
    focus_ = choosable.empty() ? Serial::none : choosable.front()->serial;
    return;
  }
  constexpr std::pair<Text, Vec2> ways[] = {{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}};
  for (const auto& [action, way] : ways) {
    if (!world_.input().pressed(action)) continue;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Object* button : choosable) {
      const Vec2 away = middle_of(*button) - middle_of(*from);
      // One that is in line beats a nearer one off to the side.
      const double distance = dot(away, way) + 3 * std::abs(cross(away, way));
      if (dot(away, way) <= 0.5 || distance >= nearest) continue;
      nearest = distance;
      focus_ = button->serial;
    }
  }
}

void Pointing::step() {
  under_pointer_.reset();
  pressed_ = Serial::none;
  if (buttons_.empty()) return;
  const InputState& input = world_.input();
  const std::vector<Object*> usable = usable_buttons();
  const Object* hovered = button_at_pointer(usable);
  move_focus(usable);
  if (hovered != nullptr && hovered->get(props::takes_focus) && input.now.pointer != input.before.pointer)
    focus_ = hovered->serial;

  if (input.pressed("accept")) pressed_ = focus_;
  if (input.pressed("click") && hovered != nullptr) held_ = hovered->serial;
  if (input.released("click") && hovered != nullptr && held_ == hovered->serial) pressed_ = held_;
  if (!input.held("click")) held_ = Serial::none;

  for (const Object* button : buttons_) {
    const bool focused = button->serial == focus_;
    const bool down = (button == hovered && button->serial == held_) || (focused && input.held("accept"));
    const bool lit = focused || (button == hovered && !button->get(props::takes_focus));
    const Color color = button->get(down ? props::pressed_fill : props::focus_fill);
    world_.show(*button, props::button_fill.key, down || lit ? Json(color.text()) : Json());
  }
}

void Pointing::added(std::span<Object* const> objects) {
  std::ranges::copy_if(objects, std::back_inserter(buttons_),
                       [](const Object* object) { return object->is("button"); });
}

void Pointing::removed(std::span<Object* const> objects) {
  std::erase_if(buttons_, [](const Object* button) { return button->dying; });
  if (objects.back()->parent == nullptr) stages_.clear();
}

void Pointing::hash(StateHash& hash) const {
  hash.add(std::to_underlying(focus_));
  hash.add(std::to_underlying(held_));
}

}  // namespace troupe::runtime
