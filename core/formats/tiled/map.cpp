// A Tiled map as one scene: its layers under a tilemap, or alone if none of them has tiles.
#include "core/base/text.hpp"
#include "core/document/grid.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/cells.hpp"
#include "core/formats/tiled/context.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

/// The layers or the objects of a map. As Tiled does, it gives the next free id to one that has none of its own.
class Numbering {
 public:
  void add(Json& item) {
    if (!item.is_object()) return;
    const double id = number_at(item, "id");
    const bool usable = id >= 1 && id < INT32_MAX / 2 && id == std::floor(id);
    if (!usable || !ids_.insert(id).second) waiting_.push_back(&item.get_object());
  }
  void finish(double next) {
    next = std::max({1.0, std::min<double>(whole(next), INT32_MAX / 2), ids_.empty() ? 1 : *ids_.rbegin() + 1});
    for (JsonObject* item : waiting_) (*item)["id"] = next++;
  }
  bool has(double id) const { return ids_.contains(id); }
  std::size_t size() const { return ids_.size() + waiting_.size(); }

 private:
  std::set<double> ids_;
  std::vector<JsonObject*> waiting_;
};

class MapReader {
 public:
  MapReader(Library& library, SourceFile file, const fs::path& path)
      : builder_(library.builder),
        file_(std::move(file)),
        context_{library, path, {property_types(library, path), [this](double id) { return object_record(id); }}} {}

  Result<> read() {
    survey(file_.content);
    objects_.finish(number_at(map(), "nextobjectid"));
    layers_.finish(number_at(map(), "nextlayerid"));
    const Vec2 cell = vector_at(map(), "tilewidth", "tileheight");
    if (has_tiles_ && (!props::cell_size.range.contains(cell.x) || !props::cell_size.range.contains(cell.y)))
      return fail_in(context_.path, fmt::format("The map's tiles are {} x {} pixels large.", cell.x, cell.y));
    const std::string_view orientation = text_at(map(), "orientation", "orthogonal");
    context_.isometric = orientation == "isometric" && cell.x >= 1 && cell.y >= 1;
    if (context_.isometric) context_.projection = isometric_projection(cell, number_at(map(), "height"));
    if (!std::ranges::contains(props::orientations, orientation))
      builder_.warn(fmt::format("The orientation {} was read as orthogonal.", in_quotes(orientation)));

    scene_ = builder_.add_scene(context_.path.stem().string(), {}, {context_.path});
    JsonObject values{{"background", color_at(map(), "backgroundcolor").value_or(props::background.initial).text()},
                      {"parallaxOrigin", to_json(vector_at(map(), "parallaxoriginx", "parallaxoriginy"))}};
    add_properties(values, map());
    JsonObject notes{{"json", !file_.xml}};
    copy_keys(notes, map(),
              {"version", "tiledversion", "width", "height", "infinite", "nextlayerid", "nextobjectid",
               "compressionlevel", "editorsettings"});
    if (!has_tiles_) notes["grid"] = grid_values();
    auto tilesets = use_tilesets();
    TROUPE_TRY(tilesets);
    notes["tilesets"] = std::move(*tilesets);
    values[notes_key] = std::move(notes);
    builder_.set(scene_, std::move(values));
    return add_layers(map(), has_tiles_ ? builder_.add_object(scene_, "tilemap", "", grid_values()) : scene_);
  }

 private:
  const Json& map() const { return file_.content; }

  RecordId object_record(double id) {
    return objects_.has(id) ? builder_.id_for(scene_, fmt::format("object {}", id)) : RecordId();
  }

  void survey(Json& holder) {
    if (array_at(holder, "layers").empty()) return;
    for (Json& layer : holder.at("layers").get_array()) {
      layers_.add(layer);
      if (std::string type = lowered(text_at(layer, "type")); !type.empty()) {
        std::erase(type, ' ');
        layer.at("type") = type;
      }
      has_tiles_ = has_tiles_ || text_at(layer, "type") == "tilelayer";
      if (!array_at(layer, "objects").empty()) {
        for (Json& object : layer.at("objects").get_array()) objects_.add(object);
      }
      survey(layer);
    }
  }

  JsonObject grid_values() const {
    const Vec2 cell = vector_at(map(), "tilewidth", "tileheight");
    const std::string_view orientation = text_at(map(), "orientation");
    JsonObject values{
        {"orientation", std::ranges::contains(props::orientations, orientation) ? orientation : "orthogonal"},
        {"cellSize", to_json(cell)},
        {"staggerAxis", text_at(map(), "staggeraxis", "y")},
        {"staggerIndex", text_at(map(), "staggerindex", "odd")},
        {"hexSide", number_at(map(), "hexsidelength")},
        {"renderOrder", text_at(map(), "renderorder", "right-down")}};
    if (context_.isometric) values["gridOffset"] = to_json({context_.projection.origin.x - cell.x / 2, 0});
    return values;
  }

  Result<JsonArray> use_tilesets() {
    JsonArray listed;
    for (const Json& entry : array_at(map(), "tilesets")) {
      TROUPE_TRY(builder_.progress(0.1));
      const auto tileset = use_tileset(context_, entry, fmt::format("tileset {}", text_at(entry, "name")));
      TROUPE_TRY(tileset);
      listed.push_back(JsonObject{{"tileset", (*tileset)->id.text()},
                                  {"firstgid", number_at(entry, "firstgid", 1)},
                                  {"embedded", text_at(entry, "source").empty()}});
    }
    return listed;
  }

  void add_properties(JsonObject& values, const Json& owner) const {
    values["class"] = text_at(owner, "class");
    context_.properties.add_class(values, text_at(owner, "class"));
    context_.properties.add(values, owner);
  }

  /// Adds the record of a layer, with what all kinds of layer have.
  RecordId add_record(const Json& layer, const RecordId& parent, std::string_view kind, JsonObject values = {}) {
    const std::string_view type = text_at(layer, "type");
    // Before Tiled 0.15, an image layer's offset was its "x" and "y".
    const Vec2 old_offset = type == "imagelayer" ? vector_at(layer, "x", "y") : Vec2{};
    values["position"] = to_json(vector_at(layer, "offsetx", "offsety", old_offset));
    values["opacity"] = number_at(layer, "opacity", 1);
    values["visible"] = flag_at(layer, "visible", true);
    values["locked"] = flag_at(layer, "locked");
    values["tint"] = color_at(layer, "tintcolor").value_or(Color{}).text();
    values["parallax"] = to_json(vector_at(layer, "parallaxx", "parallaxy", {1, 1}));
    if (text_at(layer, "mode", "normal") != "normal")
      builder_.warn(fmt::format("The layer {} is drawn without its blend mode.", in_quotes(text_at(layer, "name"))));
    JsonObject notes{{"layer", type}};
    copy_keys(notes, layer, {"mode", "color", "encoding", "compression"});
    values[notes_key] = std::move(notes);
    const double id = number_at(layer, "id");
    values["source/id"] = id;
    add_properties(values, layer);
    // An id that was only counted out would change with every layer added before it.
    return builder_.add_object(parent, kind, text_at(layer, "name"), std::move(values),
                               layers_.has(id) ? builder_.id_for(scene_, fmt::format("layer {}", id)) : RecordId());
  }

  Result<> add_tile_layer(const Json& layer, const RecordId& parent) {
    const TileNamer name_tile = [&](std::uint32_t gid) {
      const auto found = context_.tile_ids.find(gid, builder_);
      return found ? tiles_text(found->tile) : "";
    };
    const auto cells = read_cells(layer, map(), name_tile, builder_);
    if (!cells) return fail_in(context_.path, cells.error().message);
    builder_.count_tiles(cells->filled());
    const auto stored = builder_.set_cells(add_record(layer, parent, "tilelayer"), *cells);
    if (!stored) return fail_in(context_.path, stored.error().message);
    return {};
  }

  void add_image_layer(const Json& layer, const RecordId& parent) {
    if (!has_image(layer)) {
      add_record(layer, parent, "group");
      return;
    }
    const ImportedTexture texture =
        add_image(builder_, layer, context_.path, fmt::format("layer {}", number_at(layer, "id")));
    const bool across = flag_at(layer, "repeatx");
    const std::string_view repeat = flag_at(layer, "repeaty") ? (across ? "both" : "y") : (across ? "x" : "none");
    add_record(layer, parent, "sprite",
               {{"texture", texture.id.text()}, {"pivot", to_json({0, 0})}, {"repeat", repeat}});
  }

  /// Whether an export made this object layer only to hold objects that the scene has without one.
  bool is_made_up(const Json& layer) {
    const double id = number_at(layer, "id");
    const JsonArray& objects = array_at(layer, "objects");
    return is_made_number(id) && !builder_.was_added(scene_, id) && !objects.empty() &&
           std::ranges::all_of(objects, [&](const Json& object) { return stands_in(context_, object, scene_, true); });
  }

  Result<> add_layers(const Json& holder, const RecordId& parent) {
    for (const Json& layer : array_at(holder, "layers")) {
      TROUPE_TRY(
          builder_.progress(0.2 + 0.8 * static_cast<double>(layers_read_++) / static_cast<double>(layers_.size() + 1)));
      const std::string_view type = text_at(layer, "type");
      if (type == "tilelayer") {
        TROUPE_TRY(add_tile_layer(layer, parent));
      } else if (type == "objectgroup") {
        if (is_made_up(layer)) continue;
        const RecordId group = add_record(layer, parent, "group", {{"sortY", text_at(layer, "draworder") != "index"}});
        TROUPE_TRY(add_objects(context_, layer, scene_, group));
      } else if (type == "group") {
        TROUPE_TRY(add_layers(layer, add_record(layer, parent, "group")));
      } else if (type == "imagelayer") {
        add_image_layer(layer, parent);
      } else {
        builder_.warn(fmt::format("The layer {} was left out: its type, {}, is unknown.",
                                  in_quotes(text_at(layer, "name")), in_quotes(type)));
      }
    }
    return {};
  }

  ImportBuilder& builder_;
  SourceFile file_;
  Context context_;
  RecordId scene_;
  Numbering layers_;
  Numbering objects_;
  bool has_tiles_ = false;
  std::size_t layers_read_ = 0;
};

}  // namespace

Result<> add_map(Library& library, SourceFile file, const fs::path& path) {
  warn_of_unknown(library.builder, file.content, path);
  return MapReader(library, std::move(file), path).read();
}

}  // namespace troupe::tiled
