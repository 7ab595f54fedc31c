#include "client/cli/grammar.hpp"
#include "client/starters/starters.hpp"

namespace troupe::cli {

void add_project_commands(Grammar& grammar) {
  std::vector<std::string> starters;
  for (const auto& starter : all_starters()) starters.emplace_back(starter.id);
  auto& project = *grammar.root.add_subcommand("project", "Make and list projects");
  auto& create = grammar.add(project, "create", "Make a project and print its id", create_project);
  Grammar::add_text(create, "NAME", grammar.arguments.name, "The project's name").required();
  Grammar::add_text(create, "--starter", grammar.arguments.starter, "What it starts with")
      .check(CLI::IsMember(starters));
  grammar.add(project, "list", "List your projects, last edited first", list_projects);

  auto& members = *grammar.root.add_subcommand("member", "Choose who works on a project");
  auto& adding = grammar.add(members, "add", "Add a member, or change one's role", add_member);
  Grammar::add_text(adding, "--role", grammar.arguments.role, "owner, editor (the default) or viewer")
      .type_name("ROLE");
  for (auto* command : {&adding, &grammar.add(members, "remove", "Remove a member", remove_member)}) {
    Grammar::add_text(*command, "NAME", grammar.arguments.name, "The account").required();
    grammar.add_project(*command).required();
  }
  grammar.add_in_project(members, "list", "List the members", list_members);
}

}  // namespace troupe::cli
