// What each area of `troupe` declares its commands and their arguments with.
#pragma once

#include <CLI/CLI.hpp>

#include "client/cli/command.hpp"

namespace troupe::cli {

/// A command with arguments of its own captures them by a shared pointer.
using Command = std::function<Outcome<>(const Arguments&)>;

struct Grammar {
  CLI::App root{"Works on Troupe projects from a terminal or a script.", "troupe"};
  Arguments arguments;
  Command chosen;

  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help, const Command& command) {
    return *parent.add_subcommand(name, help)->final_callback([this, command] { chosen = command; });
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
  CLI::App& add_in_project(CLI::App& parent, const std::string& name, const std::string& help, const Command& command) {
    auto& app = add(parent, name, help, command);
    add_project(app).required();
    return app;
  }

  CLI::Option& add_project(CLI::App& app) {
    return *add_text(app, "--project", arguments.project, "The project, by its id").type_name("ID");
  }

  void add_password(CLI::App& app) {
    app.add_flag("--password-stdin", arguments.password_from_input, "Read the password from standard input");
  }
};

// Each is defined in the file of its area's grammar.
void add_account_commands(Grammar& grammar);
void add_project_commands(Grammar& grammar);
void add_keeping_commands(Grammar& grammar);
void add_release_commands(Grammar& grammar);
void add_start_command(Grammar& grammar);
void play_grammar(Grammar& grammar);

}  // namespace troupe::cli
