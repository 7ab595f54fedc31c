#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "core/commands/command.hpp"
#include "core/formats/image_file.hpp"
#include "tests/server/crew.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string red_png() { return to_base64(encode_png(Image::filled(8, 4, {255, 0, 0, 255})).value()); }

TEST_CASE("Every command and every kind is within an agent's reach") {
  Crew crew;
  const Bot bot = crew.hire();
  const Json overview = bot.ask("catalog");
  const Json tools =
      crew.server.call("POST", "/mcp", bot.token, json_of(R"({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})"))
          .json.at("result");
  const Json edit =
      *std::ranges::find(array_at(tools, "tools"), "edit", [](const Json& tool) { return text_at(tool, "name"); });
  const Json step_schema = edit.at_pointer("/inputSchema/properties/steps/items/properties");

  // The agent is given nothing but what the catalog says.
  JsonArray steps;
  for (const auto& command : all_commands()) {
    INFO(command.name);
    CHECK(overview.at("commands").as_object().contains(command.name));
    CHECK(std::ranges::contains(step_schema.at("command").at("enum").as_array(), Json(command.name)));
    for (const Argument& argument : command.arguments)
      CHECK(step_schema.at(argument.name).at("type") == argument.schema().at("type"));
    const Json examples =
        bot.ask("catalog", JsonObject{{"commands", JsonArray{Json(command.name)}}}).at_pointer("/entries/0/examples");
    CHECK(std::ranges::contains(examples.as_array(), command.name,
                                [](const Json& step) { return text_at(step, "command"); }));
    steps.insert(steps.end(), examples.as_array().begin(), examples.as_array().end());
  }
  bot.ask("edit", overview.at("examplePlan"));
  for (const Kind& kind : all_kinds()) {
    const Json answer = bot.ask("catalog", JsonObject{{"kinds", JsonArray{Json(kind.name)}}});
    const Json& entry = answer.at("entries").at(0);
    for (const Field& field : kind.fields) {
      INFO(kind.name << " " << field.key);
      CHECK((object_at(entry, "properties").contains(field.key) ||
             object_at(answer, "everyObjectHas").contains(field.key)));
    }
    if (const Json* example = member(entry, "example")) steps.push_back(*example);
  }
  const Json applied = bot.ask("edit", JsonObject{{"steps", steps}});
  CHECK(to_text(array_at(applied, "warnings")) == "[]");
  for (const Kind& kind : all_kinds()) {
    INFO(kind.name);
    const Json listed = bot.ask("list", JsonObject{{"kind", kind.name}});
    REQUIRE(!array_at(listed, "records").empty());
    CHECK(text_at(bot.ask("get", JsonObject{{"id", listed.at_pointer("/records/0/id")}}).at("records").at(0), "kind") ==
          kind.name);
  }
}

TEST_CASE("A wrong argument gets a sentence and changes nothing") {
  Crew crew;
  const Bot bot = crew.hire();
  const JsonObject before = crew.server.records(crew.project);
  for (
      const auto& [tool, arguments, sentence] : std::vector<std::array<std::string, 3>>{
          {"edit",
           R"({"steps": [{"command": "create", "kind": "scene"}, {"command": "set", "id": "CRATE", "values": {"postion": [1, 2]}}]})",
           R"(Step 2 (set): "postion" is not a key of a shape. Did you mean "position"?)"},
          {"edit", R"({"steps": [{"command": "set", "id": "CRATE", "values": {"opacity": 7}}]})",
           R"("opacity" must be a number from 0 to 1, not 7)"},
          {"edit", R"({"steps": [{"command": "delete", "ids": "CRATE"}]})",
           R"(Step 1 (delete): "ids" must be a list of ids)"},
          {"edit", R"({"steps": [{"command": "create", "kind": "shape", "parent": "LEVEL", "position": [1, 2]}]})",
           R"(Put it in "values")"},
          {"edit", R"({"steps": [7]})", "Step 1: A step must be an object"},
          {"edit", R"({"steps": [], "dry_run": true})", R"(Did you mean "dryRun"?)"},
          {"edit", R"({})", R"("steps" is missing)"},
          {"list", R"({"kind": "sprit"})", R"(Did you mean "sprite"?)"},
          {"list", R"({"area": [0, 0, -1, 5]})", "[x, y, width, height]"},
          {"list", R"({"limit": 1e9})", "from 1 to 500"},
          {"list", R"({"parent": "nope"})", R"("parent" names "nope")"},
          {"screenshot", R"({"ids": ["Crate"]})", crew.crate},
          {"edit", R"({"steps": []})", "is empty"},
          {"get", R"({})", R"("id" is missing)"},
          {"catalog", R"({"commands": ["remove"]})", "Did you mean"},
          {"screenshot", R"({"width": 100000})", "from 16 to 2048"},
          {"screenshot", R"({"scene": "CRATE"})", "id or name of a scene"},
          {"screenshot", R"({"person": "bo"})", "nobody has the project open"},
          {"screenshot", R"({"proposal": "a\u0000"})", "no pending proposal"},
          {"upload_image", R"({"data": "%%%"})", "not base64"},
          {"upload_image", R"({"data": "aGVsbG8="})", "not a usable image"},
          {"comment", R"({"on": "CRATE", "text": "a\u0000"})", R"("text")"},
          {"comment", R"({"thread": "CRATE", "text": "Hi"})", "id of a comment"},
          {"changes_since", R"({"since": 99})", "latest change is 1"},
          {"undo", R"({"change": 1})", "not one of your changes"}}) {
    CHECK_THAT(bot.error(tool, crew.with_ids(arguments)), ContainsSubstring(sentence));
  }
  CHECK(crew.server.records(crew.project) == before);
}

TEST_CASE("A dry run lists the differences and an expectation guards a person's work") {
  Crew crew;
  const Bot bot = crew.hire();
  Json plan = crew.with_ids(R"({"dryRun": true, "steps": [
      {"command": "set", "id": "CRATE", "values": {"position": [5, 0], "points": [[0, 0]]}, "expect": {"position": [0, 0]}}]})");
  const Json tried = bot.ask("edit", plan);
  CHECK(to_text(tried.at_pointer("/differences/0/keys/position")) == R"({"from":[0,0],"to":[5,0]})");
  CHECK_THAT(to_text(tried.at("warnings")), ContainsSubstring("has no effect"));
  CHECK(crew.crate_has("position") == "null");
  crew.ada_edits(crew.set_crate(R"({"position": [9, 9]})"));
  plan.as_object().erase("dryRun");
  CHECK_THAT(bot.error("edit", plan), ContainsSubstring(R"("position" of "Crate" is now [9,9])"));
  CHECK(crew.crate_has("position") == "[9,9]");
  CHECK(bot.ask("edit", JsonObject{{"steps", to_text(crew.add("As text").at("steps"))}}).at("added") == 1.0);
}

TEST_CASE("A retry is not applied twice even at the same moment or after a crash") {
  Crew crew;
  const Bot bot = crew.hire();
  Json plan = crew.add("Once");
  plan.as_object()["requestKey"] = "key ' 1";
  std::vector<std::future<Reply>> racing;
  racing.reserve(6);
  for (int call = 0; call < 6; ++call)
    racing.push_back(std::async(std::launch::async, [&] { return bot.post("edit", plan); }));
  std::set<std::string> ids;
  for (auto& future : racing) ids.insert(to_text(future.get().json.at_pointer("/result/structuredContent/created")));
  crew.server.kill();
  crew.server.start();
  const Json again = bot.ask("edit", plan);
  CHECK(again.at("repeated") == true);
  CHECK(ids == std::set{to_text(again.at("created"))});
  CHECK(crew.count_named("Once") == 1);

  crew.hire().ask("edit", plan);
  CHECK(crew.count_named("Once") == 2);
  plan.as_object()["label"] = "Something else";
  CHECK_THAT(bot.error("edit", plan), ContainsSubstring("a different call"));
}

TEST_CASE("An agent sees what a person has open and selected and can photograph that view") {
  Crew crew;
  const Bot bot = crew.hire("viewer");
  StockClient person(crew.server, crew.project, crew.ada);
  person.set_presence(crew.with_ids(
      R"({"scene": "LEVEL", "view": [[-100, -50], [100, 50]], "pointer": [3, 4], "selection": ["CRATE", "gone", 7]})"));
  REQUIRE(eventually([&] { return to_text(bot.ask("get_view")).contains("underPointer"); }));
  const Json ada = bot.ask("get_view").at("people").at(0);
  CHECK(ada.at("scene").at("name") == "Level");
  CHECK(to_text(ada.at("view")) == "[-100,-50,200,100]");
  CHECK(each(ada, "selection", "id") == crew.crate);
  CHECK(ada.at("underPointer").at("name") == "Crate");
  const Json shot = bot.ask("screenshot", JsonObject{{"person", "Ada"}});
  CHECK(shot.at("area") == ada.at("view"));
  CHECK(to_text(shot.at("size")) == "[1280,640]");
}

TEST_CASE("Records are found by parent and kind and name and area and read with their values resolved") {
  Crew crew({"--compact-after", "1"});
  const Bot bot = crew.hire();
  bot.ask("list");
  const Json made = bot.ask("edit", crew.with_ids(R"({"steps": [
      {"command": "create", "as": "$g", "kind": "group", "name": "Far", "parent": "LEVEL", "values": {"position": [1000, 0], "scale": [2, 2]}},
      {"command": "create", "as": "$c", "kind": "shape", "name": "Coin", "parent": "$g", "values": {"position": [10, 0], "size": [8, 8]}},
      {"command": "create", "kind": "text", "name": "Coin count", "parent": "LEVEL"}]})"))
                        .at("created");
  REQUIRE(eventually([&] { return crew.server.sql("SELECT count(*) FROM updates") == "0"; }));
  const auto names = [&](const std::string& arguments) {
    return each(bot.ask("list", crew.with_ids(arguments)), "records", "name");
  };
  CHECK(names("{}") == "- Level");
  CHECK(names(R"({"parent": "LEVEL"})") == "Crate Far Coin count");
  CHECK(names(R"({"scene": "Level"})") == "Crate Far Coin Coin count");
  CHECK(names(R"({"kind": "shape"})") == "Crate Coin");
  CHECK(names(R"({"name": "cOIN"})") == "Coin Coin count");
  CHECK(names(R"({"area": [1010, -5, 10, 10]})") == "Coin");
  CHECK(names(R"({"scene": "LEVEL", "offset": 1, "limit": 2})") == "Far Coin");
  const Json coin = bot.ask("get", JsonObject{{"id", made.at("$c")}}).at("records").at(0);
  CHECK(to_text(coin.at("stored")) == R"({"name":"Coin","position":[10,0],"size":[8,8]})");
  CHECK(coin.at("resolved").at("opacity") == 1.0);
  CHECK(to_text(coin.at("inScene").at("bounds")) == "[1012,-8,16,16]");
}

TEST_CASE("An uploaded image is drawn and the report says what covers it") {
  Crew crew;
  const Bot bot = crew.hire();
  const Json uploaded =
      bot.ask("upload_image", JsonObject{{"name", "Red"}, {"data", "data:image/png;base64,\n" + red_png()}});
  CHECK(to_text(uploaded.at("size")) == "[8,4]");
  bot.ask(
      "edit",
      crew.with_ids(
          R"({"steps": [{"command": "create", "kind": "sprite", "name": "Brick", "parent": "LEVEL", "values": {"texture": )" +
          to_text(uploaded.at("texture")) + "}}]}"));
  const ToolResult shot =
      bot.call("screenshot", json_of(R"({"area": [-50, -50, 100, 100], "width": 100, "report": true})"));
  CHECK(shot.data().is_null());
  const Image image = decode_image(shot.image()).value();
  CHECK(image.height == 100);
  CHECK(image.at(50, 50) == Color{255, 0, 0, 255});
  const Json crate = json_of(shot.text()).at("objects").at(0);
  CHECK(number_at(crate, "pixels") == 64 * 64 - 32);
  CHECK(each(crate, "coveredBy", "name") == "Brick");
  const Json added = bot.ask("edit", crew.with_ids(R"({"steps": [
      {"command": "create", "kind": "shape", "name": "Lid", "parent": "LEVEL", "values": {"size": [16, 16]}},
      {"command": "create", "kind": "shape", "name": "Far", "parent": "LEVEL", "values": {"position": [900, 0]}},
      {"command": "create", "kind": "shape", "name": "Off", "parent": "LEVEL", "values": {"visible": false, "shape": "line"}}]})"));
  CHECK(each(added, "alsoCreated", "name") == "Lid Far Off");
  CHECK_THAT(to_text(added.at("warnings")), ContainsSubstring("will not be drawn"));
  const Json report = bot.ask("screenshot", json_of(R"({"area": [-50, -50, 100, 100], "report": true})"));
  CHECK(each(report.at("whollyCovered"), "first", "name") == "Brick");
  CHECK(each(report.at("outsideArea"), "first", "name") == "Far");
  CHECK(each(report.at("notVisible"), "first", "name") == "Off");
  CHECK(bot.ask("validate").at("total") == 0.0);
  bot.ask("edit",
          JsonObject{{"steps",
                      JsonArray{Json(JsonObject{{"command", "delete"}, {"ids", JsonArray{uploaded.at("texture")}}})}}});
  CHECK_THAT(each(bot.ask("validate"), "problems", "message"), ContainsSubstring("Brick"));
}

TEST_CASE("No default answer is long however large the project and paging loses nothing") {
  Crew crew;
  const Bot bot = crew.hire();
  const std::string words(5000, 'w');
  JsonArray steps;
  for (int index = 0; index < 1500; ++index) {
    const std::string alias = fmt::format("$a{}", index);
    steps.push_back(JsonObject{{"command", "create"},
                               {"as", alias},
                               {"kind", index % 3 == 0 ? "shape" : "texture"},
                               {"name", words.substr(0, index % 300)}});
    if (index % 3 == 0) steps.back().as_object()["parent"] = crew.level;
    if (index % 10 == 0) steps.push_back(JsonObject{{"command", "create"}, {"kind", "scene"}, {"name", words}});
    if (index % 30 == 0) steps.push_back(JsonObject{{"command", "comment"}, {"on", alias}, {"text", words}});
  }
  crew.ada_edits(crew.set_crate(R"({"property/story": ")" + words + "é" + words + R"("})"));
  for (const auto& [tool, arguments] :
       std::vector<std::pair<std::string, Json>>{{"edit", JsonObject{{"steps", steps}, {"dryRun", true}}},
                                                 {"edit", JsonObject{{"steps", steps}}},
                                                 {"get_view", JsonObject()},
                                                 {"list", JsonObject()},
                                                 {"list", JsonObject{{"scene", crew.level}}},
                                                 {"get", JsonObject{{"ids", JsonArray(100, Json(crew.crate))}}},
                                                 {"catalog", JsonObject()},
                                                 {"validate", JsonObject()},
                                                 {"screenshot", JsonObject{{"report", true}, {"width", 64}}},
                                                 {"changes_since", JsonObject{{"since", 0}}},
                                                 {"changes_since", JsonObject{{"change", 3}}},
                                                 {"comments", JsonObject()}}) {
    INFO(tool);
    CHECK(to_text(bot.ask(tool, arguments)).size() < 8000);
  }
  std::set<std::string> ids;
  std::string story;
  for (Json page = JsonObject{{"nextOffset", 0}}; member(page, "nextOffset") != nullptr;) {
    page = bot.ask("list", JsonObject{{"scene", crew.level}, {"offset", page.at("nextOffset")}});
    for (const Json& record : array_at(page, "records")) CHECK(ids.emplace(text_at(record, "id")).second);
  }
  CHECK(ids.size() == 501);
  for (Json page = JsonObject{{"nextOffset", 0}}; member(page, "nextOffset") != nullptr;) {
    page = bot.ask("get", JsonObject{{"id", crew.crate}, {"key", "property/story"}, {"offset", page.at("nextOffset")}});
    story += text_at(page, "json");
  }
  CHECK(story == crew.crate_has("property/story"));
}

TEST_CASE("People and agents share comment threads") {
  Crew crew;
  const Bot bot = crew.hire("proposer");
  crew.ada_edits(
      crew.with_ids(R"({"steps": [{"command": "comment", "on": "LEVEL", "at": [5, 6], "text": "Add a door here"}]})"));
  const Json thread = bot.ask("comments").at("threads").at(0);
  CHECK(thread.at("author") == "ada");
  CHECK(to_text(thread.at("pin")) == "[5,6]");
  const JsonObject answer{{"thread", thread.at("id")}, {"text", "Done"}, {"resolved", true}, {"requestKey", "1"}};
  bot.ask("comment", answer);
  bot.ask("comment", answer);
  bot.ask("comment", JsonObject{{"on", crew.crate}, {"text", "Too big?"}});
  CHECK(each(bot.ask("comments"), "threads", "text") == "Too big?");
  const Json whole = bot.ask("comments", JsonObject{{"thread", thread.at("id")}});
  CHECK(each(whole, "messages", "author") == "ada Bot");
  CHECK(whole.at("messages").at(1).at("byAgent") == true);
  CHECK(whole.at("resolved") == true);
}

}  // namespace
}  // namespace troupe::test
