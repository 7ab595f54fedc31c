// Sprites, shapes and text as Tiled's objects, and prefabs as its templates.
#include "core/base/text.hpp"
#include "core/formats/tiled/exporting.hpp"
#include "core/formats/tiled/writer.hpp"
#include "core/scene/typesetter.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::tiled {
namespace {

constexpr std::array<std::string_view, 7> form_keys{"gid",     "text",  "polygon", "polyline",
                                                    "ellipse", "point", "capsule"};

/// An object before it is placed, in its record's coordinates as scaled.
struct Body {
  /// The point that stands at its "x" and "y", and about which it turns.
  Vec2 anchor;
  Vec2 size;
  /// Its tile, or what gives it its form.
  JsonObject keys;
};

Vec2 magnitude(Vec2 v) { return {std::abs(v.x), std::abs(v.y)}; }

Box box_of(Vec2 size, Vec2 pivot, Vec2 scale) {
  Box box;
  box.add(-size * pivot * scale);
  box.add((size - size * pivot) * scale);
  return box;
}

Body box_body(const Box& box, std::string_view form = "rectangle") {
  Body body{box.min, box.size()};
  if (form != "rectangle") body.keys[form] = true;
  return body;
}

/// Null `tileset` stands for the sprites' own.
Body tile_body(const ObjectWriter& writer, const NumberedTileset* tileset, std::uint32_t id, Box box, Vec2 natural,
               const Tile& flips, std::optional<Vec2> noted_box = {}) {
  Vec2 offset;
  std::string_view alignment;
  if (tileset != nullptr) {
    offset = tileset->tiles->tile_offset * box.size() * Vec2{1 / natural.x, 1 / natural.y};
    alignment = text_at(notes_of(tileset->record->values), "objectalignment");
  }
  if (noted_box && noted_box->x > 0 && noted_box->y > 0) {
    // The picture was fitted into a larger box.
    const Vec2 half = *noted_box / 2 * std::max(box.size().x / noted_box->x, box.size().y / noted_box->y);
    box = {box.center() - half, box.center() + half};
  }
  Body body{box.min + box.size() * anchor_of(alignment, writer.isometric) - offset, box.size()};
  body.keys["gid"] = id | flags_of(flips);
  body.keys[ObjectWriter::tileset_key] = tileset != nullptr ? tileset->record->id.text() : "";
  return body;
}

Body sprite_body(const ObjectWriter& writer, const Record& sprite, Vec2 scale) {
  Exporting& exporting = writer.exporting;
  const RecordId shown = sprite.get(props::texture);
  const TileId tile = TileId::parse(sprite.get(props::sprite_tile)).value_or(TileId());
  const Reel reel = reel_of(exporting.model, shown, tile);
  const Picture& picture = reel.pictures.front();
  const Vec2 stated = sprite.get(props::sprite_size);
  const Vec2 size{stated.x > 0 ? stated.x : picture.size.x, stated.y > 0 ? stated.y : picture.size.y};
  const Box box =
      box_of(size, sprite.values.contains(props::pivot.key) ? sprite.get(props::pivot) : picture.pivot, scale);
  const Tile flips{.flip_x = sprite.get(props::flip_x) != (scale.x < 0),
                   .flip_y = sprite.get(props::flip_y) != (scale.y < 0)};
  if (sprite.get(props::repeat) != "none")
    exporting.files.warn(fmt::format("{} in {} is written once: Tiled repeats only an upright image.",
                                     in_quotes(sprite.title()), writer.title));

  const NumberedTileset* tileset = numbered_tileset(exporting, shown);
  if (const auto id = tileset != nullptr ? tileset->id_of(tile) : std::nullopt) {
    return tile_body(writer, tileset, *id, box, tileset->tiles->picture(tile).size, flips,
                     as_vec2(member(notes_of(sprite.values), "box")));
  }
  const Record* texture = exporting.model.find_live(shown);
  if (texture != nullptr && texture->is(Family::part)) texture = texture->parent;
  if (texture != nullptr && texture->is("texture"))
    return tile_body(writer, nullptr, sprite_tile(exporting, *texture, reel, size), box, size, flips);
  exporting.files.warn(
      fmt::format("{} in {} has no picture, and became a rectangle.", in_quotes(sprite.title()), writer.title));
  return box_body(box);
}

Body path_body(const ObjectWriter& writer, std::vector<Vec2> points, bool closed, Vec2 scale) {
  for (Vec2& point : points) point = writer.projection.vector(point * scale);
  Body body;
  body.keys[closed ? "polygon" : "polyline"] = points_json(points);
  return body;
}

/// On an isometric map a box is imported as a polygon, and is a box again unless that has been changed.
std::optional<Body> noted_body(const ObjectWriter& writer, const Record& shape, Vec2 scale) {
  const Json& notes = notes_of(shape.values);
  const std::string_view form = text_at(notes, "form");
  const auto size = as_vec2(member(notes, "box"));
  if (!size || (form != "rectangle" && form != "ellipse" && form != "capsule")) return std::nullopt;
  const auto same = [&](Vec2 point, Vec2 corner) {
    return length(writer.projection.vector(point * scale) - corner) < 1e-6;
  };
  if (!std::ranges::equal(shape.get(props::points), outline_of(form, *size), same)) return std::nullopt;
  return box_body({{}, *size}, form);
}

Body shape_body(const ObjectWriter& writer, const Record& shape, Vec2 scale) {
  if (!shape.values.contains("source/name") && !shape.values.contains("source/id") &&
      !shape.values.contains("source/key")) {
    writer.exporting.files.warn(
        fmt::format("The shapes in {} lose their colours and strokes: Tiled only outlines them.", writer.title));
  }
  const Text kind = shape.get(props::shape);
  if (kind == "polygon" || kind == "line") {
    if (auto body = kind == "polygon" ? noted_body(writer, shape, scale) : std::nullopt) return std::move(*body);
    return path_body(writer, shape.get(props::points), kind == "polygon", scale);
  }
  const Vec2 size = shape.get(props::shape_size);
  const double radius = shape.get(props::corner_radius);
  const std::string_view form =
      kind == "rectangle" && radius > 0 && 2 * radius >= std::min(size.x, size.y) ? "capsule" : kind;
  const Box box = box_of(size, shape.get(props::pivot), scale);
  if (!writer.isometric) return box_body(box, form);
  Body body = path_body(writer, outline_of(form, box.size()), true, {1, 1});
  body.anchor = box.min;
  return body;
}

Body text_body(const ObjectWriter& writer, const Record& record, Vec2 scale) {
  const Json& notes = notes_of(record.values);
  const Vec2 pivot = record.get(props::pivot);
  const double wrap_width = record.get(props::wrap_width);
  const auto noted = as_vec2(member(notes, "box"));
  const auto measured = [&] {
    const Vec2 size = Typesetter()
                          .set({.text = std::string(record.get(props::text)),
                                .size = record.get(props::font_size),
                                .bold = record.get(props::bold),
                                .wrap_width = wrap_width})
                          .box.size();
    return Vec2{std::ceil(size.x), std::ceil(size.y)};
  };
  Vec2 size = noted ? *noted : measured();
  if (wrap_width > 0) size.x = wrap_width;

  JsonObject text;
  if (!text_at(notes, "fontfamily").empty()) text["fontfamily"] = text_at(notes, "fontfamily");
  if (const Record* font = writer.exporting.model.find_live(record.get(props::font))) {
    text["fontfamily"] = font->title();
    writer.exporting.files.warn(
        fmt::format("The font {} was not written: Tiled takes fonts from the system.", in_quotes(font->title())));
  }
  if (const double pixels = std::max(1.0, std::round(record.get(props::font_size) * std::abs(scale.y))); pixels != 16)
    text["pixelsize"] = pixels;
  if (wrap_width > 0) text["wrap"] = true;
  if (const Color color = record.get(props::color); color != Color{0, 0, 0}) text["color"] = color_text(color);
  if (record.get(props::bold)) text["bold"] = true;
  for (const std::string_view key : {"italic", "underline", "strikeout"}) {
    if (flag_at(notes, key)) text[key] = true;
  }
  if (!flag_at(notes, "kerning", true)) text["kerning"] = false;
  if (text_at(notes, "halign") == "justify") text["halign"] = "justify";
  if (record.get(props::align) != "left") text["halign"] = record.get(props::align);
  if (pivot.y > 0.25) text["valign"] = pivot.y > 0.75 ? "bottom" : "center";
  text["text"] = record.get(props::text);
  Box box = box_of(size, pivot, magnitude(scale));
  if (!noted && wrap_width <= 0) {
    // Tiled cuts text off at its box, and draws it in a font of the system's, which may be wider.
    const double spare = 2 * std::ceil(box.size().x / 6);
    const Text align = record.get(props::align);
    const double before = align == "left" ? 0 : (align == "right" ? spare : spare / 2);
    box.min.x -= before;
    box.max.x += spare - before;
  }
  Body body = box_body(box);
  body.keys["text"] = std::move(text);
  return body;
}

Body body_of(const ObjectWriter& writer, const Record& record, Vec2 scale) {
  if (record.is("sprite")) return sprite_body(writer, record, scale);
  if (record.is("shape")) return shape_body(writer, record, scale);
  if (record.is("text")) return text_body(writer, record, scale);
  ExportFiles& files = writer.exporting.files;
  if (record.is("camera") || record.is("clip")) {
    files.warn(fmt::format("Tiled has no {}s, so those in {} became hidden rectangles.", lowered(record.kind->label),
                           writer.title));
    if (record.is("clip")) return box_body(box_of(record.get(props::clip_size), record.get(props::pivot), scale));
    return box_body(box_of(record.get(props::camera_size) / record.get(props::zoom), {0.5, 0.5}, scale));
  }
  if (!record.is("group") && !record.is("instance"))
    files.warn(fmt::format("Tiled has no {} objects, so those in {} became points.", printable(record.kind_name(), 40),
                           writer.title));
  const std::string_view form = text_at(notes_of(record.values), "form");
  return box_body({{}, {}}, form == "rectangle" || form == "ellipse" || form == "capsule" ? form : "point");
}

/// A name that the import made up is not written back.
Text name_of(const Record& record) {
  const Text name = record.get(props::name);
  return name == record.get(Property<Text>{.key = "source/name"}) ? "" : name;
}

JsonObject placed(const ObjectWriter& writer, Body body, const Pose& pose, JsonObject object,
                  JsonArray properties = {}) {
  const Vec2 position = tidy(writer.projection.point(Transform::of({pose.position, pose.rotation}).point(body.anchor)));
  if (const Json* gid = body.keys.if_contains("gid")) object["gid"] = *gid;
  object["x"] = position.x;
  object["y"] = position.y;
  object["width"] = tidy(body.size.x);
  object["height"] = tidy(body.size.y);
  object["rotation"] = tidy(pose.rotation);
  object["opacity"] = 1.0;
  object["visible"] = true;
  add_properties(object, std::move(properties));
  add_keys(object, std::move(body.keys));
  return object;
}

/// Leaves what the instance has to say itself. A tile and its size stay, for programs that do not read templates.
void drop_inherited(JsonObject& object, const JsonObject& base) {
  const auto same = [&](std::string_view key) {
    return object.contains(key) && base.contains(key) && object.at(key) == base.at(key);
  };
  if (!object.contains("gid") && same("width") && same("height")) {
    object.stable_erase("width");
    object.stable_erase("height");
  }
  for (const std::string_view key :
       {"name", "rotation", "opacity", "visible", "text", "polygon", "polyline", "ellipse", "point", "capsule"}) {
    if (same(key)) object.stable_erase(key);
  }
  for (const std::string_view key : {"type", "class"}) {
    if (const Json* name = object.if_contains(key); name != nullptr && *name == base.at("type"))
      object.stable_erase(key);
  }
  Json* own = object.if_contains("properties");
  if (own == nullptr || !base.contains("properties")) return;
  JsonArray kept;
  for (Json& property : own->get_array()) {
    if (!std::ranges::contains(base.at("properties").get_array(), property)) kept.push_back(std::move(property));
  }
  *own = std::move(kept);
  if (own->get_array().empty()) object.stable_erase("properties");
}

}  // namespace

JsonObject ObjectWriter::object(const Record& record, const Transform& place) const {
  Pose like = record.pose();
  if (record.parent != nullptr) like.rotation += record.parent->pose().rotation;
  const Pose pose = place.pose(like);
  const Text name = record.get(props::class_name);
  const bool inherited = name == text_at(notes_of(record.values), "class");
  return placed(*this, body_of(*this, record, pose.scale), pose,
                {{"name", name_of(record)}, {class_key(version), inherited ? "" : name}},
                properties.list(record.values));
}

JsonObject ObjectWriter::instance(const Record& instance, const Record& inner, const Transform& place, bool visible,
                                  double opacity) const {
  Record merged = inner;
  for (const auto& [key, value] : instance.values) {
    const bool custom = key.starts_with(custom_key_prefix) || key.starts_with(custom_type_prefix) ||
                        key.starts_with("source/property/");
    if (custom || std::string_view(key) == props::class_name.key) merged.values[key] = value;
  }
  JsonObject written = object(merged, place);
  if (const Text name = name_of(instance); !name.empty()) written["name"] = name;
  written["opacity"] = opacity;
  written["visible"] = visible;
  const Record& prefab = *exporting.model.find(instance.get(props::prefab));
  const JsonObject& base = template_object(exporting, prefab);
  // An instance can change its template's values, but not its form.
  if (!std::ranges::all_of(form_keys,
                           [&](std::string_view key) { return written.contains(key) == base.contains(key); }))
    return written;
  drop_inherited(written, base);
  JsonObject linked{{"template", exporting.files.path_of(prefab)}};
  add_keys(linked, std::move(written));
  return linked;
}

JsonObject ObjectWriter::tile(const NumberedTileset& tileset, TileId tile, const Transform& place) const {
  const Pose pose = place.pose();
  const Vec2 size = tileset.tiles->picture(tile).size;
  const Tile flips{.flip_y = pose.scale.y < 0};
  return placed(*this,
                tile_body(*this, &tileset, tileset.id_of(tile).value_or(0), box_of(size, {}, pose.scale), size, flips),
                pose, {{"name", ""}, {class_key(version), ""}});
}

const Record* sole_object(const Record& prefab) {
  const Record* only = prefab.children.size() == 1 ? *prefab.children.begin() : nullptr;
  if (only == nullptr || !only->children.empty() || only->get(props::repeat) != "none") return nullptr;
  return only->is("sprite") || only->is("shape") || only->is("text") || only->is("group") ? only : nullptr;
}

const JsonObject& template_object(Exporting& exporting, const Record& prefab) {
  const auto [entry, added] = exporting.templates.try_emplace(prefab.id);
  const Record* inner = sole_object(prefab);
  if (!added || inner == nullptr) return entry->second;
  const ObjectWriter writer{exporting, in_quotes(prefab.title()), "", properties_by_name(exporting)};
  JsonObject& object = entry->second = writer.object(*inner, Transform::of(inner->pose()));
  object.stable_erase("x");
  object.stable_erase("y");
  object["visible"] = inner->get(props::visible);
  object["opacity"] = tidy(inner->get(props::opacity));

  JsonObject written = object;
  JsonObject content{{"type", "template"}};
  if (const Json* key = object.if_contains(ObjectWriter::tileset_key)) {
    const Record* tileset = exporting.model.find(RecordId(key->get_string()));
    if (tileset != nullptr) exporting.external.insert(tileset->id);
    content["tileset"] =
        JsonObject{{"firstgid", 1},
                   {"source", tileset != nullptr ? exporting.files.path_of(*tileset) : sprite_tiles_path(exporting)}};
    written["gid"] = written.at("gid").to_number<std::uint32_t>() + 1;
    written.stable_erase(ObjectWriter::tileset_key);
  }
  if (written.at("opacity") == 1.0) written.stable_erase("opacity");
  content["object"] = std::move(written);
  const std::string& path = exporting.files.path_of(prefab);
  exporting.files.put(path, file_text(content, path, flag_at(notes_of(prefab.values), "json")));
  return object;
}

}  // namespace troupe::tiled
