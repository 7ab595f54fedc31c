// The archive of `./dev package`, as someone gets it who has neither the source nor the toolchain.
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <csignal>

#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "tests/support/display.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

std::string output_of(const Command& command, std::string_view input = {}) {
  const Finished finished = run(command, input);
  CAPTURE(command.arguments, finished.output, finished.errors);
  REQUIRE(finished.exit_code == 0);
  return finished.output.substr(0, finished.output.find_last_not_of('\n') + 1);
}

class Unpacked {
 public:
  Unpacked() {
    const std::string archive = output_of({{TROUPE_SOURCE_DIR "/tools/package.sh", folder_.path()},
                                           {{"TROUPE_COMPRESSION", "1"}, {"TROUPE_BUILD", TROUPE_BIN_DIR "/.."}}});
    fs::create_directories(top);
    fs::create_directories(home);
    fs::permissions(folder_.path(), fs::perms::others_exec, fs::perm_options::add);
    fs::permissions(home, fs::perms::all);
    output_of({{"tar", "--extract", "--strip-components=1", "--file", archive, "--directory", top}});
  }

  /// As an ordinary user with a bare environment, for whom the source and the toolchain are empty folders.
  Command command(std::vector<std::string> words, const std::string& display = "") const {
    const bool root = ::geteuid() == 0;
    const std::string hide = R"(mount -t tmpfs none "$0" && mount -t tmpfs none "$1" && shift && exec )";
    const std::string lower =
        root ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "unshare --map-user=1000 --map-group=1000";
    words.insert(words.begin(),
                 {"unshare", root ? "-m" : "-rm", "sh", "-c", hide + lower + R"( "$@")", TROUPE_SOURCE_DIR, TROUPE_ENV,
                  "/usr/bin/env", "-i", "PATH=/usr/bin:/bin", "HOME=" + home.string(), "DISPLAY=" + display});
    return {words, {}, home};
  }

 private:
  TemporaryFolder folder_;

 public:
  const fs::path top = folder_ / "my programs";
  const fs::path home = folder_ / "home";
};

/// Starts the desktop entry through a link, with GLib as a menu does, and returns what it passed to `bin/troupe`.
/// That is replaced, since the real one would take the default port.
std::string arguments_from_menu(const Unpacked& package) {
  const fs::path menu = package.home / "applications";
  fs::create_directories(menu);
  fs::create_symlink(package.top / "share/applications/troupe.desktop", menu / "troupe.desktop");
  // Only to open an address does `gio` look an entry up by its name.
  REQUIRE(write_file(menu / "mimeapps.list", "[Default Applications]\nx-scheme-handler/menu=troupe.desktop\n"));
  REQUIRE(write_file(package.top / "bin/troupe", "#!/bin/sh\necho \"$@\" > draft && mv draft arguments\n"));
  for (const fs::path& path : {menu, menu / "mimeapps.list", package.top / "bin/troupe"})
    fs::permissions(path, fs::perms::all);
  output_of(package.command({"XDG_DATA_HOME=" + package.home.string(), "gio", "open", "menu:"}));
  REQUIRE(eventually([&] { return fs::exists(package.home / "arguments"); }));
  return read_file(package.home / "arguments").value();
}

TEST_CASE("Unpacked elsewhere, the package edits, plays and exports a game as an ordinary user") {
  if (run({{"unshare", ::geteuid() == 0 ? "-m" : "-rm", "true"}}).exit_code != 0)
    SKIP("This system has no mount namespaces, in which the toolchain could be hidden.");
  const Unpacked package;
  const std::string troupe = package.top / "bin/troupe";
  CHECK(output_of(package.command({"ls", TROUPE_ENV})).empty());
  for (const std::string name : {"postgresql", "openal-soft", "y-crdt/yrs", "lucide", "font-ttf-ibm-plex-sans"})
    CHECK_FALSE(fs::is_empty(package.top / "share/doc/troupe/licences" / name));

  const VirtualDisplay display;
  REQUIRE(write_file(package.home / "script",
                     "wait loaded\nkey ctrl+k\ntype \"add button\"\nkey enter\nwait saved\nkey f5\nwait step:10\n"));
  fs::permissions(package.home / "script", fs::perms::others_read, fs::perm_options::add);
  output_of(package.command({troupe, "start", "--listen=127.0.0.1:0", "--script=script"}, display.name()));

  Process serving(package.command({troupe, "start", "--listen=127.0.0.1:0"}));
  REQUIRE(eventually([&] { return serving.output().contains("Ctrl+C") || !serving.running(); }));
  CAPTURE(serving.errors());
  const std::string project = output_of({{"cat", package.home / ".local/share/troupe-server/starter-project"}});
  output_of(package.command({troupe, "export", "game", "--format=game", "--project", project}));
  const std::string played =
      output_of(package.command({troupe, "play", "--frames=30", "--json", "--project", project}));
  serving.signal(SIGTERM);
  CHECK(serving.wait() == 0);

  CHECK(read_file(package.home / "game/game.json").value().contains(R"("name":"Button")"));
  CHECK(arguments_from_menu(package) == "start\n");
  fs::remove_all(package.top);
  const std::string replayed =
      output_of(package.command({"game/troupe-player", "--frames=30", "--window", "--json"}, display.name()));
  CHECK(parse_json(replayed).value().at("hash") == parse_json(played).value().at("hash"));
}

}  // namespace
}  // namespace troupe::test
