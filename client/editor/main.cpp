#include <CLI/CLI.hpp>
#include <cstdio>

#include "client/editor/shell/app.hpp"

int main(int argc, char** argv) {
  CLI::App options("The Troupe editor. TROUPE_URL and TROUPE_TOKEN override the remembered server and sign-in.");
  std::string project;
  std::string script;
  options.add_option("--project", project, "The project to open")->type_name("ID");
  options.add_option("--script", script, "Replay input from a file, or from standard input if it is -")
      ->type_name("FILE");
  options.set_version_flag("--version", TROUPE_VERSION);
  try {
    options.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return options.exit(error) == 0 ? 0 : 2;
  }
  const auto outcome = troupe::editor::run_editor({troupe::ProjectId(project), script});
  if (!outcome) fmt::println(stderr, "troupe-editor: {}", outcome.error().message);
  return outcome ? 0 : 1;
}
