#include "core/art/limits.hpp"

#include "core/art/pixels/pixel_art.hpp"
#include "core/art/vectors/outline.hpp"

namespace troupe::art {

Excess excess_of(const Record& art) {
  if (art.is("pixelart")) {
    const PixelArt read(art);
    const Result<> fits = check_extent(read.width, read.height, read.layers.size(), read.frames.size());
    return {read.size().x * read.size().y * static_cast<double>(read.frames.size() * (read.layers.size() + 1)),
            fits ? "" : fits.error().message};
  }
  if (!art.is("vectorart")) return {};
  std::size_t points = 0;
  walk(art, [&](const Record& part, std::size_t) { return points += part.is("pathpoint") ? 1 : 0, true; });
  return {static_cast<double>(points),
          points > most_points ? fmt::format("Its {} points pass the limit of {}.", points, most_points) : ""};
}

}  // namespace troupe::art
