#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/utc.hpp"
#include "core/commands/differences.hpp"
#include "core/commands/threads.hpp"
#include "core/commands/validate.hpp"
#include "tests/core/document/author.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// A scene with a crate, where `CRATE` and `LEVEL` in a step stand for their ids.
struct Level {
  Author author;
  RecordId scene = author.create("scene", "Level");
  RecordId crate = author.create("shape", "Crate", scene);

  Result<Planned> attempt(std::string steps, const Signature& signature = {"ada"}) {
    for (const auto& [word, id] : {std::pair("CRATE", crate), {"LEVEL", scene}}) {
      for (std::size_t at = 0; (at = steps.find(word)) != std::string::npos;) steps.replace(at, 5, id.text());
    }
    auto planned =
        try_plan(author.document, parse_json(R"({"steps": [)" + steps + "]}").value(), RecordId::random, signature);
    if (planned) REQUIRE(author.commit(planned->change));
    return planned;
  }
  Change run(const std::string& steps) {
    auto planned = attempt(steps);
    if (!planned) FAIL(planned.error().message);
    return planned->change;
  }
  std::string error(const std::string& steps, const Signature& signature = {"ada"}) {
    const std::string before = author.document.model().hash();
    const auto planned = attempt(steps, signature);
    REQUIRE(!planned);
    CHECK(author.document.model().hash() == before);
    return planned.error().message;
  }
  std::vector<std::string> revert(const std::vector<Change>& changes, const std::vector<Change>& own_later = {}) {
    Reverted reverted = try_revert_sparing(author.document, changes, {own_later}, "Revert");
    REQUIRE(author.commit(reverted.change));
    return reverted.left;
  }
};

TEST_CASE("A step goes ahead only while the values that it expects still hold") {
  Level level;
  level.run(
      R"({"command": "set", "id": "CRATE", "values": {"position": [0.1, 5], "fill": "#FF0000", "property/hp": 3}})");
  level.run(R"({"command": "set", "id": "CRATE", "values": {"rotation": 5},
                "expect": {"position": [0.1000000001, 5], "fill": "#ff0000ff", "rotation": 0, "opacity": null,
                           "parent": "LEVEL", "property/hp": 3, "property/other": null, "LEVEL": {"name": "Level"}}})");
  CHECK(
      level.error(R"({"command": "create", "kind": "scene"},
                       {"command": "set", "id": "CRATE", "values": {"rotation": 9}, "expect": {"rotation": 0}})") ==
      R"(Step 2 (set): "rotation" of "Crate" is now 5, not the expected 0. Someone has changed it: read it again, and decide anew.)");
  CHECK_THAT(level.error(R"({"command": "delete", "ids": ["CRATE"], "expect": {"CRATE": {"property/hp": 4}}})"),
             ContainsSubstring("is now 3"));
  CHECK_THAT(level.error(R"({"command": "delete", "ids": ["CRATE"], "expect": {"rotation": 5}})"),
             ContainsSubstring("must map ids"));
  CHECK_THAT(level.error(R"({"command": "set", "id": "CRATE", "values": {}, "expect": {"postion": [0, 0]}})"),
             ContainsSubstring(R"(Did you mean "position")"));
  CHECK_THAT(level.error(R"({"command": "set", "id": "CRATE", "values": {}, "expect": {"position": 3}})"),
             ContainsSubstring("must be [x, y]"));
}

TEST_CASE("A comment is signed and follows its object and outlives it") {
  Level level;
  level.run(R"({"command": "set", "id": "CRATE", "values": {"position": [100, 0], "rotation": 90}})");
  const auto made =
      level.attempt(R"({"command": "comment", "as": "$c", "on": "CRATE", "at": [10, 0], "text": "Why?"})");
  const std::string id = made.value().aliases.at("$c").text();
  REQUIRE(level.attempt(R"({"command": "reply", "to": ")" + id + R"(", "text": "Because."})", {"ada", true}));
  level.run(R"({"command": "delete", "ids": ["CRATE"]})");

  const Model& model = level.author.document.model();
  const Thread thread = threads_of(model).at(0);
  CHECK(thread.comment->get(props::author) == "ada");
  CHECK(!thread.comment->get(props::by_agent));
  CHECK(parse_utc(thread.comment->get(props::written_at)));
  CHECK(thread.replies.at(0)->get(props::by_agent));
  CHECK(thread.scene->id == level.scene);
  CHECK(tidy(thread.pin) == Vec2{100, 10});
  CHECK(validate(model, [](std::string_view) { return true; }).empty());

  const auto set = [&](const std::string& values) {
    return R"({"command": "set", "id": ")" + id + R"(", "values": )" + values + "}";
  };
  CHECK_THAT(level.error(set(R"({"author": "bo"})")), ContainsSubstring("signed"));
  CHECK_THAT(level.error(set(R"({"text": "Yes"})"), {"bo"}), ContainsSubstring("Only its author"));
  CHECK_THAT(level.error(set(R"({"text": "Yes"})"), {"ada", true}), ContainsSubstring("Only its author"));
  CHECK_THAT(level.error(R"({"command": "put", "records": {"x": {"kind": "reply", "author": "ada"}}})", {"Bot", true}),
             ContainsSubstring("is a comment"));
  CHECK_THAT(level.error(R"({"command": "duplicate", "ids": [")" + id + R"("]})"),
             ContainsSubstring("cannot be duplicated"));
  CHECK_THAT(level.error(R"({"command": "create", "kind": "comment"})"),
             ContainsSubstring(R"(Use the "comment" command)"));
  CHECK_THAT(level.error(R"({"command": "comment", "on": "LEVEL", "text": " \n"})"), ContainsSubstring("empty"));
  CHECK_THAT(level.error(R"({"command": "reply", "to": "LEVEL", "text": "Hm"})"), ContainsSubstring("id of a comment"));
  CHECK(level.attempt(set(R"({"resolved": true})"), {"bo"}).value().change.label == R"(Resolve the comment "Why?")");
}

TEST_CASE("Reverting a creation spares what others have built on it") {
  Level level;
  const Change house =
      level.run(R"({"command": "create", "as": "$h", "kind": "group", "name": "House", "parent": "LEVEL"},
                                    {"command": "create", "kind": "shape", "name": "Door", "parent": "$h"},
                                    {"command": "create", "kind": "shape", "name": "Roof", "parent": "$h"},
                                    {"command": "create", "as": "$x", "kind": "shape", "parent": "$h"},
                                    {"command": "delete", "ids": ["$x"]})");
  const RecordId group = house.records.at(0).id;
  const RecordId door = house.records.at(1).id;
  SECTION("nothing") {
    CHECK(level.revert({house}).empty());
    CHECK(outline(level.author) == "Level(Crate)");
  }
  SECTION("a changed part, with what holds it") {
    level.author.set(door, "fill", "#ff0000");
    CHECK(level.revert({house}) ==
          std::vector<std::string>{R"("Door" has been changed by someone else, and is kept.)"});
    CHECK(outline(level.author) == "Level(Crate House(Door))");
  }
  SECTION("what holds a new child") {
    level.author.create("shape", "Flag", group);
    CHECK(level.revert({house}) == std::vector<std::string>{R"("House" holds later work, and is kept.)"});
    CHECK(outline(level.author) == "Level(Crate House(Flag))");
  }
  SECTION("but not its maker's own later work") {
    const Change painted = level.author.set(door, "fill", "#ff0000").change;
    const Change flag = level.author.run({{"command", "create"}, {"kind", "shape"}, {"parent", door.text()}}).change;
    CHECK(level.revert({house}, {painted, flag}).empty());
    CHECK(outline(level.author) == "Level(Crate)");
  }
  SECTION("several changes at once, newest first") {
    const Change moved =
        level.run(R"({"command": "set", "id": "CRATE", "values": {"position": [1, 1], "rotation": 1}})");
    const Change again =
        level.run(R"({"command": "set", "id": "CRATE", "values": {"position": [2, 2], "rotation": 2}})");
    level.author.set(level.crate, "rotation", 45);
    CHECK(level.revert({again, moved, house}).size() == 1);
    CHECK(level.author[level.crate].get(props::position) == Vec2{});
    CHECK(level.author[level.crate].get(props::rotation) == 45);
  }
}

TEST_CASE("A word from another tool gets the right hint and a far-fetched one gets the list") {
  Level level;
  const auto set = [](const std::string& values) {
    return R"({"command": "set", "id": "CRATE", "values": )" + values + "}";
  };
  for (const auto& [step, hint] : std::vector<std::pair<std::string, std::string>>{
           {set(R"({"color": "#ff0000"})"), R"(Did you mean "fill"?)"},
           {set(R"({"width": 3})"), R"("size": [width, height])"},
           {set(R"({"zIndex": 3})"), R"(Did you mean "z"?)"},
           {set(R"({"health": 3})"), R"("cornerRadius")"},
           {set(R"({"health": 3})"), R"(starts with "property/")"},
           {R"({"command": "create", "kind": "circle"})", R"(Use the kind "shape")"},
           {R"({"command": "update"})", R"(Did you mean "set"?)"},
           {R"({"command": "delete", "id": "CRATE"})", R"(Did you mean "ids"?)"},
           {R"({"command": "move", "id": "CRATE", "position": [1, 1]})", R"("set" its "position")"},
           {R"({"command": "delete", "ids": ["Crate"]})", level.crate.text()},
           {R"({"command": "delete", "ids": [")" + level.crate.text().substr(0, 4) + R"(…"]})", level.crate.text()}}) {
    CHECK_THAT(level.error(step), ContainsSubstring(hint));
  }
  CHECK_THAT(level.error(set(R"({"fill": "red", "scale": 2})") + "," + set(R"({"opacity": 50})")),
             ContainsSubstring(R"(Step 1 (set): "fill")") && ContainsSubstring(R"(Step 1 (set): "scale")") &&
                 ContainsSubstring(R"(Step 2 (set): "opacity")"));
}

TEST_CASE("One step makes a row of copies and a move with no parent stays among its siblings") {
  Level level;
  const Change row = level.run(R"({"command": "duplicate", "ids": ["CRATE"], "offset": [10, 0], "count": 3})");
  CHECK(level.author[row.records.back().id].get(props::position) == Vec2{30, 0});
  level.run(R"({"command": "move", "id": "CRATE"})");
  CHECK(outline(level.author) == "Level(Crate 2 Crate 3 Crate 4 Crate)");
  CHECK_THAT(level.error(R"({"command": "move", "id": "CRATE", "parent": null})"), ContainsSubstring("needs a"));
  level.author.set(level.crate, "property/big", Json(std::string(1'000'000, 'x')));
  CHECK_THAT(level.error(R"({"command": "duplicate", "ids": ["CRATE"], "count": 1000})"),
             ContainsSubstring("past its limit"));
}

TEST_CASE("A short plan cannot rewrite the same records endlessly") {
  Level level;
  level.author.set(level.crate, "property/big", Json(std::string(4'000'000, 'x')));
  std::string steps = R"({"command": "set", "id": "CRATE", "values": {"rotation": 1}})";
  for (int doubling = 0; doubling < 8; ++doubling) steps += "," + steps;
  CHECK_THAT(level.error(steps), ContainsSubstring("same records so often"));
}

TEST_CASE("A Change reads as a list of differences") {
  Level level;
  const RecordId old = level.author.create("text", "Sign", level.scene);
  const Change change =
      level.run(R"({"command": "create", "as": "$g", "kind": "group", "name": "Props", "parent": "LEVEL"},
                                     {"command": "move", "id": "CRATE", "parent": "$g"},
                                     {"command": "set", "id": "CRATE", "values": {"position": [32, 0.5]}},
                                     {"command": "delete", "ids": [")" +
                old.text() + R"("]})");
  std::vector<std::string> sentences;
  const Model& model = level.author.document.model();
  for (const Difference& difference : differences(model, change)) sentences.push_back(difference.sentence(model));
  CHECK(sentences == std::vector<std::string>{R"(Add the group "Props")",
                                              R"("Crate": parent "Level" → "Props", position [0, 0] → [32, 0.5])",
                                              R"(Delete the text "Sign")"});
}

TEST_CASE("A time is read with any offset and written in UTC") {
  for (const char* text : {"2026-03-01T09:30:00Z", "2026-03-01T09:30:00.999Z", "2026-03-01T11:00:00+01:30"}) {
    CHECK(utc_text(parse_utc(text).value()) == "2026-03-01T09:30:00Z");
  }
  for (const char* text : {"", "2026-03-01", "2026-02-30T09:30:00Z", "2026-03-01T09:30:00", "2026-03-01T09:30:00Zx"}) {
    CHECK(!parse_utc(text));
  }
}

}  // namespace
}  // namespace troupe::test
