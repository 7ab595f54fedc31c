#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "core/base/utc.hpp"
#include "core/formats/image_file.hpp"
#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string revert_path(const Json& edited) { return fmt::format("changes/{}/revert", to_text(edited.at("change"))); }

TEST_CASE("Everyone's changes are listed with their authors and survive a restart") {
  Crew crew({"--compact-after", "1"});
  const Bot bot = crew.hire();
  bot.ask("edit", crew.set_crate(R"({"position": [1, 1]})"));
  {
    SyncClient editor(crew.server, crew.project, crew.ada);
    editor.join();
    editor.edit({"Tune", setting("property/x", 1).records});
    REQUIRE(editor.until_confirmed());
    StockClient stock(crew.server, crew.project, bot.token);
    REQUIRE(eventually([&] { return stock.synced(); }));
    stock.set(crew.crate, "rotation", 3);
    REQUIRE(eventually([&] { return crew.crate_has("rotation") == "3"; }));
  }
  crew.server.kill();
  crew.server.start();
  const Json listed = crew.call("GET", "changes").json;
  CHECK(each(listed, "changes", "label") == R"(Edit from another program Tune Move "Crate" Begin)");
  CHECK(each(listed, "changes", "author") == "Bot ada Bot ada");
  CHECK(each(listed, "changes", "worksFor") == "ada - ada -");
  CHECK(listed.at_pointer("/changes/2/records") == JsonArray{Json(crew.crate)});
  CHECK(parse_utc(text_at(listed.at_pointer("/changes/0"), "time")));
  CHECK(each(crew.call("GET", "changes?before=4&after=1&limit=1").json, "changes", "label") == "Tune");
  CHECK(each(crew.call("GET", "changes?agent=" + bot.id).json, "changes", "author") == "Bot Bot");
  for (const char* query : {"limit=0", "after=-1", "befor=3"})
    CHECK(crew.call("GET", fmt::format("changes?{}", query)).status == 422);
  CHECK_THAT(crew.call("POST", "changes/4/revert").message(), ContainsSubstring("another Yjs program"));
  CHECK(crew.call("POST", "changes/99/revert").status == 404);

  const Json first = bot.ask("changes_since", json_of(R"({"since": 1, "limit": 1})"));
  CHECK(to_text(first.at_pointer("/changes/0/differences/0/keys")) == R"({"position":{"from":[0,0],"to":[1,1]}})");
  CHECK(first.at("more") == true);
  const Json rest = bot.ask("changes_since", JsonObject{{"since", first.at("cursor")}, {"othersOnly", true}});
  CHECK(each(rest, "changes", "label") == "Tune");
  CHECK(array_at(bot.ask("changes_since", JsonObject{{"since", rest.at("cursor")}}), "changes").empty());
}

TEST_CASE("Reverting one change leaves later work alone and can itself be reverted") {
  Crew crew;
  const Json edited = crew.hire().ask("edit", crew.set_crate(R"({"position": [1, 1], "rotation": 10})"));
  crew.ada_edits(crew.set_crate(R"({"rotation": 20})"));
  const Json reverted = crew.call("POST", revert_path(edited)).json;
  CHECK_THAT(to_text(reverted.at("left")), ContainsSubstring("keeps the rotation"));
  CHECK(crew.crate_has("position") + crew.crate_has("rotation") == "null20");
  CHECK(crew.call("GET", "changes").json.at_pointer("/changes/2/reverted") == true);
  CHECK(crew.call("POST", revert_path(edited)).status == 409);
  CHECK(crew.call("POST", fmt::format("changes/{}/revert", to_text(reverted.at("number")))).status == 200);
  CHECK(crew.crate_has("position") == "[1,1]");
  CHECK(crew.call("GET", "changes").json.at_pointer("/changes/3/reverted") == false);
}

TEST_CASE("Reverting a creation takes its author's own later work with it") {
  Crew crew;
  const Bot bot = crew.hire();
  const Json edited = bot.ask("edit", crew.add("Rock"));
  const Json turn = json_of(R"({"steps": [{"command": "set", "values": {"rotation": 4}, "id": )" +
                            to_text(edited.at_pointer("/created/$it")) + "}]}");
  const bool by_maker = GENERATE(true, false);
  by_maker ? crew.ada_edits(turn) : void(bot.ask("edit", turn));
  CHECK(crew.call("POST", revert_path(edited)).status == 200);
  CHECK(crew.count_named("Rock") == (by_maker ? 1 : 0));
}

TEST_CASE("All of one agent's changes since a time are reverted as one even after it is revoked") {
  Crew crew;
  const Bot bot = crew.hire();
  const Bot other = crew.hire();
  bot.ask("edit", crew.add("Early"));
  crew.server.sql("UPDATE changes SET stored_at = stored_at - interval '1 hour'");
  bot.ask("edit", crew.set_crate(R"({"position": [1, 1], "fill": "#000001"})"));
  bot.ask("edit", crew.add("Late"));
  bot.ask("edit", crew.add("Undone"));
  bot.ask("undo");
  crew.call("POST", revert_path(bot.ask("edit", crew.add("Reverted"))));
  bot.ask("edit", crew.set_crate(R"({"position": [2, 2]})"));
  other.ask("edit", crew.add("Other"));
  crew.ada_edits(crew.set_crate(R"({"fill": "#000002"})"));
  crew.call("DELETE", "agents/" + bot.id);

  const std::string path = "agents/" + bot.id + "/revert";
  CHECK(crew.call("POST", path, JsonObject{{"since", "yesterday"}}).status == 422);
  const JsonObject since{{"since", utc_text(utc_now() - std::chrono::minutes(30))}};
  CHECK(array_at(crew.call("POST", path, since).json, "left").size() == 1);
  CHECK(each(other.ask("list", JsonObject{{"scene", crew.level}}), "records", "name") == "Crate Early Other");
  CHECK(crew.crate_has("position") + crew.crate_has("fill") == R"(null"#000002")");
  CHECK(crew.call("GET", "changes").json.at_pointer("/changes/0/label") == R"(Revert 5 changes by "Bot")");
  CHECK(number_at(crew.call("POST", path, since).json, "changes", -1) == 0);
}

TEST_CASE("An agent undoes its own steps only and passes over what others have taken over") {
  Crew crew;
  const Bot bot = crew.hire();
  const Bot other = crew.hire();
  bot.ask("edit", crew.add("A"));
  bot.ask("edit", crew.add("B"));
  bot.ask("edit", crew.add("C"));
  bot.ask("edit", crew.set_crate(R"({"rotation": 1})"));
  bot.ask("comment", JsonObject{{"on", crew.level}, {"text", "Done"}});
  CHECK(bot.ask("undo").at("label") == R"(Undo: Comment on the scene "Level")");
  crew.ada_edits(crew.set_crate(R"({"rotation": 2})"));
  const Json others = other.ask("edit", crew.add("Z"));
  crew.server.stop();
  crew.server.start();
  const auto names = [&] { return each(bot.ask("list", JsonObject{{"scene", crew.level}}), "records", "name"); };

  CHECK_THAT(to_text(bot.ask("undo").at("left")), ContainsSubstring("keeps the rotation"));
  const Json undone = bot.ask("undo", JsonObject{{"requestKey", "u"}});
  bot.ask("undo", JsonObject{{"requestKey", "u"}});
  CHECK(names() == "Crate A B Z");
  bot.ask("undo", JsonObject{{"change", undone.at("change")}});
  CHECK(names() == "Crate A B C Z");
  bot.ask("undo", JsonObject{{"steps", 50}});
  CHECK(names() == "Crate Z");
  CHECK_THAT(bot.error("undo"), ContainsSubstring("no edit left"));
  CHECK_THAT(bot.error("undo", JsonObject{{"change", others.at("change")}}), ContainsSubstring("only your own"));
}

TEST_CASE("Reverting what brought a record back spares what others have put in it since") {
  Crew crew;
  const Json deleted =
      crew.hire().ask("edit", crew.with_ids(R"({"steps": [{"command": "delete", "ids": ["CRATE"]}]})"));
  const Json restored = crew.call("POST", revert_path(deleted)).json;
  crew.hire().ask(
      "edit",
      crew.with_ids(R"({"steps": [{"command": "create", "kind": "group", "name": "Lid", "parent": "CRATE"}]})"));
  const Json again = crew.call("POST", fmt::format("changes/{}/revert", to_text(restored.at("number")))).json;
  CHECK_THAT(to_text(again.at("left")), ContainsSubstring("holds later work"));
  CHECK(crew.count_named("Lid") == 1);
}

TEST_CASE("A change that a revert of many left alone is not marked as reverted") {
  Crew crew;
  const Bot bot = crew.hire();
  bot.ask("edit", crew.set_crate(R"({"rotation": 1})"));
  bot.ask("edit", crew.add("Gone"));
  StockClient stock(crew.server, crew.project, bot.token);
  REQUIRE(eventually([&] { return stock.synced(); }));
  stock.set(crew.crate, "rotation", 2);
  REQUIRE(eventually([&] { return crew.crate_has("rotation") == "2"; }));
  CHECK_THAT(to_text(crew.call("POST", "agents/" + bot.id + "/revert").json),
             ContainsSubstring("1 change came from another"));
  const Json listed = crew.call("GET", "changes").json;
  CHECK(listed.at_pointer("/changes/2/reverted") == true);
  CHECK(listed.at_pointer("/changes/3/reverted") == false);
}

TEST_CASE("A retry of a call that changed nothing changes nothing either") {
  Crew crew;
  const Bot bot = crew.hire();
  const JsonObject keyed{{"requestKey", "u"}};
  bot.ask("edit", crew.add("Stays"));
  bot.ask("edit", crew.set_crate(R"({"rotation": 1})"));
  Json same = crew.set_crate(R"({"rotation": 1})");
  same.as_object()["requestKey"] = "e";
  bot.ask("edit", same);
  crew.ada_edits(crew.set_crate(R"({"rotation": 2})"));
  bot.ask("edit", same);
  bot.ask("undo", keyed);
  CHECK(bot.ask("undo", keyed).at("repeated") == true);
  CHECK(crew.crate_has("rotation") == "2");
  CHECK(crew.count_named("Stays") == 1);

  const Bot proposer = crew.hire("proposer");
  for (const char* name : {"A", "B"}) proposer.ask("edit", crew.add(name));
  for (int attempt = 0; attempt < 2; ++attempt) proposer.ask("undo", keyed);
  CHECK(each(proposer.ask("proposals"), "proposals", "state") == "withdrawn pending");
}

TEST_CASE("A proposal changes nothing until a person accepts it and is accepted only once") {
  Crew crew;
  const Bot bot = crew.hire("proposer");
  SyncClient editor(crew.server, crew.project, crew.ada);
  editor.join();
  const JsonObject before = crew.server.records(crew.project);
  Json plan = crew.add("Idea", R"({"fill": "#00ff00"})");
  plan.as_object()["requestKey"] = "k";
  const std::string id(text_at(bot.ask("edit", plan), "proposal"));
  CHECK(text_at(bot.ask("edit", plan), "proposal") == id);
  CHECK(editor.until_notice(protocol::Notice::Type::proposals));
  const auto middle = [&](const JsonObject& arguments) {
    const Image image = decode_image(bot.call("screenshot", arguments).image()).value();
    return image.at(image.width / 2, image.height / 2).text();
  };
  CHECK(middle({{"proposal", id}}) == "#00ff00");
  CHECK(middle({}) == "#ffffff");
  crew.server.kill();
  crew.server.start();
  CHECK(crew.server.records(crew.project) == before);
  CHECK(each(crew.call("GET", "proposals").json, "proposals", "label") == R"(Add "Idea")");

  const std::string cy = crew.server.make_account("cy");
  crew.server.add_member(crew.project, "cy", "viewer");
  const std::string accept = "proposals/" + id + "/accept";
  CHECK(crew.server.call("POST", crew.path(accept), cy).status == 403);
  std::vector<std::future<int>> racing;
  racing.reserve(6);
  for (int call = 0; call < 6; ++call)
    racing.push_back(std::async(std::launch::async, [&] { return crew.call("POST", accept).status; }));
  std::multiset<int> statuses;
  for (auto& future : racing) statuses.insert(future.get());
  CHECK(statuses == std::multiset{200, 409, 409, 409, 409, 409});
  const Json outcome = bot.ask("proposals", JsonObject{{"id", id}});
  CHECK(outcome.at("state") == "accepted");
  CHECK(outcome.at("decidedBy") == "ada");
  CHECK(crew.count_named("Idea") == 1);
  CHECK(crew.server.records(crew.project).contains(text_at(outcome.at("created"), "$it")));
  const Json change = crew.call("GET", "changes").json.at("changes").at(0);
  CHECK(change.at("author") == "Bot");
  CHECK(change.at("acceptedBy") == "ada");
}

TEST_CASE("A proposal can be rejected or withdrawn and one that no longer applies stays pending") {
  Crew crew;
  const Bot bot = crew.hire("proposer");
  const auto propose = [&](const Json& plan) { return std::string(text_at(bot.ask("edit", plan), "proposal")); };
  CHECK_THAT(bot.error("edit", crew.set_crate(R"({"nope": 1})")), ContainsSubstring("Step 1"));
  const std::string stale = propose(
      crew.with_ids(R"({"steps": [{"command": "delete", "ids": ["CRATE"], "expect": {"CRATE": {"rotation": 0}}}]})"));
  const std::string overtaken = propose(crew.set_crate(R"({"rotation": 1})"));
  const std::string disliked = propose(crew.add("No"));
  propose(crew.add("Oops"));
  bot.ask("undo");
  crew.ada_edits(crew.set_crate(R"({"rotation": 1})"));
  CHECK(crew.call("POST", "proposals/" + stale + "/accept").status == 422);
  CHECK(crew.call("POST", "proposals/" + overtaken + "/accept").json.at("state") == "accepted");
  CHECK(crew.call("POST", "proposals/" + disliked + "/reject", JsonObject{{"reason", "Too\nplain"}}).status == 200);
  CHECK(crew.call("POST", "proposals/" + disliked + "/accept").status == 409);
  CHECK(each(bot.ask("proposals"), "proposals", "state") == "withdrawn rejected accepted pending");
  CHECK(each(bot.ask("proposals"), "proposals", "reason") == "- Too\nplain - -");
  CHECK_THAT(to_text(bot.ask("proposals", JsonObject{{"id", stale}})), ContainsSubstring("noLongerApplies"));

  const Json uploaded = bot.ask(
      "upload_image", JsonObject{{"name", "Art"}, {"data", to_base64(encode_png(Image::filled(2, 2)).value())}});
  CHECK(crew.count_named("Art") == 0);
  crew.call("POST", "proposals/" + propose(JsonObject{{"steps", JsonArray{uploaded.at("step")}}}) + "/accept");
  CHECK(crew.count_named("Art") == 1);
  for (int count = 1; count < 20; ++count) propose(crew.add("More"));
  CHECK_THAT(bot.error("edit", crew.add("More")), ContainsSubstring("20 proposals waiting"));
  crew.call("DELETE", "agents/" + bot.id);
  CHECK(array_at(crew.call("GET", "proposals").json, "proposals").empty());
}

}  // namespace
}  // namespace troupe::test
