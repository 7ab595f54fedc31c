#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/bytes.hpp"
#include "core/base/color.hpp"
#include "core/base/files.hpp"
#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/packed.hpp"
#include "core/base/text.hpp"

using namespace troupe;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("JSON is written as people write it and reads back the same") {
  const Json value =
      canonical(*parse_json("\xEF\xBB\xBF{\"b\": [96.0, 0.1, -0.0],\r\n \"a\": {\"t\": \"x\\\"\\u0001\"}}"));
  CHECK(to_text(value) == R"({"a":{"t":"x\"\u0001"},"b":[96,0.1,0]})");
  CHECK(to_pretty_text(value) == "{\n  \"a\": {\n    \"t\": \"x\\\"\\u0001\"\n  },\n  \"b\": [96, 0.1, 0]\n}\n");
  CHECK(canonical(*parse_json(to_pretty_text(value))) == value);
}

TEST_CASE("Every ASCII character and the longest numbers are written so that they read back") {
  std::string all;
  for (char c = 0; c < 127; ++c) all += c;
  const Json value = JsonObject{
      {all, all + "é\\"}, {"", JsonArray{-2.2250738585072014e-308, INT64_MIN, UINT64_MAX, JsonArray(), JsonObject()}}};
  CHECK(parse_json(to_text(value)) == value);
  CHECK(parse_json(to_pretty_text(value)) == value);
  CHECK(to_text(Json("\n\t\\")) == R"("\n\u0009\\")");
}

TEST_CASE("Packed bytes read as they were given, and many are unpacked into the scratch") {
  for (const std::size_t size : {0, 100, 100'000}) {
    const Bytes bytes = random_text(size / 2) + Bytes(size / 2, '\0');
    Packed later(bytes);
    Bytes scratch;
    CHECK((later.view(scratch) == bytes));
    CHECK(scratch.empty());
    later.pack();
    later.pack();
    for (const Packed& packed : {later, Packed::of(bytes)}) {
      scratch.clear();
      CHECK(packed.size() == size);
      CHECK((packed.view(scratch) == bytes));
      CHECK(scratch.empty() == (size < 1000));
    }
  }
}

TEST_CASE("Bad JSON is refused with its place or its limit") {
  CHECK_THAT(parse_json("{\n  \"a\": nope}").error().message, ContainsSubstring("line 2"));
  CHECK_THAT(parse_json(std::string(100, '[')).error().message, ContainsSubstring("limit of 64"));
  CHECK_FALSE(parse_json(""));
  CHECK_FALSE(parse_json("{} {}"));
}

TEST_CASE("Only UTF-8 without NUL is storable and anything can be made printable") {
  CHECK(is_storable_text("naïve 日本 🎮"));
  for (const std::string& bad : {std::string("a\0b", 3), std::string("\xC3"), std::string("\xED\xA0\x80"),
                                 std::string("\xC0\x80"), std::string("\xF5\x80\x80\x80")}) {
    CHECK_FALSE(is_storable_text(bad));
    CHECK(is_storable_text(printable(bad)));
  }
  CHECK(printable("a\nb\x1b[0m") == "a b [0m");
  CHECK(printable("日本語", 2) == "日本…");
}

TEST_CASE("A colour reads with or without alpha and from nothing else") {
  CHECK(Color::parse("#27B99a")->text() == "#27b99a");
  CHECK(Color::parse("#01020304") == Color{1, 2, 3, 4});
  for (const char* bad : {"", "red", "#fff", "27b99a0", "#27b99g", "#-7b99a"}) CHECK_FALSE(Color::parse(bad));
}

TEST_CASE("A pose survives the trip through a transform") {
  const Pose pose{{3, 4}, 400, {-2, 0.5}};
  const Pose back = Transform::of(pose).pose(pose);
  CHECK(tidy(back.rotation) == 400);
  CHECK(tidy(back.scale) == pose.scale);
  CHECK(Transform::of({.rotation = 90}).point({1, 0}) == Vec2{0, 1});
  CHECK(tidy(Transform::of(pose).inverse()->point(Transform::of(pose).point({7, 9}))) == Vec2{7, 9});
  CHECK_FALSE(Transform::of({.scale = {0, 1}}).inverse());
}

TEST_CASE("Files are written whole and their errors name the cause") {
  const auto folder = std::filesystem::temp_directory_path() / ("troupe-" + random_text(8));
  REQUIRE(write_file(folder / "a" / "b", "abc"));
  CHECK(sha256(*read_file(folder / "a" / "b")) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK_THAT(read_file(folder / "a" / "b", 2).error().message, ContainsSubstring("limit of 2"));
  CHECK_THAT(read_file(folder / "a").error().message, ContainsSubstring("it is a folder"));
  CHECK_THAT(read_file(folder / "c").error().message, ContainsSubstring("no such file"));
  std::filesystem::remove_all(folder);
}
