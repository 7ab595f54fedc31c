#include "core/render/painter.hpp"

#include "core/render/paint_shape.hpp"
#include "core/render/paint_text.hpp"

namespace troupe {
namespace {

/// Wider zooms would overflow.
constexpr Range zooms{1e-30, 1e30};

/// Letters reach out of their box, and soft edges out of any.
bool may_show(const Item& item, const Box& view) {
  if (item.bounds.overlaps(view)) return true;
  const auto* text = std::get_if<TextLook>(&item.look);
  return text != nullptr && item.world.around(item.local.grown((*text)->style.size)).overlaps(view);
}

void prefetch(const Item& item) {
  __builtin_prefetch(&item.bounds);
  __builtin_prefetch(&item.world.origin);
  __builtin_prefetch(&item.local.max);
  __builtin_prefetch(&item.tint);
}

/// The work of one `paint`.
class Frame {
 public:
  Frame(ListBuilder& list, PatchCache& cache, const Viewport& viewport, const ImageSource& images)
      : list_(list), cache_(cache), viewport_(viewport), images_(images) {}

  void paint(const Item& item) {
    const double zoom = viewport_.zoom;
    const Transform to_pixels{item.world.x * zoom, item.world.y * zoom, (item.world.origin - viewport_.origin) * zoom};
    list_.set_owner(item.index);
    if (const auto* sprite = std::get_if<SpriteLook>(&item.look)) {
      paint_sprite(item, *sprite, to_pixels);
    } else if (const auto* shape = std::get_if<ShapeLook>(&item.look)) {
      paint_shape(list_, cache_.white(), **shape, to_pixels, item.tint);
    } else if (const auto* text = std::get_if<TextLook>(&item.look)) {
      paint_text(list_, cache_, **text, to_pixels, item.tint);
    }
  }

 private:
  void paint_sprite(const Item& item, const SpriteLook& sprite, const Transform& to_pixels) {
    const Box& box = item.local;
    const Vec2 origin = to_pixels.point({sprite.flip_x ? box.max.x : box.min.x, sprite.flip_y ? box.max.y : box.min.y});
    const Vec2 across = to_pixels.x * (sprite.flip_x ? -box.size().x : box.size().x);
    const Vec2 down = to_pixels.y * (sprite.flip_y ? -box.size().y : box.size().y);

    ImageLevels& levels = levels_of(*sprite.texture);
    const double width = levels.image->width;
    const double height = levels.image->height;
    // The picture's pixels for one of the image's, squared, along the side that shrinks less.
    double density = std::max(dot(across, across) / (width * width), dot(down, down) / (height * height));
    // A crisp image stays crisp as the game would show it, and blends only where the view is zoomed out.
    const bool smooth = sprite.texture->smooth || (viewport_.zoom < 1 && density < 0.99);
    std::size_t level = 0;
    for (; smooth && density <= 0.3 && level + 1 < levels.patches.size(); density *= 4) ++level;

    const Patch& patch = cache_.patch(levels, level);
    list_.use(patch, smooth);
    list_.add_quad({across, down, origin}, patch.area, item.tint);
  }

  ImageLevels& levels_of(const Texture& texture) {
    if (texture.slot >= levels_.size()) levels_.resize(texture.slot + 1);
    ImageLevels*& levels = levels_[texture.slot];
    if (levels == nullptr) {
      const auto image = texture.file.empty() || !images_ ? nullptr : images_(texture.file);
      levels = image == nullptr || image->pixels.empty() ? &cache_.placeholder() : &cache_.levels(image);
    }
    return *levels;
  }

  ListBuilder& list_;
  PatchCache& cache_;
  const Viewport& viewport_;
  const ImageSource& images_;
  std::vector<ImageLevels*> levels_;
};

}  // namespace

struct Painter::State {
  ListBuilder list;
  PatchCache cache;
};

Painter::Painter() : state_(std::make_unique<State>()) {}
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;
Painter::~Painter() = default;

const DrawList& Painter::paint(const Stage& stage, const Viewport& viewport, const ImageSource& images,
                               const PaintOptions& options) {
  ListBuilder& list = state_->list;
  list.begin(viewport.width, viewport.height, options.background.value_or(stage.background()), options.work_limit);
  state_->cache.begin_frame();
  if (!zooms.contains(viewport.zoom)) return list.finish();

  std::unordered_set<const Item*> hidden;
  for (const RecordId& id : options.hidden) hidden.insert(stage.find(id));
  const Box view = Box{viewport.origin, viewport.origin + list.view().max / viewport.zoom}.grown(1 / viewport.zoom);
  Frame frame(list, state_->cache, viewport, images);
  const auto items = stage.items();
  for (std::size_t index = 0; index < items.size() && !list.exhausted();) {
    const Item& item = *items[index];
    // Items lie apart in memory, and waiting for each would take longer than drawing it.
    if (index + 8 < items.size()) prefetch(*items[index + 8]);
    if (!item.visible || (!hidden.empty() && hidden.contains(&item))) {
      index = item.end;
      continue;
    }
    if (item.draws && may_show(item, view)) frame.paint(item);
    ++index;
  }
  return list.finish();
}

}  // namespace troupe
