#include "core/formats/tiled/objects.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/scene/item.hpp"
#include "core/scene/shape.hpp"

namespace troupe::tiled {
namespace {

/// The record that an object becomes.
struct Made {
  std::string_view kind;
  /// For an object with no name of its own.
  std::string name;
  JsonObject values;
};

const Template& template_of(Context& context, const Json& object) {
  static const Template none;
  if (text_at(object, "template").empty()) return none;
  const std::filesystem::path path = context.paths.find(context.folder, text_at(object, "template"));
  const auto [entry, added] = context.templates.try_emplace(path);
  if (!added) return entry->second;
  auto source = read_source(path);
  if (source && member(*source, "object") == nullptr) source = fail_in(path, "It is not a template.");
  if (!source) {
    context.builder.warn(source.error().message + " Objects made from this template have only their own values.");
    return entry->second;
  }
  entry->second.object = object_at(*source, "object");
  if (const Json* tileset = member(*source, "tileset"))
    context.tilesets.add(entry->second.tile_ids, *tileset, path.parent_path());
  return entry->second;
}

Json merged(const Json& base, const Json& instance) {
  JsonObject object = base.is_object() ? base.get_object() : JsonObject();
  for (const auto& [key, value] : instance.get_object()) object[key] = value;
  return object;
}

Vec2 pivot_of(const Json& tileset, bool isometric) {
  const std::string_view alignment = text_at(tileset, "objectalignment", "unspecified");
  if (alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
  const auto between = [](bool low, bool high) { return low ? 0 : (high ? 1 : 0.5); };
  return {between(alignment.ends_with("left"), alignment.ends_with("right")),
          between(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// The picture that the tile starts with, and a warning for each thing about it that a sprite cannot do.
std::optional<ImportedTexture> texture_of(Context& context, const Tile& tile) {
  const Json& entry = tile.tileset->tile(tile.id);
  const std::string title = fmt::format("tile {} of {}", tile.id, in_quotes(tile.tileset->name()));
  std::uint32_t shown = tile.id;
  if (const JsonArray& frames = array_at(entry, "animation"); !frames.empty()) {
    shown = Gid::of(number_at(frames.front(), "tileid")).id;
    context.builder.warn(fmt::format("The animation of {} was not imported; its first frame is shown.", title));
  }
  if (const Json* shapes = member(entry, "objectgroup"); shapes != nullptr && !array_at(*shapes, "objects").empty()) {
    context.builder.warn(fmt::format("The collision shapes of {} were not imported.", title));
  }
  const auto texture = tile.tileset->texture(shown, context.images);
  if (!texture) context.builder.warn(fmt::format("There is no image for {}. What uses it shows a placeholder.", title));
  return texture;
}

Made make_sprite(Context& context, const Json& object, const TileIds& tile_ids) {
  const Gid gid = Gid::of(number_at(object, "gid"));
  const std::optional<Tile> tile = tile_ids.find(gid);
  if (!tile) context.builder.warn(fmt::format("No tileset has the tile {}. What uses it shows a placeholder.", gid.id));
  if (gid.flip_diagonal) context.builder.warn("The diagonal flip of a tile object was not imported.");
  const Tileset* tileset = tile ? tile->tileset : nullptr;
  static const Json no_tileset;
  const Json& settings = tileset == nullptr ? no_tileset : tileset->source();
  const auto texture = tileset == nullptr ? std::nullopt : texture_of(context, *tile);

  const Vec2 natural = texture ? texture->size : missing_texture_size;
  Vec2 size = vector_at(object, "width", "height");
  if (size.x == 0 || size.y == 0) size = natural;
  const Vec2 stretch{size.x / natural.x, size.y / natural.y};
  Vec2 scale = stretch;
  if (text_at(settings, "fillmode") == "preserve-aspect-fit") scale.x = scale.y = std::min(stretch.x, stretch.y);
  // The picture is centred in the object's box, and then moved by the tileset's offset, which scales with it.
  const Json* offset = member(settings, "tileoffset");
  const Vec2 middle{0.5, 0.5};
  const Vec2 pivot = middle +
                     (pivot_of(settings, context.isometric) - middle) * Vec2{stretch.x / scale.x, stretch.y / scale.y} -
                     (offset == nullptr ? Vec2{} : vector_at(*offset, "x", "y")) * Vec2{1 / natural.x, 1 / natural.y};

  Made made{"sprite",
            "Tile",
            {{"scale", to_json(scale)}, {"pivot", to_json(pivot)}, {"flipX", gid.flip_x}, {"flipY", gid.flip_y}}};
  if (texture) {
    made.values["texture"] = texture->id.text();
    made.name = texture->name;
  }
  if (tileset != nullptr) add_object_properties(made.values, tileset->tile(tile->id), context.object_ids);
  return made;
}

Made make_text(Context& context, const Json& object, const Json& text) {
  if (flag_at(text, "italic") || flag_at(text, "underline") || flag_at(text, "strikeout")) {
    context.builder.warn("Italics, underlines and strike-outs of text were not imported.");
  }
  if (const std::string_view family = text_at(text, "fontfamily", "sans-serif"); family != "sans-serif") {
    context.builder.warn(fmt::format("The font {} was replaced by IBM Plex Sans.", in_quotes(family)));
  }
  const std::string_view across = text_at(text, "halign");
  const std::string_view down = text_at(text, "valign");
  const auto share = [](std::string_view word, std::string_view far) {
    return word == far ? 1 : (word == "center" ? 0.5 : 0);
  };
  const Vec2 pivot{share(across, "right"), share(down, "bottom")};
  const Vec2 size = vector_at(object, "width", "height");
  // The text hangs from the point of its box that it lines up with.
  const Pose pose{context.projection.point(vector_at(object, "x", "y")), number_at(object, "rotation")};
  return {"text",
          "Text",
          {{"text", text_at(text, "text")},
           {"position", to_json(tidy(Transform::of(pose).point(size * pivot)))},
           {"pivot", to_json(pivot)},
           {"fontSize", number_at(text, "pixelsize", 16)},
           {"bold", flag_at(text, "bold")},
           {"color", color_at(text, "color").value_or(Color{0, 0, 0}).text()},
           {"align", pivot.x == 0 ? "left" : across},
           {"wrapWidth", flag_at(text, "wrap") ? size.x : 0}}};
}

JsonArray projected(const Context& context, std::span<const Vec2> points) {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(tidy(context.projection.vector(point))));
  return list;
}

Made make_path(const Context& context, const JsonArray& stored, bool closed) {
  std::vector<Vec2> points;
  for (const Json& point : stored) points.push_back(vector_at(point, "x", "y"));
  return {"shape",
          closed ? "Polygon" : "Line",
          {{"shape", closed ? "polygon" : "line"}, {"points", projected(context, points)}}};
}

Made make_box(const Context& context, const Json& object, Vec2 size) {
  const bool ellipse = flag_at(object, "ellipse");
  const double radius = flag_at(object, "capsule") ? std::min(size.x, size.y) / 2 : 0;
  Made made{"shape", ellipse ? "Ellipse" : "Rectangle", {}};
  if (context.isometric) {
    const Shape shape({ellipse ? ShapeStyle::Form::ellipse : ShapeStyle::Form::rectangle, {{0, 0}, size}, radius});
    made.values = {{"shape", "polygon"}, {"points", projected(context, shape.outline(1))}};
  } else {
    made.values = {{"shape", ellipse ? "ellipse" : "rectangle"},
                   {"size", to_json(size)},
                   {"pivot", to_json({0, 0})},
                   {"cornerRadius", radius}};
  }
  return made;
}

/// Outlined in the layer's colour and faintly filled, much as Tiled shows it.
Made make_shape(const Context& context, const Json& object, Color color) {
  const Vec2 size = vector_at(object, "width", "height");
  const bool line = member(object, "polyline") != nullptr;
  const bool path = line || member(object, "polygon") != nullptr;
  if (!path && (flag_at(object, "point") || size == Vec2{})) return {"group", "Point", {}};
  Made made = path ? make_path(context, array_at(object, line ? "polyline" : "polygon"), !line)
                   : make_box(context, object, size);
  made.values["stroke"] = color.text();
  made.values["strokeWidth"] = 1;
  if (!line) made.values["fill"] = Color{color.r, color.g, color.b, 48}.text();
  return made;
}

void add_object(Context& context, const Json& instance, Color color, const RecordId& group) {
  const Template& base = template_of(context, instance);
  const Json object = merged(base.object, instance);
  Made made;
  if (number_at(object, "gid") != 0) {
    made = make_sprite(context, object, member(instance, "gid") != nullptr ? context.tile_ids : base.tile_ids);
  } else if (const Json* text = member(object, "text")) {
    made = make_text(context, object, *text);
  } else {
    made = make_shape(context, object, color);
  }
  made.values.emplace("position", to_json(tidy(context.projection.point(vector_at(object, "x", "y")))));
  made.values["rotation"] = number_at(object, "rotation");
  made.values["visible"] = flag_at(object, "visible", true);
  made.values["opacity"] = number_at(object, "opacity", 1);
  add_object_properties(made.values, base.object, context.object_ids);
  add_object_properties(made.values, instance, context.object_ids);

  std::string_view name = text_at(object, "name");
  if (name.empty()) name = made.name;
  context.builder.add_object(group, made.kind, name, std::move(made.values),
                             context.object_ids.claim(number_at(instance, "id")));
  context.builder.count_object();
}

}  // namespace

void add_objects(Context& context, const Json& layer, const RecordId& group) {
  std::vector<std::pair<double, const Json*>> objects;
  for (const Json& object : array_at(layer, "objects")) {
    const double depth = context.projection.point(vector_at(object, "x", "y")).y;
    if (object.is_object()) objects.emplace_back(std::isnan(depth) ? 0 : depth, &object);
  }
  if (text_at(layer, "draworder") != "index")
    std::ranges::stable_sort(objects, {}, [](const auto& entry) { return entry.first; });
  const Color color = color_at(layer, "color").value_or(Color{160, 160, 164});
  for (const auto& [depth, object] : objects) add_object(context, *object, color, group);
}

}  // namespace troupe::tiled
