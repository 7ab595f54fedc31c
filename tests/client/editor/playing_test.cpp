#include "core/base/files.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/client/editor/editor.hpp"
#include "tests/client/player/little_game.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

using Catch::Matchers::ContainsSubstring;

struct Playhouse {
  Playhouse() { terminal.environment["XDG_CACHE_HOME"] = std::nullopt; }

  std::unique_ptr<Editor> join(std::string_view name, std::string_view role = "editor") {
    const std::string token = server.make_account(name);
    server.add_member(project, name, role);
    auto editor = std::make_unique<Editor>(server, token, project);
    editor->play("wait saved\nwait row:Hero");
    return editor;
  }
  void set(std::string_view alias, const JsonObject& values) {
    const JsonObject step{{"command", "set"}, {"id", game.ids.at(alias)}, {"values", values}};
    server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(1, step)}});
  }
  Json player(Words words, const std::string& path = program("troupe-player")) const {
    words.insert(words.begin(), {path, "--json"});
    return parse_json(run(terminal.command(std::move(words))).output).value();
  }

  TestServer server;
  std::string project = server.make_project(server.admin_token());
  LittleGame game{server, project};
  Terminal terminal{server, server.admin_token()};
};

Json game_after(Editor& editor, std::string_view lines = {}) { return editor.play(lines).at("game"); }

}  // namespace

TEST_CASE_METHOD(Playhouse, "A game has the keys only while its tab does, and goes on behind other tabs and edits") {
  const auto ann = join("ann");
  const Json before = ann->play("click row:Ball");
  ann->play("click \"Play the game\"\nwait step:5\nkey f3\nkey shift+f3\nwait step:40");
  ann->picture("playing");
  CHECK(ann->pixel(ann->widget("Game screen").max - Vec2{9, 200}) == LittleGame::sky);
  CHECK(number_at(game_after(*ann), "drawCalls") >= 1);

  const double paused_at = number_at(game_after(*ann, "key f7"), "frames");
  Json state = game_after(*ann, "hold d\nstep 10\nkey f9\nrelease d\nkey delete\nkey ctrl+k\nclick \"Take one step\"");
  CHECK((text_at(state, "state") == "paused" && number_at(state, "frames") == paused_at + 12));
  CHECK(position_in(state, "Hero").x == 51);
  CHECK(ann->play().at("hash") == before.at("hash"));

  // At a tenth of the speed, a tap is over long before the next step.
  ann->play("click Speed\nclick 0.1×\nkey f7\nmove \"Game screen\"");
  ann->real({"key", "--delay", "0", "space"});
  state =
      game_after(*ann, fmt::format("wait step:{}", number_at(game_after(*ann, "click \"Game screen\""), "frames") + 3));
  CHECK((variable_in(state, "jumps") == 1 && variable_in(state, "clicks") == 1));

  state = game_after(*ann, "click Speed\nclick 4×\nclick row:Hero\nhold right\nwait 0.2\nrelease right");
  CHECK(position_in(state, "Hero").x == 51);
  ann->picture("playing-without-keys");
  state = game_after(*ann, fmt::format("click document:Yard\nwait step:{}", number_at(state, "frames") + 120));
  CHECK((state.at("inFront") == false && text_at(state, "state") == "running"));
  set("$hero", {{"position", to_json(Vec2{7, 7})}});
  CHECK(eventually([&] { return position_in(game_after(*ann), "Hero") == Vec2{7, 7}; }));

  const Json stopped = ann->play("key f8\nwait 0.2\nmeasure\nwait 0.5");
  CHECK((stopped.at("game").is_null() && number_at(stopped.at("frames"), "count") < 10));
  CHECK(ann->widget("document:Game").empty());
}

TEST_CASE_METHOD(Playhouse,
                 "A viewer's recording reaches the same hash in the editor, the command line and the player") {
  const auto vic = join("vic", "viewer");
  vic->play("key f5\nwait step:1\nkey space\nclick tab:Console\nwait line:Hop\nkey f5\nwait step:1");
  const Json played =
      game_after(*vic, "hold right\nclick \"Game screen\"\nkey space\nwait step:30\nrelease right\nkey f7");
  CHECK((variable_in(played, "jumps") == 2 && position_in(played, "Hero").x > 40));
  const std::string file = terminal.home / "run.json";
  vic->play(fmt::format("click Recordings…\nclick File\nkey ctrl+a\ntype \"{}\"", file));
  vic->picture("recordings");
  vic->play("click \"Save the run\"");
  REQUIRE(eventually([&] { return std::filesystem::exists(file); }));

  CHECK(terminal.json({"play", "--project", project, "--input", file}).at("hash") == played.at("hash"));
  const std::string link(text_at(terminal.json({"release", "create", "--project", project}), "link"));
  CHECK(player({link, "--input", file, "--frames", to_text(played.at("frames"))}).at("hash") == played.at("hash"));
  const Json replayed = vic->play(fmt::format("wait 0.1\nkey f8\nreplay \"{}\"", file));
  CHECK(
      (replayed.at("game").at("hash") == played.at("hash") && replayed.at("game").at("frames") == played.at("frames")));
  CHECK_THAT(text_of(replayed, "log"), ContainsSubstring("just as it was recorded"));

  vic->send("key f8\nclose");
  REQUIRE(vic->process().wait() == 0);
  vic->start();
  CHECK(variable_in(game_after(*vic, "wait row:Hero\nkey f6\nwait step:1"), "jumps") == 2);
  vic->play("click Play\nclick \"Clear the saved variables…\"\nclick Clear");
  CHECK(variable_in(game_after(*vic, "key f5\nwait step:1"), "jumps") == 0);
}

TEST_CASE("One recording wins the platformer in the command line, the editor and the player, with one hash") {
  TestServer server;
  Terminal terminal{server, server.admin_token()};
  terminal.environment["XDG_CACHE_HOME"] = std::nullopt;
  const std::string project = terminal.new_project({"--starter", "platformer"});
  const std::string route = TROUPE_SOURCE_DIR "/tests/client/starters/platformer.json";
  const std::string file = terminal.home / "win.json";
  const Json won = terminal.json({"play", "--project", project, "--input", route, "--save", file});
  REQUIRE(text_at(won, "scene") == "Win");
  CHECK(terminal.json({"play", "--project", project, "--input", file}).at("hash") == won.at("hash"));

  Editor editor(server, server.admin_token(), project);
  const Json replayed = game_after(editor, fmt::format("wait saved\nwait loaded\nreplay \"{}\"", file));
  CHECK((text_at(replayed, "scene") == "Win" && replayed.at("hash") == won.at("hash")));

  const std::string link(text_at(terminal.json({"release", "create", "--project", project}), "link"));
  const Finished played = run(terminal.command(
      {program("troupe-player"), link, "--input", file, "--frames", to_text(won.at("frames")), "--json"}));
  CHECK(parse_json(played.output).value().at("hash") == won.at("hash"));
}

TEST_CASE_METHOD(Playhouse,
                 "A guest plays a demo, whose next scene waits for its files, and whose halt leads to its node") {
  server.call("PUT", "/api/v1/projects/" + project + "/demo", server.admin_token());
  server.sql(fmt::format("DELETE FROM files WHERE sha256 = '{}'", sha256(game.picture)));
  Editor guest(server, "", "");
  guest.play("wait Password\nwait 0.5\nclick \"Try a demo\"\nclick demo:Test\nwait row:Hero\nkey f5\nwait step:1");
  const Json waiting = game_after(guest, "key down\nwait banner:loading");
  guest.picture("playing-loading");
  CHECK(text_at(waiting, "state") == "loading");
  CHECK(game_after(guest, "wait 0.2").at("frames") == waiting.at("frames"));
  const Json inside =
      game_after(guest, fmt::format("click \"Play without them\"\nwait step:{}", number_at(waiting, "frames") + 2));
  CHECK(text_at(inside, "scene") == "Cave");

  CHECK(text_at(game_after(guest, "key f5\nwait step:1\nkey e\nwait banner:halted"), "state") == "halted");
  guest.picture("playing-halted");
  const Json shown = guest.play("click \"Show the node\"");
  CHECK((text_at(shown, "tab") == "Walk" && shown.at("game").at("inFront") == false));
  CHECK(array_at(shown, "selection").size() == 1);
  CHECK(text_at(guest.play("click document:Yard\nkey f5\nwait step:1\nkey space\nclick line:Hop"), "tab") == "Walk");
  CHECK(text_at(game_after(guest, "key shift+f5\nkey backspace\nwait banner:ended"), "state") == "ended");
}

TEST_CASE_METHOD(Playhouse, "An owner binds keys in the project's settings, releases the game and exports it") {
  const auto ann = join("ann", "owner");
  ann->play(
      "click Project\nclick \"Project settings\"\nclick Title\nkey ctrl+a\ntype Leap\nkey enter\nclick Fullscreen");
  ann->picture("settings");
  ann->play("click tab:Input\nclick bind:jump\nwait control:pad:y");
  ann->picture("settings-listening");
  ann->play(
      "key escape\nclick bind:jump\nclick control:pad:y\nclick \"unbind:jump Space\"\nclick \"New action\"\ntype "
      "dash\nkey enter\nwait control:pad:y\nkey q");
  ann->picture("settings-input");
  CHECK(text_of(ann->record("jump"), "controls") == R"(["pad:a","Escape","pad:y"])");
  CHECK(text_of(ann->record("dash"), "controls") == R"(["Q"])");
  const Json settings = ann->records().at(settings_id().text());
  CHECK((text_at(settings, "title") == "Leap" && flag_at(settings, "fullscreen")));
  CHECK(variable_in(game_after(*ann, "click Close\nkey f5\nwait step:1\nkey f7\nhold space\nstep\nrelease space\nstep"),
                    "jumps") == 0);
  CHECK(variable_in(game_after(*ann, "hold escape\nstep\nrelease escape"), "jumps") == 1);

  ann->play(
      "key f8\nwait saved\nclick Project\nclick Release…\nclick \"Release name\"\ntype Beta\nclick \"Release the "
      "game\"\nclick \"Copy the link\"");
  ann->picture("release");
  const std::string link = ann->clipboard();
  CHECK(text_at(player({link, "--frames", "1"}), "scene") == "Yard");
  ann->play("click Update");
  CHECK(eventually([&] { return server.sql("SELECT version FROM releases") == "2"; }));
  ann->play("wait 0.3\nclick Withdraw…\nclick Withdraw\nwait \"Release the game\"");
  CHECK_THAT(to_text(player({link, "--frames", "1"})), ContainsSubstring("withdrawn"));

  const std::filesystem::path folder = terminal.home / "game";
  ann->play(fmt::format(
      "click tab:Folder\nclick \"A new or empty folder\"\nkey ctrl+a\ntype \"{}\"\nkey enter\nwait exported",
      folder.string()));
  ann->picture("release-folder");
  CHECK(text_at(player({"--frames", "1"}, folder / "troupe-player"), "scene") == "Yard");
}
