#include "core/art/pixels/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::art {
namespace {

/// Each from 0 to 1.
using Channels = std::array<double, 3>;

Channels channels_of(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }

double hard_light(double under, double top) { return top < 0.5 ? 2 * under * top : 1 - 2 * (1 - under) * (1 - top); }

double soft_light(double under, double top) {
  if (top <= 0.5) return under - (1 - 2 * top) * under * (1 - under);
  const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
  return under + (2 * top - 1) * (lifted - under);
}

double quotient(double dividend, double divisor) {
  if (dividend <= 0) return 0;
  return dividend >= divisor ? 1 : dividend / divisor;
}

/// For the modes that treat each channel by itself.
double mixed(double under, double top, Blend mode) {
  switch (mode) {
    case Blend::multiply:
      return under * top;
    case Blend::screen:
      return under + top - under * top;
    case Blend::overlay:
      return hard_light(top, under);
    case Blend::darken:
      return std::min(under, top);
    case Blend::lighten:
      return std::max(under, top);
    case Blend::color_dodge:
      return quotient(under, 1 - top);
    case Blend::color_burn:
      return 1 - quotient(1 - under, top);
    case Blend::hard_light:
      return hard_light(under, top);
    case Blend::soft_light:
      return soft_light(under, top);
    case Blend::difference:
      return std::abs(under - top);
    case Blend::exclusion:
      return under + top - 2 * under * top;
    case Blend::addition:
      return under + top;
    case Blend::subtract:
      return under - top;
    case Blend::divide:
      return quotient(under, top);
    default:
      return top;
  }
}

double luminosity(const Channels& color) { return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]; }

double saturation(const Channels& color) { return std::ranges::max(color) - std::ranges::min(color); }

Channels with_luminosity(Channels color, double wanted) {
  const double shift = wanted - luminosity(color);
  for (double& channel : color) channel += shift;
  const auto [low, high] = std::ranges::minmax(color);
  for (double& channel : color) {
    if (low < 0) channel = wanted + (channel - wanted) * quotient(wanted, wanted - low);
    if (high > 1) channel = wanted + (channel - wanted) * quotient(1 - wanted, high - wanted);
  }
  return color;
}

Channels with_saturation(Channels color, double wanted) {
  const auto [low, high] = std::ranges::minmax(color);
  for (double& channel : color) channel = wanted * quotient(channel - low, high - low);
  return color;
}

Channels mixed(const Channels& under, const Channels& top, Blend mode) {
  switch (mode) {
    case Blend::hue:
      return with_luminosity(with_saturation(top, saturation(under)), luminosity(under));
    case Blend::saturation:
      return with_luminosity(with_saturation(under, saturation(top)), luminosity(under));
    case Blend::color:
      return with_luminosity(top, luminosity(under));
    case Blend::luminosity:
      return with_luminosity(under, luminosity(top));
    default:
      return {mixed(under[0], top[0], mode), mixed(under[1], top[1], mode), mixed(under[2], top[2], mode)};
  }
}

/// In whole numbers, rounded as Aseprite does, so that the result equals its export.
Color over(Color under, Color top) {
  if (top.a == 255 || under.a == 0) return top;
  const int alpha = top.a + under.a - multiplied(under.a, top.a);
  const auto channel = [&](int from, int to) { return static_cast<std::uint8_t>(from + (to - from) * top.a / alpha); };
  return {channel(under.r, top.r), channel(under.g, top.g), channel(under.b, top.b), static_cast<std::uint8_t>(alpha)};
}

}  // namespace

Color blended(Color under, Color top, std::uint8_t opacity, Blend mode) {
  top.a = multiplied(top.a, opacity);
  if (top.a == 0) return under;
  if (mode == Blend::normal) return over(under, top);
  const Channels plain = channels_of(top);
  const Channels full = mixed(channels_of(under), plain, mode);
  // The mode counts for as much as there is something under it.
  const double backing = under.a / 255.0;
  const double share = backing + (1 - backing) * backing * top.a / 255.0;
  const auto channel = [&](std::size_t i) {
    return static_cast<std::uint8_t>(std::lround(255 * std::lerp(plain[i], std::clamp(full[i], 0.0, 1.0), share)));
  };
  return over(under, {channel(0), channel(1), channel(2), top.a});
}

}  // namespace troupe::art
