#include "core/commands/assets/slicing.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Sheet : Author {
  Sheet() : texture(create("texture", "Hero")) { set(texture, "size", JsonArray{50, 34}); }

  Result<Planned> slice(std::string_view arguments) {
    JsonObject step = parse_json(arguments).value().as_object();
    step["command"] = "slice";
    if (!step.contains("id")) step["id"] = texture.text();
    return attempt(plan_of(step));
  }
  std::string frames() {
    std::string text;
    for (const Record* frame : (*this)[texture].children) {
      const Box area = area_of_frame(*frame);
      text += fmt::format("{}:{},{}+{}x{} ", frame->title(), area.min.x, area.min.y, area.size().x, area.size().y);
    }
    return text;
  }

  RecordId texture;
};

}  // namespace

TEST_CASE_METHOD(Sheet, "A grid makes named frames row by row of the whole cells that are not skipped") {
  CHECK(slice(R"({"cell": [15, 15], "margin": 1, "spacing": 2, "skip": ["0,1", "2,0"]})").value().change.label ==
        R"(Slice "Hero" into 4 frames)");
  CHECK(frames() == "Hero 1:1,1+15x15 Hero 2:18,1+15x15 Hero 3:18,18+15x15 Hero 4:35,18+15x15 ");
  REQUIRE(undo());
  CHECK(frames().empty());
  REQUIRE(slice(R"({"grid": [3, 1], "margin": 2, "spacing": 2, "name": "Run"})"));
  CHECK(frames() == "Run 1:2,2+14x30 Run 2:18,2+14x30 Run 3:34,2+14x30 ");
}

TEST_CASE_METHOD(Sheet, "Slicing again keeps the frames that match and puts them in the order of the cells") {
  const RecordId kept = slice(R"({"cell": [16, 32], "skip": ["0,0"]})").value().made.at(0);
  set(kept, "name", "Jump");
  const RecordId sprite = create("sprite", "Player", create("scene", "Level"));
  set(sprite, "texture", Json(kept.text()));
  CHECK(slice(R"({"cell": [16, 32], "skip": ["0,0"]})").value().change.empty());

  CHECK(slice(R"({"cell": [16, 32], "skip": ["2,0"]})").value().made.size() == 1);
  CHECK(frames() == "Hero 1:0,0+16x32 Jump:16,0+16x32 ");
  CHECK((*this)[(*this)[sprite].get(props::texture)].live());

  REQUIRE(slice(R"({"grid": [1, 1], "keepOthers": true})"));
  CHECK(frames() == "Hero 1:0,0+16x32 Jump:16,0+16x32 Hero 2:0,0+50x34 ");
}

TEST_CASE_METHOD(Sheet, "A grid that cannot be cut is refused with its cause") {
  const auto refusal = [&](std::string_view arguments) {
    const auto planned = slice(arguments);
    return planned ? "none" : planned.error().message;
  };
  CHECK_THAT(refusal("{}"), ContainsSubstring(R"(either "cell" or "grid")"));
  CHECK_THAT(refusal(R"({"cell": [8, 8], "grid": [2, 2]})"), ContainsSubstring("either"));
  CHECK_THAT(refusal(R"({"cell": [0, 8]})"), ContainsSubstring("whole numbers from 1"));
  CHECK_THAT(refusal(R"({"grid": [1.5, 2]})"), ContainsSubstring(R"("grid" must be)"));
  CHECK_THAT(refusal(R"({"cell": [64, 8]})"), ContainsSubstring("fits in an image of 50 x 34"));
  CHECK_THAT(refusal(R"({"grid": [1000000000, 1]})"), ContainsSubstring("No cell"));
  CHECK_THAT(refusal(R"({"cell": [16, 16], "skip": ["3,0"]})"), ContainsSubstring(R"(from "0,0" to "2,1")"));
  CHECK_THAT(refusal(R"({"grid": [1, 1], "skip": ["0,0"]})"), ContainsSubstring("leaves no cell"));
  CHECK_THAT(refusal(fmt::format(R"({{"id": "{}", "cell": [8, 8]}})", create("scene", "Level").text())),
             ContainsSubstring("is a scene"));
  set(texture, "size", JsonArray{1000000, 1000000});
  CHECK_THAT(refusal(R"({"cell": [1, 1]})"), ContainsSubstring("limit of 10000"));
  CHECK(frames().empty());
}
