#include "core/art/pixels/pixel_art.hpp"

#include <bit>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/values.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::art {

Pixel Pixel::read(std::string_view value) {
  const std::size_t mark = value.find('@');
  const auto color = Color::parse(value.substr(0, mark));
  return color ? Pixel{*color, mark == value.npos ? "" : value.substr(mark + 1)} : Pixel{};
}

std::string Pixel::text() const { return swatch.empty() ? color.text() : fmt::format("{}@{}", color.text(), swatch); }

PixelArt::PixelArt(const Record& art, const KeysOver& over) : record(art) {
  const Vec2 whole = art.get(props::canvas_size);
  const Vec2 corner = art.get(props::canvas_origin);
  width = static_cast<int>(whole.x);
  height = static_cast<int>(whole.y);
  origin = {static_cast<int>(corner.x), static_cast<int>(corner.y)};
  for (const Record* part : art.children) {
    if (part->is("swatch")) {
      const Color color = Values(*part, over).get(props::swatch_color);
      swatches.push_back(part);
      palette_.emplace(part->id.text(), std::pair(part, color));
      palette_stamp_ += std::hash<RecordId>{}(part->id) * (2 * std::uint64_t{std::bit_cast<std::uint32_t>(color)} + 1);
    } else if (part->is("frame") && !part->get(props::slice_of)) {
      frames.push_back(part);
    } else if (part->is("pixellayer")) {
      layers.push_back(part);
      for (const Record* cel : part->children) {
        if (cel->is("cel")) cels_[cel->get(props::cel_frame)].push_back({part, cel});
      }
    }
  }
}

std::span<const PixelArt::Cel> PixelArt::cels(const RecordId& frame) const {
  const auto found = cels_.find(frame);
  return found != cels_.end() ? found->second : std::span<const Cel>();
}

Grid PixelArt::pixels(const Record& layer, const RecordId& frame) const {
  Grid all;
  for (const Cel& cel : cels(frame)) {
    if (cel.layer != &layer) continue;
    all.overwrite(Grid().patch_to(*cel.record->grid).repainted([&](std::string& value, Paint&) {
      const Record* swatch = swatch_of(value);
      value = swatch != nullptr ? value_of(*swatch) : Pixel::read(value).color.text();
    }));
  }
  return all;
}

const Record* PixelArt::swatch_of(std::string_view value) const {
  const auto found = palette_.find(Pixel::read(value).swatch);
  return found != palette_.end() ? found->second.first : nullptr;
}

Color PixelArt::color_of(std::string_view value) const {
  const Pixel pixel = Pixel::read(value);
  const auto found = palette_.find(pixel.swatch);
  return found != palette_.end() ? found->second.second : pixel.color;
}

std::string PixelArt::value_of(const Record& swatch) const {
  return Pixel{swatch.get(props::swatch_color), swatch.id.text()}.text();
}

std::string PixelArt::value_of(Color color) const {
  if (color.a == 0) return {};
  const auto swatch =
      std::ranges::find(swatches, color, [&](const Record* one) { return palette_.at(one->id.text()).second; });
  return swatch != swatches.end() ? value_of(**swatch) : color.text();
}

Result<> check_extent(double width, double height, std::size_t layers, std::size_t frames) {
  const Range sides = props::canvas_size.range;
  if (!sides.contains(width) || !sides.contains(height) || width != std::floor(width) || height != std::floor(height))
    return fail("Pixel art is from 1 to {} whole pixels a side, not {} x {}.", sides.max, width, height);
  if (width * height * static_cast<double>(frames) > static_cast<double>(limits::image_pixels)) {
    return fail("With {} of {} x {}, it passes the limit of {} megapixels for pixel art.", counted(frames, "frame"),
                width, height, limits::image_pixels / 1'000'000);
  }
  if (layers * frames <= most_cels) return {};
  return fail("{} times {} pass the limit of {} cels.", counted(layers, "layer"), counted(frames, "frame"), most_cels);
}

}  // namespace troupe::art
