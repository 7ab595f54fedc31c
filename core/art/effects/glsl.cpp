// A Program as a fragment shader. It must agree with evaluator.cpp and core/render/shading.cpp.
#include <fmt/format.h>

#include "core/art/effects/program.hpp"

namespace troupe::art {
namespace {

constexpr std::string_view functions = R"(
uniform vec4 span;
out vec4 result;
float hash(float a, float b) {
  ivec2 whole = ivec2(floor(clamp(vec2(a, b), -1e9, 1e9)));
  uint bits = uint(whole.x) * 0x9E3779B1u ^ uint(whole.y) * 0x85EBCA77u;
  bits = (bits ^ bits >> 16) * 0x7FEB352Du;
  bits = (bits ^ bits >> 15) * 0x846CA68Bu;
  return float((bits ^ bits >> 16) >> 8) / 16777216.0;
}
vec4 texel(sampler2D sheet, vec4 part, vec2 at) {
  return texelFetch(sheet, ivec2(part.xy + clamp(at, vec2(0), part.zw - 1.0)), 0);
}
vec4 look(sampler2D sheet, vec4 part, vec4 onto, vec2 uv, bool blends) {
  vec2 at = uv * onto.zw + onto.xy;
  if (!(at.x >= 0.0 && at.y >= 0.0 && at.x < part.z && at.y < part.w)) return vec4(0);
  vec2 near = floor(blends ? at - 0.5 : at);
  vec4 color = texel(sheet, part, near);
  if (blends) {
    vec2 share = at - 0.5 - near;
    color = mix(mix(color, texel(sheet, part, near + vec2(1, 0)), share.x),
                mix(texel(sheet, part, near + vec2(0, 1)), texel(sheet, part, near + 1.0), share.x), share.y);
  }
  return color.a > 0.0 ? vec4(min(color.rgb / color.a, 1.0), color.a) : vec4(0);
}
void main() {
  vec2 uv = span.xy + gl_FragCoord.xy * span.zw;
)";

/// With `a`, `b` and `c` for its blanks. In the order of Op, from `add` to `hash`.
constexpr std::array<std::string_view, 15> expressions{
    "r{0} + r{1}",
    "r{0} - r{1}",
    "r{0} * r{1}",
    "r{1} != 0.0 ? r{0} / r{1} : 0.0",
    "min(r{0}, r{1})",
    "max(r{0}, r{1})",
    "floor(r{0})",
    "abs(r{0})",
    "sin(6.2831853 * (r{0} - floor(r{0} + 0.5)))",
    "sqrt(max(r{0}, 0.0))",
    "r{0} > 0.0 ? pow(r{0}, r{1}) : 0.0",
    "r{0} != 0.0 || r{1} != 0.0 ? atan(r{1}, r{0}) / 6.2831853 : 0.0",
    "r{0} < r{1} ? 1.0 : 0.0",
    "r{0} > 0.0 ? r{1} : r{2}",
    "hash(r{0}, r{1})"};

}  // namespace

std::string glsl_of(const Program& program) {
  std::string text = fmt::format(
      "#version 330 core\nuniform vec4 numbers[{0}];\nuniform sampler2D picture[{1}];\n"
      "uniform vec4 area[{1}];\nuniform vec4 map[{1}];{2}",
      most_uniforms / 4, first_texture + most_textures, functions);
  for (std::size_t at = 0; at < program.code.size(); ++at) {
    const auto [op, a, b, c, varies] = program.code[at];
    if (op == Op::sample) {
      text += fmt::format("  vec4 s{0} = look(picture[{1}], area[{1}], map[{1}], vec2(r{2}, r{3}), {4});\n", at, c / 2,
                          a, b, c % 2 == 1);
    }
    const std::string value =
        op == Op::uniform   ? fmt::format("numbers[{}][{}]", a / 4, a % 4)
        : op == Op::varying ? fmt::format("uv[{}]", a)
        : op == Op::sample  ? fmt::format("s{}[0]", at)
        : op == Op::channel
            ? fmt::format("s{}[{}]", a, at - a)
            : fmt::format(fmt::runtime(expressions.at(std::to_underlying(op) - std::to_underlying(Op::add))), a, b, c);
    text += fmt::format("  float r{} = {};\n", at, value);
  }
  const std::vector<Register>& color = program.results;
  return text + fmt::format("  result = clamp(vec4(r{}, r{}, r{}, r{}), 0.0, 1.0);\n  result.rgb *= result.a;\n}}\n",
                            color.at(0), color.at(1), color.at(2), color.at(3));
}

}  // namespace troupe::art
