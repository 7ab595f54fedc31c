#include "core/render/shading.hpp"

#include "core/art/effects/evaluator.hpp"
#include "core/render/blending.hpp"
#include "core/render/rasterizer.hpp"

namespace troupe {
namespace {

using art::Lanes;
using Channels = std::array<float, 4>;

/// A picture that a shader reads. As in core/art/effects/glsl.cpp.
struct Source {
  const Image* image = nullptr;
  PixelArea area;
  /// From u and v to its texels.
  Vec2 offset;
  Vec2 scale;

  /// Premultiplied, from 0 to 255.
  Channels texel(int x, int y) const {
    const Color color =
        premultiplied(image->at(area.x + std::clamp(x, 0, area.width - 1), area.y + std::clamp(y, 0, area.height - 1)));
    return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
            static_cast<float>(color.a)};
  }

  Channels look(float u, float v, bool smooth) const {
    const float x = u * static_cast<float>(scale.x) + static_cast<float>(offset.x);
    const float y = v * static_cast<float>(scale.y) + static_cast<float>(offset.y);
    if (!(x >= 0 && y >= 0 && x < static_cast<float>(area.width) && y < static_cast<float>(area.height))) return {};
    if (!smooth) return texel(static_cast<int>(x), static_cast<int>(y));
    const int left = static_cast<int>(x + 0.5F) - 1;
    const int top = static_cast<int>(y + 0.5F) - 1;
    const auto mix = [](Channels from, const Channels& to, float share) {
      for (std::size_t part = 0; part < from.size(); ++part) from[part] += (to[part] - from[part]) * share;
      return from;
    };
    const float across = x - 0.5F - static_cast<float>(left);
    return mix(mix(texel(left, top), texel(left + 1, top), across),
               mix(texel(left, top + 1), texel(left + 1, top + 1), across), y - 0.5F - static_cast<float>(top));
  }
};

using Sources = std::array<Source, art::first_texture + art::most_textures>;

Image run(const art::Program& program, const Rendering& rendering, const Sources& sources) {
  art::Evaluator evaluator(
      program, rendering.uniforms,
      [&](std::size_t picture, bool smooth, const Lanes& u, const Lanes& v, std::span<Lanes, 4> color) {
        for (std::size_t lane = 0; lane < art::lane_count; ++lane) {
          const Channels found = sources.at(picture).look(u[lane], v[lane], smooth);
          const float restore = found[3] > 0 ? 1 / found[3] : 0;
          for (std::size_t part = 0; part < 3; ++part) color[part][lane] = std::min(found[part] * restore, 1.0F);
          color[3][lane] = found[3] / 255;
        }
      });
  Image image = Image::filled(rendering.list.width, rendering.list.height);
  const Vec2 step = rendering.uv.size() * Vec2{1.0 / image.width, 1.0 / image.height};
  Lanes u{};
  Lanes v{};
  int x = 0;
  int y = 0;
  for (std::size_t first = 0; first < image.pixels.size(); first += art::lane_count) {
    for (std::size_t lane = 0; lane < art::lane_count; ++lane) {
      u[lane] = static_cast<float>(rendering.uv.min.x) + (static_cast<float>(x) + 0.5F) * static_cast<float>(step.x);
      v[lane] = static_cast<float>(rendering.uv.min.y) + (static_cast<float>(y) + 0.5F) * static_cast<float>(step.y);
      if (++x == image.width) x = 0, ++y;
    }
    evaluator.run(u, v);
    for (std::size_t lane = 0; lane < std::min(art::lane_count, image.pixels.size() - first); ++lane) {
      const auto byte = [&](std::size_t part) {
        const float value = evaluator.result(part)[lane];
        return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255 + 0.5F : 0);
      };
      image.pixels[first + lane] = {byte(0), byte(1), byte(2), byte(3)};
    }
  }
  return image;
}

const Image* image_in(const Sheet& sheet);

Image render(const Rendering& rendering) {
  Image picture = rasterize(rendering.list);
  if (rendering.shader == nullptr) return picture;
  Sources sources;
  for (std::size_t index = 0; index < rendering.textures.size(); ++index) {
    const auto& [sheet, area] = rendering.textures[index];
    if (sheet != nullptr)
      sources.at(art::first_texture + index) = {image_in(*sheet), area, {}, {1.0 * area.width, 1.0 * area.height}};
  }
  const Vec2 scale{picture.width / rendering.uv.size().x, picture.height / rendering.uv.size().y};
  std::array<Image, art::first_texture + 1> passes{std::move(picture)};
  std::size_t done = 0;
  for (const art::Program& program : rendering.shader->programs) {
    const Image& last = passes.at(done);
    sources.at(done) = {&last, {0, 0, last.width, last.height}, -rendering.uv.min * scale, scale};
    passes.at(++done) = run(program, rendering, sources);
  }
  return std::move(passes.at(done));
}

const Image* image_in(const Sheet& sheet) {
  if (sheet.image == nullptr) sheet.image = std::make_shared<const Image>(render(*sheet.rendering));
  return sheet.image.get();
}

}  // namespace

void develop(const DrawList& list) {
  for (const auto& sheet : list.sheets) image_in(*sheet);
}

double shading_seconds(const Rendering& rendering) {
  // In nanoseconds a pixel.
  double each = 3;
  for (const art::Program& program :
       rendering.shader != nullptr ? rendering.shader->programs : std::span<const art::Program>()) {
    each += 8;
    for (const art::Instruction& step : program.code) {
      const bool slow = step.op == art::Op::sample || step.op == art::Op::power || step.op == art::Op::angle;
      each += !step.varies ? 0 : slow ? 15 : 0.5;
    }
  }
  return each * rendering.list.width * rendering.list.height / 1e9;
}

}  // namespace troupe
