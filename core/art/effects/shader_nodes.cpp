// The kinds of node that only shaders have, and what a shader's graph comes to.
#include <numbers>

#include "core/art/effects/compiler.hpp"

namespace troupe::art {
namespace {

constexpr std::array<std::string_view, 2> filters{"crisp", "smooth"};
constexpr std::array<std::string_view, 3> edges{"repeat", "stretch", "clear"};

Port filter_port() { return port::choice("filter", filters); }
Port offset_port() { return port::vector("offset", {}, "In the object's pixels, from this one."); }
std::vector<Port> color_and_alpha() { return {port::color("color"), port::number("alpha")}; }

Signal own_uv(Assembler& code) { return {code.add(Op::varying, 0), code.add(Op::varying, 1)}; }
Signal own_size(Assembler& code) { return {code.uniform(uniforms::width), code.uniform(uniforms::height)}; }

/// The colour of a picture so many pixels from here.
std::array<Scalar, 4> beside(Assembler& code, std::size_t picture, bool smooth, Scalar x, Scalar y) {
  const Signal uv = own_uv(code);
  const Signal size = own_size(code);
  const Scalar u = uv[0] + x / size[0];
  return code.sample(picture, smooth, u, uv[1] + y / size[1]);
}

Outputs shifted(const Call& call, std::size_t picture) {
  Assembler& code = call.compiler.code;
  const bool smooth = call.setting("filter") == "smooth";
  const bool here = !call.wired("offset") && as_vec2(&call.setting("offset")) == Vec2{};
  const Signal way = here ? own_uv(code) : call["offset"];
  const auto color =
      here ? code.sample(picture, smooth, way[0], way[1]) : beside(code, picture, smooth, way[0], way[1]);
  return {color, color[3]};
}

Outputs texture(const Call& call) {
  Assembler& code = call.compiler.code;
  const std::size_t picture = first_texture + call["texture"].texture;
  const Signal start = call.wired("at") ? Signal(code.fixed(0)) : own_uv(code);
  Signal at = call["at"];
  for (std::size_t axis = 0; axis < 2; ++axis) {
    Scalar& part = at.parts.at(axis) = at[axis] + start[axis];
    if (call.setting("edges") == "repeat") part = part - whole(part);
    if (call.setting("edges") != "clear") part = least(most(part, 0), 0.99999);
  }
  const auto color = code.sample(picture, call.setting("filter") == "smooth", at[0], at[1]);
  return {color, color[3]};
}

Outputs blur(const Call& call) {
  Assembler& code = call.compiler.code;
  const std::size_t picture = call.compiler.pass_of(call["color"]);
  const Signal reach = call["reach"];
  constexpr std::array weights{0.05, 0.12, 0.21, 0.24, 0.21, 0.12, 0.05};
  std::array<Scalar, 4> sum;
  sum.fill(code.fixed(0));
  for (std::size_t tap = 0; tap < weights.size(); ++tap) {
    const double along = (static_cast<double>(tap) - 3) / 3;
    const Scalar x = reach[0] * along;
    const auto color = beside(code, picture, true, x, reach[1] * along);
    const Scalar weight = color[3] * weights.at(tap);
    for (std::size_t part = 0; part < 4; ++part)
      sum.at(part) = sum.at(part) + (part < 3 ? color.at(part) * weight : weight);
  }
  for (std::size_t part = 0; part < 3; ++part) sum.at(part) = sum.at(part) / sum[3];
  return {sum, sum[3]};
}

Outputs nearby(const Call& call) {
  Assembler& code = call.compiler.code;
  const std::size_t picture = call.compiler.pass_of(call["color"]);
  const Scalar reach = call.number("reach");
  const Scalar slant = reach * (std::numbers::sqrt2 / 2);
  Scalar strongest = code.fixed(0);
  for (const int across : {-1, 0, 1}) {
    for (const int down : {-1, 0, 1}) {
      const Scalar step = across != 0 && down != 0 ? slant : reach;
      const Scalar x = step * across;
      strongest = most(strongest, beside(code, picture, false, x, step * down)[3]);
    }
  }
  return {strongest};
}

std::vector<Operation> picture_nodes() {
  return {
      {{.name = "output",
        .help = "The colour that each pixel gets. A shader has one.",
        .inputs = {port::color("color"),
                   port::number("padding", 0, "The pixels around the object that it may draw on too.")},
        .keywords = "result"}},
      {{.name = "picture",
        .help = "What would be drawn without the shader: the object, or the camera's whole picture.",
        .inputs = {offset_port(), filter_port()},
        .outputs = color_and_alpha(),
        .keywords = "sprite screen source"},
       [](const Call& call) { return shifted(call, 0); }},
      {{.name = "picture_at",
        .help = "The same at another place, from 0, 0 at the top left to 1, 1. It is clear outside.",
        .inputs = {port::vector("at"), filter_port()},
        .outputs = color_and_alpha()},
       [](const Call& call) -> Outputs {
         const Signal at = call["at"];
         const auto color = call.compiler.code.sample(0, call.setting("filter") == "smooth", at[0], at[1]);
         return {color, color[3]};
       }},
      {{.name = "texture",
        .help = "The colour of a texture.",
        .inputs = {port::texture("texture"),
                   port::vector("at", {}, "From 0, 0 to 1, 1. With no wire, it is added to this pixel's."),
                   port::choice("edges", edges), filter_port()},
        .outputs = color_and_alpha(),
        .keywords = "sample image"},
       texture},
      {{.name = "pass",
        .help = "Draws a colour for every pixel first, so that its neighbours can be read.",
        .inputs = {port::color("color"), offset_port(), filter_port()},
        .outputs = color_and_alpha(),
        .keywords = "buffer"},
       [](const Call& call) { return shifted(call, call.compiler.pass_of(call["color"])); }},
      {{.name = "blur",
        .help = "Blurs along one direction, as a pass. Use two for both.",
        .inputs = {port::color("color"), port::vector("reach", {3, 0}, "In pixels, to each side.")},
        .outputs = color_and_alpha(),
        .keywords = "soften glow"},
       blur},
      {{.name = "nearby_alpha",
        .help = "The strongest alpha so far away in any of eight directions, as a pass.",
        .inputs = {port::color("color"), port::number("reach", 1, "In pixels.")},
        .outputs = {port::number("alpha")},
        .keywords = "outline dilate"},
       nearby},
      {{.name = "uv",
        .label = "UV",
        .help = "Where this pixel is, from 0, 0 at the object's top left to 1, 1.",
        .outputs = {port::vector("value")}},
       [](const Call& call) -> Outputs { return {own_uv(call.compiler.code)}; }},
      {{.name = "position",
        .help = "Where this pixel is, in the object's pixels from its top left.",
        .outputs = {port::vector("value")}},
       [](const Call& call) -> Outputs {
         const Signal uv = own_uv(call.compiler.code);
         const Signal size = own_size(call.compiler.code);
         return {Signal{uv[0] * size[0], uv[1] * size[1]}};
       }},
      {{.name = "size", .help = "The object's width and height in its own pixels.", .outputs = {port::vector("value")}},
       [](const Call& call) -> Outputs { return {own_size(call.compiler.code)}; }},
      {{.name = "progress",
        .help = "In a scene's transition, it goes from 0 to 1 as the old scene leaves, and back. Elsewhere it is 0.",
        .outputs = {port::number("value")},
        .keywords = "transition"},
       [](const Call& call) -> Outputs { return {call.compiler.code.uniform(uniforms::progress)}; }}};
}

}  // namespace

const graphs::NodeTable& shader_nodes() {
  static const Shelf shelf(under("Picture", picture_nodes()), check_formula);
  return shelf.table();
}

void compile_shader(Compiler& compiler) {
  const Call output = compiler.only("output");
  const Scalar padding = output.steady("padding");
  const Signal color = output["color"];
  Formula& formula = compiler.formula;
  formula.settings = compiler.code.program({&padding, 1});
  formula.programs.push_back(compiler.code.program(color.parts));
  for (const Program& program : formula.programs) formula.glsl.push_back(glsl_of(program));
}

}  // namespace troupe::art
