#include "core/render/painter.hpp"

#include "core/base/prefetch.hpp"
#include "core/render/footprints.hpp"
#include "core/render/paint_items.hpp"
#include "core/scene/sight.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe {
namespace {

/// Wider zooms would overflow.
constexpr Range zooms{1e-30, 1e30};
/// In one paint. Further camera textures are clear.
constexpr std::size_t most_camera_textures = 8;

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

/// Whether what is painted of it stays the same as it moves about, with none of it culled, cut or snapped to pixels.
bool is_rigid(const Item& item, const Box& view) {
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  const bool plain =
      sprite != nullptr ? !sprite->repeats() && !sprite->texture->uneven : std::holds_alternative<ShapeLook>(item.look);
  return plain && !item.shaded && item.clip == nullptr && view.contains(item.bounds.min) &&
         view.contains(item.bounds.max);
}

/// The work of one `add`.
class Frame {
 public:
  Frame(Easel& easel, TilePainter& tiles, const Viewport& viewport, const ImageSource& images,
        const PaintOptions& options)
      : list_(easel.list()),
        items_(easel, tiles, images, options),
        viewport_(viewport),
        options_(options),
        turn_(Transform::of({.rotation = options.rotation})) {
    clip_to(nullptr);
  }

  void paint(const Item& item) {
    if (item.clip != clip_) clip_to(item.clip);
    list_.set_owner(item.index);
    items_.paint(item, to_pixels(item));
  }

  void paint(const Stage& stage, Footprints* footprints = nullptr) {
    const std::vector<bool> hidden = left_out(stage, options_.hidden);
    const Sight sight(stage, options_.camera);
    const Box pixels = Transform::of({.rotation = -options_.rotation}).around(options_.area.value_or(list_.view()));
    const double zoom = viewport_.zoom;
    const Box view = Box{viewport_.origin + pixels.min / zoom, viewport_.origin + pixels.max / zoom}.grown(1 / zoom);
    const auto items = stage.drawing_order();
    for (std::size_t at = 0; at < items.size() && !list_.exhausted(); ++at) {
      const Item& item = *items[at];
      if (const std::size_t ahead = at + prefetch_distance; ahead < items.size())
        prefetch(&items[ahead]->local, &items[ahead]->index);
      if (!item.visible || !item.draws || (!hidden.empty() && hidden[item.index]) || !sight.sees(item)) {
        // One that draws nothing may still be a clip area, but then what it clips is not noted.
        if (footprints != nullptr) footprints->note(item, 0, 0);
        continue;
      }
      if (options_.part != PaintOptions::Part::all && item.anchored != (options_.part == PaintOptions::Part::anchored))
        continue;
      if (item.clip != nullptr && !item.clip->bounds.overlaps(view)) continue;
      const std::size_t first = list_.vertex_count();
      if (item.bounds.overlaps(view) || may_show(item, view, options_.time)) paint(item);
      if (footprints != nullptr && is_rigid(item, view)) footprints->note(item, first, list_.vertex_count());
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
    list_.clip_to(areas_);
  }

  ListBuilder& list_;
  ItemPainter items_;
  const Viewport& viewport_;
  const PaintOptions& options_;
  Transform turn_;
  const Item* clip_ = nullptr;
  std::vector<Transform> areas_;
};

}  // namespace

struct Painter::State {
  /// What a camera draws into a texture.
  struct Film {
    /// It has a zoom of its own, and so other glyphs and tiles.
    std::unique_ptr<Painter> painter;
    std::optional<ImageLevels> shot;
    bool taken = false;
  };

  ImageLevels* film(const Picture& texture, const Stage& stage, const ImageSource& images,
                    const PaintOptions& options) {
    static const auto nothing = std::make_shared<const Image>(Image::filled(1, 1));
    if (films_itself) return &cache.levels(nothing, {{0, 0, 1, 1}});
    if (films.size() >= most_camera_textures && !films.contains(texture.drawn)) return nullptr;
    Film& one = films[texture.drawn];
    if (std::exchange(one.taken, true)) return one.shot ? &*one.shot : nullptr;
    const auto camera = std::ranges::find_if(stage.items(), [&](const Item* item) {
      return !item->draws && item->visible && item->record->is("camera") &&
             item->record->get(props::camera_target) == texture.drawn;
    });
    if (camera == stage.items().end() || (*camera)->bounds.empty()) return nullptr;
    const Item& lens = **camera;
    const double zoom = std::min(texture.size.x / lens.local.size().x, texture.size.y / lens.local.size().y);
    const double angle = tidy(angle_of(lens.world.x));
    const Vec2 origin = lens.world.origin - Transform::of({.rotation = angle}).vector(texture.size / 2) / zoom;
    const PixelArea whole{0, 0, static_cast<int>(texture.size.x), static_cast<int>(texture.size.y)};
    if (one.painter == nullptr) one.painter = std::make_unique<Painter>();
    one.painter->state_->films_itself = true;
    const DrawList& seen = one.painter->paint(stage, {origin, zoom, whole.width, whole.height}, images,
                                              {.hidden = options.hidden,
                                               .work_limit = list.work_limit(),
                                               .time = options.time,
                                               .camera = lens.record->id,
                                               .interactive = options.interactive,
                                               .part = PaintOptions::Part::unanchored,
                                               .rotation = -angle});
    list.expect_change(seen.changes_at);
    list.charge(seen.vertices.size());
    one.shot.emplace(nullptr, Cutting{whole})
        .patches.fill(
            {std::make_shared<const Sheet>(Sheet{.rendering = std::make_shared<const Rendering>(seen)}), whole});
    return &*one.shot;
  }

  ListBuilder list;
  PatchCache cache;
  TilePainter tiles;
  Footprints footprints;
  /// By camera texture.
  std::map<RecordId, Film> films;
  /// For a Film's painter, in whose picture camera textures show the placeholder.
  bool films_itself = false;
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

const DrawList* Painter::follow(const Stage& stage) {
  // A camera texture may show what has moved.
  if (!state_->films.empty() || !state_->footprints.follow(stage, state_->list.vertices())) return nullptr;
  return &state_->list.finish();
}

void Painter::begin(const Viewport& viewport, Color background, const PaintOptions& options) {
  state_->list.begin(viewport.width, viewport.height, background, options.work_limit);
  state_->cache.begin_frame();
  state_->footprints.forget();
  if (zooms.contains(viewport.zoom)) state_->tiles.begin_frame({options.time, viewport.zoom, options.interactive});
  std::erase_if(state_->films, [](auto& entry) {
    entry.second.shot.reset();
    return !std::exchange(entry.second.taken, false);
  });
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
  ListBuilder& list = state_->list;
  TilePainter& tiles = state_->tiles;
  if (!zooms.contains(viewport.zoom)) return;
  Easel easel(list, state_->cache, images, viewport.zoom, options.time,
              [&](const Picture& texture) { return state_->film(texture, stage, images, options); });
  const Item* lens = options.camera && !options.plain_camera ? stage.find(options.camera) : nullptr;
  const Box area = options.area.value_or(list.view());
  if (lens == nullptr || !lens->shaded || !(area.size().x > 0 && area.size().y > 0)) {
    // Fewer are painted again in no time.
    constexpr std::size_t least_followed = 2000;
    const bool followed =
        options.interactive && options.rotation == 0 && !options.area && stage.items().size() >= least_followed;
    if (followed) state_->footprints.begin(stage, viewport.zoom);
    Frame(easel, tiles, viewport, images, options).paint(stage, followed ? &state_->footprints : nullptr);
  } else {
    ListBuilder inner = list.nested(static_cast<int>(list.view().max.x), static_cast<int>(list.view().max.y),
                                    options.background.value_or(stage.background()));
    Easel own = easel.over(inner, viewport.zoom);
    Frame(own, tiles, viewport, images, options).paint(stage);
    const Patch patch =
        shaded(easel, list.adopt(std::move(inner)), *lens->shader, lens->record->get(props::camera_size), area);
    list.clip_to(options.area ? std::vector{onto(area)} : std::vector<Transform>());
    list.set_owner(lens->index);
    list.use(patch, false);
    list.add_quad(onto(list.view()), patch.area, {});
  }
  if (const auto wait = tiles.next_change_ms()) list.expect_change(options.time + *wait);
  if (tiles.unfinished()) list.expect_change(options.time);
}

void Painter::add(const Item& item, const Viewport& viewport, const ImageSource& images, const PaintOptions& options) {
  if (!zooms.contains(viewport.zoom)) return;
  Easel easel(state_->list, state_->cache, images, viewport.zoom, options.time);
  Frame(easel, state_->tiles, viewport, images, options).paint(item);
}

void Painter::shade(const Effect& shader, Vec2 size, Color behind, const ImageSource& images,
                    const PaintOptions& options) {
  ListBuilder& list = state_->list;
  const Box view = list.view();
  if (!(view.max.x > 0 && view.max.y > 0)) return;
  ListBuilder drawn = std::move(list);
  list = {};
  list.begin(static_cast<int>(view.max.x), static_cast<int>(view.max.y), behind, drawn.work_limit());
  Easel easel(list, state_->cache, images, 1, options.time);
  const Patch patch = shaded(easel, list.adopt(std::move(drawn)), shader, size, view, options.progress);
  list.use(patch, false);
  list.add_quad(onto(view), patch.area, {});
}

}  // namespace troupe
