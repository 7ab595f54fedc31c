#include "core/formats/ldtk/entities.hpp"

#include "core/base/text.hpp"
#include "core/document/prefab.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::ldtk {
namespace {

/// An entity's own size, where its picture has another. No field of LDtk's has a space in its name.
constexpr std::string_view bounds_key = "property/entity size";
constexpr std::string_view bounds_type_key = "propertyType/entity size";
constexpr std::string_view tags_key = "property/entity tags";

std::string faded(Color color, double opacity) {
  color.a = static_cast<std::uint8_t>(std::lround(255 * opacity));
  return color.text();
}

Vec2 rounded(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }

/// Adds to `values` what `own` has and `inherited` has not, as overrides of `object`.
void add_overrides(JsonObject& values, const RecordId& object, const JsonObject& own, const JsonObject& inherited) {
  for (const auto& [key, value] : own) {
    const Json* same = inherited.if_contains(key);
    if (same == nullptr || *same != value) values[OverrideKey{object.text(), key}.text()] = value;
  }
}

}  // namespace

Entities::Entities(const Json& definitions, std::filesystem::path path, TileAssets& tiles, Fields& fields,
                   ImportBuilder& builder)
    : path_(std::move(path)), tiles_(&tiles), fields_(&fields), builder_(&builder) {
  for (const Json& definition : array_at(definitions, "entities")) {
    if (definitions_.emplace(uid_at(definition, "uid"), &definition).second)
      prefab_for(definition, guise_of(definition));
  }
}

std::optional<TileRect> Entities::drawable(const std::optional<TileRect>& tile) {
  if (!tile || tile->atlas->has_file()) return tile;
  builder_->warn("LDtk's built-in icons may not be used outside it, so entities show their colour in place of one.");
  return std::nullopt;
}

Entities::Guise Entities::guise_of(const Json& definition) {
  Guise guise{pair_in(definition, "width", "height", lengths, 16),
              pair_in(definition, "pivotX", "pivotY", props::pivot.range, 0),
              color_of(value_at(definition, "color")).value_or(Color{})};
  if (text_at(definition, "renderMode", "Tile") != "Tile") return guise;
  guise.tile = tiles_->rect_of(value_at(definition, "tileRect"));
  Atlas* atlas = tiles_->find(uid_at(definition, "tilesetId"));
  if (!guise.tile && atlas != nullptr) {
    if (const auto tile = atlas->tile_numbered(number_at(definition, "tileId", -1)))
      guise.tile = TileRect{atlas, {atlas->corner_of(*tile), atlas->corner_of(*tile) + Vec2{atlas->side, atlas->side}}};
  }
  guise.tile = drawable(guise.tile);
  return guise;
}

Entities::Look Entities::look_of(const Json& definition, const Guise& guise) {
  if (guise.tile) return picture_look(definition, guise, *guise.tile);
  const std::string_view mode = text_at(definition, "renderMode");
  // One that was to have a tile is often all but clear by itself.
  const bool stands_in = mode == "Tile";
  const double fill = std::max(number_in(definition, "fillOpacity", shares, 1),
                               stands_in && !flag_at(definition, "hollow") ? 0.5 : 0.0);
  const double line = stands_in ? 1 : number_in(definition, "lineOpacity", shares, 1);
  Look look{"shape",
            {{props::shape.key, mode == "Ellipse" ? "ellipse" : "rectangle"},
             {props::shape_size.key, to_json(guise.size)},
             {props::pivot.key, to_json(guise.pivot)},
             {props::fill.key, faded(guise.color, fill)},
             {props::stroke.key, faded(guise.color, line)},
             {props::stroke_width.key, 1.0}}};
  if (mode != "Cross") return look;
  const Box box{-guise.size * guise.pivot, guise.size - guise.size * guise.pivot};
  const auto corners = box.corners();
  JsonArray points;
  for (const Vec2 point : {corners[0], corners[2], box.center(), corners[1], corners[3]})
    points.push_back(to_json(point));
  look.values[props::shape.key] = "line";
  look.values[props::points.key] = std::move(points);
  look.values[props::stroke_width.key] = 2.0;
  return look;
}

Entities::Look Entities::picture_look(const Json& definition, const Guise& guise, TileRect tile) {
  const std::string_view mode = text_at(definition, "tileRenderMode", "Stretch");
  const Vec2 whole = tile.area.size();
  const Vec2 stretch{guise.size.x / whole.x, guise.size.y / whole.y};
  Vec2 drawn = guise.size;
  if (mode == "FitInside") drawn = whole * std::min(stretch.x, stretch.y);
  if (mode == "FullSizeUncropped") drawn = whole;
  // Before 0.8.1, "Crop" was the name of the full size within the bounds.
  if (mode == "Cover" || mode == "FullSizeCropped" || mode == "Crop") {
    const double scale = mode == "Cover" ? std::max(stretch.x, stretch.y) : 1;
    drawn = {std::min(drawn.x, whole.x * scale), std::min(drawn.y, whole.y * scale)};
    const Vec2 kept = rounded({std::max(drawn.x / scale, 1.0), std::max(drawn.y / scale, 1.0)});
    const Vec2 anchor{std::clamp(guise.pivot.x, 0.0, 1.0), std::clamp(guise.pivot.y, 0.0, 1.0)};
    const Vec2 corner = tile.area.min + rounded((whole - kept) * anchor);
    tile.area = {corner, corner + kept};
  }
  Look look{"sprite", mode == "NineSlice" ? tiles_->picture(tile, array_at(definition, "nineSliceBorders"))
                                          : tiles_->picture(tile)};
  if (mode == "Repeat") {
    look.kind = "clip";
    look.inner = std::exchange(look.values, JsonObject());
    look.inner[props::position.key] = to_json(tidy(-guise.size * guise.pivot));
    look.inner[props::pivot.key] = to_json(Vec2{});
    look.inner[props::repeat.key] = "both";
  }
  look.values[props::sprite_size.key] = to_json(tidy(drawn));
  look.values[props::pivot.key] = to_json(guise.pivot);
  look.values[props::opacity.key] = number_in(definition, "tileOpacity", shares, 1);
  if (tidy(drawn) != guise.size) {
    look.values[bounds_key] = to_json(guise.size);
    look.values[bounds_type_key] = "vector";
  }
  return look;
}

const Entities::Prefab& Entities::prefab_for(const Json& definition, const Guise& guise) {
  const bool pictured = guise.tile.has_value();
  const bool second = prefabs_.contains({&definition, !pictured});
  const auto [entry, added] = prefabs_.try_emplace({&definition, pictured});
  Prefab& prefab = entry->second;
  if (!added) return prefab;
  const std::string name = name_at(definition, "identifier");
  const std::string_view suffix = second ? " with a tile" : "";
  Guise plain = guise_of(definition);
  plain.tile = guise.tile;
  prefab.look = look_of(definition, plain);
  prefab.fields = fields_->defaults(array_at(definition, "fieldDefs"));
  prefab.id = builder_->add_asset("prefab", fmt::format("{}{}", name, suffix), {},
                                  {path_, fmt::format("entity {}{}", uid_at(definition, "uid"), suffix)});

  JsonObject values = prefab.look.values;
  values[props::class_name.key] = name;
  if (const JsonArray& tags = array_at(definition, "tags"); !tags.empty()) values[tags_key] = tags;
  prefab.object =
      builder_->add_object(prefab.id, prefab.look.kind, name, std::move(values), builder_->id_for(prefab.id, "look"));
  builder_->set(prefab.object, prefab.fields);
  if (!prefab.look.inner.empty())
    prefab.inner = builder_->add_object(prefab.object, "sprite", "Tile", prefab.look.inner);
  return prefab;
}

Result<> Entities::place(const Json& layer, const RecordId& scene, const RecordId& group) {
  std::map<const Json*, std::size_t> counts;
  std::size_t number = 0;
  for (const Json& entity : array_at(layer, "entityInstances")) {
    ++number;
    const auto known = definitions_.find(uid_at(entity, "defUid"));
    const auto position = point_at(entity, "px");
    if (known == definitions_.end() || !position) {
      return fail(R"(entity {} ({}) needs {})", number, in_quotes(text_at(entity, "__identifier")),
                  position ? R"(a "defUid" that the project defines)" : R"(a position in "px")");
    }
    const Json& definition = *known->second;
    Guise guise = guise_of(definition);
    guise.size = {number_in(entity, "width", {1, 1e6}, guise.size.x),
                  number_in(entity, "height", {1, 1e6}, guise.size.y)};
    guise.color = color_of(value_at(entity, "__smartColor")).value_or(guise.color);
    if (const auto tile = drawable(tiles_->rect_of(value_at(entity, "__tile")))) guise.tile = tile;
    const Prefab& prefab = prefab_for(definition, guise);
    Look look = look_of(definition, guise);
    if (prefab.look.values.contains(bounds_key)) look.values[bounds_key] = to_json(guise.size);

    const std::string name = printable(text_at(definition, "identifier"));
    JsonObject values{{props::prefab.key, prefab.id.text()},
                      {props::position.key, to_json(*position)},
                      {props::class_name.key, name}};
    add_overrides(values, prefab.object, look.values, prefab.look.values);
    add_overrides(values, prefab.inner, look.inner, prefab.look.inner);
    // Before 1.0 an entity has no id, and is known by its place among its like.
    const std::string_view iid = text_at(entity, "iid");
    const std::string key =
        iid.empty() ? fmt::format("entity {}-{}-{}", uid_at(layer, "layerDefUid"), known->first, ++counts[&definition])
                    : fmt::format("entity {}", iid);
    const RecordId id = builder_->add_object(group, "instance", name, std::move(values), builder_->id_for(scene, key));
    fields_->write(entity, id, OverrideKey{prefab.object.text(), ""}.text(), prefab.fields);
    fields_->name_entity(iid, id);
    builder_->count_object();
  }
  return {};
}

}  // namespace troupe::ldtk
