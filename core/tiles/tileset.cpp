#include "core/tiles/tileset.hpp"

#include <numbers>

#include "core/document/drawn_assets.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe {
namespace {

constexpr int most_tiles_a_side = 1 << 16;
constexpr int sides_of_a_quarter = 4;

template <class Choice>
Choice choice_of(const Json* stored, const Property<Text>& property) {
  return static_cast<Choice>(std::ranges::find(property.choices, read(stored, property)) - property.choices.begin());
}

/// A box with corners that are quarters of an ellipse.
std::vector<Vec2> rounded(Vec2 size, Vec2 radii) {
  const std::array<Vec2, 4> centers{radii, {size.x - radii.x, radii.y}, size - radii, {radii.x, size.y - radii.y}};
  std::vector<Vec2> points;
  for (int corner = 0; corner < 4; ++corner) {
    for (int step = 0; step <= sides_of_a_quarter; ++step) {
      const double angle = (corner + 2 + static_cast<double>(step) / sides_of_a_quarter) * std::numbers::pi / 2;
      points.push_back(centers[corner] + Vec2{std::cos(angle), std::sin(angle)} * radii);
    }
  }
  return points;
}

/// Of a texture or a frame; with no file, and `missing_size`, for anything else.
TilePicture read_picture(const Model& model, const RecordId& id, Vec2 missing_size) {
  const Record* record = model.find_live(id);
  const Record* texture = record != nullptr && record->is("frame") ? record->parent : record;
  if (texture == nullptr || !is_image_asset(*texture)) return {.area = {{}, missing_size}, .size = missing_size};
  TilePicture picture{.smooth = texture->get(props::filter) == "smooth" || texture->is("vectorart")};
  if (is_drawn_art(*texture)) {
    picture.drawn = id;
    picture.stamp = stamp_of(*texture);
  } else {
    picture.file = texture->get(props::file);
  }
  if (record == texture || (picture.drawn && !record->get(props::slice_of))) {
    const Vec2 size = texture->get(texture->is("pixelart")    ? props::canvas_size
                                   : texture->is("vectorart") ? props::page_size
                                                              : props::texture_size);
    picture.size = size.x > 0 && size.y > 0 ? size : missing_size;
    picture.area = {{}, picture.size};
  } else {
    const Vec2 at = record->get(props::frame_at);
    picture.area = {at, at + record->get(props::frame_size)};
    picture.inset = record->get(props::trim_start);
    picture.size = picture.inset + picture.area.size() + record->get(props::trim_end);
  }
  return picture;
}

void read_tile_key(const Model& model, Vec2 tile_size, std::string_view key, const Json& value, TileData& data) {
  if (key == props::tile_texture.key) {
    const RecordId id = read(&value, props::tile_texture);
    data.picture = id ? std::optional(read_picture(model, id, tile_size)) : std::nullopt;
  } else if (key == props::tile_animation.key) {
    for (const Json& frame : read(&value, props::tile_animation).get_array()) {
      if (const auto tile = TileId::parse(text_at(frame, "tile")))
        data.animation.push_back({*tile, number_at(frame, "ms")});
    }
  } else if (key == props::collision.key) {
    for (const Json& shape : read(&value, props::collision).get_array()) data.shapes.push_back(TileShape::read(shape));
  } else if (key == props::solid.key) {
    data.solid = read(&value, props::solid);
  } else if (key == props::one_way.key) {
    data.one_way = choice_of<Side>(&value, props::one_way);
  } else if (key == props::surface.key) {
    data.surface = read(&value, props::surface);
  } else if (key == props::class_name.key) {
    data.class_name = read(&value, props::class_name);
  } else if (key == props::probability.key) {
    data.probability = read(&value, props::probability);
  } else if (key.starts_with(custom_key_prefix)) {
    data.properties[key.substr(custom_key_prefix.size())] = value;
  }
}

void for_each_tile_key(const JsonObject& values,
                       const std::function<void(TileId, std::string_view, const Json&)>& visit) {
  for (const auto& [whole, value] : values) {
    const auto key = TileKey::parse(whole);
    const auto tile = key ? TileId::parse(key->tile) : std::nullopt;
    if (key && tile && !value.is_null()) visit(*tile, key->key, value);
  }
}

TerrainSet read_terrain_set(const Record& record) {
  TerrainSet set{.id = record.id, .match = choice_of<Match>(record.values.if_contains(props::match.key), props::match)};
  std::unordered_map<std::string_view, std::uint8_t> numbers;
  for (const Record* child : record.children) {
    if (!child->is("terrain") || set.terrains.size() == TerrainSet::most_terrains) continue;
    set.terrains.push_back({child->id, child->get(props::probability)});
    numbers[child->id.text()] = static_cast<std::uint8_t>(set.terrains.size());
  }
  for_each_tile_key(record.values, [&](TileId tile, std::string_view key, const Json& value) {
    if (key != props::terrain_ring.key || !props::is_terrain_ring(value)) return;
    TerrainRing ring{};
    bool names_any = false;
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Json& id = value.get_array()[at];
      if (!id.is_string()) continue;
      names_any = true;
      if (const auto found = numbers.find(id.get_string()); found != numbers.end()) ring[at] = found->second;
    }
    // A tile of a deleted terrain must not pass for the lone tile of the others.
    if (!names_any || ring != TerrainRing{}) set.rings[tile] = ring;
  });
  return set;
}

int tiles_along(double length, double tile, double margin, double spacing) {
  return static_cast<int>(std::clamp((length - margin + spacing) / (tile + spacing), 0.0, double{most_tiles_a_side}));
}

const Record* live_tileset(const Model& model, const RecordId& id) {
  const Record* record = model.find_live(id);
  if (record != nullptr && record->is("terrain")) {
    record = record->parent != nullptr && record->parent->is("terrainset") ? record->parent->parent : nullptr;
  }
  return record != nullptr && record->is("tileset") ? record : nullptr;
}

}  // namespace

TileShape TileShape::read(const Json& shape) {
  const std::string_view form = text_at(shape, "shape");
  const Vec2 size = as_vec2(member(shape, "size")).value_or(Vec2{});
  TileShape result{.closed = form != "line" && form != "point"};
  if (form == "rectangle") {
    result.points.assign_range(Box{{}, size}.corners());
  } else if (form == "ellipse") {
    result.points = rounded(size, size / 2);
  } else if (form == "capsule") {
    result.points = rounded(size, Vec2{0.5, 0.5} * std::min(size.x, size.y));
  } else if (form == "point") {
    result.points = {Vec2{}};
  } else {
    for (const Json& point : array_at(shape, "points")) result.points.push_back(as_vec2(&point).value_or(Vec2{}));
  }
  const Transform placed =
      Transform::of({as_vec2(member(shape, "position")).value_or(Vec2{}), number_at(shape, "rotation")});
  std::vector<Vec2>& points = result.points;
  for (Vec2& point : points) point = tidy(placed.point(point));
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (!result.closed) return result;
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  double area = 0;
  for (std::size_t i = 0; i < points.size(); ++i) area += cross(points[i], points[(i + 1) % points.size()]);
  if (area < 0) std::ranges::reverse(points);
  result.closed = points.size() > 2;
  return result;
}

Tileset Tileset::read(const Model& model, const Record& record, const JsonObject* over) {
  JsonObject merged;
  if (over != nullptr) {
    merged = record.values;
    for (const auto& [key, value] : *over) merged[key] = value;
  }
  const JsonObject& values = over != nullptr ? merged : record.values;
  const auto get = [&](const auto& property) { return troupe::read(values.if_contains(property.key), property); };
  Tileset tileset{.id = record.id,
                  .tile_size = get(props::tile_size),
                  .margin = get(props::margin),
                  .spacing = get(props::spacing),
                  .tile_offset = get(props::tile_offset),
                  .fit = choice_of<TileFit>(values.if_contains(props::fit.key), props::fit)};
  if (const RecordId texture = get(props::sheet)) {
    const Vec2 size = tileset.sheet.emplace(read_picture(model, texture, {})).area.size();
    tileset.columns = tiles_along(size.x, tileset.tile_size.x, tileset.margin, tileset.spacing);
    tileset.rows = tiles_along(size.y, tileset.tile_size.y, tileset.margin, tileset.spacing);
  }
  for_each_tile_key(values, [&](TileId tile, std::string_view key, const Json& value) {
    TileData& data = tileset.described[tile];
    read_tile_key(model, tileset.tile_size, key, value, data);
    if (tileset.sheet || !data.picture) return;
    tileset.columns = std::max(tileset.columns, tile.column + 1);
    tileset.rows = std::max(tileset.rows, tile.row + 1);
  });
  for (const Record* child : record.children) {
    if (child->is("terrainset")) tileset.terrain_sets.push_back(read_terrain_set(*child));
  }
  return tileset;
}

bool Tileset::has(TileId tile) const {
  if (sheet && (sheet->size == Vec2{} || (tile.column < columns && tile.row < rows))) return true;
  return data(tile).picture.has_value();
}

std::vector<TileId> Tileset::tiles() const {
  // A record can claim any size, but no image has room for more tiles that a person could tell apart.
  constexpr std::size_t most_listed = std::size_t{1} << 22;
  std::vector<TileId> all;
  for (int row = 0; sheet && row < rows && all.size() < most_listed; ++row) {
    for (int column = 0; column < columns; ++column)
      all.push_back({static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(row)});
  }
  const auto from_sheet = std::ssize(all);
  for (const auto& [tile, said] : described) {
    if (said.picture && (!sheet || tile.column >= columns || tile.row >= rows)) all.push_back(tile);
  }
  std::ranges::inplace_merge(all, all.begin() + from_sheet);
  return all;
}

const TileData& Tileset::data(TileId tile) const {
  static const TileData plain;
  const auto found = described.find(tile);
  return found != described.end() ? found->second : plain;
}

TilePicture Tileset::picture(TileId tile) const {
  if (const auto& own = data(tile).picture) return *own;
  if (!sheet || !has(tile)) return {.area = {{}, tile_size}, .size = tile_size};
  const Vec2 corner = sheet->area.min +
                      Vec2{margin + tile.column * (tile_size.x + spacing), margin + tile.row * (tile_size.y + spacing)};
  return {sheet->file, {corner, corner + tile_size}, tile_size, {}, sheet->smooth, sheet->drawn, sheet->stamp};
}

TileId Tileset::shown_at(TileId tile, double ms) const {
  const std::vector<TileFrame>& frames = data(tile).animation;
  return frames.empty() ? tile : frames[frame_index_at(frames, ms)].tile;
}

std::size_t frame_index_at(std::span<const TileFrame> frames, double ms) {
  double total = 0;
  for (const TileFrame& frame : frames) total += frame.ms;
  if (total <= 0 || ms <= 0) return 0;
  // As in Tiled, it rests on a frame that has no duration.
  const auto rests = [](const TileFrame& frame) { return frame.ms <= 0; };
  double left = std::ranges::any_of(frames, rests) ? ms : std::fmod(ms, total);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    left -= frames[index].ms;
    if (left < 0 || rests(frames[index])) return index;
  }
  return 0;
}

std::shared_ptr<const Tileset> Tilesets::find(const Model& model, const RecordId& id) {
  if (found_.empty()) model_revision_ = model.revision();
  if (const auto known = found_.find(id); known != found_.end()) return known->second;
  const Record* record = live_tileset(model, id);
  if (record == nullptr) return found_[id];
  std::shared_ptr<const Tileset>& tileset = found_[record->id];
  if (tileset == nullptr) tileset = std::make_shared<const Tileset>(Tileset::read(model, *record));
  return found_[id] = tileset;
}

bool Tilesets::refresh(const Model& model) {
  const std::uint64_t seen = std::exchange(model_revision_, model.revision());
  if (seen == model_revision_ || found_.empty()) return false;
  const auto changed = model.changed_since(seen);
  const auto matters = [&](const RecordId& id) {
    const Record* record = model.find(id);
    if (record == nullptr || found_.contains(id)) return true;
    return !record->is(Family::object) && !record->is(Family::comment) && !record->is(Family::scene);
  };
  if (changed && std::ranges::none_of(*changed, matters)) return false;

  const auto before = std::exchange(found_, {});
  for (const auto& [id, old] : before) {
    if (old == nullptr || old->id != id) continue;
    if (const auto fresh = find(model, id); fresh != nullptr && *fresh == *old) found_[id] = old;
  }
  bool differs = false;
  for (const auto& [id, old] : before) differs |= find(model, id) != old;
  if (differs) ++revision_;
  return differs;
}

}  // namespace troupe
