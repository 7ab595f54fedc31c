#include "core/scene/resolver.hpp"

#include "core/scene/shape.hpp"
#include "core/scene/stage.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/game_properties.hpp"
#include "core/tiles/layout.hpp"

namespace troupe {
namespace {

/// What is clicked and framed of an emitter. Its particles may fill the scene.
constexpr Vec2 emitter_grip{16, 16};

Box box_at(Vec2 size, Vec2 pivot) { return {-(size * pivot), size - size * pivot}; }

ShapeStyle shape_style(const Values& values) {
  return {.form = static_cast<ShapeStyle::Form>(values.choice(props::shape)),
          .box = box_at(values.get(props::shape_size), values.get(props::shape_pivot)),
          .corner_radius = values.get(props::corner_radius),
          .points = values.get(props::points),
          .fill = values.get(props::fill),
          .stroke = values.get(props::stroke),
          .stroke_width = values.get(props::stroke_width)};
}

ShapeStyle button_style(const Values& values) {
  return {.form = ShapeStyle::Form::rectangle,
          .box = box_at(values.get(props::button_size), values.get(props::pivot)),
          .corner_radius = values.get(props::button_radius),
          .fill = values.get(props::button_fill)};
}

bool resolve_shape(Item& item, ShapeStyle style) {
  const auto* old = std::get_if<ShapeLook>(&item.look);
  if (old == nullptr || (*old)->style() != style) item.look = std::make_shared<const Shape>(std::move(style));
  const Shape& shape = *std::get<ShapeLook>(item.look);
  item.local = shape.bounds();
  return shape.fills() || shape.strokes();
}

}  // namespace

OwnStyle Resolver::resolve(Item& item, const Reading& reading) {
  const Record& record = *item.record;
  const Values values(record, reading.over);
  OwnStyle own;
  item.pose = {};
  item.local = {};
  if (record.kind == nullptr || record.is(Family::object)) {
    item.pose = {values.get(props::position), values.get(props::rotation), values.get(props::scale)};
    own = {Transform::of(item.pose), values.get(props::tint), values.get(props::visible), values.get(props::locked)};
    own.tint.a = static_cast<std::uint8_t>(std::lround(own.tint.a * values.get(props::opacity)));
    if (const std::size_t anchor = values.choice(props::anchor))
      own.anchor = props::anchor_point(anchor, screen_of(reading.model));
    own.z = values.get(props::z);
    own.parallax = values.get(props::parallax);
    if (const Text layer = values.get(props::render_layer); !layer.empty()) {
      own.render_layer = *render_layers_.emplace(layer).first;
    }
  }
  own.sort_y = values.get(props::sort_y);
  if (record.is("sprite")) {
    resolve_sprite(item, values, reading);
    own.has_content = true;
  } else if (record.is("shape")) {
    own.has_content = resolve_shape(item, shape_style(values));
  } else if (record.is("button")) {
    own.has_content = resolve_shape(item, button_style(values));
    if (values.get(props::disabled)) own.tint.a /= 2;
  } else if (record.is("text")) {
    own.has_content = resolve_text(item, values, reading);
  } else if (record.is("emitter")) {
    ParticlesLook particles = assets_.effects().emitter(reading.model, values, reading.over);
    own.has_content = particles != nullptr;
    own.has_effects = true;
    item.look = own.has_content ? Look(std::move(particles)) : Look();
    item.local = box_at(emitter_grip, {0.5, 0.5});
  } else if (record.is("tilelayer")) {
    const TilesLook tiles = tiles_of(item, reading);
    item.look = tiles;
    item.local = tiles->bounds();
    own.tiles_revision = tiles->revision();
    own.has_content = true;
  } else {
    item.look = {};
    own.clips = record.is("clip");
    if (own.clips) item.local = box_at(values.get(props::clip_size), values.get(props::pivot));
    if (record.is("camera")) item.local = box_at(values.get(props::camera_size) / values.get(props::zoom), {0.5, 0.5});
  }
  const RecordId shader = values.get(props::shader);
  own.has_effects = own.has_effects || shader;
  item.shader = assets_.effects().shader(reading.model, shader, &values, reading.over);
  item.shaded = item.shader != nullptr;
  return own;
}

bool Resolver::tiles_changed(const Item& item, const OwnStyle& own, const Reading& reading) {
  const TilesLook tiles = tiles_of(item, reading);
  return tiles != std::get<TilesLook>(item.look) || tiles->revision() != own.tiles_revision;
}

void Resolver::forget() {
  assets_.forget();
  render_layers_.clear();
}

void Resolver::resolve_sprite(Item& item, const Values& values, const Reading& reading) {
  const Text tile = values.get(props::sprite_tile);
  const Texture& texture = assets_.texture(values.get(props::texture),
                                           tile.empty() ? TileId{} : TileId::parse(tile).value_or(TileId{}), reading);
  const Picture& first = texture.pictures.front();
  const Vec2 size = values.get(props::sprite_size);
  const std::optional<Vec2> pivot = values.stated(props::sprite_pivot);
  const Text repeat = values.get(props::repeat);
  item.look = SpriteLook{.texture = &texture,
                         .flip_x = values.get(props::flip_x),
                         .flip_y = values.get(props::flip_y),
                         .repeat_x = repeat == "x" || repeat == "both",
                         .repeat_y = repeat == "y" || repeat == "both",
                         .own_width = size.x > 0,
                         .own_height = size.y > 0,
                         .own_pivot = pivot.has_value()};
  item.local =
      box_at({size.x > 0 ? size.x : first.size.x, size.y > 0 ? size.y : first.size.y}, pivot.value_or(first.pivot));
}

bool Resolver::resolve_text(Item& item, const Values& values, const Reading& reading) {
  const Typeface& typeface = assets_.typeface(values.get(props::font), reading);
  TextStyle style{.text = std::string(values.get(props::text)),
                  .size = values.get(props::font_size),
                  .bold = values.get(props::bold),
                  .color = values.get(props::color),
                  .align = static_cast<double>(values.choice(props::align)) / 2,
                  .wrap_width = values.get(props::wrap_width),
                  .pivot = values.get(props::pivot),
                  .font = typeface.font,
                  .sheet = typeface.sheet.file,
                  .drawn_sheet = typeface.sheet.art,
                  .smooth = typeface.sheet.smooth};
  const auto* old = std::get_if<TextLook>(&item.look);
  if (old == nullptr || (*old)->style != style) {
    item.look = std::make_shared<const TextBlock>(typesetter_.set(std::move(style)));
  }
  const TextBlock& block = *std::get<TextLook>(item.look);
  item.local = block.box;
  return !block.glyphs.empty() && block.style.color.a > 0;
}

TilesLook Resolver::tiles_of(const Item& item, const Reading& reading) {
  const auto preview_of = [&](const Record* record) {
    return record != nullptr && reading.over ? reading.over(record->id) : nullptr;
  };
  const Record& layer = *item.record;
  // An inner layer's values already hold the preview of the layer in the prefab.
  const JsonObject* strokes = item.instance != nullptr ? &layer.values : preview_of(&layer);
  return tiles_.view(reading.model, layer, strokes, preview_of(tilemap_of(layer)));
}

}  // namespace troupe
