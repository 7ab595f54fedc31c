#include "client/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "client/cli/values.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using Command = Outcome<> (*)(const Arguments&);

class CommandLine {
 public:
  explicit CommandLine(std::string_view version) {
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", std::string(version), "Print the version and exit");
    app_.add_flag("--json", "Print exactly one JSON value, also on failure");
    app_.footer("TROUPE_URL and TROUPE_TOKEN override what `troupe login` remembered.");
    add_account_commands();
    add_project_commands();
    add_content_commands();
    add_render_command();
    add_agent_commands();
    add_activity_commands();
    add_proposal_commands();
  }

  Outcome<> run(std::span<const char* const> words) {
    try {
      app_.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::CallForVersion& version) {
      return Report{JsonObject{{"version", version.what()}}, {fmt::format("troupe {}", version.what())}};
    } catch (const CLI::CallForHelp&) {
      const std::string help = app_.help();
      Report report{JsonObject{{"help", help}}};
      report.add_lines(help);
      return report;
    } catch (const CLI::ExtrasError&) {
      const auto extra = app_.remaining(true);
      return misuse((extra.empty() ? "An argument" : in_quotes(extra.front())) + " is not expected here");
    } catch (const CLI::ParseError& error) {
      return misuse(error.what());
    }
    if (chosen_ == nullptr) return misuse("Say which command to run");
    if ((chosen_ == validate_project || chosen_ == render_scene) &&
        arguments_.project.empty() == arguments_.path.empty()) {
      return misuse("Give either --project ID or a project folder");
    }
    return chosen_(arguments_);
  }

 private:
  std::unexpected<Failure> misuse(std::string_view problem) const {
    std::string path = "troupe";
    for (const CLI::App* app = &app_; !app->get_subcommands().empty();) {
      app = app->get_subcommands().front();
      path += " " + app->get_name();
    }
    return wrong_usage(fmt::format("{}. See `{} --help`.", problem, path));
  }

  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, Command command) {
    return *parent.add_subcommand(name, help)->final_callback([this, command] { chosen_ = command; });
  }

  /// An empty value is nearly always a shell variable that was never set.
  static CLI::Option& add_text(CLI::App& app, const std::string& name, std::string& into, const std::string& help) {
    const auto not_empty = [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); };
    return *app.add_option(name, into, help)->check(not_empty)->type_name("");
  }

  /// `parse` gives nothing for a wrong value, and `wanted` then says what is right.
  static CLI::Option& add_parsed(CLI::App& app, const std::string& name, auto& into, auto parse,
                                 const std::string& wanted, const std::string& help) {
    const auto set = [&into, parse, problem = name + " takes " + wanted](const std::string& text) {
      const auto value = parse(text);
      if (!value) throw CLI::ValidationError(problem);
      into = *value;
    };
    return *app.add_option_function<std::string>(name, set, help)->type_name("");
  }

  /// A command that needs --project.
  CLI::App& add_in_project(CLI::App& parent, const std::string& name, const std::string& help, Command command) {
    auto& app = add(parent, name, help, command);
    add_project(app).required();
    return app;
  }

  CLI::Option& add_project(CLI::App& app) {
    return *add_text(app, "--project", arguments_.project, "The project, by its id").type_name("ID");
  }

  void add_project_or_folder(CLI::App& app) {
    add_text(app, "FOLDER", arguments_.path, "A project folder, in place of --project; needs no server");
    add_project(app);
  }

  void add_password(CLI::App& app) {
    app.add_flag("--password-stdin", arguments_.password_from_input, "Read the password from standard input");
  }

  void add_account_commands() {
    auto& login = add(app_, "login", "Sign in to a server, and remember it", log_in);
    add_text(login, "URL", arguments_.url, "Such as studio.lan:7420; by default the last one");
    add_text(login, "--name", arguments_.name, "The account").type_name("NAME");
    add_password(login);
    add(app_, "logout", "Sign out of the remembered server", log_out);

    auto& user = *app_.add_subcommand("user", "Accounts, for administrators");
    auto& create = add(user, "create", "Make an account", create_user);
    add_text(create, "NAME", arguments_.name, "The account's name").required();
    create.add_flag("--admin", arguments_.admin, "Make it an administrator");
    add_password(create);
  }

  void add_project_commands() {
    std::vector<std::string> starters;
    for (const auto& starter : all_starters()) starters.emplace_back(starter.id);
    auto& project = *app_.add_subcommand("project", "Make and list projects");
    auto& create = add(project, "create", "Make a project and print its id", create_project);
    add_text(create, "NAME", arguments_.name, "The project's name").required();
    add_text(create, "--starter", arguments_.starter, "What it starts with").check(CLI::IsMember(starters));
    add(project, "list", "List your projects, last edited first", list_projects);

    auto& members = *app_.add_subcommand("member", "Choose who works on a project");
    auto& adding = add(members, "add", "Add a member, or change one's role", add_member);
    add_text(adding, "--role", arguments_.role, "owner, editor (the default) or viewer").type_name("ROLE");
    for (auto* command : {&adding, &add(members, "remove", "Remove a member", remove_member)}) {
      add_text(*command, "NAME", arguments_.name, "The account").required();
      add_project(*command).required();
    }
    add_in_project(members, "list", "List the members", list_members);
  }

  void add_content_commands() {
    const auto with_path = [this](CLI::App& app, const std::string& name, const std::string& help) {
      add_text(app, name, arguments_.path, help).required();
      add_project(app).required();
    };
    with_path(add(app_, "edit", "Apply a plan, whole or not at all", edit_project), "PLAN",
              "A JSON file, or - for standard input");
    with_path(add(app_, "import", "Add a project folder, a Tiled map or an image to a project", import_path), "PATH",
              "What to import");
    with_path(add(app_, "export", "Write a project as a folder of plain files", export_project), "DIR",
              "The project folder to write");
    add_project_or_folder(add(app_, "validate", "List a project's problems; exit with 1 if any", validate_project));
  }

  void add_render_command() {
    auto& render = add(app_, "render", "Draw a scene to a PNG file, one pixel a unit", render_scene);
    add_project_or_folder(render);
    add_text(render, "--scene", arguments_.scene, "Its id or name; by default the start scene").type_name("SCENE");
    add_parsed(render, "--area", arguments_.area, parse_area, "X,Y,W,H with a positive size, as in 0,0,640,360",
               "By default what the camera sees, or else everything")
        .type_name("X,Y,W,H");
    render.add_option("--hide", arguments_.hidden, "Leave out the objects with this name; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    render.add_flag("--transparent", arguments_.transparent, "Leave out the scene's background");
    add_text(render, "-o,--output", arguments_.output, "The PNG file to write").type_name("FILE")->required();
  }

  void add_agent_commands() {
    const std::string roles = "editor, proposer or viewer";
    auto& agents = *app_.add_subcommand("agent", "Let AI agents into a project, and stay in charge of them");
    auto& create =
        add_in_project(agents, "create", "Make an agent, and print its token and client setup", create_agent);
    add_text(create, "NAME", arguments_.name, "What the team sees it as").required();
    add_text(create, "--role", arguments_.role, roles).type_name("ROLE")->required();
    add_parsed(create, "--expires", arguments_.lifetime, parse_duration, "a span such as 90m, 12h or 7d",
               "How long its token lasts, such as 7d; by default until it is revoked")
        .type_name("SPAN");
    add_in_project(agents, "list", "List the agents, oldest first", list_agents);

    const auto on_agent = [&](const std::string& name, const std::string& help, Command command) -> CLI::App& {
      auto& app = add_in_project(agents, name, help, command);
      add_text(app, "AGENT", arguments_.name, "Its id or name").required();
      return app;
    };
    on_agent("pause", "Stop an agent until it is resumed", pause_agent);
    on_agent("resume", "Let a paused agent work again", resume_agent);
    add_text(on_agent("role", "Change what an agent may do", set_agent_role), "ROLE", arguments_.role, roles)
        .required();
    on_agent("revoke", "End an agent's token for good; its changes stay", revoke_agent);
    add_parsed(on_agent("revert", "Take back an agent's changes, leaving later work by others", revert_agent),
               "--since", arguments_.since, parse_since, "a span such as 10m, or a time such as 2026-03-01T09:30:00Z",
               "Such as 10m or 2026-03-01T09:30:00Z; by default all of them")
        .type_name("TIME");
    add(app_, "mcp", "Serve MCP on standard input and output, as the agent in TROUPE_TOKEN", bridge_mcp);
  }

  void add_activity_commands() {
    const std::string number = "a change's number, as `troupe activity` lists it";
    auto& activity = add_in_project(app_, "activity", "List everyone's changes, newest first", list_activity);
    add_text(activity, "--agent", arguments_.name, "Only this agent's, by its id or name").type_name("AGENT");
    add_parsed(activity, "--before", arguments_.query.before, parse_count, number, "Only older than this change")
        .type_name("NUMBER");
    add_parsed(activity, "--after", arguments_.query.after, parse_count, number, "Only newer than this change")
        .type_name("NUMBER");
    add_parsed(activity, "--limit", arguments_.query.limit, parse_count, "a whole number above 0",
               "How many; 20 by default")
        .type_name("N");
    auto& revert = add_in_project(app_, "revert", "Take back one change, leaving later work alone", revert_change);
    add_parsed(revert, "NUMBER", arguments_.number, parse_count, number, "From `troupe activity`").required();
  }

  void add_proposal_commands() {
    auto& proposals = *app_.add_subcommand("proposal", "Decide on the plans that agents propose");
    add_in_project(proposals, "list", "List those that wait for a decision, oldest first", list_proposals);
    auto& show = add_in_project(proposals, "show", "Print a proposal with its plan", show_proposal);
    auto& accept = add_in_project(proposals, "accept", "Apply a proposal to the project as it is now", accept_proposal);
    auto& reject = add_in_project(proposals, "reject", "Turn a proposal down", reject_proposal);
    for (auto* command : {&show, &accept, &reject})
      add_text(*command, "PROPOSAL", arguments_.proposal, "Its id").required();
    add_text(reject, "--reason", arguments_.reason, "Why, for the agent to read").type_name("TEXT");
  }

  CLI::App app_{"Works on Troupe projects from a terminal or a script.", "troupe"};
  Arguments arguments_;
  Command chosen_ = nullptr;
};

}  // namespace

Outcome<> run(std::span<const char* const> words, std::string_view version) { return CommandLine(version).run(words); }

}  // namespace troupe::cli
