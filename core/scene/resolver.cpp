#include "core/scene/resolver.hpp"

#include "core/scene/image.hpp"
#include "core/scene/shape.hpp"

namespace troupe {
namespace {

/// Past this an item counts as nowhere, which leaves room to multiply coordinates without overflow.
constexpr double farthest = 1e60;

Box box_at(Vec2 size, Vec2 pivot) { return {-(size * pivot), size - size * pivot}; }

std::size_t choice(const Values& values, const Property<Text>& property) {
  return static_cast<std::size_t>(std::ranges::find(property.choices, values.get(property)) - property.choices.begin());
}

bool read_texture(Texture& texture, const RecordId& id, const Model& model, const Previews& previews) {
  Texture fresh{.size = missing_texture_size, .slot = texture.slot};
  if (const Record* record = model.find_live(id); record != nullptr && record->is("texture")) {
    const Values values(*record, previews);
    fresh.file = record->get(props::file);
    fresh.smooth = values.get(props::filter) == "smooth";
    if (const Vec2 size = values.get(props::texture_size); size.x > 0 && size.y > 0) fresh.size = size;
  }
  const bool changed = fresh.file != texture.file || fresh.size != texture.size || fresh.smooth != texture.smooth;
  texture = std::move(fresh);
  return changed;
}

bool resolve_shape(Item& item, const Values& values) {
  ShapeStyle style{.form = static_cast<ShapeStyle::Form>(choice(values, props::shape)),
                   .box = box_at(values.get(props::shape_size), values.get(props::shape_pivot)),
                   .corner_radius = values.get(props::corner_radius),
                   .points = values.get(props::points),
                   .fill = values.get(props::fill),
                   .stroke = values.get(props::stroke),
                   .stroke_width = values.get(props::stroke_width)};
  const auto* old = std::get_if<ShapeLook>(&item.look);
  if (old == nullptr || (*old)->style() != style) item.look = std::make_shared<const Shape>(std::move(style));
  const Shape& shape = *std::get<ShapeLook>(item.look);
  item.local = shape.bounds();
  return shape.fills() || shape.strokes();
}

bool resolve_text(Item& item, const Values& values, const Typesetter& typesetter) {
  TextStyle style{.text = std::string(values.get(props::text)),
                  .size = values.get(props::font_size),
                  .bold = values.get(props::bold),
                  .color = values.get(props::color),
                  .align = static_cast<double>(choice(values, props::align)) / 2,
                  .wrap_width = values.get(props::wrap_width),
                  .pivot = values.get(props::pivot)};
  const auto* old = std::get_if<TextLook>(&item.look);
  if (old == nullptr || (*old)->style != style) {
    item.look = std::make_shared<const TextBlock>(typesetter.set(std::move(style)));
  }
  const TextBlock& block = *std::get<TextLook>(item.look);
  item.local = block.box;
  return !block.glyphs.empty() && block.style.color.a > 0;
}

bool in_reach(Vec2 v) { return std::abs(v.x) < farthest && std::abs(v.y) < farthest; }

}  // namespace

OwnStyle Resolver::resolve(Item& item, const Model& model, const Previews& previews) {
  const Record& record = *item.record;
  const Values values(record, previews);
  OwnStyle own;
  item.pose = {};
  item.local = {};
  if (record.kind == nullptr || record.is(Family::object)) {
    item.pose = {values.get(props::position), values.get(props::rotation), values.get(props::scale)};
    own = {Transform::of(item.pose), values.get(props::tint), values.get(props::visible), values.get(props::locked)};
    own.tint.a = static_cast<std::uint8_t>(std::lround(own.tint.a * values.get(props::opacity)));
  }
  if (record.is("sprite")) {
    const Texture& used = texture(values.get(props::texture), model, previews);
    item.look = SpriteLook{&used, values.get(props::flip_x), values.get(props::flip_y)};
    item.local = box_at(used.size, values.get(props::pivot));
    own.has_content = true;
  } else if (record.is("shape")) {
    own.has_content = resolve_shape(item, values);
  } else if (record.is("text")) {
    own.has_content = resolve_text(item, values, typesetter_);
  } else {
    item.look = {};
    if (record.is("camera")) item.local = box_at(values.get(props::camera_size) / values.get(props::zoom), {0.5, 0.5});
  }
  return own;
}

const Texture& Resolver::texture(const RecordId& id, const Model& model, const Previews& previews) {
  const auto [entry, added] = textures_.try_emplace(id);
  if (added) {
    entry->second.slot = textures_.size() - 1;
    read_texture(entry->second, id, model, previews);
  }
  return entry->second;
}

bool Resolver::refresh_texture(const RecordId& id, const Model& model, const Previews& previews) {
  const auto found = textures_.find(id);
  return found != textures_.end() && read_texture(found->second, id, model, previews);
}

bool Resolver::refresh_textures(const Model& model, const Previews& previews) {
  bool changed = false;
  for (auto& [id, entry] : textures_) changed |= read_texture(entry, id, model, previews);
  return changed;
}

void inherit(Item& item, const OwnStyle& own, const Transform* carry) {
  const Item* parent = item.parent;
  item.world = parent == nullptr ? own.transform : parent->world * own.transform;
  if (carry != nullptr) item.world = *carry * item.world;
  item.tint = parent == nullptr ? own.tint : multiplied(parent->tint, own.tint);
  item.visible = own.visible && (parent == nullptr || parent->visible);
  item.locked = own.locked || (parent != nullptr && parent->locked);
  const bool reachable = in_reach(item.world.x) && in_reach(item.world.y) && in_reach(item.world.origin);
  item.bounds = reachable && !item.local.empty() ? item.world.around(item.local) : Box{};
  item.draws = own.has_content && !item.bounds.empty() && item.tint.a > 0 && cross(item.world.x, item.world.y) != 0;
}

}  // namespace troupe
