#include "client/cli/command_line.hpp"

#include "client/cli/grammar.hpp"
#include "client/cli/values.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

class CommandLine : Grammar {
 public:
  explicit CommandLine(std::string_view version) {
    root.fallthrough();
    root.require_subcommand(0, 1);
    root.set_version_flag("--version", std::string(version), "Print the version and exit");
    root.add_flag("--json", arguments.json, "Print exactly one JSON value, also on failure");
    root.footer("TROUPE_URL and TROUPE_TOKEN override what `troupe login` remembered.");
    add_start_command(*this);
    add_account_commands(*this);
    add_project_commands(*this);
    add_content_commands();
    add_render_command();
    play_grammar(*this);
    add_release_commands(*this);
    add_agent_commands();
    add_activity_commands();
    add_proposal_commands();
    add_keeping_commands(*this);
  }

  Outcome<> run(std::span<const char* const> words) {
    try {
      root.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::CallForVersion& version) {
      return Report{JsonObject{{"version", version.what()}}, {fmt::format("troupe {}", version.what())}};
    } catch (const CLI::CallForHelp&) {
      const std::string help = root.help();
      Report report{JsonObject{{"help", help}}};
      report.add_lines(help);
      return report;
    } catch (const CLI::ExtrasError&) {
      const auto extra = root.remaining(true);
      return misuse((extra.empty() ? "An argument" : in_quotes(extra.front())) + " is not expected here");
    } catch (const CLI::ParseError& error) {
      return misuse(error.what());
    }
    if (chosen == nullptr) return misuse("Say which command to run");
    const auto* plain = chosen.target<Outcome<> (*)(const Arguments&)>();
    if (plain != nullptr && (*plain == validate_project || *plain == render_scene) &&
        arguments.project.empty() == arguments.path.empty()) {
      return misuse("Give either --project ID or a project folder");
    }
    return chosen(arguments);
  }

 private:
  std::unexpected<Failure> misuse(std::string_view problem) const {
    std::string path = "troupe";
    for (const CLI::App* app = &root; !app->get_subcommands().empty();) {
      app = app->get_subcommands().front();
      path += " " + app->get_name();
    }
    return wrong_usage(fmt::format("{}. See `{} --help`.", problem, path));
  }

  void add_project_or_folder(CLI::App& app) {
    add_text(app, "FOLDER", arguments.path, "A project folder, in place of --project; needs no server");
    add_project(app);
  }

  void add_content_commands() {
    const auto with_path = [this](CLI::App& app, const std::string& name, const std::string& help) {
      add_text(app, name, arguments.path, help).required();
      add_project(app).required();
    };
    with_path(add(root, "edit", "Apply a plan, whole or not at all", edit_project), "PLAN",
              "A JSON file, or - for standard input");
    auto& importing =
        add(root, "import", "Add Tiled, LDtk or Aseprite files, images, fonts or a project folder", import_path);
    with_path(importing, "PATH", "A file, or a folder of them");
    importing.add_flag("--pixel-art", arguments.pixel_art, "Make images and Aseprite files editable pixel art");
    auto& art = add_in_project(root, "export-art", "Write pixel art or vector art to a file", export_one_art);
    add_text(art, "ART", arguments.name, "Its id or name").required();
    add_text(art, "FILE", arguments.output, "A .png, or .gpl for a palette, or .svg for vector art").required();
    auto& exporting =
        add(root, "export", "Write a project as a folder of plain files, as Tiled maps or as a game", export_project);
    with_path(exporting, "DIR", "The folder to write");
    add_text(exporting, "--format", arguments.format, "troupe (the default), tiled or game")
        .type_name("FORMAT")
        ->check(CLI::IsMember({"troupe", "tiled", "game"}).description(""));
    exporting.add_flag("--watch", arguments.watch, "Export again after every change, until interrupted");
    auto& tiles = add_in_project(root, "tiles", "Print a tile layer as rows of characters, with a legend", print_tiles);
    add_text(tiles, "LAYER", arguments.name, "Its id or name").required();
    add_text(tiles, "--scene", arguments.scene, "Where to look for that name").type_name("SCENE");
    add_parsed(tiles, "--area", arguments.area, parse_area, "X,Y,W,H with a positive size, as in 0,0,40,20",
               "In cells; by default all that is painted")
        .type_name("X,Y,W,H");
    add_project_or_folder(add(root, "validate", "List a project's problems; exit with 1 if any", validate_project));
  }

  void add_render_command() {
    auto& render = add(root, "render", "Draw a scene to a PNG file, one pixel a unit", render_scene);
    add_project_or_folder(render);
    add_text(render, "--scene", arguments.scene, "Its id or name; by default the start scene").type_name("SCENE");
    add_parsed(render, "--area", arguments.area, parse_area, "X,Y,W,H with a positive size, as in 0,0,640,360",
               "By default what the camera sees, or else everything")
        .type_name("X,Y,W,H");
    render.add_option("--hide", arguments.hidden, "Leave out the objects with this name; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    render.add_flag("--transparent", arguments.transparent, "Leave out the scene's background");
    add_text(render, "-o,--output", arguments.output, "The PNG file to write").type_name("FILE")->required();
  }

  void add_agent_commands() {
    const std::string roles = "editor, proposer or viewer";
    auto& agents = *root.add_subcommand("agent", "Let AI agents into a project, and stay in charge of them");
    auto& create =
        add_in_project(agents, "create", "Make an agent, and print its token and client setup", create_agent);
    add_text(create, "NAME", arguments.name, "What the team sees it as").required();
    add_text(create, "--role", arguments.role, roles).type_name("ROLE")->required();
    add_parsed(create, "--expires", arguments.lifetime, parse_duration, "a span such as 90m, 12h or 7d",
               "How long its token lasts, such as 7d; by default until it is revoked")
        .type_name("SPAN");
    add_in_project(agents, "list", "List the agents, oldest first", list_agents);

    const auto on_agent = [&](const std::string& name, const std::string& help, const Command& command) -> CLI::App& {
      auto& app = add_in_project(agents, name, help, command);
      add_text(app, "AGENT", arguments.name, "Its id or name").required();
      return app;
    };
    on_agent("pause", "Stop an agent until it is resumed", pause_agent);
    on_agent("resume", "Let a paused agent work again", resume_agent);
    add_text(on_agent("role", "Change what an agent may do", set_agent_role), "ROLE", arguments.role, roles).required();
    on_agent("revoke", "End an agent's token for good; its changes stay", revoke_agent);
    add_parsed(on_agent("revert", "Take back an agent's changes, leaving later work by others", revert_agent),
               "--since", arguments.since, parse_since, "a span such as 10m, or a time such as 2026-03-01T09:30:00Z",
               "Such as 10m or 2026-03-01T09:30:00Z; by default all of them")
        .type_name("TIME");
    add(root, "mcp", "Serve MCP on standard input and output, as the agent in TROUPE_TOKEN", bridge_mcp);
  }

  void add_activity_commands() {
    const std::string number = "a change's number, as `troupe activity` lists it";
    auto& activity = add_in_project(root, "activity", "List everyone's changes, newest first", list_activity);
    add_text(activity, "--agent", arguments.name, "Only this agent's, by its id or name").type_name("AGENT");
    add_parsed(activity, "--before", arguments.query.before, parse_count, number, "Only older than this change")
        .type_name("NUMBER");
    add_parsed(activity, "--after", arguments.query.after, parse_count, number, "Only newer than this change")
        .type_name("NUMBER");
    add_parsed(activity, "--limit", arguments.query.limit, parse_count, "a whole number above 0",
               "How many; 20 by default")
        .type_name("N");
    auto& revert = add_in_project(root, "revert", "Take back one change, leaving later work alone", revert_change);
    add_parsed(revert, "NUMBER", arguments.number, parse_count, number, "From `troupe activity`").required();
  }

  void add_proposal_commands() {
    auto& proposals = *root.add_subcommand("proposal", "Decide on the plans that agents propose");
    add_in_project(proposals, "list", "List those that wait for a decision, oldest first", list_proposals);
    auto& show = add_in_project(proposals, "show", "Print a proposal with its plan", show_proposal);
    auto& accept = add_in_project(proposals, "accept", "Apply a proposal to the project as it is now", accept_proposal);
    auto& reject = add_in_project(proposals, "reject", "Turn a proposal down", reject_proposal);
    for (auto* command : {&show, &accept, &reject})
      add_text(*command, "PROPOSAL", arguments.proposal, "Its id").required();
    add_text(reject, "--reason", arguments.reason, "Why, for the agent to read").type_name("TEXT");
  }
};

}  // namespace

Outcome<> run(std::span<const char* const> words, std::string_view version) { return CommandLine(version).run(words); }

}  // namespace troupe::cli
