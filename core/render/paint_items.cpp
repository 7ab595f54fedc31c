#include "core/render/paint_items.hpp"

#include "core/render/paint_particles.hpp"
#include "core/render/paint_shape.hpp"
#include "core/render/paint_text.hpp"
#include "core/render/shading.hpp"
#include "core/scene/sight.hpp"

namespace troupe {
namespace {

constexpr double longest_shaded_side = 4096;
/// Up to this side an object is shaded whole, and else only as far as it is in view.
constexpr double longest_whole_side = 512;
/// Of all the objects of one paint. Those after it are drawn plain.
constexpr double most_shaded_pixels = 48e6;
/// What `PaintOptions::work_limit` allows in a second of the CPU renderer's.
constexpr double work_a_second = 2e6;
constexpr Box everywhere{{-1e12, -1e12}, {1e12, 1e12}};

/// In its own coordinates: the box that a shader's u and v go over, and all that it draws.
std::pair<Box, Box> extents_of(const Item& item, double time) {
  if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
    const Box box = sprite->box_of(sprite->texture->at(time), item.local);
    return {box, sprite->repeats() ? everywhere : box};
  }
  if (const auto* particles = std::get_if<ParticlesLook>(&item.look))
    return {(*particles)->reach.grown(1), widest_reach(**particles).value_or(everywhere)};
  const auto* text = std::get_if<TextLook>(&item.look);
  return {item.local, item.local.grown(std::ceil(text != nullptr ? (*text)->style.size / 2 : 1))};
}

}  // namespace

Patch shaded(Easel& easel, DrawList content, const Effect& shader, Vec2 size, const Box& frame, double progress) {
  const PixelArea whole{0, 0, content.width, content.height};
  const Vec2 share{1 / frame.size().x, 1 / frame.size().y};
  Rendering rendering{std::move(content),
                      shader.formula,
                      shader.uniforms,
                      {-frame.min * share, (Vec2{1.0 * whole.width, 1.0 * whole.height} - frame.min) * share}};
  // In the order of `art::uniforms`.
  std::ranges::transform(std::array{easel.time() / 1000, progress, size.x, size.y}, rendering.uniforms.begin(),
                         [](double value) { return static_cast<float>(value); });
  for (const std::optional<Reel>& reel : shader.textures) {
    const Print print = reel ? easel.prepare(easel.now(*reel)) : Print{};
    rendering.textures.push_back(print.levels != nullptr ? easel.cache().patch(*print.levels, 0) : Patch{});
  }
  if (shader.formula->timed) easel.list().expect_change(easel.time() + 1);
  easel.list().charge(static_cast<std::size_t>(shading_seconds(rendering) * work_a_second));
  return {std::make_shared<const Sheet>(Sheet{.rendering = std::make_shared<const Rendering>(std::move(rendering))}),
          whole};
}

// Letters reach out of their box, and soft edges out of any.
bool may_show(const Item& item, const Box& view, double time) {
  if (item.bounds.overlaps(view)) return true;
  if (item.shaded || std::holds_alternative<ParticlesLook>(item.look))
    return item.world.around(extents_of(item, time).second.grown(item.shaded ? item.shader->padding : 0))
        .overlaps(view);
  if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
    if (!sprite->texture->uneven) return sprite->repeats();
    return sprite->repeats() || item.world.around(sprite->box_of(sprite->texture->at(time), item.local)).overlaps(view);
  }
  const auto* text = std::get_if<TextLook>(&item.look);
  return text != nullptr && item.world.around(item.local.grown((*text)->style.size)).overlaps(view);
}

void ItemPainter::paint_plain(const Item& item, const Transform& place, Color tint, bool may_glow) {
  ListBuilder& list = easel_.list();
  if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
    sprites_.paint(item, *sprite, place, tint);
  } else if (const auto* shape = std::get_if<ShapeLook>(&item.look)) {
    paint_shape(list, easel_.cache().white(), **shape, place, tint);
  } else if (const auto* text = std::get_if<TextLook>(&item.look)) {
    paint_text(list, easel_.cache(), **text, place, tint);
    paint_bitmap_letters(easel_, **text, place, tint);
  } else if (const auto* tiles = std::get_if<TilesLook>(&item.look)) {
    tiles_.paint(list, **tiles, place, tint, images_);
  } else if (const auto* particles = std::get_if<ParticlesLook>(&item.look)) {
    const Emitter& emitter = **particles;
    // Where time stands at its start, a field that has only just begun would be nothing to see.
    const bool resting = options_.interactive && options_.time == 0 && emitter.pace > 0;
    const double shown =
        resting ? std::max(0.0, emitter.emission.lifetime / 2 - emitter.prewarm) / emitter.pace : options_.time / 1000;
    paint_particles(easel_, emitter, shown, place, tint, may_glow);
  }
}

bool ItemPainter::paint_shaded(const Item& item, const Transform& place) {
  ListBuilder& list = easel_.list();
  const auto inward = place.inverse();
  const auto [frame, content] = extents_of(item, options_.time);
  if (!inward || !(frame.size().x > 0 && frame.size().y > 0) || std::holds_alternative<TilesLook>(item.look))
    return false;
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  const auto* particles = std::get_if<ParticlesLook>(&item.look);

  // A crisp picture gets whole pixels for each of its own, and so looks as it would with no shader.
  const double density = std::max(length(place.x), length(place.y));
  const bool crisp = sprite != nullptr && !sprite->texture->at(options_.time).smooth && density > 0.99;
  double scale = crisp ? std::ceil(density - 1e-6) : density;
  Box region = content.grown(item.shader->padding);
  if (std::max(region.size().x, region.size().y) * scale > longest_whole_side)
    region = overlap_of(region, inward->around(list.view()).grown(item.shader->padding + 8));
  if (region.empty()) return true;
  scale = std::min(scale, (longest_shaded_side - 2) / std::max(region.size().x, region.size().y));
  const Vec2 first{std::floor((region.min.x - frame.min.x) * scale + 1e-6),
                   std::floor((region.min.y - frame.min.y) * scale + 1e-6)};
  const Vec2 far = (region.max - frame.min) * scale - first;
  const Vec2 size{std::max(1.0, std::ceil(far.x - 1e-6)), std::max(1.0, std::ceil(far.y - 1e-6))};
  const Transform to_plate{{scale, 0}, {0, scale}, -(frame.min * scale + first)};

  Patch own;
  Patch& patch =
      sprite == nullptr
          ? own
          : shared_[{{sprite->texture, item.shader.get()},
                     {frame.size().x, frame.size().y, first.x, first.y, size.x, size.y, scale, 1.0 * sprite->flip_x,
                      1.0 * sprite->flip_y, 1.0 * sprite->repeat_x, 1.0 * sprite->repeat_y}}];
  if (patch.sheet == nullptr) {
    if (!(shaded_pixels_ + size.x * size.y <= most_shaded_pixels)) return false;
    shaded_pixels_ += size.x * size.y;
    ListBuilder inner = list.nested(static_cast<int>(size.x), static_cast<int>(size.y), {0, 0, 0, 0});
    Easel easel = easel_.over(inner, scale);
    ItemPainter(easel, tiles_, images_, options_).paint_plain(item, to_plate, {}, false);
    patch = shaded(easel_, list.adopt(std::move(inner)), *item.shader, frame.size(), to_plate.around(frame),
                   options_.progress);
  }
  list.set_glow(particles != nullptr && (*particles)->effect->formula->glows);
  list.use(patch, !crisp);
  list.add_quad(place * Transform{{size.x / scale, 0}, {0, size.y / scale}, frame.min + first / scale}, patch.area,
                item.tint);
  list.set_glow(false);
  return true;
}

}  // namespace troupe
