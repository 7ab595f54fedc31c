#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/base/text.hpp"
#include "core/commands/validate.hpp"
#include "core/document/order.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {
Model model_of(std::string_view json) { return Model::from_json(parse_json(json).value().as_object()); }
std::vector<Problem> problems_of(const Model& model) {
  return validate(model, [](std::string_view) { return false; });
}
}  // namespace

TEST_CASE("A value of the wrong shape reads as the default and validate names it") {
  const Model model = model_of(R"({"s": {"kind": "scene"}, "x": 7, "a": {"kind": "sprite", "name": 5, "mood": "sly",
      "place": {"parent": "s", "order": 3}, "position": [1], "opacity": 9, "deleted": "maybe"}})");
  const Record& sprite = *model.find_live(RecordId("a"));
  CHECK(sprite.get(props::position) == Vec2{});
  CHECK(sprite.get(props::opacity) == 1);
  CHECK(outline(model.top_level()) == "Scene(Sprite)");
  CHECK(text_at(model.live_json().at("a"), "mood") == "sly");
  CHECK(problems_of(model).size() == 3);
}

TEST_CASE("An orphan goes to its home or else to Lost and found") {
  const Model model = model_of(R"({"s": {"kind": "scene", "name": "S"}, "t": {"kind": "scene", "deleted": true},
      "a": {"kind": "group", "name": "A", "place": {"parent": "gone", "home": "s"}},
      "b": {"kind": "group", "name": "B", "place": {"parent": "gone", "home": "t"}},
      "c": {"kind": "group", "name": "C", "place": {"parent": "gone", "home": "a"}}})");
  CHECK(outline(model.top_level()) == "B C S(A)");
  CHECK(model.find(RecordId("b"))->lost());
  CHECK(text_at(model.live_json().at("a").at("place"), "parent") == "s");
  CHECK(problems_of(model).size() == 3);
}

TEST_CASE("A home inside the cycle is not used") {
  const Model model = model_of(R"({"a": {"kind": "group", "name": "A", "place": {"parent": "s", "home": "s"}},
      "s": {"kind": "scene", "name": "S", "place": {"parent": "a"}}})");
  CHECK(outline(model.top_level()) == "A(S)");
}

TEST_CASE("A chain of fifty thousand parents is read without a stack") {
  JsonObject records{{"0", {{"kind", "scene"}}}};
  for (int i = 1; i < 50'000; ++i) {
    records[std::to_string(i)] = JsonObject{{"kind", "group"}, {"place", {{"parent", std::to_string(i - 1)}}}};
  }
  const Model model = Model::from_json(records);
  CHECK(model.live_json().size() == 50'000);
  CHECK_THAT(problems_of(model).at(0).message, ContainsSubstring("limit of 256"));
}

TEST_CASE("Two people move A under B and B under A and all see one tree with both") {
  Author one;
  Author two;
  const RecordId scene = one.create("scene", "S");
  const RecordId a = one.create("group", "A", scene);
  const RecordId b = one.create("group", "B", scene);
  const RecordId c = one.create("group", "C", scene);
  exchange(one, two);
  one.move(a, b);
  two.move(b, a);
  exchange(one, two);
  CHECK(outline(one) == outline(two));
  CHECK_THAT(outline(one), ContainsSubstring(a < b ? "A(B)" : "B(A)"));
  CHECK_THAT(problems_of(one.document.model()).at(0).message, ContainsSubstring("cycle"));

  SECTION("and moving the inner one out leaves the other where it was seen") {
    two.move(std::max(a, b), c);
    CHECK(two[std::min(a, b)].parent->id == scene);
    CHECK(problems_of(two.document.model()).empty());
    REQUIRE(two.undo());
    CHECK(outline(two) == outline(one));
    CHECK(problems_of(two.document.model()).empty());
  }
}

TEST_CASE("Two people each add the first child and the first key to one record and both are there") {
  Author one;
  Author two;
  const RecordId group = one.create("group", "G", one.create("scene", "S"));
  exchange(one, two);
  one.create("shape", "One", group);
  one.set(group, "rotation", 45);
  two.create("shape", "Two", group);
  two.set(group, "opacity", 0.5);
  exchange(one, two);
  CHECK(one[group].children.size() == 2);
  CHECK(one[group].get(props::rotation) == 45);
  CHECK(one[group].get(props::opacity) == 0.5);
  CHECK(one.document.model().hash() == two.document.model().hash());

  SECTION("and a third can go between them although they share an order") {
    const RecordId third = one.create("shape", "Third", group);
    const RecordId second = (*std::next(one[group].children.begin()))->id;
    one.run({{"command", "move"}, {"id", third.text()}, {"parent", group.text()}, {"before", second.text()}});
    CHECK((*std::next(one[group].children.begin()))->id == third);
  }
}

TEST_CASE("Any JSON and binary data come back from y-crdt as they went in") {
  Author author;
  const RecordId scene = author.create("scene", "S");
  const Json value = *parse_json(R"({"z": [1, 0.1, 1e300, null, true, [], {}], "a": "🎮", "b": {"$bytes": "AAH/"}})");
  author.set(scene, "property/any", value);
  Document other;
  REQUIRE(other.apply(author.document.encode()));
  CHECK(other.model().find(scene)->values.at("property/any") == canonical(value));
}

TEST_CASE("An edit past the size limit is refused and changes nothing") {
  Document document({.size_limit = 2000});
  const auto planned =
      try_plan(document, plan_of({{"command", "create"}, {"kind", "scene"}, {"name", std::string(3000, 'x')}}));
  CHECK_THAT(document.commit(planned.value().change).error().message, ContainsSubstring("limit of 2000"));
  CHECK(document.model().records().empty());
}

TEST_CASE("The Model says which records an edit touched") {
  Author author;
  const RecordId scene = author.create("scene", "S");
  const RecordId shape = author.create("shape", "A", scene);
  const Model& model = author.document.model();
  const auto revision = model.revision();
  const auto tree = model.tree_revision();
  author.set(shape, "rotation", 1);
  const auto changed = model.changed_since(revision).value();
  CHECK(std::set(changed.begin(), changed.end()) == std::set{shape});
  CHECK(model.tree_revision() == tree);
}

TEST_CASE("There is always room for another order and appending keeps orders short") {
  std::mt19937 random(1);
  std::vector<std::string> orders{"a0", "é", "~~"};
  std::ranges::sort(orders);
  for (int i = 0; i < 3000; ++i) {
    const std::size_t at = random() % (orders.size() + 1);
    const std::string low = at > 0 ? orders[at - 1] : "";
    const std::string high = at < orders.size() ? orders[at] : "";
    const std::string order = order_between(low, high);
    REQUIRE((order > low && (high.empty() || order < high) && is_storable_text(order)));
    orders.insert(orders.begin() + static_cast<std::ptrdiff_t>(at), order);
  }
  std::string last = "a0";
  std::string first = "a0";
  for (int i = 0; i < 10'000; ++i) {
    last = order_between(last, "");
    first = order_between("", first);
  }
  CHECK(last.size() == 4);
  CHECK(first.size() == 4);
  CHECK(order_between("az", "") == "b00");
}
