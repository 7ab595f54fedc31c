// An Author with a tileset and a tile layer.
#pragma once

#include "core/tiles/autotile.hpp"
#include "core/tiles/rows.hpp"
#include "tests/core/document/author.hpp"

namespace troupe::test {

inline Json json_of(std::string_view text) { return parse_json(text).value(); }

/// Every shape of grid, with even and odd sizes.
inline std::vector<Layout> all_layouts() {
  std::vector<Layout> layouts;
  for (const Vec2 size : {Vec2{32, 20}, Vec2{31, 17}}) {
    layouts.push_back({Orientation::orthogonal, size, {3, -5}});
    layouts.push_back({Orientation::isometric, size, {3, -5}});
    for (const int choice : {0, 1, 2, 3}) {
      for (const Orientation shape : {Orientation::staggered, Orientation::hexagonal})
        layouts.push_back({shape, size, {3, -5}, choice % 2 == 1, choice >= 2, size.y == 20 ? 8.0 : 7.0});
    }
  }
  return layouts;
}

struct Mapper : Author {
  RecordId scene = create("scene", "Level");
  RecordId texture = create("texture", "Art");
  RecordId tileset = create("tileset", "Tiles");
  RecordId map = create("tilemap", "Map", scene);
  RecordId layer = create("tilelayer", "Ground", map);
  Tilesets tilesets;

  /// The tileset has 16 x 16 tiles of 16 pixels.
  Mapper() {
    set(texture, "size", JsonArray{256, 256});
    set(tileset, "texture", Json(texture.text()));
  }
  const Model& model() { return document.model(); }
  const Grid& grid() { return *(*this)[layer].grid; }
  std::string tile(std::string_view rest) const { return fmt::format("{}:{}", tileset, rest); }

  JsonObject painting(const std::vector<std::string>& rows, const Legend& legend, Cell at = {}) const {
    JsonObject step = TileRows{at, rows, legend}.json();
    step["command"] = "paint_tiles";
    step["id"] = layer.text();
    return step;
  }
  void paint(const std::vector<std::string>& rows, const Legend& legend, Cell at = {}) {
    run(painting(rows, legend, at));
  }
  void paint_area(JsonArray area, std::string_view value) {
    run({{"command", "paint_tiles"}, {"id", layer.text()}, {"area", std::move(area)}, {"tile", value}});
  }
  RecordId autotile(std::string_view layout) {
    return run({{"command", "make_autotile"}, {"id", tileset.text()}, {"layout", layout}}).made.at(0);
  }
  /// The rows of the layer, with a slash between them.
  std::string rows() {
    std::string text;
    for (const std::string& row : read_rows(grid(), grid().bounds()).value().rows)
      text += (text.empty() ? "" : "/") + row;
    return text;
  }
  TileReader reader() {
    tilesets.refresh(model());
    return {model(), tilesets, Layout::of((*this)[layer]), grid()};
  }
};

}  // namespace troupe::test
