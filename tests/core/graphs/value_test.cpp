#include "core/graphs/value.hpp"

#include "tests/core/graphs/scribe.hpp"

namespace troupe::test {
namespace {

using namespace graphs;

TEST_CASE("Changing a copy of a list or a struct leaves the original as it was") {
  const Value list = Value::of_list({1.0, Value::of_text("two")});
  Value copy = list;
  copy.append(list);
  copy.erase(0);
  copy.set_item(0, true);
  CHECK(display_text(Model(), list) == "[1, two]");
  CHECK(display_text(Model(), copy) == "[true, [1, two]]");
  const RecordId field("f");
  const Value one = Value::of_struct(RecordId("s"), {{field, 1.0}});
  Value other = one;
  other.set_field(field, 2.0);
  CHECK(one.field(field)->number() == 1);
  CHECK_FALSE(one == other);
}

TEST_CASE("A list that is put into itself again and again is soon oversized") {
  Value wide = Value::of_list({1.0});
  Value deep;
  int rounds = 0;
  for (; !wide.oversized(); ++rounds) wide.append(wide);
  CHECK(rounds <= 20);
  for (rounds = 0; !deep.oversized(); ++rounds) deep = Value::of_list({deep});
  CHECK(rounds == Value::most_depth + 1);
}

TEST_CASE("Values convert along the wires that are allowed") {
  const Model model;
  CHECK(converted(model, 2.0, types::vector) == Value(Vec2{2, 2}));
  CHECK(converted(model, true, types::number) == Value(1.0));
  CHECK(converted(model, 0.1 + 0.2, types::text).text() == "0.3");
  CHECK(converted(model, Value::of_object(0), types::flag) == Value(false));
  CHECK(converted(model, Value::of_list({1.0}), types::list_of(types::text)).items()[0].text() == "1");
  CHECK(converted(model, Vec2{1, 2}, types::object) == Value::of_object(0));
  CHECK(fits(types::asset("animation"), types::asset("texture")));
  CHECK_FALSE(fits(types::asset("sound"), types::asset("texture")));
  CHECK_FALSE(fits(types::vector, types::number));
  CHECK_FALSE(fits(types::number, types::list_of(types::number)));
  CHECK_FALSE(fits(types::flow, types::any));
  CHECK(passes(2.0, ">=", true));
  CHECK_FALSE(passes(Vec2{}, "<", 1.0));
}

TEST_CASE("A value of any sort is stored and read back, whether or not its type is known") {
  Scribe ada;
  const RecordId tree = ada.write(
      "Tree",
      "field tone: color = \"#102030\"\nfield pair: list of number = [1, 2]\nfield inner: Tree\nfield spare: any");
  const Value whole = value_from(ada.model(), types::structure(tree), nullptr);
  CHECK(display_text(ada.model(), whole) == "{tone: #102030, pair: [1, 2], inner: {}, spare: }");
  for (const Value& value : {Value(), Value(true), Value(Vec2{1, 2}), Value::of_list({1.0, 2.0}), Value(Color{1, 2, 3}),
                             Value::of_text("#010203"), Value::of_asset(tree)}) {
    CHECK(value_from(ada.model(), {}, stored_json(value, {})) == value);
  }
  for (const Type& type : {types::any, types::structure(tree)}) {
    const Value back = value_from(ada.model(), type, stored_json(whole, type));
    for (const char* name : {"tone", "pair"})
      CHECK(*back.field(ada.part(tree, name)) == *whole.field(ada.part(tree, name)));
  }
  CHECK(stored_json(std::numeric_limits<double>::infinity(), types::number) == 0.0);
}

}  // namespace
}  // namespace troupe::test
