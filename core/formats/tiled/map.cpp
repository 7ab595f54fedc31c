#include "core/formats/tiled/map.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/objects.hpp"

namespace troupe::tiled {
namespace {

std::string title_of(const Json& layer) { return in_quotes(text_at(layer, "name")); }

/// Adds the record of a layer, with what all kinds of layer have.
RecordId add_layer_record(Context& context, const Json& layer, const RecordId& parent, std::string_view kind,
                          JsonObject values = {}) {
  // Before Tiled 0.15, an image layer's offset was its "x" and "y".
  const Vec2 old_offset = kind == "sprite" ? vector_at(layer, "x", "y") : Vec2{};
  values["position"] = to_json(vector_at(layer, "offsetx", "offsety", old_offset));
  values["opacity"] = number_at(layer, "opacity", 1);
  values["visible"] = flag_at(layer, "visible", true);
  values["locked"] = flag_at(layer, "locked");
  values["tint"] = color_at(layer, "tintcolor").value_or(Color{}).text();
  if (const Vec2 parallax = vector_at(layer, "parallaxx", "parallaxy", {1, 1}); parallax != Vec2{1, 1}) {
    values["property/parallax"] = to_json(parallax);
    context.builder.warn("Layers do not scroll with parallax; their factors are kept as \"property/parallax\".");
  }
  if (text_at(layer, "mode", "normal") != "normal") {
    context.builder.warn(fmt::format("The blend mode of the layer {} was not imported.", title_of(layer)));
  }
  add_properties(values, layer, context.object_ids);
  return context.builder.add_object(parent, kind, text_at(layer, "name"), std::move(values));
}

void add_layers(Context& context, const Json& holder, const RecordId& parent);

void add_group_layer(Context& context, const Json& layer, const RecordId& parent) {
  add_layers(context, layer, add_layer_record(context, layer, parent, "group"));
}

void add_object_layer(Context& context, const Json& layer, const RecordId& parent) {
  add_objects(context, layer, add_layer_record(context, layer, parent, "group"));
}

void add_image_layer(Context& context, const Json& layer, const RecordId& parent) {
  if (text_at(layer, "image").empty()) {
    context.builder.warn(fmt::format("The image layer {} names no image file.", title_of(layer)));
    add_layer_record(context, layer, parent, "group");
    return;
  }
  if (flag_at(layer, "repeatx") || flag_at(layer, "repeaty")) {
    context.builder.warn(fmt::format("The image layer {} is drawn once, not repeated.", title_of(layer)));
  }
  const ImportedTexture texture = context.images.texture(layer, context.folder);
  add_layer_record(context, layer, parent, "sprite", {{"texture", texture.id.text()}, {"pivot", to_json({0, 0})}});
}

struct LayerReader {
  std::string_view type;
  void (*add)(Context& context, const Json& layer, const RecordId& parent);
};
constexpr std::array layer_readers{LayerReader{"group", add_group_layer}, LayerReader{"objectgroup", add_object_layer},
                                   LayerReader{"imagelayer", add_image_layer}};

void add_layers(Context& context, const Json& holder, const RecordId& parent) {
  for (const Json& layer : array_at(holder, "layers")) {
    const std::string_view type = text_at(layer, "type");
    if (const auto* reader = std::ranges::find(layer_readers, type, &LayerReader::type);
        reader != layer_readers.end()) {
      reader->add(context, layer, parent);
    } else {
      context.builder.warn(fmt::format("The {} {} was not imported: Troupe reads object, image and group layers.",
                                       type == "tilelayer" ? "tile layer" : in_quotes(type) + " layer",
                                       title_of(layer)));
    }
  }
}

void set_projection(Context& context, const Json& map) {
  const std::string_view orientation = text_at(map, "orientation", "orthogonal");
  const Vec2 tile = vector_at(map, "tilewidth", "tileheight");
  context.isometric = orientation == "isometric" && tile.y >= 1;
  if (context.isometric) {
    // Both axes count in tile heights, from the top corner of the map's diamond.
    const double across = tile.x / tile.y / 2;
    context.projection = {{across, 0.5}, {-across, 0.5}, {number_at(map, "height") * tile.x / 2, 0}};
  } else if (orientation != "orthogonal" && orientation != "staggered" && orientation != "hexagonal") {
    context.builder.warn(fmt::format("The orientation {} was read as orthogonal.", in_quotes(orientation)));
  }
}

}  // namespace

void import_map(const Json& map, const std::filesystem::path& path, ImportBuilder& builder) {
  Context context{.builder = builder, .folder = path.parent_path()};
  set_projection(context, map);
  JsonObject values{{"background", color_at(map, "backgroundcolor").value_or(props::background.initial).text()}};
  add_properties(values, map, context.object_ids);
  const RecordId scene = builder.add_scene(path.stem().string(), std::move(values));
  for (const Json& tileset : array_at(map, "tilesets")) context.tilesets.add(context.tile_ids, tileset, context.folder);
  add_layers(context, map, scene);
}

}  // namespace troupe::tiled
