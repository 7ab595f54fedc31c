#include <csignal>

#include "core/base/files.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/client/player/little_game.hpp"
#include "tests/support/display.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

/// An author who has made the game, and a stranger with no account who plays it.
struct Fair {
  Fair() {
    stranger.environment["XDG_CACHE_HOME"] = std::nullopt;
    stranger.environment["DISPLAY"] = std::nullopt;
    REQUIRE(write_file(input, R"([{"frames": 30, "hold": ["right"]}, {"frames": 5, "hold": ["jump", "left"]},
                                  {"frames": 25}, {"frames": 1, "hold": ["down"]}])"));
  }

  Json troupe(Words words, int exit_code = 0) const {
    words.append_range(Words{"--project", project});
    return author.json(std::move(words), exit_code);
  }
  std::string release() const { return std::string(text_at(troupe({"release", "create", "Beta"}), "link")); }

  Finished player(Words words, const std::string& path = program("troupe-player")) const {
    words.insert(words.begin(), path);
    return run(stranger.command(std::move(words)));
  }
  /// The state after that many steps of `input`.
  Json played(Words words, int frames = 50, const std::string& path = program("troupe-player")) const {
    words.append_range(Words{"--input", input, "--frames", std::to_string(frames), "--json"});
    const Finished finished = player(std::move(words), path);
    INFO(finished.errors);
    REQUIRE(finished.exit_code == 0);
    return parse_json(finished.output).value();
  }
  std::string refusal(const std::string& place) const {
    const Finished finished = player({place, "--frames", "1"});
    CHECK(finished.exit_code == 1);
    return finished.errors;
  }
  fs::path only_file_in(const fs::path& folder) const {
    return fs::directory_iterator(stranger.home / folder.string())->path();
  }

  TestServer server;
  std::string project = server.make_project(server.admin_token());
  LittleGame game{server, project};
  Terminal author{server, server.admin_token()};
  Terminal stranger;
  std::string input = stranger.home / "input.json";
};

Color pixel_of(const fs::path& png, int x, int y) { return decode_image(read_file(png).value()).value().at(x, y); }

TEST_CASE_METHOD(Fair, "A link plays as the command line does, until it is updated or withdrawn") {
  const std::string link = release();
  const Json first = played({link});
  CHECK(first.at("hash") == troupe({"play", "--input", input, "--frames", "50"}).at("hash"));
  CHECK((position_in(first, "Hero").x == 65 && variable_in(first, "jumps") == 1));
  CHECK(text_at(played({link, "--screenshot", "cave.png"}, 70), "scene") == "Cave");
  CHECK(pixel_of(stranger.home / "cave.png", 160, 90) == LittleGame::red);

  const JsonObject move{
      {"command", "set"}, {"id", game.ids.at("$hero")}, {"values", JsonObject{{"position", to_json(Vec2{0, 0})}}}};
  server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(1, move)}});
  CHECK(played({link}).at("hash") == first.at("hash"));
  CHECK(text_at(troupe({"release", "update"}), "link") == link);
  CHECK(position_in(played({link}), "Hero").x == 25);

  const fs::path kept = only_file_in(".cache/troupe/games");
  const fs::path texture = kept / "files" / sha256(game.picture);
  REQUIRE(write_file(texture, "damaged"));
  played({link});
  CHECK(read_file(texture) == game.picture);
  server.stop();
  CHECK(position_in(played({link}), "Hero").x == 25);
  fs::remove(texture);
  CHECK_THAT(refusal(link), ContainsSubstring("Cannot reach the server"));
  server.start();

  troupe({"release", "create"});
  CHECK_THAT(to_text(troupe({"release", "withdraw"}, 1)), ContainsSubstring("Several releases"));
  troupe({"release", "withdraw", "Beta"});
  CHECK(array_at(troupe({"release", "list"}), "releases").size() == 1);
  CHECK_THAT(refusal(link), ContainsSubstring("withdrawn"));
  CHECK_FALSE(fs::exists(kept));

  CHECK_THAT(refusal(link.substr(0, link.size() - 3)), ContainsSubstring("cut short"));
  CHECK_THAT(refusal(server.url()), ContainsSubstring("not a game's link"));
  CHECK_THAT(refusal("nowhere"), ContainsSubstring("There is no game in nowhere"));
  CHECK(player({link, "--frames", "-1"}).exit_code == 2);
}

TEST_CASE_METHOD(Fair, "A file that the server gives with other bytes is refused, and not kept") {
  const std::string link = release();
  server.sql("UPDATE file_chunks SET content = overlay(content PLACING 'x' FROM 2)");
  CHECK_THAT(refusal(link), ContainsSubstring("arrived damaged"));
  CHECK_FALSE(fs::exists(stranger.home / ".cache"));
}

TEST_CASE_METHOD(Fair, "A link pins a certificate that the server made") {
  server.stop();
  Process secure(
      {{program("troupe-server"), "serve", "--data", server.data(), "--listen", "127.0.0.1:0", "--tls-self-signed"}});
  REQUIRE(eventually([&] { return secure.output().contains("#sha256=") && secure.output().contains("listening on"); }));
  const std::string output = secure.output();
  const std::size_t start = output.rfind("https://", output.find("#sha256="));
  author.environment["TROUPE_URL"] = output.substr(start, output.find('\n', start) - start);
  const std::string link = release();
  REQUIRE_THAT(link, ContainsSubstring("#sha256="));
  const std::string bare = link.substr(0, link.find('#'));
  CHECK_THAT(refusal(bare + "#sha256=" + sha256("another")), ContainsSubstring("not the one that the address names"));
  CHECK_THAT(refusal(bare), ContainsSubstring("its own certificate"));
  CHECK(variable_in(played({link}), "jumps") == 1);
  secure.signal(SIGTERM);
  CHECK(secure.wait() == 0);
}

TEST_CASE_METHOD(Fair, "An exported game plays from anywhere with no server, and takes nothing from the toolchain") {
  REQUIRE(write_file(author.home / "taken" / "notes.txt", "mine"));
  CHECK_THAT(to_text(troupe({"export", "taken", "--format", "game"}, 1)), ContainsSubstring("new or empty"));
  troupe({"export", "game", "--format", "game"});
  const fs::path stale = author.home / "game" / "files" / sha256("stale");
  for (const fs::path& path : {stale, author.home / "game" / "files" / "mine"}) REQUIRE(write_file(path, "x"));
  CHECK(number_at(troupe({"export", "game", "--format", "game"}), "files") == 2);
  CHECK((!fs::exists(stale) && fs::exists(author.home / "game" / "files" / "mine")));
  troupe({"export", "project"});
  const Json hash = troupe({"play", "--input", input, "--frames", "50"}).at("hash");
  server.stop();

  const fs::path plain = stranger.home / "Zoë’s game";
  fs::rename(author.home / "game", plain);
  CHECK(played({plain}).at("hash") == hash);
  CHECK(played({author.home / "project"}).at("hash") == hash);
  const VirtualDisplay display(640, 480);
  stranger.environment["DISPLAY"] = display.name();
  stranger.environment["WAYLAND_DISPLAY"] = std::nullopt;
  stranger.environment["LD_DEBUG"] = "files,libs";
  const Finished shown = player({"--input", input, "--frames", "50", "--window", "--json", "--screenshot", "yard.png"},
                                plain / "troupe-player");
  CHECK_THAT(shown.output, ContainsSubstring(std::string(hash.as_string())));
  CHECK((shown.errors.contains("game/lib/libglfw") && !shown.errors.contains(TROUPE_ENV)));
  CHECK(pixel_of(stranger.home / "yard.png", 65, 140) == Color{0, 255, 0});

  stranger.environment.erase("LD_DEBUG");
  REQUIRE(write_file(plain / "files" / sha256(game.picture), "damaged"));
  CHECK_THAT(refusal(plain), ContainsSubstring("is damaged"));
  REQUIRE(write_file(plain / "game.json", R"({"format": "troupe-game", "version": 2})"));
  CHECK_THAT(refusal(plain), ContainsSubstring("newer troupe-player"));
}

TEST_CASE_METHOD(Fair,
                 "The player's window takes real keys and clicks, fills the screen, and remembers what was saved") {
  const std::string link = release();
  const VirtualDisplay display(1000, 600);
  const auto xdotool = [&](Words words) {
    words.insert(words.begin(), "xdotool");
    return run(display.showing({std::move(words)})).output;
  };
  const auto has_size = [&](std::string_view size) {
    return eventually([&] { return xdotool({"search", "--name", "^Hop$", "getwindowgeometry"}).contains(size); });
  };
  const auto visit = [&](const std::function<void()>& act) {
    Process window(display.showing(stranger.command({program("troupe-player"), link, "--json"})));
    REQUIRE(has_size("640x360"));
    xdotool({"mousemove", "500", "300"});
    act();
    REQUIRE(eventually([&] {
      xdotool({"key", "BackSpace"});
      return !window.running();
    }));
    CHECK(window.wait() == 0);
    return parse_json(window.output()).value();
  };
  const fs::path saves = stranger.home / ".local/share/troupe/saves";
  const Json first = visit([&] {
    REQUIRE(eventually([&] {
      xdotool({"key", "--delay", "0", "space"});
      return fs::exists(saves);
    }));
    xdotool({"click", "1", "key", "F11"});
    CHECK(has_size("1000x600"));
    xdotool({"key", "F11"});
    CHECK(has_size("640x360"));
  });
  CHECK((variable_in(first, "jumps") >= 1 && variable_in(first, "clicks") == 1));
  const Json second = visit([] {});
  CHECK((variable_in(second, "jumps") == variable_in(first, "jumps") && variable_in(second, "clicks") == 0));
  CHECK(variable_in(played({link}), "jumps") == 1);
}

}  // namespace
}  // namespace troupe::test
