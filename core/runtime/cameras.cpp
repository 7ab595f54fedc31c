#include "core/runtime/cameras.hpp"

#include "core/runtime/world.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

Box area_of(const Object& camera, Vec2 screen) {
  const Vec2 at = camera.get(props::screen_at) * screen;
  return {at, at + camera.get(props::screen_size) * screen};
}

/// Screen pixels for a unit of the scene: as many as show all that the camera frames.
double magnification(const Object& camera, const Box& area) {
  const Vec2 framed = camera.get(props::camera_size) / camera.get(props::zoom);
  return std::min(area.size().x / framed.x, area.size().y / framed.y);
}

/// The nearest middle from which the view stays within the camera's bounds.
Vec2 within_bounds(const Object& camera, Vec2 middle, Vec2 screen) {
  const Box area = area_of(camera, screen);
  const double zoom = magnification(camera, area);
  if (!(zoom > 0)) return middle;
  const Vec2 half = area.size() / zoom / 2;
  const auto limit = [](double value, double start, double size, double margin) {
    if (size <= 0) return value;
    return size <= 2 * margin ? start + size / 2 : std::clamp(value, start + margin, start + size - margin);
  };
  const Vec2 at = camera.get(props::bounds_at);
  const Vec2 size = camera.get(props::bounds_size);
  return {limit(middle.x, at.x, size.x, half.x), limit(middle.y, at.y, size.y, half.y)};
}

}  // namespace

void Cameras::follow(Object& camera, bool at_once) {
  Object* target = world_.resolve(camera, camera.get(props::follow));
  const auto to_parent = camera.parent->world().inverse();
  if (target == nullptr || !to_parent) return;
  const Vec2 middle = camera.world().origin;
  const Vec2 away = mover_of(*target).world().origin - middle;
  const Vec2 slack = at_once ? Vec2{} : camera.get(props::dead_zone) / 2;
  const Vec2 wanted =
      middle + away - Vec2{std::clamp(away.x, -slack.x, slack.x), std::clamp(away.y, -slack.y, slack.y)};
  const double smoothing = at_once ? 0 : camera.get(props::smoothing);
  const double share = smoothing > 0 ? 1 - std::exp2(-world_.delta() / smoothing) : 1;
  Pose pose = camera.pose;
  pose.position = to_parent->point(middle + (within_bounds(camera, wanted, world_.screen()) - middle) * share);
  world_.place(camera, pose);
}

void Cameras::step() {
  for (Rig& rig : rigs_) {
    if (!world_.runs(*rig.camera)) continue;
    follow(*rig.camera, false);
    rig.shake_left = std::max(0.0, rig.shake_left - world_.delta());
  }
}

void Cameras::added(std::span<Object* const> objects) {
  for (Object* object : objects) {
    if (!object->is("camera")) continue;
    rigs_.push_back({object});
    follow(*object, true);
  }
}

void Cameras::removed(std::span<Object* const>) {
  std::erase_if(rigs_, [](const Rig& rig) { return rig.camera->dying; });
}

std::vector<Shot> shots_of(const World& world, const RunningScene& scene) {
  const Vec2 screen = world.screen();
  std::vector<Shot> shots;
  for (const Cameras::Rig& rig : world.cameras().rigs_) {
    const Object& camera = *rig.camera;
    const Box area = area_of(camera, screen);
    const double zoom = magnification(camera, area);
    if (camera.scene != &scene || !camera.visible() || !(zoom > 0) || camera.get(props::camera_target)) continue;
    const Transform placed = camera.world();
    Vec2 middle = within_bounds(camera, placed.origin, screen);
    if (rig.shake_left > 0) {
      // A function of the time left, so that shaking takes nothing from the game's random numbers.
      const double reach = rig.shake_strength * rig.shake_left / rig.shake_seconds;
      middle = middle + Vec2{std::sin(rig.shake_left * 131), std::cos(rig.shake_left * 97)} * reach;
    }
    // A camera under a mirrored object, such as a character that turns round, stays upright.
    const bool mirrored = cross(placed.x, placed.y) < 0 && placed.x.x < 0;
    Transform to_screen = Transform::of({{}, -angle_of(mirrored ? -placed.x : placed.x), {zoom, zoom}});
    to_screen.origin = area.center() - to_screen.vector(middle);
    shots.push_back({&camera, area, to_screen});
  }
  if (shots.empty()) shots.push_back({nullptr, {{}, screen}, {}});
  return shots;
}

void shake(World& world, const Object& camera, double strength, double seconds) {
  if (!std::isfinite(strength) || !std::isfinite(seconds) || seconds <= 0) return;
  for (Cameras::Rig& rig : world.cameras().rigs_) {
    if (rig.camera == &camera) rig = {rig.camera, strength, seconds, seconds};
  }
}

}  // namespace troupe::runtime
