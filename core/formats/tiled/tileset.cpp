#include "core/formats/tiled/tileset.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/values.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

std::uint32_t whole(double number) { return static_cast<std::uint32_t>(std::clamp(number, 0.0, 4294967295.0)); }

}  // namespace

Gid Gid::of(double stored) {
  // Some exporters write the 32 bits as a signed number.
  const std::uint32_t bits = whole(stored < 0 ? stored + 4294967296.0 : stored);
  return {bits & 0x0fffffffU, (bits & 0x80000000U) != 0, (bits & 0x40000000U) != 0, (bits & 0x20000000U) != 0};
}

Tileset::Tileset(Json source, fs::path folder) : source_(std::move(source)), folder_(std::move(folder)) {
  for (const Json& entry : array_at(source_, "tiles")) tiles_[whole(number_at(entry, "id"))] = entry;
  // Before Tiled 1.2, tiles were an object keyed by id, with their properties in another.
  for (const auto& [id, entry] : object_at(source_, "tiles")) tiles_[whole(parse_number(id).value_or(0))] = entry;
  for (const auto& [id, properties] : object_at(source_, "tileproperties")) {
    Json& entry = tiles_[whole(parse_number(id).value_or(0))];
    (entry.is_object() ? entry.get_object() : entry.emplace_object())["properties"] = properties;
  }
}

const Json& Tileset::tile(std::uint32_t id) const {
  static const Json none;
  const auto found = tiles_.find(id);
  return found == tiles_.end() ? none : found->second;
}

std::optional<ImportedTexture> Tileset::texture(std::uint32_t id, Images& images) const {
  if (const Json& entry = tile(id); !text_at(entry, "image").empty()) {
    const Vec2 corner = vector_at(entry, "x", "y");
    const Vec2 size = vector_at(entry, "width", "height");
    if (size.x <= 0 || size.y <= 0) return images.texture(entry, folder_);
    return images.texture(entry, folder_, Box{corner, corner + size});
  }
  const Vec2 size = vector_at(source_, "tilewidth", "tileheight");
  if (text_at(source_, "image").empty() || size.x < 1 || size.y < 1) return std::nullopt;
  const double margin = number_at(source_, "margin");
  const double spacing = std::max(0.0, number_at(source_, "spacing"));
  // Ids count in the columns that the image had when the map was saved, even if it has grown since.
  double columns = number_at(source_, "columns");
  if (columns < 1) {
    double width = number_at(source_, "imagewidth");
    if (width < 1) width = images.size(source_, folder_).value_or(size).x;
    columns = std::max(1.0, std::floor((width - margin + spacing) / (size.x + spacing)));
  }
  const Vec2 cell{std::fmod(id, columns), std::floor(id / columns)};
  const Vec2 corner = Vec2{margin, margin} + cell * (size + Vec2{spacing, spacing});
  return images.texture(source_, folder_, Box{corner, corner + size}, fmt::format(" {}", id));
}

void Tileset::add_collection(Images& images) const {
  for (const auto& [id, entry] : tiles_) {
    if (!text_at(entry, "image").empty()) texture(id, images);
  }
}

std::optional<Tile> TileIds::find(Gid gid) const {
  const auto after = tilesets_.upper_bound(gid.id);
  if (after == tilesets_.begin()) return std::nullopt;
  return Tile{std::prev(after)->second, gid.id - std::prev(after)->first};
}

void Tilesets::add(TileIds& ids, const Json& entry, const fs::path& folder) {
  const std::string_view source = text_at(entry, "source");
  ids.add(whole(number_at(entry, "firstgid", 1)),
          source.empty() ? keep(entry, folder) : read(paths_.find(folder, source)));
}

const Tileset* Tilesets::keep(Json source, const fs::path& folder) {
  const Tileset& tileset = tilesets_.emplace_back(std::move(source), folder);
  tileset.add_collection(images_);
  if (!array_at(tileset.source(), "properties").empty() || !object_at(tileset.source(), "properties").empty()) {
    builder_.warn(fmt::format("The properties of the tileset {} itself were not imported.", in_quotes(tileset.name())));
  }
  return &tileset;
}

const Tileset* Tilesets::read(const fs::path& path) {
  const auto [entry, added] = external_.try_emplace(path);
  if (!added) return entry->second;
  auto source = read_source(path);
  if (source && (member(*source, "tilewidth") == nullptr || is_map(*source)))
    source = fail_in(path, "It is not a tileset.");
  if (source) return entry->second = keep(std::move(*source), path.parent_path());
  builder_.warn(source.error().message + " What uses this tileset shows a placeholder.");
  return nullptr;
}

}  // namespace troupe::tiled
