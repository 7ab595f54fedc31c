#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {
/// Two people who both have the scene S(A B).
struct Pair {
  Author me;
  Author other;
  RecordId scene = other.create("scene", "S");
  RecordId a = other.create("group", "A", scene);
  RecordId b = other.create("group", "B", scene);

  Pair() { sync(); }
  void sync() { exchange(me, other); }
};
}  // namespace

TEST_CASE_METHOD(Pair, "Undo takes back my edit and not the later one of someone else") {
  me.set(a, "rotation", 10);
  sync();
  other.set(b, "rotation", 20);
  sync();
  CHECK(*me.history.next_undo() == R"(Rotate "A")");
  CHECK(me.undo()->change.label == R"(Undo: Rotate "A")");
  CHECK(me[a].get(props::rotation) == 0);
  CHECK(me[b].get(props::rotation) == 20);
  CHECK_FALSE(me.undo());
  CHECK(me.redo()->change.label == R"(Redo: Rotate "A")");
  CHECK(me[a].get(props::rotation) == 10);
}

TEST_CASE_METHOD(Pair, "Undo leaves a key that someone else has written since and says so") {
  me.run({{"command", "set"}, {"id", a.text()}, {"values", {{"rotation", 10}, {"opacity", 0.5}}}});
  sync();
  other.set(a, "rotation", 20);
  sync();
  CHECK(me.undo()->left == std::vector<std::string>{R"("A" keeps the rotation that someone else gave it.)"});
  CHECK(me[a].get(props::rotation) == 20);
  CHECK(me[a].get(props::opacity) == 1);
}

TEST_CASE_METHOD(Pair, "I move an object and someone deletes it and I undo: it stays deleted and I am told") {
  me.set(a, "position", JsonArray{5, 5});
  sync();
  other.remove(a);
  sync();
  const Reverted undone = me.undo().value();
  CHECK(undone.change.empty());
  CHECK_THAT(undone.left.at(0), ContainsSubstring("stays deleted"));
  CHECK(outline(me) == "S(B)");
}

TEST_CASE_METHOD(Pair, "I create a group and someone adds a child and I undo: their child stays visible") {
  const RecordId group = me.create("group", "G", scene);
  sync();
  other.create("shape", "Theirs", group);
  const bool seen = GENERATE(true, false);
  if (seen) sync();
  REQUIRE(me.undo());
  sync();
  CHECK_THAT(outline(me), ContainsSubstring("Theirs") && !ContainsSubstring("G"));
  CHECK(me[scene].children.size() == 3);
  CHECK(outline(other) == outline(me));
  REQUIRE(me.redo());
  CHECK(outline(me) == "S(A B G(Theirs))");
}

TEST_CASE_METHOD(Pair, "I delete a parent and undo and redo and undo: exactly the original children in order") {
  me.create("shape", "One", a);
  const RecordId two = me.create("shape", "Two", a);
  me.create("shape", "Three", a);
  me.remove(two);
  me.remove(a);
  REQUIRE(me.undo());
  REQUIRE(me.redo());
  CHECK(outline(me) == "S(B)");
  REQUIRE(me.undo());
  CHECK(outline(me) == "S(A(One Three) B)");
}

TEST_CASE_METHOD(Pair, "Undoing a move never makes a cycle") {
  other.set(b, "position", JsonArray{100, 0});
  other.move(a, b);
  sync();
  me.move(a, scene);
  sync();
  other.move(b, a);
  sync();
  CHECK_THAT(me.undo()->left.at(0), ContainsSubstring("cannot go back"));
  CHECK(outline(me) == "S(A(B))");
  CHECK(me[a].get(props::position) == Vec2{0, 0});
}

TEST_CASE_METHOD(Pair, "Undoing an import keeps a texture that someone else now uses") {
  const RecordId texture = me.create("texture", "Grass");
  sync();
  other.set(other.create("sprite", "Lawn", scene), "texture", Json(texture.text()));
  sync();
  CHECK_THAT(me.undo()->left.at(0), ContainsSubstring("in use"));
  CHECK(me[texture].live());
}

TEST_CASE_METHOD(Pair, "A step that cannot be committed stays in the history") {
  me.set(a, "rotation", 10);
  CHECK_FALSE(me.history.undo(me.document, [](const Change&) -> Result<> { return fail("You can only view."); }));
  REQUIRE(me.undo());
  CHECK(me[a].get(props::rotation) == 0);
}
