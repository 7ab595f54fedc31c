// The behaviour node `tile_at`.
#pragma once

#include "core/runtime/nodes/tiles/cells.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe::runtime::nodes {

inline Definition tile_at_node() {
  return pure({.name = "tile_at",
               .help = "The topmost tile that a layer shows at a point of the scene.",
               .inputs = {port::vector("point"), tile_layer_port()},
               .outputs = {port::flag("filled"), port::vector("tile", {}, "Its column and row in its tileset."),
                           port::asset("tileset", "tileset"), port::text("class"), port::flag("solid"),
                           port::vector("cell"), port::vector("center", {}, "The cell's middle, in the scene.")},
               .keywords = "tilemap get cell grid"},
              [](Call& call) {
                const auto spot = Spot::of(call);
                if (!spot) return;
                call.give("cell", Vec2{static_cast<double>(spot->cell.x), static_cast<double>(spot->cell.y)});
                call.give("center", spot->layer->world().point(spot->layout.center(spot->cell)));
                const Grid& grid = *spot->layer->record->grid;
                TileReader reader(call.world().model(), call.things().tilesets(), spot->layout, grid);
                const auto shown = reader.at(spot->cell);
                call.charge(grid.values().size());
                if (shown.empty() || shown.back().tileset == nullptr || !shown.back().tile.id) return;
                const TileId id = *shown.back().tile.id;
                const TileData& data = shown.back().tileset->data(id);
                call.give("filled", true);
                call.give("tile", Vec2{static_cast<double>(id.column), static_cast<double>(id.row)});
                call.give("tileset", Value::of_asset(shown.back().tileset->id));
                call.give("class", Value::of_text(data.class_name));
                call.give("solid", data.solid || !data.shapes.empty());
              });
}

}  // namespace troupe::runtime::nodes
