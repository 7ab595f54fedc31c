#include "client/cli/grammar.hpp"
#include "client/cli/projects.hpp"
#include "client/starters/starters.hpp"

namespace troupe::cli {

void add_project_commands(Grammar& grammar) {
  std::vector<std::string> starters;
  for (const auto& starter : all_starters()) starters.emplace_back(starter.id);
  auto& project = *grammar.root.add_subcommand("project", "Make, copy, hand over and delete projects");
  auto& create = grammar.add(project, "create", "Make a project and print its id", create_project);
  Grammar::add_text(create, "NAME", grammar.arguments.name, "The project's name").required();
  Grammar::add_text(create, "--starter", grammar.arguments.starter, "What it starts with")
      .check(CLI::IsMember(starters));
  grammar.add(project, "list", "List your projects, last edited first", list_projects);
  auto& rename = grammar.add_in_project(project, "rename", "Give a project another name", rename_project);
  Grammar::add_text(rename, "NAME", grammar.arguments.name, "The new name").required();
  auto& copy =
      grammar.add_in_project(project, "duplicate", "Copy a project and print the copy's id", duplicate_project);
  Grammar::add_text(copy, "NAME", grammar.arguments.name, "The copy's name");
  auto& hand_over = grammar.add_in_project(project, "hand-over", "Make another account its keeper", hand_over_project);
  Grammar::add_text(hand_over, "NAME", grammar.arguments.name, "The account whose quota it will count against")
      .required();
  grammar.add_in_project(project, "delete", "Move a project to the trash", delete_project);
  grammar.add(project, "trash", "List your projects in the trash", list_deleted_projects);
  grammar.add_in_project(project, "restore", "Bring a project back from the trash", restore_project);
  grammar.add_in_project(project, "destroy", "Delete a project in the trash for good", destroy_project);

  auto& demo = *grammar.root.add_subcommand("demo", "Offer projects to guests");
  grammar.add_in_project(demo, "offer", "Let guests open a copy of a project as it is now", offer_demo);
  grammar.add_in_project(demo, "withdraw", "Stop offering a project", withdraw_demo);
  grammar.add(demo, "list", "List the server's demos", list_demos);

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
