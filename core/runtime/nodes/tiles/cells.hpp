// What the nodes of tiles share.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Port tile_layer_port() {
  return port::object("layer", "A tile layer; else the first one under this object, else the first of its scene.");
}

/// The cell at the input "point", in the layer that the input "layer" leads to.
struct Spot {
  Object* layer = nullptr;
  Layout layout;
  Cell cell;

  /// Nothing, and a mistake, where there is no layer.
  static std::optional<Spot> of(Call& call) {
    Object* from = call.object("layer");
    if (from == nullptr) return std::nullopt;
    Object* layer = first_layer(call, *from);
    if (layer == nullptr) layer = first_layer(call, *from->scene->root);
    if (layer == nullptr) {
      call.mistake("There is no tile layer.");
      return std::nullopt;
    }
    const Layout layout = Layout::of(*layer->record);
    call.charge(32);
    return Spot{layer, layout, layout.cell_at(point_in(*layer, call.vector("point")))};
  }

  void paint(Call& call, std::string_view value) const {
    if (layer->record->grid->at(cell) == value) return;
    // About what a chunk of cells, or a value that is new to the layer, takes beside a Value.
    constexpr std::size_t weight_of_each = 32;
    const auto parts = [&] { return layer->record->grid->chunks().size() + layer->record->grid->values().size(); };
    const std::size_t before = parts();
    call.world().paint(*layer, [&](Grid& grid) { grid.set(cell, value); });
    const std::size_t weight = weight_of_each * (std::max(parts(), before) - before);
    call.things().add_weight(*layer, weight);
    call.grew(weight);
  }

 private:
  static Object* first_layer(Call& call, Object& top) {
    if (top.record->grid != nullptr) return &top;
    call.charge(1);
    for (Object* child : top.children) {
      if (Object* found = first_layer(call, *child)) return found;
    }
    return nullptr;
  }
};

}  // namespace troupe::runtime::nodes
