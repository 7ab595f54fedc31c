#include <catch2/catch_test_macros.hpp>

#include "core/render/painter.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

/// Enough sprites in a group that a painter follows a drag, beside a shape and a text.
struct Field : TestScene {
  Field() {
    add_texture("dot", Image::filled(2, 2));
    add("all", "group");
    for (int index = 0; index < 2100; ++index) {
      add(fmt::format("s{}", index), "sprite",
          fmt::format(R"({{"texture": "dot", "position": [{}, {}], "z": {}}})", 50 + index % 50, 50 + index / 50,
                      index % 3),
          "all");
    }
    add("box", "shape", R"({"position": [200, 200]})");
    add("far", "shape", R"({"position": [900, 200]})");
    add("words", "text", R"({"position": [100, 200], "text": "Hi"})");
    painter.paint(stage(), view, images(), options);
  }

  /// Whether the painter follows. If it does, it must give what a new one paints.
  bool follows(std::string_view id, std::string_view keys) {
    if (!id.empty()) previews[RecordId(id)] = json_object(keys);
    const Stage& now = stage(previews);
    const DrawList* followed = painter.follow(now);
    if (followed == nullptr) {
      painter.paint(now, view, images(), options);
      return false;
    }
    Painter fresh;
    const DrawList& wanted = fresh.paint(now, view, images(), options);
    CHECK(followed->indices == wanted.indices);
    const bool agree = std::ranges::equal(followed->vertices, wanted.vertices, [](const Vertex& a, const Vertex& b) {
      return std::hypot(a.x - b.x, a.y - b.y) < 1e-3 && a.owner == b.owner && a.color == b.color;
    });
    CHECK(agree);
    return true;
  }

  const Viewport view{{}, 1.5, 600, 600};
  const PaintOptions options{.interactive = true};
  Painter painter;
  Previews previews;
};

TEST_CASE_METHOD(Field, "A painter moves the vertices of what is dragged to where it would paint them") {
  CHECK(follows("s7", R"({"position": [20.3, 30]})"));
  CHECK(follows("all", R"({"position": [11, -7.7]})"));
  CHECK(follows("all", R"({"position": [30, 9]})"));
  CHECK(follows("box", R"({"position": [250, 220]})"));
}

TEST_CASE_METHOD(Field, "A painter follows what is carried until it is put down") {
  Stage carried;
  carried.update(model, RecordId("level"));
  carried.carry(std::array{RecordId("s1"), RecordId("box")}, {});
  painter.paint(carried, view, images(), options);
  carried.carry_on({.origin = {10, 4}});
  const DrawList* followed = painter.follow(carried);
  REQUIRE(followed != nullptr);
  Painter fresh;
  const auto same_place = [](const Vertex& a, const Vertex& b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-3; };
  CHECK(std::ranges::equal(followed->vertices, fresh.paint(carried, view, images(), options).vertices, same_place));
  carried.carry({}, {});
  CHECK(painter.follow(carried) == nullptr);
}

TEST_CASE_METHOD(Field, "A painter does not follow what would be painted differently") {
  CHECK_FALSE(follows("far", R"({"position": [300, 300]})"));
  CHECK_FALSE(follows("words", R"({"position": [100.5, 200]})"));
  CHECK_FALSE(follows("s1", R"({"position": [9, 9], "flipX": true})"));
  CHECK_FALSE(follows("s1", R"({"position": [9, 9]})"));
  CHECK_FALSE(follows("level", R"({"background": "#112233"})"));
  previews.clear();
  CHECK_FALSE(follows("", ""));
  set("s2", R"({"tint": "#ff0000"})");
  CHECK_FALSE(follows("s3", R"({"position": [9, 9]})"));
  CHECK(follows("s3", R"({"position": [12, 9]})"));
  set("all", R"({"sortY": true})");
  CHECK_FALSE(follows("", ""));
  CHECK_FALSE(follows("s3", R"({"position": [12, 120]})"));
}

}  // namespace
}  // namespace troupe::test
