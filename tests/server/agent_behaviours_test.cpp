#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/commands/library.hpp"
#include "core/runtime/nodes/table.hpp"
#include "tests/server/crew.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Every page of a catalog's answer, each of which is short.
std::string read_catalog(const Bot& bot, std::string_view argument, std::string_view name) {
  std::string all;
  for (Json page = JsonObject{{"nextOffset", 0}}; member(page, "nextOffset") != nullptr;) {
    page = bot.ask("catalog", JsonObject{{argument, JsonArray{Json(name)}}, {"offset", page.at("nextOffset")}});
    CHECK(to_text(page).size() < 8000);
    all += to_text(page.at("entries"));
  }
  return all;
}

Json write(const Bot& bot, std::string_view text) {
  const JsonObject step{{"command", "write_graph"}, {"as", "$graph"}, {"name", "Mine"}, {"text", text}};
  return bot.ask("edit", JsonObject{{"steps", JsonArray{Json(step)}}}).at("created").at("$graph");
}

TEST_CASE("The catalog has every node kind and every item of the library") {
  Crew crew;
  const Bot bot = crew.hire();
  const std::string signatures = read_catalog(bot, "nodes", "all");
  for (const graphs::NodeKind* kind : runtime::behaviour_nodes().all()) {
    const std::string name =
        kind->name.starts_with("on_") ? "on " + std::string(kind->name.substr(3)) : std::string(kind->name);
    CHECK_THAT(signatures, ContainsSubstring('"' + name + '('));
  }
  CHECK_THAT(read_catalog(bot, "nodes", "flow"),
             ContainsSubstring("repeat(times: number = 3) -> body:, index: number  # Runs"));
  CHECK_THAT(bot.error("catalog", JsonObject{{"nodes", JsonArray{Json("spwan")}}}), ContainsSubstring("\"spawn\""));
  const std::string library = read_catalog(bot, "library", "all");
  for (const LibraryItem& item : library_items())
    CHECK_THAT(library, ContainsSubstring(std::string(item.record->title())));
}

TEST_CASE("An agent writes a behaviour from the example in a tool's description, and reads it back") {
  Crew crew;
  const Bot bot = crew.hire();
  const Json entry = bot.ask("catalog", JsonObject{{"commands", JsonArray{Json("write_graph")}}}).at("entries").at(0);
  const std::string_view guide = text_at(entry, "shortForm");
  const Json graph = write(bot, guide.substr(guide.find('\n'), guide.rfind('\n') - guide.find('\n')));
  const JsonObject step{{"command", "create"},
                        {"as", "$runs"},
                        {"kind", "behaviour"},
                        {"parent", crew.crate},
                        {"values", JsonObject{{"graph", graph}, {"value/speed", 5}}}};
  const Json behaviour = bot.ask("edit", JsonObject{{"steps", JsonArray{Json(step)}}}).at("created").at("$runs");
  CHECK(to_text(bot.ask("get", JsonObject{{"id", behaviour}}).at_pointer("/records/0/exposed")) == R"({"speed":5})");
  CHECK(text_at(bot.ask("get", JsonObject{{"id", graph}}).at("records").at(0), "text")
            .contains("  self.position += [step, 0]\n"));
  CHECK(bot.ask("validate").at("problems") == JsonArray());
}

TEST_CASE("A long graph is read in parts") {
  Crew crew;
  const Bot bot = crew.hire();
  std::string text = "on start:\n";
  for (int line = 0; line < 500; ++line) text += fmt::format("  log(\"Höhle {}\")\n", line);
  const Json graph = write(bot, text);
  CHECK(bot.ask("get", JsonObject{{"id", graph}}).at_pointer("/records/0/text").as_object().contains("tooLong"));
  std::string read;
  for (Json page = JsonObject{{"nextOffset", 0}}; member(page, "nextOffset") != nullptr;) {
    page = bot.ask("get", JsonObject{{"id", graph}, {"key", "text"}, {"offset", page.at("nextOffset")}});
    read += text_at(page, "text");
  }
  CHECK(read == text);
}

}  // namespace
}  // namespace troupe::test
