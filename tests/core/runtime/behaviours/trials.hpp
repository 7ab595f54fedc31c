// A graph that shows one kind of node at work, and what it must log. The trials of nodes that only calculate are here.
#pragma once

#include "tests/core/runtime/behaviours/scripted.hpp"

namespace troupe::test {

struct Trial {
  std::string_view kind;
  std::string graph;
  /// As `Scripted::said`.
  std::string_view said;
  int steps = 1;
  /// For the first steps.
  std::vector<runtime::Input> inputs;
  std::string_view owner = "Hero";
  bool ends_itself = false;
  void (*after)(Scripted&) = nullptr;
};

inline Trial starts(std::string_view kind, std::string_view block, std::string_view said, int steps = 1) {
  return {kind, fmt::format("on start:\n  {}", block), said, steps};
}

inline Trial gives(std::string_view kind, std::string_view value, std::string_view said) {
  return starts(kind, fmt::format("log({})", value), said);
}

/// Several values, which are logged in turn.
inline Trial gives(std::string_view kind, std::initializer_list<const char*> values, std::string_view said) {
  return starts(kind, fmt::format("log({})", fmt::join(values, ")\n  log(")), said);
}

inline Trial checked(Trial trial, void (*after)(Scripted&)) {
  trial.after = after;
  return trial;
}

inline std::vector<Trial> number_trials() {
  return {
      gives("equal", {"2 == 2", "[1, 2] == [1, 3]", "\"a\" == \"a\"", "find(\"nobody\") == nothing()"},
            "true | false | true | true"),
      gives("not_equal", {"2 != 2", "self != find(\"Ball\")"}, "false | true"),
      gives("less", {"1 < 2", "2 < 2", "\"a\" < \"b\""}, "true | false | true"),
      gives("at_most", {"2 <= 2", "3 <= 2"}, "true | false"),
      gives("greater", {"3 > 2", "2 > 2"}, "true | false"),
      gives("at_least", {"2 >= 2", "1 >= 2"}, "true | false"),
      gives("and", {"true and true", "true and false", "false and 1 / 0 > 0"}, "true | false | false"),
      gives("or", {"false or false", "false or true", "true or 1 / 0 > 0"}, "false | true | true"),
      gives("not", {"not true", "not find(\"nobody\")"}, "false | true"),
      gives("pick", {"pick(true, \"a\", \"b\")", "pick(false, 1 / 0, 2)"}, "a | 2"),
      gives("constant", "constant([1, 2]) * 2", "[2, 4]"),
      gives("nothing", {"exists(nothing())", "exists()"}, "false | true"),
      gives("add", {"1 + 2", "[1, 2] + [3, 4]", "[1, 2] + 1", "\"a\" + 1", "[1, 2, 3] + [4, 5, 6]"},
            "3 | [4, 6] | [2, 3] | a1 | [1, 2, 3, 4, 5, 6]"),
      gives("subtract", {"1 - 3", "[1, 2] - [3, 5]"}, "-2 | [-2, -3]"),
      gives("multiply", {"2 * 3", "2 * [1, 2]", "[2, 3] * [4, 5]", "[1, 2] * true"}, "6 | [2, 4] | [8, 15] | [1, 2]"),
      gives("divide", {"1 / 4", "[4, 2] / 2"}, "0.25 | [2, 1]"),
      gives("remainder", {"7 % 4", "-1 % 4"}, "3 | 3"),
      gives("negate", {"-(1 + 1)", "-([1, 0] + 0)"}, "-2 | [-1, 0]"),
      gives("abs", {"abs(-2)", "abs([-1, 2])"}, "2 | [1, 2]"),
      gives("sign", {"sign(-2)", "sign([0, 9])"}, "-1 | [0, 1]"),
      gives("floor", "floor([1.9, -1.1])", "[1, -2]"),
      gives("ceil", "ceil([1.1, -1.9])", "[2, -1]"),
      gives("round", {"round(2.5)", "round([23, 25], 16)", "round(1.5, 0)"}, "3 | [16, 32] | 1.5"),
      gives("min", {"min(2, 3)", "min([1, 5], 2)"}, "2 | [1, 2]"),
      gives("max", {"max(2, 3)", "max([1, 5], 2)"}, "3 | [2, 5]"),
      gives("clamp", {"clamp(5, 0, 3)", "clamp([-4, 2], 0, 3)", "clamp(1, 3, 0)"}, "3 | [0, 2] | 0"),
      gives("lerp", {"lerp(2, 4, 0.25)", "lerp([0, 0], [4, 8], 2)", "lerp(color(0, 0, 0), color(1, 0, 0), 0.2)"},
            "2.5 | [8, 16] | #330000"),
      gives(
          "approach",
          {"approach(0, 10, 3)", "approach(0, -2, 3)", "approach([0, 0], [30, 40], 5)", "approach([1, 1], [1, 1], 0)"},
          "3 | -2 | [3, 4] | [1, 1]"),
      gives("remap", {"remap(5, [0, 10], [100, 0])", "remap(50, [0, 10], [1, 2])", "remap(5, [5, 5], [1, 2])"},
            "50 | 2 | 1"),
      gives("ease", {"ease(0.5, \"in\")", "ease(2)"}, "0.25 | 1"),
      gives("power", "power(2, 10)", "1024"),
      gives("sqrt", "sqrt(81)", "9"),
      gives("sin", {"sin(30)", "sin(180)"}, "0.5 | 0"),
      gives("cos", {"cos(60)", "cos(180)"}, "0.5 | -1"),
      gives("number", {"number(\"2.5\") + 1", "number(\"many\")", "number(true)"}, "3.5 | 0 | 1"),
      gives("vector", "vector(1 + 1, 3)", "[2, 3]"),
      gives("split_vector", "gravity().y - gravity().x", "980"),
      gives("length", "length([3, 4])", "5"),
      gives("distance", "distance([1, 1], [4, 5])", "5"),
      gives("normalize", {"normalize([3, 4])", "normalize([0, 0])"}, "[0.6, 0.8] | [0, 0]"),
      gives("limit", {"limit([30, 40], 5)", "limit([1, 0], 5)"}, "[3, 4] | [1, 0]"),
      gives("dot", "dot([1, 2], [3, 4])", "11"),
      gives("angle", "angle([0, 5])", "90"),
      gives("direction", "direction(-90, 3)", "[0, -3]"),
      gives("rotate", "rotate([1, 2], 90)", "[-2, 1]"),
      gives("reflect", "reflect([3, 4], [0, -2])", "[3, -4]"),
      gives("color", "color(1, 0.2, -3, 0)", "#ff330000"),
  };
}

inline std::vector<Trial> collection_trials() {
  const auto changes = [](std::string_view kind, std::string_view block, std::string_view said) {
    return Trial{kind, fmt::format("var l: list of number = [5, 6, 7]\non start:\n  {}\n  log(l)", block), said};
  };
  // Logs the different values that 200 draws gave, in order.
  const auto draws = [](std::string_view kind, std::string_view value, std::string_view said) {
    return Trial{kind,
                 fmt::format("var seen: list of text\nvar one: text\non start:\n  repeat(200):\n    one = {}\n"
                             "    if not contains(seen, one):\n      append(seen, one)\n  log(join(sort(seen), \" \"))",
                             value),
                 said};
  };
  return {
      draws("random", "floor(random(2, 5))", "2 3 4"),
      draws("random_whole", "random_whole(-1, 2)", "-1 0 1 2"),
      draws("chance", "chance(0) + \",\" + chance(1) + \",\" + chance(0.5)", "false,true,false false,true,true"),
      draws("random_item", "random_item([\"a\", \"b\", \"c\"])", "a b c"),
      draws("shuffle", "join(shuffle([1, 2, 3]), \"\")", "123 132 213 231 312 321"),
      gives("text", "text(1) + text(2)", "12"),
      gives("format", {"format(7, 0, 3)", "format(-1.5, 2)", "format(-0.01)"}, "007 | -1.50 | 0"),
      gives("upper", "upper(\"aé1\")", "Aé1"),
      gives("lower", "lower(\"AB c\")", "ab c"),
      gives("replace", {"replace(\"aabaaab\", \"aab\", \"-\")", "replace(\"ab\", \"\", \"-\")"}, "-a- | ab"),
      gives("split", {"split(\"a,,b\")", "split(\"né\", \"\")", "split(\"\")"}, "[a, , b] | [n, é] | []"),
      gives("join", "join([1, 2, 3], \"-\")", "1-2-3"),
      gives("list", "[self, find(\"Ball\"), self]", "[Hero, Ball, Hero]"),
      gives("count", {"count([1, 2, 3])", "count(\"héé\")"}, "3 | 3"),
      gives("item", {"item([5, 6, 7], 0)", "item([5, 6, 7], -1)"}, "5 | 7"),
      gives("contains",
            {"contains([5, 6, 7], 7).index", "contains([5, 6, 7], 8)", "contains(\"éab\", \"ab\").index",
             "contains(\"a\", \"b\").index"},
            "2 | false | 1 | -1"),
      gives("slice", {"slice([5, 6, 7], 1, 9)", "slice(\"héllo\", 1, 2)", "slice(\"abc\", -1)", "slice(\"abc\", 7)"},
            "[6, 7] | él | c | "),
      gives("sort", {"sort([10, 9, 2])", "sort([\"a\", \"c\", \"b\"], true)"}, "[2, 9, 10] | [c, b, a]"),
      changes("append", "append(l, 1 < 2)", "[5, 6, 7, 1]"),
      changes("insert", "insert(l, 1, 0)\n  insert(l, 99, 9)", "[5, 0, 6, 7, 9]"),
      changes("set_item", "set_item(l, -1, 0)", "[5, 6, 0]"),
      changes("remove", "remove(l, 6)\n  remove(l, 99)", "[5, 7]"),
      changes("remove_at", "remove_at(l, 0) as r\n  log(r.item)", "5 | [6, 7]"),
  };
}

}  // namespace troupe::test
