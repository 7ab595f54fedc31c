// The kinds of node that particles and shaders share.
#include "core/art/effects/compiler.hpp"
#include "core/graphs/shapes.hpp"

namespace troupe::art {
namespace {

using Emit = Outputs (*)(const Call&);

/// Works on each part of vectors or colours, with a number counting for all. Unless `with_alpha`, a colour keeps the
/// alpha of the first that is one.
template <class... Signals>
Outputs by_parts(bool with_alpha, const auto& operation, const Signals&... operands) {
  const std::array all{&operands...};
  const Signal& widest = **std::ranges::max_element(all, {}, &Signal::size);
  if (std::ranges::any_of(all, [&](const Signal* one) { return one->size() != 1 && one->size() != widest.size(); }))
    throw Fault{"It cannot work on a vector and a colour together."};
  Signal result = widest;
  for (std::size_t part = 0; part < std::min<std::size_t>(widest.size(), with_alpha ? 4 : 3); ++part)
    result.parts.at(part) = operation(operands[part]...);
  return {result};
}

template <Op op>
Outputs on_both(const Call& call) {
  const Signal a = call["a"];
  return by_parts(op == Op::multiply, [](Scalar x, Scalar y) { return compute(op, x, y); }, a, call["b"]);
}

template <Scalar (*operation)(Scalar)>
Outputs on_one(const Call& call) {
  return by_parts(false, operation, call["value"]);
}

Scalar negated(Scalar value) { return 0 - value; }
Scalar fraction(Scalar value) { return value - whole(value); }
Scalar nearest_whole(Scalar value) { return whole(value + 0.5); }
Scalar root(Scalar value) { return compute(Op::root, value); }

Operation binary(std::string_view name, std::string_view symbol, std::string_view help, double second, Emit emit) {
  return {{.name = name,
           .help = help,
           .inputs = {port::generic("a"), port::generic("b", second)},
           .outputs = {port::generic("value")},
           .symbol = symbol},
          emit};
}

Operation unary(std::string_view name, std::string_view help, Emit emit, std::string_view symbol = {}) {
  return {{.name = name,
           .help = help,
           .inputs = {port::generic("value")},
           .outputs = {port::generic("value")},
           .symbol = symbol},
          emit};
}

std::vector<Operation> maths_nodes() {
  return {
      binary("add", "+", "Adds numbers, vectors or colours. A colour keeps its alpha.", 0, on_both<Op::add>),
      binary("subtract", "-", "Takes the second from the first. A colour keeps its alpha.", 0, on_both<Op::subtract>),
      binary("multiply", "*", "Multiplies part by part. A number leaves a colour's alpha alone.", 1,
             on_both<Op::multiply>),
      binary("divide", "/", "Divides part by part. Dividing by 0 gives 0.", 1, on_both<Op::divide>),
      binary("remainder", "%", "What is left after dividing, with the sign of the second.", 1,
             [](const Call& call) {
               const Signal a = call["a"];
               return by_parts(false, [](Scalar x, Scalar y) { return x - whole(x / y) * y; }, a, call["b"]);
             }),
      binary("min", "", "The lesser of each part.", 0, on_both<Op::min>),
      binary("max", "", "The greater of each part.", 0, on_both<Op::max>),
      binary("power", "", "The first to the power of the second; 0 unless the first is above 0.", 2,
             on_both<Op::power>),
      unary("negate", "Changes the sign.", on_one<negated>, "-"),
      unary("abs", "Drops the sign.", on_one<magnitude>),
      unary("floor", "Rounds down.", on_one<whole>),
      unary("round", "Rounds to the nearest whole number.", on_one<nearest_whole>),
      unary("fraction", "What lies above the whole number under it, so it repeats from 0 to 1.", on_one<fraction>),
      unary("sqrt", "The square root.", on_one<root>),
      unary("sin", "The sine of an angle in degrees.", on_one<sine>),
      unary("cos", "The cosine of an angle in degrees.", on_one<cosine>),
      {{.name = "clamp",
        .help = "Keeps a value between two others.",
        .inputs = {port::generic("value"), port::number("min"), port::number("max", 1)},
        .outputs = {port::generic("value")}},
       [](const Call& call) {
         const Scalar low = call.number("min");
         const Scalar high = call.number("max");
         return by_parts(false, [&](Scalar value) { return least(most(value, low), high); }, call["value"]);
       }},
      {{.name = "mix",
        .help = "Goes from one number, vector or colour to another as `by` goes from 0 to 1.",
        .inputs = {port::generic("from"), port::generic("to", 1), port::number("by", 0.5)},
        .outputs = {port::generic("value")},
        .keywords = "lerp blend"},
       [](const Call& call) {
         const Scalar by = call.number("by");
         const Signal from = call["from"];
         return by_parts(true, [&](Scalar a, Scalar b) { return mixed(a, b, by); }, from, call["to"]);
       }},
      {{.name = "ramp",
        .help = "0 where `value` is at `from`, 1 where it is at `to`, and nothing beyond those.",
        .inputs = {port::number("value"), port::number("from"), port::number("to", 1),
                   port::setting(port::flag("smooth", false, "Eases both ends."))},
        .outputs = {port::number("value")},
        .keywords = "smoothstep remap step"},
       [](const Call& call) -> Outputs {
         const Scalar from = call.number("from");
         const Scalar value = call.number("value") - from;
         const Scalar by = share(value / (call.number("to") - from));
         return {call.setting("smooth") == true ? smoothed(by) : by};
       }},
      {{.name = "noise",
        .help = "Smooth random hills from 0 to 1, about one unit apart.",
        .inputs = {port::vector("at")},
        .outputs = {port::number("value")},
        .keywords = "perlin random turbulence"},
       [](const Call& call) -> Outputs {
         const Signal at = call["at"];
         const Scalar x = whole(at[0]);
         const Scalar y = whole(at[1]);
         const auto row = [&](Scalar level) {
           const Scalar left = compute(Op::hash, x, level);
           const Scalar right = compute(Op::hash, x + 1, level);
           return mixed(left, right, smoothed(at[0] - x));
         };
         const Scalar upper = row(y);
         const Scalar lower = row(y + 1);
         return {mixed(upper, lower, smoothed(at[1] - y))};
       }},
      {{.name = "speckle",
        .help = "A random number from 0 to 1 for each square of one unit.",
        .inputs = {port::vector("at")},
        .outputs = {port::number("value")},
        .keywords = "hash white noise grain random"},
       [](const Call& call) -> Outputs {
         const Signal at = call["at"];
         return {compute(Op::hash, at[0], at[1])};
       }}};
}

template <bool swapped, bool denied>
Outputs compare(const Call& call) {
  const Scalar a = call.number("a");
  const Scalar b = call.number("b");
  const Scalar holds = swapped ? below(b, a) : below(a, b);
  return {denied ? 1 - holds : holds};
}

template <Op op>
Outputs join(const Call& call) {
  const Scalar a = call.number("a");
  return {below(0, compute(op, a, call.number("b")))};
}

std::vector<Operation> logic_nodes() {
  const auto test = [](std::string_view name, std::string_view symbol, std::string_view help, Emit emit) {
    const bool of_flags = symbol == "and" || symbol == "or";
    return Operation{
        {.name = name,
         .help = help,
         .inputs = {of_flags ? port::flag("a") : port::number("a"), of_flags ? port::flag("b") : port::number("b")},
         .outputs = {port::flag("value")},
         .symbol = symbol},
        emit};
  };
  return {test("less", "<", "Whether the first is less. As a number, a flag is 1 or 0.", compare<false, false>),
          test("greater", ">", "Whether the first is greater.", compare<true, false>),
          test("at_most", "<=", "Whether the first is less or equal.", compare<true, true>),
          test("at_least", ">=", "Whether the first is greater or equal.", compare<false, true>),
          test("and", "and", "Whether both hold.", join<Op::min>),
          test("or", "or", "Whether either holds.", join<Op::max>),
          {{.name = "not",
            .help = "The opposite.",
            .inputs = {port::flag("value")},
            .outputs = {port::flag("value")},
            .symbol = "not"},
           [](const Call& call) -> Outputs { return {1 - below(0, call.number("value"))}; }},
          {{.name = "choose",
            .help = "One of two values, by a condition.",
            .inputs = {port::flag("condition"), port::generic("yes", 1), port::generic("no")},
            .outputs = {port::generic("value")},
            .keywords = "if select"},
           [](const Call& call) {
             const Scalar condition = call.number("condition");
             const Signal yes = call["yes"];
             return by_parts(true, [&](Scalar a, Scalar b) { return pick(condition, a, b); }, yes, call["no"]);
           }}};
}

std::vector<Operation> vector_nodes() {
  return {{{.name = graphs::known::make_vector,
            .help = "Makes a vector of two numbers.",
            .inputs = {port::number("x"), port::number("y")},
            .outputs = {port::vector("value")}},
           [](const Call& call) -> Outputs { return {Signal{call.number("x"), call.number("y")}}; }},
          {{.name = graphs::known::split_vector,
            .help = "The parts of a vector.",
            .inputs = {port::vector("vector")},
            .outputs = {port::number("x"), port::number("y")}},
           [](const Call& call) -> Outputs { return {call["vector"][0], call["vector"][1]}; }},
          {{.name = "length",
            .help = "How long a vector is.",
            .inputs = {port::vector("vector")},
            .outputs = {port::number("value")},
            .keywords = "distance"},
           [](const Call& call) -> Outputs {
             const Signal vector = call["vector"];
             return {hypotenuse(vector[0], vector[1])};
           }},
          {{.name = "dot",
            .label = "Dot product",
            .help = "Above 0 when two vectors point the same way.",
            .inputs = {port::vector("a"), port::vector("b")},
            .outputs = {port::number("value")}},
           [](const Call& call) -> Outputs {
             const Signal a = call["a"];
             const Signal b = call["b"];
             return {a[0] * b[0] + a[1] * b[1]};
           }},
          {{.name = "direction",
            .help = "The vector that points so many degrees clockwise from the right.",
            .inputs = {port::number("angle"), port::number("length", 1)},
            .outputs = {port::vector("value")}},
           [](const Call& call) -> Outputs {
             const Scalar angle = call.number("angle");
             const Scalar reach = call.number("length");
             return {Signal{cosine(angle) * reach, sine(angle) * reach}};
           }},
          {{.name = "angle",
            .help = "Which way a vector points, in degrees clockwise from the right.",
            .inputs = {port::vector("vector")},
            .outputs = {port::number("value")}},
           [](const Call& call) -> Outputs {
             const Signal vector = call["vector"];
             return {compute(Op::angle, vector[0], vector[1]) * 360};
           }},
          {{.name = "rotate",
            .help = "Turns a vector by degrees clockwise.",
            .inputs = {port::vector("vector"), port::number("angle")},
            .outputs = {port::vector("value")}},
           [](const Call& call) -> Outputs {
             const Signal vector = call["vector"];
             const Scalar angle = call.number("angle");
             return {Signal{vector[0] * cosine(angle) - vector[1] * sine(angle),
                            vector[0] * sine(angle) + vector[1] * cosine(angle)}};
           }}};
}

Outputs gradient(const Call& call) {
  const Scalar by = call.number("by");
  const Scalar turn = call.number("middle_at");
  const Scalar early = share(by / most(turn, 1e-6));
  const Scalar late = share((by - turn) / most(1 - turn, 1e-6));
  const std::array colors{call["start"], call["middle"], call["end"]};
  return by_parts(
      true, [&](Scalar a, Scalar b, Scalar c) { return mixed(a, b, early) + (c - b) * late; }, colors[0], colors[1],
      colors[2]);
}

Outputs replace_color(const Call& call) {
  const std::array colors{call["color"], call["from"], call["to"]};
  const auto apart = [&](std::size_t part) { return magnitude(colors[0][part] - colors[1][part]); };
  const Scalar differs = below(call.number("tolerance"), most(most(apart(0), apart(1)), apart(2)));
  Signal result = by_parts(
                      false, [&](Scalar own, Scalar other) { return pick(differs, own, other); }, colors[0], colors[2])
                      .front();
  result.parts[3] = pick(differs, result[3], result[3] * colors[2][3]);
  return {result};
}

std::vector<Operation> color_nodes() {
  return {
      {{.name = "color",
        .help = "Makes a colour of four numbers from 0 to 1.",
        .inputs = {port::number("red", 1), port::number("green", 1), port::number("blue", 1), port::number("alpha", 1)},
        .outputs = {port::color("value")},
        .keywords = "rgb"},
       [](const Call& call) -> Outputs {
         return {std::array{call.number("red"), call.number("green"), call.number("blue"), call.number("alpha")}};
       }},
      {{.name = "split_color",
        .label = "Split colour",
        .help = "The parts of a colour, each from 0 to 1.",
        .inputs = {port::color("color")},
        .outputs = {port::number("red"), port::number("green"), port::number("blue"), port::number("alpha"),
                    port::number("brightness")},
        .keywords = "luminance grey"},
       [](const Call& call) -> Outputs {
         const Signal color = call["color"];
         return {color[0], color[1], color[2], color[3], color[0] * 0.299 + color[1] * 0.587 + color[2] * 0.114};
       }},
      {{.name = "fade",
        .help = "Multiplies a colour's alpha.",
        .inputs = {port::color("color"), port::number("by", 1)},
        .outputs = {port::color("value")},
        .keywords = "opacity alpha mask"},
       [](const Call& call) -> Outputs {
         Signal color = call["color"];
         color.parts[3] = color[3] * call.number("by");
         return {color};
       }},
      {{.name = "over",
        .help = "Lays one colour over another.",
        .inputs = {port::color("front"), port::color("back", {0, 0, 0})},
        .outputs = {port::color("value")},
        .keywords = "blend behind"},
       [](const Call& call) {
         const Signal front = call["front"];
         const Signal back = call["back"];
         const Scalar alpha = front[3] + back[3] * (1 - front[3]);
         Outputs result =
             by_parts(false, [&](Scalar a, Scalar b) { return mixed(b, a, front[3] / alpha); }, front, back);
         result.front().parts[3] = alpha;
         return result;
       }},
      {{.name = "gradient",
        .help = "Goes through three colours as `by` goes from 0 to 1.",
        .inputs = {port::number("by"), port::color("start"), port::color("middle", {255, 160, 60}),
                   port::color("end", {200, 40, 20, 0}), port::number("middle_at", 0.5)},
        .outputs = {port::color("value")}},
       gradient},
      {{.name = "replace_color",
        .label = "Replace colour",
        .help = "Puts one colour in place of another.",
        .inputs = {port::color("color"), port::color("from"), port::color("to"), port::number("tolerance", 0.02)},
        .outputs = {port::color("value")},
        .keywords = "swap palette"},
       replace_color}};
}

std::vector<Operation> variable_nodes() {
  Port variable = port::setting({.key = "variable", .type = graphs::types::asset("variable"), .required = true});
  return {{{.name = graphs::known::get_variable,
            .help = "A variable of this graph. Each object gives an exposed one its own value.",
            .inputs = {std::move(variable)},
            .outputs = {{.key = "value"}},
            .shape = graphs::variable_ports},
           [](const Call& call) -> Outputs {
             return {call.compiler.variable(read(&call.setting("variable"), Property<Reference>{}))};
           }},
          {{.name = "time",
            .help = "The seconds since the game, or the emitter, started.",
            .outputs = {port::number("seconds")}},
           [](const Call& call) -> Outputs { return {call.compiler.code.uniform(uniforms::time)}; }}};
}

}  // namespace

std::vector<Operation> common_nodes() {
  std::vector<Operation> kinds = under("Variables", variable_nodes());
  kinds.append_range(under("Colours", color_nodes()));
  kinds.append_range(under("Maths", maths_nodes()));
  kinds.append_range(under("Vectors", vector_nodes()));
  kinds.append_range(under("Logic", logic_nodes()));
  return kinds;
}

}  // namespace troupe::art
