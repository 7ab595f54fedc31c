#include "core/formats/ldtk/level.hpp"

#include "core/base/text.hpp"
#include "core/formats/ldtk/cells.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::ldtk {
namespace {

constexpr std::array<std::string_view, 4> layer_types{"Tiles", "AutoLayer", "IntGrid", "Entities"};

bool holds_entities(const Json& layer) { return text_at(layer, "__type") == "Entities"; }

class LevelReader {
 public:
  LevelReader(const Json& level, RecordId scene, const Definitions& definitions, ImportBuilder& builder)
      : level_(level),
        scene_(std::move(scene)),
        definitions_(definitions),
        builder_(builder),
        size_(pair_in(level, "pxWid", "pxHei", {1, 1e8}, 1)) {}

  Result<> run(const std::function<Result<>(double)>& advance) && {
    add_background();
    const JsonArray& layers = array_at(level_, "layerInstances");
    add_tilemap(layers);
    double done = 0;
    for (const Json& layer : layers | std::views::reverse) {
      TROUPE_TRY(advance(done++ / static_cast<double>(layers.size())));
      const Result<> added = add_layer(layer);
      if (added) continue;
      const std::string& fault = added.error().message;
      return fail("Level {}, layer {}: {}{}", in_quotes(text_at(level_, "identifier")),
                  in_quotes(text_at(layer, "__identifier")), fault, fault.ends_with('.') ? "" : ".");
    }
    return {};
  }

 private:
  /// What the records that one layer makes have in common.
  struct Layer {
    const Json& written;
    const Json& definition;
    std::string name;
    double grid = 16;
    Vec2 position;
    double scale = 1;
    Vec2 parallax{1, 1};
  };

  RecordId add(const RecordId& parent, std::string_view kind, std::string_view name, JsonObject values,
               std::string_view key) {
    return builder_.add_object(parent, kind, name, std::move(values), builder_.id_for(scene_, key));
  }

  void add_background() {
    const std::string_view file = text_at(level_, "bgRelPath");
    if (file.empty()) return;
    const ImportedTexture texture = builder_.add_image_file(builder_.find_file(definitions_.folder, file));
    const Json& fit = value_at(level_, "__bgPos");
    const Vec2 scale = point_at(fit, "scale").value_or(Vec2{1, 1});
    const JsonArray& crop = array_at(fit, "cropRect");
    const auto cropped = [&](std::size_t i) { return i < crop.size() ? as_number(&crop[i]).value_or(0) : 0; };
    Vec2 corner = point_at(fit, "topLeftPx").value_or(Vec2{}) - Vec2{cropped(0), cropped(1)} * scale;
    const bool repeats = text_at(level_, "bgPos") == "Repeat";
    if (repeats) corner = (size_ - texture.size) * pair_in(level_, "bgPivotX", "bgPivotY", shares, 0);
    const Vec2 size = texture.missing ? size_ : texture.size * scale;
    if (texture.missing) corner = {};

    const Box room = Box{{}, size_}.grown(0.5);
    RecordId parent = scene_;
    if (repeats || !room.contains(corner) || !room.contains(corner + size)) {
      parent =
          add(scene_, "clip", "Background",
              {{props::clip_size.key, to_json(size_)}, {props::pivot.key, to_json(Vec2{})}, {props::locked.key, true}},
              "background area");
    }
    add(parent, "sprite", parent == scene_ ? "Background" : texture.name,
        {{props::texture.key, texture.id.text()},
         {props::position.key, to_json(tidy(corner))},
         {props::sprite_size.key, to_json(tidy(size))},
         {props::pivot.key, to_json(Vec2{})},
         {props::repeat.key, repeats ? "both" : "none"},
         {props::locked.key, parent == scene_}},
        "background");
  }

  /// One tilemap holds every layer, so that they keep their order. It has the project's grid if a layer does.
  void add_tilemap(const JsonArray& layers) {
    for (const Json& layer : layers) {
      const double grid = number_at(layer, "__gridSize");
      if (!holds_entities(layer) && lengths.contains(grid) && (grid_ == 0 || grid == definitions_.default_grid))
        grid_ = grid;
    }
    holder_ =
        grid_ == 0 ? scene_ : add(scene_, "tilemap", "Map", {{props::cell_size.key, to_json({grid_, grid_})}}, "map");
  }

  Result<> add_layer(const Json& written) {
    const auto known = definitions_.layers.find(uid_at(written, "layerDefUid"));
    if (known == definitions_.layers.end()) return fail(R"(it needs a "layerDefUid" that the project defines)");
    if (!std::ranges::contains(layer_types, text_at(written, "__type")))
      return fail(R"(its "__type" must be "Tiles", "AutoLayer", "IntGrid" or "Entities")");
    Layer layer{written, *known->second, name_at(written, "__identifier"), number_at(written, "__gridSize")};
    if (!lengths.contains(layer.grid)) return fail(R"(it needs a "__gridSize" from 1 to 100,000)");
    for (const std::string_view list : {"autoLayerTiles", "gridTiles", "entityInstances", "intGridCsv"}) {
      const Json& value = value_at(written, list);
      if (!value.is_null() && !value.is_array()) return fail(R"("{}" must be a list)", list);
    }
    place(layer);
    if (holds_entities(written))
      return definitions_.entities.place(written, scene_,
                                         add(holder_, "group", layer.name, keys_of(layer), key_of(layer, "layer")));

    RecordId parent = holder_;
    if (layer.grid != grid_) {
      parent = add(holder_, "tilemap", layer.name + " grid",
                   {{props::cell_size.key, to_json({layer.grid, layer.grid})}}, key_of(layer, "grid"));
    }
    const bool has_values = text_at(written, "__type") == "IntGrid";
    Atlas* atlas = definitions_.tiles.find_for_painting(tileset_of(layer));
    if (atlas == nullptr && !(array_at(written, "autoLayerTiles").empty() && array_at(written, "gridTiles").empty()))
      return fail("it has tiles, but no tileset that the project defines");
    if (atlas != nullptr) {
      TROUPE_TRY(add_tiles(layer, *atlas, parent));
    } else if (!has_values) {
      add(parent, "tilelayer", layer.name, keys_of(layer), key_of(layer, "layer"));
    }
    return has_values ? add_values(layer, atlas != nullptr, parent) : Result<>();
  }

  static Uid tileset_of(const Layer& layer) {
    for (const Uid uid : {uid_at(layer.written, "__tilesetDefUid"), uid_at(layer.written, "overrideTilesetUid"),
                          uid_at(layer.definition, "tilesetDefUid")}) {
      if (uid >= 0) return uid;
    }
    return uid_at(layer.definition, "autoTilesetDefUid");
  }

  /// LDtk's parallax factor is how much a layer follows the camera. It rests when the middle of the level is in view.
  void place(Layer& layer) {
    layer.position = pair_in(layer.written, "__pxTotalOffsetX", "__pxTotalOffsetY", coordinates, 0);
    const Vec2 factor = pair_in(layer.definition, "parallaxFactorX", "parallaxFactorY", {-1, 1}, 0);
    if (factor == Vec2{}) return;
    builder_.set(scene_, {{props::parallax_origin.key, to_json(size_ / 2)}});
    layer.parallax = tidy(Vec2{1, 1} - factor);
    if (!flag_at(layer.definition, "parallaxScaling", true)) return;
    layer.scale = std::max(layer.parallax.x, 0.01);
    layer.position = layer.position * layer.scale + size_ / 2 * factor;
  }

  static std::string key_of(const Layer& layer, std::string_view what) {
    return fmt::format("{}-{}", what, uid_at(layer.definition, "uid"));
  }

  static JsonObject keys_of(const Layer& layer, Vec2 shift = {}) {
    return {{props::position.key, to_json(tidy(layer.position + shift * layer.scale))},
            {props::scale.key, to_json({layer.scale, layer.scale})},
            {props::parallax.key, to_json(layer.parallax)},
            {props::opacity.key, number_in(layer.written, "__opacity", shares, 1)},
            {props::visible.key, flag_at(layer.written, "visible", true)}};
  }

  Result<> add_tiles(const Layer& layer, Atlas& atlas, const RecordId& parent) {
    const auto placed = read_tiles(layer.written, layer.grid, atlas, definitions_.tiles);
    TROUPE_TRY(placed);
    // A tile of another size than its cell is set by the layer's pivot in LDtk, and by its bottom left here.
    const Vec2 pivot = text_at(layer.written, "__type") == "Tiles"
                           ? pair_in(layer.definition, "tilePivotX", "tilePivotY", shares, 0)
                           : Vec2{};
    const Vec2 shift = (pivot - Vec2{0, 1}) * (layer.grid - atlas.side);
    for (std::size_t i = 0; i < placed->layers.size(); ++i) {
      const std::string number = i == 0 ? "" : fmt::format(" {}", i + 1);
      const RecordId id =
          add(parent, "tilelayer", layer.name + number, keys_of(layer, shift), key_of(layer, "layer" + number));
      TROUPE_TRY(builder_.set_cells(id, placed->layers[i]));
    }
    builder_.count_tiles(placed->count);
    if (placed->out_of_order)
      builder_.warn(
          fmt::format("Some tiles that overlap in the layer {} are drawn in another order.", in_quotes(layer.name)));
    return {};
  }

  /// As in LDtk, the colours show only where no tiles stand for them.
  Result<> add_values(const Layer& layer, bool has_tiles, const RecordId& parent) {
    const auto tiles = definitions_.tiles.value_tiles(layer.definition);
    TROUPE_TRY(tiles);
    std::set<double> unknown;
    const auto cells = read_values(layer.written, **tiles, unknown);
    TROUPE_TRY(cells);
    for (const double value : unknown) {
      builder_.warn(fmt::format("The layer {} does not define the IntGrid value {}, so those cells were left empty.",
                                in_quotes(layer.name), value));
    }
    JsonObject values = keys_of(layer);
    if (has_tiles) values[props::visible.key] = false;
    const std::string name = has_tiles ? layer.name + " values" : layer.name;
    return builder_.set_cells(add(parent, "tilelayer", name, std::move(values), key_of(layer, "values")), *cells);
  }

  const Json& level_;
  RecordId scene_;
  const Definitions& definitions_;
  ImportBuilder& builder_;
  Vec2 size_;
  /// What the layers go under, and the side of its cells if it is a tilemap.
  RecordId holder_;
  double grid_ = 0;
};

}  // namespace

Result<> fill_scene(const Json& level, const RecordId& scene, const Definitions& definitions, ImportBuilder& builder,
                    const std::function<Result<>(double)>& advance) {
  return LevelReader(level, scene, definitions, builder).run(advance);
}

}  // namespace troupe::ldtk
