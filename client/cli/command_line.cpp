#include "client/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <ranges>

#include "client/starters/starters.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using Command = Outcome<> (*)(const Arguments&);

std::optional<Box> parse_area(std::string text) {
  std::erase(text, ' ');
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const char* last = part.data() + part.size();
    const auto [end, error] = std::from_chars(part.data(), last, numbers.emplace_back());
    if (error != std::errc() || end != last || !std::isfinite(numbers.back())) return std::nullopt;
  }
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) return std::nullopt;
  return Box{{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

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
  }

  Outcome<> run(std::span<const char* const> words) {
    try {
      app_.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::CallForVersion& version) {
      return Report{JsonObject{{"version", version.what()}}, {fmt::format("troupe {}", version.what())}};
    } catch (const CLI::CallForHelp&) {
      const std::string help = app_.help();
      Report report{JsonObject{{"help", help}}};
      for (const auto line : std::views::split(help, '\n')) report.lines.emplace_back(line.begin(), line.end());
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
    add_project(add(members, "list", "List the members", list_members)).required();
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
    const auto set_area = [this](const std::string& text) {
      arguments_.area = parse_area(text);
      if (!arguments_.area) throw CLI::ValidationError("--area takes X,Y,W,H with a positive size, as in 0,0,640,360");
    };
    render.add_option_function<std::string>("--area", set_area, "By default what the camera sees, or else everything")
        ->type_name("X,Y,W,H");
    render.add_option("--hide", arguments_.hidden, "Leave out the objects with this name; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    render.add_flag("--transparent", arguments_.transparent, "Leave out the scene's background");
    add_text(render, "-o,--output", arguments_.output, "The PNG file to write").type_name("FILE")->required();
  }

  CLI::App app_{"Works on Troupe projects from a terminal or a script.", "troupe"};
  Arguments arguments_;
  Command chosen_ = nullptr;
};

}  // namespace

Outcome<> run(std::span<const char* const> words, std::string_view version) { return CommandLine(version).run(words); }

}  // namespace troupe::cli
