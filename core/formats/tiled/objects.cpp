// The objects of a Tiled object layer as sprites, shapes and text, and templates as prefabs.
#include "core/base/text.hpp"
#include "core/document/custom_property.hpp"
#include "core/document/prefab.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/context.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

/// The record that an object becomes, as it would stand at 0,0.
struct Made {
  std::string_view kind;
  /// For an object with no name of its own.
  std::string name;
  JsonObject values;
  JsonObject notes;
  /// From the object's position to the record's, before it is turned.
  Vec2 shift;
  /// What the tileset says about a tile object's tile.
  const Json* tile = nullptr;
};

/// Rounds far more finely than an export does, so that an export gives the file's own numbers again.
Json point_json(Vec2 point) { return to_json(Vec2{std::round(point.x * 1e9), std::round(point.y * 1e9)} / 1e9); }

Made make_sprite(const Context& context, const Json& object, const TileIds& tile_ids) {
  ImportBuilder& builder = context.library.builder;
  const auto found = tile_ids.find(gid_of(number_at(object, "gid")), builder);
  static const AddedTileset none;
  const AddedTileset& tileset = found ? *found->tileset : none;
  const Json& settings = tileset.settings;
  Made made{"sprite", "Tile"};
  Vec2 natural = vector_at(settings, "tilewidth", "tileheight");
  if (found) {
    if (found->tile.flip_diagonal) builder.warn("The diagonal flip of a tile object was not imported.");
    made.values = {{"texture", tileset.id.text()},
                   {"tile", found->tile.id->text()},
                   {"flipX", found->tile.flip_x},
                   {"flipY", found->tile.flip_y}};
    made.name = fmt::format("{} {}", text_at(settings, "name", "Tile"), found->id);
    if (const auto own = tileset.pictures.find(found->id); own != tileset.pictures.end()) {
      natural = own->second.size;
      made.name = own->second.name;
    }
    if (const auto entry = tileset.tiles.find(found->id); entry != tileset.tiles.end()) made.tile = &entry->second;
  }
  natural = {std::max(1.0, natural.x), std::max(1.0, natural.y)};
  Vec2 box = vector_at(object, "width", "height");
  if (box.x == 0 || box.y == 0) box = natural;
  Vec2 size = box;
  if (text_at(settings, "fillmode") == "preserve-aspect-fit")
    size = natural * std::min(box.x / natural.x, box.y / natural.y);
  if (size != box) made.notes["box"] = to_json(box);
  // The picture is centred in the object's box, and then moved by the tileset's offset, which scales with it.
  const Json* offset = member(settings, "tileoffset");
  const Vec2 middle{0.5, 0.5};
  const Vec2 anchor = anchor_of(text_at(settings, "objectalignment"), context.isometric);
  made.values["size"] = to_json(size);
  made.values["pivot"] =
      to_json(middle + (anchor - middle) * Vec2{box.x / size.x, box.y / size.y} -
              (offset == nullptr ? Vec2{} : vector_at(*offset, "x", "y")) * Vec2{1 / natural.x, 1 / natural.y});
  return made;
}

Made make_text(ImportBuilder& builder, const Json& object, const Json& text) {
  if (flag_at(text, "italic") || flag_at(text, "underline") || flag_at(text, "strikeout"))
    builder.warn("Text is drawn without its italics, underlines and strike-outs.");
  if (const std::string_view family = text_at(text, "fontfamily", "sans-serif"); family != "sans-serif")
    builder.warn(fmt::format("Text in the font {} is drawn in IBM Plex Sans.", in_quotes(family)));
  const std::string_view across = text_at(text, "halign");
  if (across == "justify") builder.warn("Justified text is drawn aligned to the left.");
  const auto share = [](std::string_view word, std::string_view far) {
    return word == far ? 1 : (word == "center" ? 0.5 : 0);
  };
  // The text hangs from the point of its box that it lines up with.
  const Vec2 pivot{share(across, "right"), share(text_at(text, "valign"), "bottom")};
  const Vec2 size = vector_at(object, "width", "height");
  Made made{"text",
            "Text",
            {{"text", text_at(text, "text")},
             {"pivot", to_json(pivot)},
             {"fontSize", number_at(text, "pixelsize", 16)},
             {"bold", flag_at(text, "bold")},
             {"color", color_at(text, "color").value_or(Color{0, 0, 0}).text()},
             {"align", pivot.x == 0 ? "left" : across},
             {"wrapWidth", flag_at(text, "wrap") ? size.x : 0}},
            {},
            size * pivot};
  made.notes["box"] = to_json(size);
  copy_keys(made.notes, text, {"fontfamily", "italic", "underline", "strikeout", "kerning", "halign"});
  return made;
}

/// Outlined in the layer's colour and faintly filled, much as Tiled shows it.
Made make_shape(const Context& context, const Json& object, Color color) {
  const std::string_view form = form_of(object);
  const Vec2 size = vector_at(object, "width", "height");
  const bool path = form == "polygon" || form == "line";
  if (form == "point" || (!path && size == Vec2{})) return {"group", "Point", {}, {{"form", form}}};
  Made made{"shape", std::string(form)};
  made.name.front() = static_cast<char>(made.name.front() - 'a' + 'A');
  if (path || context.isometric) {
    JsonArray points;
    for (const Vec2 point : path ? points_of(object) : outline_of(form, size))
      points.push_back(point_json(context.projection.vector(point)));
    made.values["shape"] = path ? form : "polygon";
    made.values["points"] = std::move(points);
    if (!path) made.notes = {{"form", form}, {"box", to_json(size)}};
  } else {
    made.values = {{"shape", form == "ellipse" ? "ellipse" : "rectangle"},
                   {"size", to_json({std::abs(size.x), std::abs(size.y)})},
                   {"pivot", to_json({size.x < 0 ? 1.0 : 0.0, size.y < 0 ? 1.0 : 0.0})},
                   {"cornerRadius", form == "capsule" ? std::min(std::abs(size.x), std::abs(size.y)) / 2 : 0}};
  }
  made.values["stroke"] = color.text();
  made.values["strokeWidth"] = 1;
  if (form != "line") made.values["fill"] = Color{color.r, color.g, color.b, 48}.text();
  return made;
}

/// `object` has its template's attributes merged in. The properties are those of `base`, the template's object, with
/// those of `own` over them.
Made make_object(const Context& context, const Json& object, const TileIds& tile_ids, Color color, const Json& base,
                 const Json& own) {
  Made made;
  if (number_at(object, "gid") != 0) {
    made = make_sprite(context, object, tile_ids);
  } else if (const Json* text = member(object, "text")) {
    made = make_text(context.library.builder, object, *text);
  } else {
    made = make_shape(context, object, color);
  }
  made.values["visible"] = flag_at(object, "visible", true);
  made.values["opacity"] = number_at(object, "opacity", 1);
  std::string_view name = class_of(own).empty() ? class_of(base) : class_of(own);
  if (name.empty() && made.tile != nullptr && !class_of(*made.tile).empty())
    made.notes["class"] = name = class_of(*made.tile);
  made.values["class"] = name;
  context.properties.add_class(made.values, name);
  if (made.tile != nullptr) PropertyReader{context.properties.types, {}}.add(made.values, *made.tile, "", true);
  PropertyReader{context.properties.types, {}}.add(made.values, base);
  context.properties.add(made.values, own);
  return made;
}

/// Gives the record's values, for an object that stands at `position`.
JsonObject placed(Made& made, Vec2 position, double rotation) {
  made.values["position"] = point_json(Transform::of({position, rotation}).point(made.shift));
  made.values["rotation"] = rotation;
  if (!made.notes.empty()) made.values[notes_key] = std::move(made.notes);
  return std::move(made.values);
}

Result<const AddedTemplate*> template_of(Context& context, const Json& object) {
  static const AddedTemplate none;
  if (text_at(object, "template").empty()) return &none;
  Library& library = context.library;
  const fs::path path = library.builder.find_file(context.path.parent_path(), text_at(object, "template"));
  const RecordId id = library.builder.id_for(Source{path});
  if (const auto known = library.templates.find(id); known != library.templates.end()) return &known->second;
  const auto file = read_source(path);
  if (file) return add_template(library, *file, path);
  if (std::error_code ignored; fs::exists(path, ignored)) return std::unexpected(file.error());
  library.builder.warn(file.error().message + " Objects made from this template have only their own values.");
  return &library.templates[id];
}

Json merged(const Json& base, const Json& instance) {
  JsonObject object = base.is_object() ? base.get_object() : JsonObject();
  if (form_of(instance) != "rectangle") {
    for (const std::string_view form : {"polygon", "polyline", "point", "ellipse", "capsule"}) object.erase(form);
  }
  for (const auto& [key, value] : instance.get_object()) object[key] = value;
  return object;
}

/// The keys that make the template's object into `wanted`.
JsonObject overrides(const AddedTemplate& base, const JsonObject& wanted) {
  JsonObject keys;
  const auto set = [&](std::string_view key, Json value) {
    keys[OverrideKey{base.inner.text(), key}.text()] = std::move(value);
  };
  for (const auto& [key, value] : wanted) {
    const Json* inherited = base.values.if_contains(key);
    if (inherited == nullptr || canonical(*inherited) != canonical(value)) set(key, value);
    const std::string type_key = type_key_of(key);
    if (base.values.contains(type_key) && !wanted.contains(type_key)) set(type_key, Json(evident_type(value).name));
  }
  for (const auto& entry : base.values) {
    if (wanted.contains(entry.key())) continue;
    if (const Field* field = find_kind(base.kind)->field(entry.key())) set(entry.key(), field->initial);
    if (entry.key().starts_with(source_key_prefix)) set(entry.key(), JsonObject());
  }
  return keys;
}

Result<> add_object(Context& context, const Json& instance, Color color, const RecordId& scene, const RecordId& group) {
  ImportBuilder& builder = context.library.builder;
  const auto found = template_of(context, instance);
  TROUPE_TRY(found);
  const AddedTemplate& base = **found;
  const Json object = merged(base.object, instance);
  Made made = make_object(context, object, member(instance, "gid") != nullptr ? context.tile_ids : base.tile_ids,
                          base.prefab ? default_layer_color : color, base.object, instance);
  const Vec2 position = context.projection.point(vector_at(instance, "x", "y"));
  const double rotation = number_at(object, "rotation");
  JsonObject values;
  if (base.prefab && made.kind == base.kind) {
    const double turned = number_at(base.object, "rotation");
    values = overrides(base, placed(made, {}, turned));
    values["prefab"] = base.prefab.text();
    values["position"] = point_json(position);
    values["rotation"] = rotation - turned;
    made.kind = "instance";
    made.name = base.name;
  } else {
    values = placed(made, position, rotation);
  }
  std::string_view name = text_at(object, "name");
  if (name.empty()) values["source/name"] = name = made.name;
  const double id = number_at(instance, "id");
  values["source/id"] = id;
  builder.add_object(group, made.kind, name, std::move(values), builder.id_for(scene, fmt::format("object {}", id)));
  builder.count_object();
  return {};
}

}  // namespace

Result<const AddedTemplate*> add_template(Library& library, const SourceFile& file, const fs::path& path) {
  if (object_at(file.content, "object").empty() && kind_of(file.content) != FileKind::object_template)
    return fail_in(path, "It is not a template.");
  ImportBuilder& builder = library.builder;
  warn_of_unknown(builder, file.content, path);
  Context context{library, path, {property_types(library, path), {}}};
  if (const Json* tileset = member(file.content, "tileset")) TROUPE_TRY(use_tileset(context, *tileset, "tileset"));
  AddedTemplate added{
      .name = as_utf8(path.stem().string()), .object = object_at(file.content, "object"), .tile_ids = context.tile_ids};
  Made made = make_object(context, added.object, added.tile_ids, default_layer_color, added.object, Json());
  added.kind = made.kind;
  added.values = placed(made, {}, number_at(added.object, "rotation"));
  added.prefab = builder.add_asset("prefab", added.name, {{notes_key, JsonObject{{"json", !file.xml}}}}, {path});
  JsonObject values = added.values;
  std::string_view name = text_at(added.object, "name");
  if (name.empty()) values["source/name"] = name = made.name;
  added.inner =
      builder.add_object(added.prefab, added.kind, name, std::move(values), builder.id_for(added.prefab, "object"));
  const RecordId id = added.prefab;
  return &(library.templates[id] = std::move(added));
}

bool stands_in(Context& context, const Json& object, const RecordId& scene, bool loose) {
  ImportBuilder& builder = context.library.builder;
  const double id = number_at(object, "id");
  if (!builder.was_unpacked(scene, id) && !(loose && builder.was_added(scene, id))) return false;
  builder.warn(fmt::format(
      "In {}, instances that the export unpacked, and objects that are in no layer, stay as they are in Troupe.",
      printable(context.path.filename().string())));
  return true;
}

Result<> add_objects(Context& context, const Json& layer, const RecordId& scene, const RecordId& group) {
  const Color color = color_at(layer, "color").value_or(default_layer_color);
  for (const Json& object : array_at(layer, "objects")) {
    if (object.is_object() && !stands_in(context, object, scene))
      TROUPE_TRY(add_object(context, object, color, scene, group));
  }
  return {};
}

}  // namespace troupe::tiled
