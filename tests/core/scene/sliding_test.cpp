#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

/// A turned group of more shapes than are placed one by one during a drag, in a scene that sorts by y.
struct Crowd : TestScene {
  Crowd() {
    set("level", R"({"sortY": true})");
    add("post", "shape", R"({"position": [0, 50]})");
    add("all", "group", R"({"rotation": 30})");
    for (int index = 0; index < 1200; ++index) {
      members.emplace_back(fmt::format("s{}", index));
      add(members.back().text(), "shape", fmt::format(R"({{"position": [{}.1, {}.3]}})", index % 40, index / 40),
          "all");
    }
  }

  /// How far the items of `shown` are from those of a new Stage with these previews.
  double error(const Stage& shown, const Previews& previews) const {
    Stage fresh;
    fresh.update(model, RecordId("level"), previews);
    CHECK(ids(shown.drawing_order()) == ids(fresh.drawing_order()));
    double most = 0;
    for (const auto [item, wanted] : std::views::zip(shown.items(), fresh.items())) {
      most = std::max(most, length(item->world.origin - wanted->world.origin));
      CHECK(item->bounds.empty() == wanted->bounds.empty());
      if (item->bounds.empty()) continue;
      most = std::max(
          {most, length(item->bounds.min - wanted->bounds.min), length(item->bounds.max - wanted->bounds.max)});
    }
    return most;
  }

  std::vector<RecordId> members;
};

Previews group_with(std::string_view keys) { return {{RecordId("all"), json_object(keys)}}; }

TEST_CASE_METHOD(Crowd, "A large group follows its preview and is exactly in place once that ends") {
  const std::string_view last = GENERATE(R"({"position": [7.7, 90.1]})", R"({"position": [3, 4], "rotation": 10})");
  stage();
  for (const std::string_view keys : {std::string_view(R"({"position": [0.1, 0.7]})"), last})
    CHECK(error(stage(group_with(keys)), group_with(keys)) < 1e-9);

  Previews both = group_with(R"({"position": [1, 2]})");
  both[members[5]] = json_object(R"({"position": [-40, -40]})");
  CHECK(error(stage(both), both) < 1e-9);
  stage(group_with(last));
  stage(group_with(R"({"position": [0.3, 0.9]})"));
  CHECK(error(stage(), {}) == 0);
}

TEST_CASE_METHOD(Crowd, "Many objects that are carried on stand where carrying them at once would put them") {
  Stage carried;
  carried.update(model, RecordId("level"));
  carried.carry(members, {.origin = {1, 1}});
  carried.carry_on({.origin = {20.3, -9.1}});
  Stage at_once;
  at_once.update(model, RecordId("level"));
  at_once.carry(members, {.origin = {20.3, -9.1}});
  for (const auto [item, wanted] : std::views::zip(carried.items(), at_once.items()))
    CHECK(length(item->world.origin - wanted->world.origin) < 1e-9);
  CHECK(length(carried.bounds().max - at_once.bounds().max) < 1e-9);
  carried.carry({}, {});
  CHECK(error(carried, {}) == 0);
}

}  // namespace
}  // namespace troupe::test
