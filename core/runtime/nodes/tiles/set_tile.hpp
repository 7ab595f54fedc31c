// The behaviour node `set_tile`.
#pragma once

#include "core/runtime/nodes/tiles/cells.hpp"

namespace troupe::runtime::nodes {

inline Definition set_tile_node() {
  return action(
      {.name = "set_tile",
       .help = "Puts a tile, or a terrain, in the cell at a point of the scene.",
       .inputs = {port::vector("point"), port::required(port::asset("tileset", "", "A tileset or a terrain.")),
                  port::vector("tile", {}, "Its column and row in the tileset."), tile_layer_port()},
       .keywords = "tilemap paint cell"},
      [](Call& call) {
        const auto spot = Spot::of(call);
        if (!spot) return;
        Tile tile{.source = call.asset("tileset")};
        const auto tileset = call.things().tilesets().find(call.world().model(), tile.source);
        if (tileset == nullptr) return call.mistake("It has no tileset.");
        if (tileset->id == tile.source) {
          const Vec2 place = call.vector("tile");
          if (Box{{0, 0}, {UINT16_MAX, UINT16_MAX}}.contains(place))
            tile.id = {static_cast<std::uint16_t>(place.x), static_cast<std::uint16_t>(place.y)};
          if (!tile.id || !tileset->has(*tile.id))
            return call.mistake(fmt::format("The tileset has no tile {},{}.", place.x, place.y));
        }
        spot->paint(call, tiles_text(tile));
      });
}

}  // namespace troupe::runtime::nodes
