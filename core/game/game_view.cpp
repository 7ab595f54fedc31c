#include "core/game/game_view.hpp"

#include <numbers>

#include "core/render/painter.hpp"
#include "core/render/rasterizer.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/scenes.hpp"
#include "core/scene/artwork.hpp"
#include "core/scene/effects.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

using Strip = std::vector<Painter::Point>;

Strip filled(const Box& box, Color color) {
  const auto corners = box.corners();
  return {{corners[0], color}, {corners[1], color}, {corners[3], color}, {corners[2], color}};
}

Color faded(Color color, double share) {
  color.a = static_cast<std::uint8_t>(std::lround(color.a * share));
  return color;
}

/// All that lies outside a circle which closes on `center`.
Strip iris(Vec2 size, Vec2 center, double cover, Color color) {
  constexpr int sides = 96;
  const double reach =
      length({std::max(center.x, size.x - center.x), std::max(center.y, size.y - center.y)}) * 1.01 + 1;
  Strip strip;
  for (int side = 0; side <= sides; ++side) {
    const double angle = 2 * std::numbers::pi * (side % sides) / sides;
    const Vec2 way{std::cos(angle), std::sin(angle)};
    strip.insert(strip.end(), {{center + way * (reach * (1 - cover)), color}, {center + way * reach, color}});
  }
  return strip;
}

/// A curtain with a soft edge. It comes in from one side, and leaves by the other.
Strip wipe(Vec2 size, double degrees, double cover, bool opening, Color color) {
  const Vec2 way = Transform::of({.rotation = opening ? degrees + 180 : degrees}).x;
  const Vec2 across = Vec2{-way.y, way.x} * length(size);
  const double half = (std::abs(way.x) * size.x + std::abs(way.y) * size.y) / 2 + 1;
  const double soft = half / 12;
  const double edge = -half + cover * (2 * half + soft);
  Strip strip;
  for (const auto& [along, shade] : {std::pair(-half - soft, color), {edge - soft, color}, {edge, faded(color, 0)}}) {
    const Vec2 middle = size / 2 + way * along;
    strip.insert(strip.end(), {{middle - across, shade}, {middle + across, shade}});
  }
  return strip;
}

Strip curtain(const Scenes& scenes, Vec2 size) {
  const Transition& transition = scenes.transition();
  const double cover = scenes.cover();
  switch (transition.style) {
    case Transition::Style::iris:
      return iris(size, size * transition.center, cover, transition.color);
    case Transition::Style::wipe:
      return wipe(size, transition.angle, cover, scenes.opening(), transition.color);
    case Transition::Style::pixelate:
      return filled({{}, size}, faded(transition.color, std::pow(cover, 4)));
    default:
      return filled({{}, size}, faded(transition.color, cover));
  }
}

/// How many pixels of the picture make one block, along a side.
double block_of(const World& world, int width) {
  const Scenes& scenes = world.scenes();
  if (scenes.transition().style != Transition::Style::pixelate) return 1;
  return std::max(1.0, scenes.cover() * scenes.transition().block * width / world.screen().x);
}

}  // namespace

Box screen_in(const Model& project, Vec2 window) {
  const Vec2 screen = screen_of(project);
  const Record* settings = project.find(settings_id());
  double zoom = std::min(window.x / screen.x, window.y / screen.y);
  if (settings != nullptr && settings->get(props::scaling) == "pixels" && zoom > 1) zoom = std::floor(zoom);
  const Vec2 size{std::max(1.0, std::round(screen.x * zoom)), std::max(1.0, std::round(screen.y * zoom))};
  const Vec2 corner{std::floor((window.x - size.x) / 2), std::floor((window.y - size.y) / 2)};
  return {corner, corner + size};
}

struct GameView::State {
  void add_shot(Stage& stage, const Shot& shot, double scale, const ImageSource& images, PaintOptions options) {
    const auto to_scene = shot.to_screen.inverse();
    if (!to_scene) return;
    stage.look_from(to_scene->point(shot.area.center()));
    const double zoom = length(shot.to_screen.x) * scale;
    options.part = PaintOptions::Part::unanchored;
    options.rotation = tidy(angle_of(shot.to_screen.x));
    if (shot.camera != nullptr) options.camera = shot.camera->id();
    // On whole pixels, or the edges of tiles would shimmer as the camera glides.
    const Vec2 corner = to_scene->origin * zoom;
    painter.add(stage, {Vec2{std::round(corner.x), std::round(corner.y)} / zoom, zoom}, images, options);
  }

  void add_transition(const World& running, Vec2 size, const ImageSource& images, PaintOptions options) {
    const Transition& transition = running.scenes().transition();
    effects.look_again();
    const auto shader = transition.style == Transition::Style::shader
                            ? effects.shader(running.model(), transition.shader, nullptr, {})
                            : nullptr;
    if (shader == nullptr) return painter.cover(curtain(running.scenes(), size));
    options.progress = running.scenes().cover();
    painter.shade(*shader, running.screen(), {transition.color.r, transition.color.g, transition.color.b}, images,
                  options);
  }

  Painter painter;
  ArtShelf art;
  EffectShelf effects{art};
  /// By the serial of a scene's root.
  std::map<Serial, Stage> stages;
  const World* world = nullptr;
  std::uint64_t steps = 0;
};

GameView::GameView() : state_(std::make_unique<State>()) {}
GameView::~GameView() = default;

const DrawList& GameView::paint(const World& world, int width, int height, const ImageSource& images,
                                const FontSource& fonts, std::size_t work_limit) {
  State& state = *state_;
  if (std::exchange(state.world, &world) != &world || world.steps() < state.steps) state.stages.clear();
  state.steps = world.steps();
  std::erase_if(state.stages, [&](const auto& entry) { return world.find(entry.first) == nullptr; });

  const double block = block_of(world, width);
  const Vec2 size{std::ceil(width / block), std::ceil(height / block)};
  const double scale = size.x / world.screen().x;
  const Scenes& scenes = world.scenes();
  const PaintOptions whole{.work_limit = work_limit, .time = world.time() * 1000};
  const double zoom = length(shots_of(world, scenes.main()).front().to_screen.x) * scale;
  Color ground = scenes.main().root->get(props::background);
  ground.a = 255;
  state.painter.begin({{}, zoom, static_cast<int>(size.x), static_cast<int>(size.y)}, ground, whole);

  for (const auto& scene : scenes.running()) {
    Stage& stage = state.stages[scene->root->serial];
    world.stage(stage, *scene, fonts);
    const bool overlay = scene.get() != &scenes.main();
    // An overlay shows what is under it, unless it has been given a background.
    if (overlay && scene->root->record->values.contains(props::background.key))
      state.painter.cover(filled({{}, size}, stage.background()));
    for (const Shot& shot : shots_of(world, *scene)) {
      PaintOptions options = whole;
      options.background = overlay ? Color{0, 0, 0, 0} : ground;
      if (shot.area != Box{{}, world.screen()}) {
        options.area = Box{shot.area.min * scale, shot.area.max * scale};
        if (!overlay) state.painter.cover(filled(*options.area, ground));
      }
      state.add_shot(stage, shot, scale, images, std::move(options));
    }
    PaintOptions on_screen = whole;
    on_screen.part = PaintOptions::Part::anchored;
    state.painter.add(stage, {{}, scale}, images, on_screen);
  }
  if (scenes.cover() > 0) state.add_transition(world, size, images, whole);
  return state.painter.finish();
}

Image GameView::picture(const World& world, int width, int height, const ImageSource& images, const FontSource& fonts,
                        std::size_t work_limit) {
  Image small = rasterize(paint(world, width, height, images, fonts, work_limit));
  if (small.width == width && small.height == height) return small;
  Image whole = Image::filled(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) whole.at(x, y) = small.at(x * small.width / width, y * small.height / height);
  }
  return whole;
}

}  // namespace troupe::runtime
