#include "core/art/pixels/compositor.hpp"

#include "core/art/pixels/blend.hpp"
#include "core/document/grid_json.hpp"
#include "core/document/values.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::art {
namespace {

constexpr Color clear{0, 0, 0, 0};
using Colors = std::array<Color, std::size_t{Grid::chunk_side} * Grid::chunk_side>;

std::uint8_t opacity_of(const Values& values) {
  return static_cast<std::uint8_t>(std::lround(255 * values.get(props::art_opacity)));
}

/// A cel, or a stroke over one.
struct Sheet {
  const Grid* grid;
  std::uint8_t opacity;
  /// Whether its empty cells hide what is under them in the layer.
  bool erases;
  /// By value.
  std::vector<Color> colors;
};

struct Layer {
  const Record* record;
  std::uint8_t opacity;
  Blend mode;
  std::vector<Sheet> sheets;
};

std::vector<Layer> visible_layers(const PixelArt& art, const RecordId& frame, const KeysOver& over) {
  std::vector<Layer> layers;
  std::span<const PixelArt::Cel> cels = art.cels(frame);
  for (const Record* record : art.layers) {
    const Values values(*record, over);
    Layer layer{record, opacity_of(values), static_cast<Blend>(values.choice(props::blend))};
    for (; !cels.empty() && cels.front().layer == record; cels = cels.subspan(1))
      layer.sheets.push_back({cels.front().record->grid.get(), opacity_of(Values(*cels.front().record, over)), false});
    if (values.get(props::art_visible)) layers.push_back(std::move(layer));
  }
  return layers;
}

/// Returns false if the layer has nothing in that chunk.
bool read_chunk(const Layer& layer, Cell place, std::span<const std::uint8_t> indices, Colors& colors) {
  bool any = false;
  for (const Sheet& sheet : layer.sheets) {
    const auto found = sheet.grid->chunks().find(place);
    if (found == sheet.grid->chunks().end() || (!sheet.erases && found->second.filled == 0)) continue;
    const auto& inks = found->second.inks;
    const bool first = !std::exchange(any, true);
    for (const std::size_t index : indices) {
      const std::uint32_t value = sheet.grid->paint(inks[index]).value;
      if (first || (sheet.erases ? inks[index] : value) != 0) colors[index] = sheet.colors[value];
    }
  }
  return any;
}

void draw_chunk(std::span<const Layer> layers, Cell place, const std::bitset<std::tuple_size_v<Colors>>& marks,
                Cell origin, Image& image) {
  const CellBox whole{{}, {image.width - 1, image.height - 1}};
  std::array<std::uint8_t, std::tuple_size_v<Colors>> listed{};
  std::size_t count = 0;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    if (marks[index] && whole.contains(Grid::cell_in(place, index) - origin))
      listed[count++] = static_cast<std::uint8_t>(index);
  }
  const std::span indices = std::span(listed).first(count);
  Colors sum;
  Colors own;
  sum.fill(clear);
  for (const Layer& layer : layers) {
    if (!read_chunk(layer, place, indices, own)) continue;
    const bool plain = layer.mode == Blend::normal && layer.opacity == 255;
    for (const std::size_t index : indices) {
      const Color color = own[index];
      if (color.a != 0)
        sum[index] = plain && color.a == 255 ? color : blended(sum[index], color, layer.opacity, layer.mode);
    }
  }
  for (const std::size_t index : indices) {
    const Cell at = Grid::cell_in(place, index) - origin;
    image.at(at.x, at.y) = sum[index];
  }
}

}  // namespace

void Compositor::take_strokes(const PixelArt& art, const RecordId& frame, const KeysOver& over, Stale& stale) {
  JsonArray previewed;
  if (const JsonObject* keys = over ? over(art.record.id) : nullptr) {
    for (const auto& [key, stroke] : *keys) {
      if (key.starts_with(stroke_prefix) && text_at(stroke, "frame") == frame.text()) previewed.push_back(stroke);
    }
  }
  if (previewed == previewed_) return;
  std::vector<Stroke> fresh;
  for (const Json& stroke : previewed) {
    if (auto patch = patch_from_json(object_at(stroke, "patch")))
      fresh.push_back({RecordId(text_at(stroke, "layer")), std::move(*patch)});
  }
  const auto add_differing = [&](const std::vector<Stroke>& these, const std::vector<Stroke>& those) {
    for (std::size_t at = 0; at < these.size(); ++at) {
      const Grid& own = these[at].patch;
      const Grid* other = at < those.size() && those[at].layer == these[at].layer ? &those[at].patch : nullptr;
      // With one value each, as a pencil's has, equal inks are equal pixels.
      const bool comparable = other != nullptr && own.values().size() <= 2 && own.values() == other->values() &&
                              own.filled() % own.written() == 0 && other->filled() % other->written() == 0;
      for (const auto& [place, chunk] : own.chunks()) {
        const auto twin = comparable ? other->chunks().find(place) : own.chunks().end();
        const bool paired = comparable && twin != other->chunks().end();
        if (paired && twin->second.inks == chunk.inks) continue;
        auto& marks = stale[place];
        for (std::size_t index = 0; index < marks.size(); ++index) {
          if (chunk.inks[index] != 0 && !(paired && twin->second.inks[index] != 0)) marks.set(index);
        }
      }
    }
  };
  std::erase_if(fresh, [](const Stroke& stroke) { return stroke.patch.written() == 0; });
  add_differing(strokes_, fresh);
  add_differing(fresh, strokes_);
  strokes_ = std::move(fresh);
  previewed_ = std::move(previewed);
}

std::shared_ptr<const Image> Compositor::update(const PixelArt& art, const RecordId& frame, const KeysOver& over) {
  std::vector<Layer> layers = visible_layers(art, frame, over);
  std::vector<std::uint64_t> recipe{std::hash<Cell>{}({art.width, art.height}), std::hash<Cell>{}(art.origin),
                                    art.palette_stamp()};
  std::vector<const Grid*> grids;
  for (const Layer& layer : layers) {
    recipe.insert(recipe.end(),
                  {std::hash<RecordId>{}(layer.record->id), layer.opacity, std::to_underlying(layer.mode)});
    for (const Sheet& sheet : layer.sheets) {
      recipe.insert(recipe.end(), {sheet.grid->identity(), sheet.opacity});
      grids.push_back(sheet.grid);
    }
  }
  const bool afresh = image_ == nullptr || recipe != recipe_;
  Stale stale;
  if (afresh) {
    recipe_ = std::move(recipe);
    seen_.assign(grids.size(), 0);
    previewed_.clear();
    strokes_.clear();
  }
  take_strokes(art, frame, over, stale);
  for (const auto& [grid, seen] : std::views::zip(grids, seen_)) {
    if (grid->revision() == seen) continue;
    for (const auto& [place, chunk] : grid->chunks()) {
      if (chunk.revision > seen) stale[place].set();
    }
    seen = grid->revision();
  }
  if (stale.empty() && !afresh) return image_;

  for (Layer& layer : layers) {
    const std::uint8_t opacity = layer.sheets.empty() ? 255 : layer.sheets.back().opacity;
    for (const Stroke& stroke : strokes_) {
      if (stroke.layer == layer.record->id) layer.sheets.push_back({&stroke.patch, opacity, true});
    }
    for (Sheet& sheet : layer.sheets) {
      for (const std::string& value : sheet.grid->values())
        sheet.colors.push_back(multiplied(art.color_of(value), Color{255, 255, 255, sheet.opacity}));
    }
  }
  Image image = afresh ? Image::filled(art.width, art.height) : *image_;
  for (const auto& [place, marks] : stale) draw_chunk(layers, place, marks, art.origin, image);
  return image_ = std::make_shared<const Image>(std::move(image));
}

}  // namespace troupe::art
