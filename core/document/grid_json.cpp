#include "core/document/grid_json.hpp"

namespace troupe {

Json cells_json(const Grid& grid) {
  JsonArray patches;
  if (grid.filled() > 0) patches.push_back(patch_json(Grid().patch_to(grid)));
  return patches;
}

Grid cells_from_json(const Json& patches) {
  Grid grid;
  if (!patches.is_array()) return grid;
  for (const Json& stored : patches.get_array()) {
    auto patch = patch_from_json(stored);
    if (patch && grid.written() == 0) {
      grid = std::move(*patch);
    } else if (patch) {
      grid.merge(*patch);
    }
  }
  return grid;
}

Json patch_json(const Grid& patch) { return JsonObject{{"$bytes", to_base64(patch.encode())}}; }

std::optional<Grid> patch_from_json(const Json& patch) {
  return from_base64(text_at(patch, "$bytes")).and_then(Grid::decode);
}

}  // namespace troupe
