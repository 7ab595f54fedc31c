#include "core/render/painter.hpp"

#include "core/base/prefetch.hpp"
#include "core/render/paint_shape.hpp"
#include "core/render/paint_sprite.hpp"
#include "core/render/paint_text.hpp"
#include "core/render/paint_tiles.hpp"
#include "core/scene/sight.hpp"

namespace troupe {
namespace {

/// Wider zooms would overflow.
constexpr Range zooms{1e-30, 1e30};

/// Letters reach out of their box, and soft edges out of any.
bool may_show(const Item& item, const Box& view, double time) {
  if (item.bounds.overlaps(view)) return true;
  if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
    if (!sprite->texture->uneven) return sprite->repeats();
    return sprite->repeats() || item.world.around(sprite->box_of(sprite->texture->at(time), item.local)).overlaps(view);
  }
  const auto* text = std::get_if<TextLook>(&item.look);
  return text != nullptr && item.world.around(item.local.grown((*text)->style.size)).overlaps(view);
}

/// For each item, whether it is or stands under one of `ids`. Empty if there are none.
std::vector<bool> left_out(const Stage& stage, std::span<const RecordId> ids) {
  std::vector<bool> out(ids.empty() ? 0 : stage.items().size());
  for (const RecordId& id : ids) {
    const Item* item = stage.find(id);
    if (item == nullptr || out[item->index]) continue;
    std::fill_n(out.begin() + static_cast<std::ptrdiff_t>(item->index), item->end - item->index, true);
  }
  return out;
}

/// The work of one `paint`.
class Frame {
 public:
  Frame(Easel& easel, TilePainter& tiles, const Viewport& viewport, const ImageSource& images,
        const PaintOptions& options)
      : easel_(easel),
        sprites_(easel),
        tiles_(tiles),
        viewport_(viewport),
        images_(images),
        options_(options),
        turn_(Transform::of({.rotation = options.rotation})) {
    clip_to(nullptr);
  }

  void paint(const Item& item) {
    ListBuilder& list = easel_.list();
    if (item.clip != clip_) clip_to(item.clip);
    const Transform place = to_pixels(item);
    list.set_owner(item.index);
    if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
      sprites_.paint(item, *sprite, place);
    } else if (const auto* shape = std::get_if<ShapeLook>(&item.look)) {
      paint_shape(list, easel_.cache().white(), **shape, place, item.tint);
    } else if (const auto* text = std::get_if<TextLook>(&item.look)) {
      paint_text(list, easel_.cache(), **text, place, item.tint);
      paint_bitmap_letters(easel_, **text, place, item.tint);
    } else if (const auto* tiles = std::get_if<TilesLook>(&item.look)) {
      tiles_.paint(list, **tiles, place, item.tint, images_);
    }
  }

 private:
  Transform to_pixels(const Item& item) const {
    const double zoom = viewport_.zoom;
    const Transform upright{item.world.x * zoom, item.world.y * zoom, (item.world.origin - viewport_.origin) * zoom};
    return options_.rotation == 0 ? upright : turn_ * upright;
  }

  void clip_to(const Item* innermost) {
    clip_ = innermost;
    areas_.clear();
    if (options_.area) areas_.push_back(onto(*options_.area));
    for (const Item* clip = innermost; clip != nullptr; clip = clip->clip) {
      areas_.push_back(to_pixels(*clip) * onto(clip->local));
    }
    easel_.list().clip_to(areas_);
  }

  Easel& easel_;
  SpritePainter sprites_;
  TilePainter& tiles_;
  const Viewport& viewport_;
  const ImageSource& images_;
  const PaintOptions& options_;
  Transform turn_;
  const Item* clip_ = nullptr;
  std::vector<Transform> areas_;
};

}  // namespace

struct Painter::State {
  ListBuilder list;
  PatchCache cache;
  TilePainter tiles;
};

Painter::Painter() : state_(std::make_unique<State>()) {}
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;
Painter::~Painter() = default;

const DrawList& Painter::paint(const Stage& stage, const Viewport& viewport, const ImageSource& images,
                               const PaintOptions& options) {
  begin(viewport, options.background.value_or(stage.background()), options);
  add(stage, viewport, images, options);
  return finish();
}

void Painter::begin(const Viewport& viewport, Color background, const PaintOptions& options) {
  state_->list.begin(viewport.width, viewport.height, background, options.work_limit);
  state_->cache.begin_frame();
  if (zooms.contains(viewport.zoom)) state_->tiles.begin_frame({options.time, viewport.zoom, options.interactive});
}

void Painter::cover(std::span<const Point> strip) {
  const Patch& white = state_->cache.white();
  const Vec2 texel{white.area.x + white.area.width / 2.0, white.area.y + white.area.height / 2.0};
  std::vector<Corner> corners;
  std::vector<std::uint32_t> indices;
  for (const auto& [at, color] : strip) {
    const auto index = static_cast<std::uint32_t>(corners.size());
    corners.push_back({at, texel, color});
    if (index >= 2) indices.insert(indices.end(), {index - 2, index - 1, index});
  }
  state_->list.clip_to({});
  state_->list.use_flat(white);
  state_->list.add_triangles(corners, indices);
}

const DrawList& Painter::finish() { return state_->list.finish(); }

void Painter::add(const Stage& stage, const Viewport& viewport, const ImageSource& images,
                  const PaintOptions& options) {
  auto& [list, cache, tiles] = *state_;
  if (!zooms.contains(viewport.zoom)) return;
  const std::vector<bool> hidden = left_out(stage, options.hidden);
  const Sight sight(stage, options.camera);
  const Box pixels = Transform::of({.rotation = -options.rotation}).around(options.area.value_or(list.view()));
  const Box view =
      Box{viewport.origin + pixels.min / viewport.zoom, viewport.origin + pixels.max / viewport.zoom}.grown(
          1 / viewport.zoom);
  Easel easel(list, cache, images, viewport.zoom, options.time);
  Frame frame(easel, tiles, viewport, images, options);
  const auto items = stage.drawing_order();
  for (std::size_t at = 0; at < items.size() && !list.exhausted(); ++at) {
    const Item& item = *items[at];
    if (const std::size_t ahead = at + prefetch_distance; ahead < items.size())
      prefetch(&items[ahead]->bounds, &items[ahead]->index);
    if (!item.visible || !item.draws || (!hidden.empty() && hidden[item.index]) || !sight.sees(item)) continue;
    if (options.part != PaintOptions::Part::all && item.anchored != (options.part == PaintOptions::Part::anchored))
      continue;
    if (item.clip != nullptr && !item.clip->bounds.overlaps(view)) continue;
    if (may_show(item, view, options.time)) frame.paint(item);
  }
  if (const auto wait = tiles.next_change_ms()) list.expect_change(options.time + *wait);
  if (tiles.unfinished()) list.expect_change(options.time);
}

}  // namespace troupe
