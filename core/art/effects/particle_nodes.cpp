// The kinds of node that only particles have, and what their graph comes to.
#include "core/art/effects/compiler.hpp"
#include "core/art/effects/field.hpp"

namespace troupe::art {
namespace {

constexpr std::array<std::string_view, 3> dots{"soft", "round", "square"};
constexpr std::array<std::string_view, 2> endings{"vanish", "stay"};
/// A particle's way is tried against shapes as so many straight stretches.
constexpr int stretches = 8;

Scalar own_index(const Call& call) { return call.compiler.code.add(Op::varying, 0); }

/// A node may ask for several.
Scalar chance(const Call& call, int number = 0) {
  const Scalar salt = call.salt() + 1009 * number;
  return compute(Op::hash, own_index(call), salt);
}

/// Emission is worked out before there is any particle to have an age.
Scalar own_age(const Call& call) {
  if (call.compiler.age.code == nullptr)
    throw Fault{"Emission holds for all particles, so it cannot follow from one's age."};
  return call.compiler.age;
}

Outputs travel(const Call& call) {
  const Scalar age = own_age(call);
  const std::array given{call["start"], call["velocity"], call["gravity"]};
  const bool dragged = call.wired("drag") || call.setting("drag") != 0.0;
  const Scalar slowing = dragged ? 1 / (1 + most(call.number("drag"), 0) * age) : call.compiler.code.fixed(1);
  const Scalar flown = dragged ? age * slowing : age;
  const Scalar fallen = flown * age * 0.5;
  const auto place = [&](std::size_t axis) {
    return given[0][axis] + given[1][axis] * flown + given[2][axis] * fallen;
  };
  const auto speed = [&](std::size_t axis) {
    return (given[1][axis] * slowing + given[2][axis] * age * (1 + slowing) * 0.5) * slowing;
  };
  return {Signal{place(0), place(1)}, Signal{speed(0), speed(1)}};
}

std::vector<Operation> field_nodes() {
  const Port ending = port::choice("then", endings, "Whether it goes at once, or lies there for the rest of its life.");
  return {
      {{.name = "emit",
        .help = "When particles are born, and how long they live. A graph has one.",
        .inputs = {port::number("rate", 20, "Particles a second."), port::number("lifetime", 1, "In seconds."),
                   port::number("variation", 0, "The share of the lifetime, from 0 to 1, that each may fall short by."),
                   port::number("burst", 0, "Particles at the very start."),
                   port::number("duration", 0, "The seconds for which the rate lasts; 0 is without end."),
                   port::number("every", 0, "Starts again after so many seconds; 0 never does.")},
        .keywords = "emission spawn"}},
      {{.name = "draw",
        .help = "How each particle looks at its age. A graph has one.",
        .inputs = {port::vector("position", {}, "Relative to the emitter."), port::vector("size", {8, 8}),
                   port::number("turn", 0, "Degrees clockwise."), port::color("color"),
                   port::texture("picture", "With none, a dot."),
                   port::number("frame", 0, "How far through the picture's animation it is, from 0 to 1."),
                   port::choice("dot", dots),
                   port::setting(port::flag("glow", false, "Adds its light to what is behind it."))},
        .keywords = "output particle"}},
      {{.name = "stop_at_floor",
        .help = "Stops the particles that come down to a line.",
        .inputs = {port::number("y", 100), ending},
        .keywords = "collide ground"}},
      {{.name = "stop_at_box",
        .help = "Stops the particles that enter a box.",
        .inputs = {port::vector("center", {0, 100}), port::vector("size", {64, 16}), ending},
        .keywords = "collide rectangle"}},
      {{.name = "stop_at_circle",
        .help = "Stops the particles that enter a circle.",
        .inputs = {port::vector("center", {0, 100}), port::number("radius", 32), ending},
        .keywords = "collide"}}};
}

std::vector<Operation> life_nodes() {
  return {{{.name = "age", .help = "The seconds since this particle was born.", .outputs = {port::number("seconds")}},
           [](const Call& call) -> Outputs { return {own_age(call)}; }},
          {{.name = "life", .help = "How far through its life it is, from 0 to 1.", .outputs = {port::number("value")}},
           [](const Call& call) -> Outputs { return {own_age(call) / call.compiler.lifetime}; }},
          {{.name = "index",
            .help = "Counts the particles in the order of their birth.",
            .outputs = {port::number("value")}},
           [](const Call& call) -> Outputs { return {own_index(call)}; }},
          {{.name = "random",
            .help = "A number that this particle keeps for life. Each such node gives another.",
            .inputs = {port::number("min"), port::number("max", 1)},
            .outputs = {port::number("value")}},
           [](const Call& call) -> Outputs {
             const std::array given{call.number("min"), call.number("max"), chance(call)};
             return {mixed(given[0], given[1], given[2])};
           }},
          {{.name = "in_box",
            .help = "A random point in a box around 0, 0.",
            .inputs = {port::vector("size", {32, 32})},
            .outputs = {port::vector("value")},
            .keywords = "random area"},
           [](const Call& call) -> Outputs {
             const Signal size = call["size"];
             return {Signal{size[0] * (chance(call) - 0.5), size[1] * (chance(call, 1) - 0.5)}};
           }},
          {{.name = "in_circle",
            .help = "A random point in a circle around 0, 0.",
            .inputs = {port::number("radius", 16)},
            .outputs = {port::vector("value")},
            .keywords = "random area"},
           [](const Call& call) -> Outputs {
             const Scalar radius = call.number("radius");
             // The greater of two spreads the points evenly.
             const Scalar reach = radius * most(chance(call), chance(call, 1));
             const Scalar angle = chance(call, 2) * 360;
             return {Signal{cosine(angle) * reach, sine(angle) * reach}};
           }},
          {{.name = "spray",
            .help = "A random velocity within a fan.",
            .inputs = {port::number("angle", -90, "The middle of the fan; -90 is up."),
                       port::number("spread", 30, "Its whole width in degrees."), port::number("speed", 100),
                       port::number("variation", 0.5, "The share of the speed that each may fall short by.")},
            .outputs = {port::vector("value")},
            .keywords = "random velocity cone"},
           [](const Call& call) -> Outputs {
             const std::array given{call.number("angle"), call.number("spread"), call.number("speed"),
                                    call.number("variation")};
             const Scalar angle = given[0] + given[1] * (chance(call) - 0.5);
             const Scalar speed = given[2] * (1 - given[3] * chance(call, 1));
             return {Signal{cosine(angle) * speed, sine(angle) * speed}};
           }},
          {{.name = "travel",
            .help = "Where something that was thrown is at this age.",
            .inputs = {port::vector("start"), port::vector("velocity", {0, -60}), port::vector("gravity"),
                       port::number("drag", 0, "How much the air slows it.")},
            .outputs = {port::vector("position"), port::vector("velocity")},
            .keywords = "move physics ballistic"},
           travel}};
}

/// The share of the stretch from `from` to `to` after which it is inside a shape; above 1 if it never is.
using Entry = Scalar (*)(const Call& shape, const Signal& from, const Signal& to);

Scalar into_floor(const Call& shape, const Signal& from, const Signal& to) {
  const Scalar level = shape.number("y");
  return pick(level - to[1], shape.compiler.code.fixed(2), share((level - from[1]) / (to[1] - from[1])));
}

Scalar into_box(const Call& shape, const Signal& from, const Signal& to) {
  const Signal center = shape["center"];
  const Signal size = shape["size"];
  Scalar enters = shape.compiler.code.fixed(0);
  Scalar leaves = shape.compiler.code.fixed(1);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Scalar step = to[axis] - from[axis];
    const Scalar pace = 1 / pick(magnitude(step), step, shape.compiler.code.fixed(1e-6));
    const Scalar near = (center[axis] - size[axis] * 0.5 - from[axis]) * pace;
    const Scalar far = (center[axis] + size[axis] * 0.5 - from[axis]) * pace;
    enters = most(enters, least(near, far));
    leaves = least(leaves, most(near, far));
  }
  return pick(enters - leaves, shape.compiler.code.fixed(2), enters);
}

Scalar into_circle(const Call& shape, const Signal& from, const Signal& to) {
  const Signal center = shape["center"];
  const Scalar radius = shape.number("radius");
  const Signal away{from[0] - center[0], from[1] - center[1]};
  const Signal step{to[0] - from[0], to[1] - from[1]};
  const Scalar squared = step[0] * step[0] + step[1] * step[1];
  const Scalar nearing = 0 - away[0] * step[0] - away[1] * step[1];
  const Scalar outside = away[0] * away[0] + away[1] * away[1] - radius * radius;
  const Scalar room = nearing * nearing - squared * outside;
  const Scalar enters =
      pick(least(room, nearing), (nearing - compute(Op::root, room)) / squared, shape.compiler.code.fixed(2));
  return pick(outside, enters, shape.compiler.code.fixed(0));
}

/// Holds `position` where it first meets a shape, or ends its life there.
void stop_at_shapes(Compiler& compiler, const Call& draw, Signal& position, Scalar& alive) {
  std::vector<std::pair<Call, Entry>> shapes;
  for (const auto& [kind, entry] : {std::pair<std::string_view, Entry>{"stop_at_floor", into_floor},
                                    {"stop_at_box", into_box},
                                    {"stop_at_circle", into_circle}}) {
    for (const Call& shape : compiler.all(kind)) shapes.emplace_back(shape, entry);
  }
  if (shapes.empty()) return;
  const Scalar age = compiler.age;
  const Scalar span = compiler.lifetime * (1.0 / stretches);
  // The earliest stop so far, counted in stretches.
  Scalar first = age / span;
  Scalar stays = compiler.code.fixed(1);
  compiler.age = compiler.code.fixed(0);
  Signal from = draw["position"];
  for (int stretch = 0; stretch < stretches; ++stretch) {
    compiler.age = span * (stretch + 1);
    const Signal to = draw["position"];
    for (const auto& [shape, entry] : shapes) {
      const Scalar along = entry(shape, from, to);
      const Scalar stops = least(1.0001 - along, first - (along + stretch));
      first = pick(stops, along + stretch, first);
      const bool lies = shape.setting("then") == "stay";
      stays = pick(stops, compiler.code.fixed(lies ? 1 : 0), stays);
      for (std::size_t axis = 0; lies && axis < 2; ++axis)
        position.parts.at(axis) = pick(stops, mixed(from[axis], to[axis], along), position[axis]);
    }
    from = to;
  }
  compiler.age = age;
  alive = alive * stays;
}

}  // namespace

const graphs::NodeTable& particle_nodes() {
  static const Shelf shelf = [] {
    std::vector<Operation> kinds = under("Particles", field_nodes());
    kinds.append_range(under("Each particle", life_nodes()));
    return Shelf(std::move(kinds), check_formula);
  }();
  return shelf.table();
}

void compile_particles(Compiler& compiler) {
  const Call emit = compiler.only("emit");
  const Call draw = compiler.only("draw");
  Formula& formula = compiler.formula;
  const std::array emission{emit.steady("rate"), least(most(emit.steady("lifetime"), 0), Emission::longest_life),
                            emit.steady("burst"), emit.steady("duration"), emit.steady("every")};
  formula.settings = compiler.code.program(emission);
  const Scalar variation = share(emit.number("variation"));
  compiler.lifetime = emission[1] * (1 - variation * chance(emit));
  compiler.age = compiler.code.add(Op::varying, 1);

  Scalar alive = below(compiler.age, compiler.lifetime);
  Signal position = draw["position"];
  stop_at_shapes(compiler, draw, position, alive);
  const Signal size = draw["size"];
  const Scalar turn = draw.number("turn");
  const Signal color = draw["color"];
  const auto byte = [&](std::size_t part) { return share(color[part]) * 255 + 0.5; };
  // In the order of Swarm::Trait.
  formula.programs.push_back(compiler.code.program(
      std::array{position[0], position[1], cosine(turn) * size[0], sine(turn) * size[0], sine(turn) * (0 - size[1]),
                 cosine(turn) * size[1], byte(0), byte(1), byte(2), byte(3) * alive, share(draw.number("frame"))}));
  formula.picture = draw["picture"].texture;
  formula.dot =
      static_cast<Formula::Dot>(std::ranges::find(dots, read(&draw.setting("dot"), Property<Text>{})) - dots.begin());
  formula.glows = draw.setting("glow") == true;
}

}  // namespace troupe::art
