// A scene's tree as the layers of a Tiled map.
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/tiled/export_grid.hpp"
#include "core/formats/tiled/writer.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::tiled {
namespace {

using Records = std::vector<const Record*>;

/// Of those that instances show, and of the tiles that become objects.
constexpr std::size_t most_made_objects = 500'000;

/// What only a layer can have in Tiled.
struct Look {
  double opacity = 1;
  Color tint;
  Vec2 parallax{1, 1};

  friend bool operator==(const Look&, const Look&) = default;
  Look with(const Record& record) const {
    return {opacity * record.get(props::opacity), multiplied(tint, record.get(props::tint)),
            parallax * record.get(props::parallax)};
  }
};

/// What an object takes from those above it in its layer.
struct Inherited {
  Look look;
  bool visible = true;
  double z = 0;

  Inherited with(const Record& record) const {
    return {look.with(record), visible && record.get(props::visible), z + record.get(props::z)};
  }
};

struct Placed {
  Inherited state;
  JsonObject object;
};

/// The ids of a map's layers, or of its objects.
class Ids {
 public:
  /// The next free one if it is taken.
  std::uint32_t take(std::uint32_t wanted) {
    while (!taken_.insert(wanted).second) ++wanted;
    return wanted;
  }
  bool has(std::uint32_t id) const { return taken_.contains(id); }
  /// Notes that the map has it.
  std::uint32_t use(std::uint32_t id) {
    next_ = std::max(next_, id + 1);
    return id;
  }
  std::uint32_t next() const { return next_; }

 private:
  std::unordered_set<std::uint32_t> taken_;
  std::uint32_t next_ = 1;
};

std::string_view noted_layer(const Record& record) { return text_at(notes_of(record.values), "layer"); }

bool has_custom_values(const Record& record) {
  return !record.get(props::class_name).empty() || std::ranges::any_of(record.values, [](const auto& entry) {
    return entry.key().starts_with(custom_key_prefix);
  });
}

class SceneWriter {
 public:
  SceneWriter(Exporting& exporting, const Record& scene)
      : exporting_(exporting),
        scene_(scene),
        notes_(notes_of(scene.values)),
        title_(in_quotes(scene.title())),
        tilesets_(exporting, notes_),
        writer_{exporting, title_, text_at(notes_, "version"), {[this](const RecordId& id) { return reference(id); }}} {
    survey(scene, 0);
    number_records();
    const PropertyWriter noting{[&](const RecordId& id) {
      referenced_.insert(id);
      return Json();
    }};
    for (const Record* owner : records_) noting.list(owner->values);
    noting.list(scene.values);
    grid_ = std::make_unique<const MapGrid>(exporting, scene, tile_layers_, tilemap_);
    writer_.projection = grid_->projection();
    writer_.isometric = grid_->isometric();
  }

  JsonObject content() {
    JsonObject map = file_head("map", notes_);
    JsonArray layers;
    add_children(scene_, {}, layers);

    if (const Text name = scene_.get(props::class_name); !name.empty()) map["class"] = name;
    grid_->describe(map);
    if (const auto level = as_number(member(notes_, "compressionlevel"))) map["compressionlevel"] = *level;
    const Vec2 origin = tidy(scene_.get(props::parallax_origin));
    if (origin.x != 0) map["parallaxoriginx"] = origin.x;
    if (origin.y != 0) map["parallaxoriginy"] = origin.y;
    if (const Color color = scene_.get(props::background); color != props::background.initial)
      map["backgroundcolor"] = color_text(color);
    map["nextlayerid"] = std::max(layer_ids_.next(), whole(number_at(notes_, "nextlayerid")));
    map["nextobjectid"] = std::max(object_ids_.next(), whole(number_at(notes_, "nextobjectid")));
    const Json settings = object_at(notes_, "editorsettings");
    if (const Json* last = member(settings, "export")) {
      map["editorsettings"].emplace_object()["export"] =
          JsonObject{{"target", text_at(*last, "target")}, {"format", text_at(*last, "format")}};
    }
    add_properties(map, writer_.properties.list(scene_.values));
    map["tilesets"] = tilesets_.finish(layers, writer_.version);
    map["layers"] = std::move(layers);
    return map;
  }

 private:
  void warn(std::string_view what) { exporting_.files.warn(fmt::format("In {}, {}", title_, what)); }

  /// Finds each record's children, those that instances show among them. Returns whether it needs a layer of its own.
  bool survey(const Record& record, std::size_t depth) {
    Records& below = children_[&record];
    if (record.is("instance") && exporting_.model.find(record.id) == &record) {
      const Expansion& shown = expansions_.emplace_back(
          expand(exporting_.model, record, {}, std::min(most_inner_objects, most_made_objects - made_)));
      if (shown.cycle || shown.cut_short) warn("an instance that shows itself, or too many objects, was cut short.");
      made_ = std::min(most_made_objects, made_ + shown.weight);
      for (const InnerObject& inner : shown.objects) children_[inner.record.parent].push_back(&inner.record);
    }
    std::ranges::copy_if(record.children, std::back_inserter(below),
                         [](const Record* child) { return !child->is(Family::comment); });
    if (depth >= limits::tree_depth) below.clear();
    // An object layer from Tiled keeps its order, and has Tiled do the sorting.
    if (record.get(props::sort_y) && noted_layer(record) != "objectgroup")
      std::ranges::stable_sort(below, {}, [](const Record* child) { return child->world().origin.y; });
    std::ranges::stable_sort(below, {}, [](const Record* child) { return child->get(props::z); });

    if (record.get(props::z) != 0) warn("z became the order among siblings, since Tiled draws layer by layer.");
    if (!record.get(props::render_layer).empty()) warn("render layers were left out.");
    if (record.is("tilemap") && tilemap_ == nullptr) tilemap_ = &record;
    if (record.grid != nullptr) tile_layers_.push_back(&record);
    if (depth > 0) records_.push_back(&record);
    bool layered = record.grid != nullptr || record.is("tilemap") || is_image_layer(record) ||
                   (record.is("group") && !noted_layer(record).empty());
    for (const Record* child : below) layered = survey(*child, depth + 1) || layered;
    if (layered) layered_.insert(&record);
    return layered;
  }

  const Record* texture_of(const Record& sprite) const {
    const Record* texture = exporting_.model.find_live(sprite.get(props::texture));
    if (texture != nullptr && texture->is("frame")) texture = texture->parent;
    return texture != nullptr && texture->is("texture") ? texture : nullptr;
  }

  bool is_image_layer(const Record& record) const {
    if (!record.is("sprite") || (noted_layer(record).empty() && record.get(props::repeat) == "none")) return false;
    const Transform world = record.world();
    const bool upright = tidy(world.x.y) == 0 && tidy(world.y.x) == 0 && world.x.x > 0 && world.y.y > 0;
    return upright && !record.get(props::flip_x) && !record.get(props::flip_y) && texture_of(record) != nullptr;
  }

  /// Ids from the file come first, so that nothing new can take one.
  void number_records() {
    for (const Record* record : records_) {
      const std::uint32_t id = exporting_.model.find(record->id) == record ? whole(record->get(source_keys::id)) : 0;
      Ids& ids = noted_layer(*record).empty() ? object_ids_ : layer_ids_;
      if (id > 0 && !ids.has(id)) numbers_[record->id] = ids.take(id);
    }
    for (const Record* record : records_) {
      if (!numbers_.contains(record->id))
        numbers_[record->id] = (is_layer(*record) ? layer_ids_ : object_ids_).take(made_number(*record));
    }
  }

  /// For a record that came as an object and is written as a layer, or the other way round.
  std::uint32_t id_of(const Record& record, bool as_layer) {
    Ids& ids = as_layer ? layer_ids_ : object_ids_;
    const std::uint32_t id = numbers_.at(record.id);
    const bool from_file = id == whole(record.get(source_keys::id));
    const bool numbered_as_layer = from_file ? !noted_layer(record).empty() : is_layer(record);
    return ids.use(numbered_as_layer == as_layer ? id : ids.take(made_number(record)));
  }

  std::uint32_t further_layer_id(const Record& record, std::size_t index) {
    return layer_ids_.use(layer_ids_.take(made_number(fmt::format("layer {} {}", numbers_.at(record.id), index))));
  }

  Json reference(const RecordId& id) {
    const auto found = numbers_.find(id);
    const Record* record = exporting_.model.find(id);
    if (found == numbers_.end() || (record != nullptr && is_layer(*record)))
      return properties_by_name(exporting_).object(id);
    return found->second;
  }

  /// Whether it becomes a layer, unless an object layer holds it.
  bool is_layer(const Record& record) const {
    if (layered_.contains(&record)) return true;
    const bool among_layers =
        record.parent == &scene_ || (layered_.contains(record.parent) && !is_object_layer(*record.parent));
    // An empty group marks a point, unless it stands beside tile layers.
    const bool holder = !children_.at(&record).empty() || record.parent->is("tilemap");
    return among_layers && record.is("group") && holder && !record.values.contains(notes_key);
  }

  bool is_object_layer(const Record& record) const {
    const auto [entry, added] = object_layers_.try_emplace(&record);
    if (!added) return entry->second;
    const std::string_view noted = noted_layer(record);
    return entry->second = record.is("group") && (noted.empty() || noted == "objectgroup") &&
                           std::ranges::none_of(children_.at(&record),
                                                [&](const Record* child) { return layered_.contains(child); });
  }

  /// `offset` is from the layer above it.
  static JsonObject new_layer(std::string_view type, std::uint32_t id, std::string_view name, Vec2 offset,
                              const Look& look) {
    JsonObject layer{{"type", type},   {"id", id}, {"name", name}, {"x", 0}, {"y", 0}, {"opacity", tidy(look.opacity)},
                     {"visible", true}};
    if (look.tint != Color{}) layer["tintcolor"] = color_text(look.tint);
    if (tidy(offset) != Vec2{}) {
      layer["offsetx"] = tidy(offset.x);
      layer["offsety"] = tidy(offset.y);
    }
    if (tidy(look.parallax.x) != 1) layer["parallaxx"] = tidy(look.parallax.x);
    if (tidy(look.parallax.y) != 1) layer["parallaxy"] = tidy(look.parallax.y);
    return layer;
  }

  JsonObject layer_for(const Record& record, std::string_view type, Vec2 offset, double opacity = 1) {
    const Text name = noted_layer(record).empty() ? record.title() : record.get(props::name);
    JsonObject layer = new_layer(type, id_of(record, true), name, offset, Look{opacity}.with(record));
    layer["visible"] = record.get(props::visible);
    if (record.get(props::locked)) layer["locked"] = true;
    if (const Text class_name = record.get(props::class_name); !class_name.empty()) layer["class"] = class_name;
    for (const std::string_view key : {"mode", "color"}) {
      if (const std::string_view noted = text_at(notes_of(record.values), key); !noted.empty()) layer[key] = noted;
    }
    add_properties(layer, writer_.properties.list(record.values));
    return layer;
  }

  static Transform from(Vec2 origin) { return {.origin = -origin}; }

  void add_placed(std::vector<Placed>& placed, const Record& record, const Inherited& state, JsonObject keys) {
    JsonObject object{{"id", id_of(record, false)}};
    add_keys(object, std::move(keys));
    if (!object.contains("template")) {
      // Tiled would shade all that lies under these.
      object["visible"] = state.visible && !record.is("camera") && !record.is("clip");
      if (keeps_opacity_) object["opacity"] = tidy(state.look.opacity);
      if (object.at("opacity") == 1.0) object.stable_erase("opacity");
    }
    placed.push_back({state, std::move(object)});
  }

  /// Adds the record and what is under it as objects of a layer whose 0,0 is at `origin` in the scene.
  void flatten(const Record& record, Inherited state, Vec2 origin, std::vector<Placed>& placed) {
    state = state.with(record);
    const Records& below = children_.at(&record);
    const Record* prefab = record.is("instance") ? exporting_.model.find_live(record.get(props::prefab)) : nullptr;
    const auto inner =
        std::ranges::find_if(below, [&](const Record* child) { return exporting_.model.find(child->id) != child; });
    const bool templated = prefab != nullptr && inner != below.end() && sole_object(*prefab) != nullptr;
    if (templated) {
      const Inherited own = state.with(**inner);
      add_placed(placed, record, own,
                 writer_.instance(record, **inner, from(origin) * (*inner)->world(), own.visible,
                                  keeps_opacity_ ? tidy(own.look.opacity) : 1));
    } else if (const bool holder = record.is("group") || record.is("instance");
               !holder || below.empty() || has_custom_values(record) || record.values.contains(source_keys::id.key) ||
               referenced_.contains(record.id)) {
      add_placed(placed, record, state, writer_.object(record, from(origin) * record.world()));
    }
    if (prefab != nullptr && !templated && !below.empty())
      warn(fmt::format("instances of {} were unpacked: a template holds just one object.", in_quotes(prefab->title())));
    for (const Record* child : below) {
      if (!templated || child != *inner) flatten(*child, state, origin, placed);
    }
  }

  std::vector<Placed> flattened(std::span<const Record* const> records, Vec2 origin, bool keeps_opacity) {
    keeps_opacity_ = keeps_opacity;
    std::vector<Placed> placed;
    for (const Record* record : records) flatten(*record, {}, origin, placed);
    std::ranges::stable_sort(placed, {}, [](const Placed& item) { return item.state.z; });
    return placed;
  }

  /// Tiled is left to sort them only where it would come to the same order.
  static void fill(JsonObject& layer, std::span<Placed> placed, bool sorts, bool from_tiled = false) {
    const auto depth = [](const Placed& item) { return as_number(item.object.if_contains("y")); };
    layer["draworder"] = sorts && (from_tiled || std::ranges::is_sorted(placed, {}, depth)) ? "topdown" : "index";
    JsonArray& objects = layer["objects"].emplace_array();
    for (Placed& item : placed) objects.push_back(std::move(item.object));
  }

  /// A layer for each run of objects that look alike.
  void add_runs(std::span<Placed> placed, const Record& first, bool sorts, JsonArray& layers) {
    for (std::size_t index = 0; !placed.empty(); ++index) {
      const Look look = placed.front().state.look;
      const auto count = static_cast<std::size_t>(
          std::ranges::find_if(placed, [&](const Placed& item) { return item.state.look != look; }) - placed.begin());
      JsonObject layer = new_layer("objectgroup", further_layer_id(first, index), "Objects", {}, look);
      fill(layer, placed.first(count), sorts);
      layers.push_back(std::move(layer));
      placed = placed.subspan(count);
    }
  }

  /// A layer from Tiled stays one layer, since a game may look for it by name.
  JsonObject object_layer(const Record& record, std::vector<Placed> placed, Vec2 offset, bool from_tiled) {
    const auto plain = [&](const Placed& item) {
      return item.state.look == Look{from_tiled ? item.state.look.opacity : 1};
    };
    const bool alike = std::ranges::all_of(placed, plain);
    if (from_tiled && !alike)
      warn(fmt::format("objects of the layer {} lose their own tint and parallax.", in_quotes(record.title())));
    JsonObject layer = layer_for(record, alike || from_tiled ? "objectgroup" : "group", offset);
    if (alike || from_tiled) {
      fill(layer, placed, record.get(props::sort_y), from_tiled);
    } else {
      JsonArray runs;
      add_runs(placed, record, record.get(props::sort_y), runs);
      layer["layers"] = std::move(runs);
    }
    return layer;
  }

  std::vector<Placed> tiles_as_objects(const Record& layer) {
    warn(fmt::format("the tiles of {} became objects: a Tiled map has one upright grid.", in_quotes(layer.title())));
    const Transform place = from(layer.world().origin) * layer.world();
    std::vector<Placed> placed;
    grid_->for_each_tile(layer, [&](const NumberedTileset& tileset, const Tile& tile, const Transform& own) {
      if (made_ >= most_made_objects)
        return warn(fmt::format("tiles past the limit of {} objects were left out.", most_made_objects));
      ++made_;
      const std::uint32_t id =
          made_number(fmt::format("tile {} {} {}", numbers_.at(layer.id), own.origin.x, own.origin.y));
      JsonObject object{{"id", object_ids_.use(object_ids_.take(id))}};
      add_keys(object, writer_.tile(tileset, tile.id.value_or(TileId()), place * own));
      object.stable_erase("opacity");
      placed.push_back({{.look = {tile.alpha / 255.0}}, std::move(object)});
    });
    return placed;
  }

  /// The first has the record's id and properties, and the others are named after it.
  void add_tile_layers(const Record& record, Vec2 origin, JsonArray& layers) {
    std::vector<MapGrid::Sheet> sheets = grid_->sheets(record, tilesets_);
    if (sheets.empty())
      layers.push_back(object_layer(record, tiles_as_objects(record), record.world().origin - origin, false));
    for (std::size_t index = 0; index < sheets.size(); ++index) {
      MapGrid::Sheet& sheet = sheets[index];
      JsonObject layer = index == 0 ? layer_for(record, "tilelayer", sheet.offset - origin, sheet.opacity)
                                    : new_layer("tilelayer", further_layer_id(record, index),
                                                fmt::format("{} {}", record.title(), index + 1), sheet.offset - origin,
                                                Look{sheet.opacity}.with(record));
      layer["visible"] = record.get(props::visible);
      add_keys(layer, std::move(sheet.keys));
      layers.push_back(std::move(layer));
    }
  }

  JsonObject image_layer(const Record& sprite, Vec2 origin) {
    const Picture picture = picture_of(exporting_.model, sprite.get(props::texture));
    const Transform world = sprite.world();
    const Vec2 stated = sprite.get(props::sprite_size);
    const Vec2 size =
        world.vector({stated.x > 0 ? stated.x : picture.size.x, stated.y > 0 ? stated.y : picture.size.y});
    const Vec2 pivot = sprite.values.contains(props::pivot.key) ? sprite.get(props::pivot) : picture.pivot;
    JsonObject layer = layer_for(sprite, "imagelayer", world.origin - size * pivot - origin);
    const Text repeat = sprite.get(props::repeat);
    if (repeat == "x" || repeat == "both") layer["repeatx"] = true;
    if (repeat == "y" || repeat == "both") layer["repeaty"] = true;
    add_keys(layer, exporting_.files.image(*texture_of(sprite), picture, size));
    return layer;
  }

  void add_layer(const Record& record, Vec2 origin, JsonArray& layers) {
    const Records& below = children_.at(&record);
    const Vec2 own = record.world().origin;
    const bool shows = record.grid != nullptr || is_image_layer(record);
    if (record.grid != nullptr) add_tile_layers(record, origin, layers);
    if (is_image_layer(record)) layers.push_back(image_layer(record, origin));
    if (shows && below.empty()) return;
    const bool plain = Look().with(record) == Look() && record.get(props::visible);
    if (plain && (shows || (record.is("tilemap") && !has_custom_values(record))))
      return add_children(record, origin, layers);
    if (is_object_layer(record)) {
      const bool from_tiled = !noted_layer(record).empty();
      layers.push_back(object_layer(record, flattened(below, own, from_tiled), own - origin, from_tiled));
      return;
    }
    if (noted_layer(record) == "imagelayer" && record.is("group") && below.empty()) {
      layers.push_back(layer_for(record, "imagelayer", own - origin));
      layers.back().get_object()["image"] = "";
      return;
    }
    JsonObject group =
        shows ? new_layer("group", further_layer_id(record, 0), record.title(), own - origin, Look().with(record))
              : layer_for(record, "group", own - origin);
    group["visible"] = record.get(props::visible);
    JsonArray inner;
    if (!shows && !record.is("group") && !record.is("tilemap") && !record.is("instance")) {
      std::vector<Placed> itself;
      keeps_opacity_ = false;
      add_placed(itself, record, {}, writer_.object(record, from(own) * record.world()));
      add_runs(itself, record, false, inner);
    }
    add_children(record, own, inner);
    group["layers"] = std::move(inner);
    layers.push_back(std::move(group));
  }

  /// `origin` is where the offsets of the layers above lead.
  void add_children(const Record& parent, Vec2 origin, JsonArray& layers) {
    for (std::span<const Record* const> rest = children_.at(&parent); !rest.empty();) {
      const auto loose = static_cast<std::size_t>(
          std::ranges::find_if(rest, [&](const Record* child) { return is_layer(*child); }) - rest.begin());
      if (loose == 0) {
        add_layer(*rest.front(), origin, layers);
      } else {
        std::vector<Placed> placed = flattened(rest.first(loose), origin, false);
        add_runs(placed, *rest.front(), parent.get(props::sort_y), layers);
      }
      rest = rest.subspan(std::max<std::size_t>(loose, 1));
    }
  }

  Exporting& exporting_;
  const Record& scene_;
  const Json& notes_;
  std::string title_;

  std::deque<Expansion> expansions_;
  std::size_t made_ = 0;
  /// In drawing order.
  std::unordered_map<const Record*, Records> children_;
  Records records_;
  Records tile_layers_;
  const Record* tilemap_ = nullptr;
  /// Those that must be a layer, or that have one under them.
  std::unordered_set<const Record*> layered_;
  mutable std::unordered_map<const Record*, bool> object_layers_;

  Ids layer_ids_;
  Ids object_ids_;
  std::unordered_map<RecordId, std::uint32_t> numbers_;
  std::unordered_set<RecordId> referenced_;

  std::unique_ptr<const MapGrid> grid_;
  MapTilesets tilesets_;
  ObjectWriter writer_;
  /// Whether the objects being placed have their own opacity, rather than a layer for it.
  bool keeps_opacity_ = false;
};

}  // namespace

std::string export_scene(Exporting& exporting, const Record& scene) {
  const std::string& path = exporting.files.path_of(scene);
  exporting.files.put(
      path, file_text(SceneWriter(exporting, scene).content(), path, flag_at(notes_of(scene.values), "json")));
  return path;
}

}  // namespace troupe::tiled
