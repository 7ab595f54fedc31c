#include "client/cli/grammar.hpp"
#include "client/cli/keeping.hpp"

namespace troupe::cli {

void add_keeping_commands(Grammar& grammar) {
  const auto own = std::make_shared<KeepingArguments>();
  const auto command = [own](Outcome<> (*run)(const KeepingCall&)) -> Command {
    return [own, run](const Arguments& arguments) -> Outcome<> {
      const auto login = signed_in(arguments);
      TROUPE_TRY(login);
      return run({client::Api(*login), ProjectId(arguments.project), arguments, *own});
    };
  };

  auto& snapshots = *grammar.root.add_subcommand("snapshot", "Keep versions of a project, compare them and go back");
  const auto on_snapshot = [&](const std::string& name, const std::string& help, auto run) -> CLI::App& {
    auto& app = grammar.add_in_project(snapshots, name, help, command(run));
    Grammar::add_text(app, "SNAPSHOT", own->snapshot, "Its id or name").required();
    return app;
  };
  auto& create =
      grammar.add_in_project(snapshots, "create", "Take a snapshot and print its id", command(create_snapshot));
  Grammar::add_text(create, "NAME", grammar.arguments.name, "What to call it").required();
  grammar.add_in_project(snapshots, "list", "List the snapshots, newest first", command(list_snapshots));
  Grammar::add_text(on_snapshot("rename", "Name a snapshot, which keeps an automatic one for good", rename_snapshot),
                    "NAME", grammar.arguments.name, "Its new name")
      .required();
  on_snapshot("delete", "Drop a snapshot for good", delete_snapshot);
  Grammar::add_text(on_snapshot("compare", "List what has changed since a snapshot", compare_snapshot), "LATER",
                    own->other_snapshot, "Another snapshot; by default the project as it is now");
  Grammar::add_text(on_snapshot("restore", "Go back to a snapshot, as an edit that can be reverted", restore_snapshot),
                    "--record", own->record, "Only this scene or object")
      .type_name("ID");
  Grammar::add_text(on_snapshot("export", "Write a snapshot as a project folder", export_snapshot), "DIR",
                    grammar.arguments.path, "The project folder to write")
      .required();

  auto& deleted = *grammar.root.add_subcommand("deleted", "A project's trash of deleted scenes, objects and assets");
  grammar.add_in_project(deleted, "list", "List what is in it", command(list_deleted));
  grammar.add_in_project(deleted, "restore", "Bring records back", command(restore_deleted))
      .add_option("ID", own->records, "The records")
      ->required()
      ->type_name("");

  auto& usage =
      grammar.add(grammar.root, "usage", "Show what your projects take up of your quota", command(show_usage));
  usage.add_flag("--all", own->all, "Every account's, for administrators")->excludes(&grammar.add_project(usage));

  auto& cleanup = grammar.add_in_project(grammar.root, "cleanup",
                                         "Free space for good: unused files, and what you choose", command(clean_up));
  cleanup.add_flag("--trash", own->cleanup.trash, "Deleted scenes, objects and assets");
  cleanup.add_flag("--automatic-snapshots", own->cleanup.automatic_snapshots, "Every automatic snapshot");
  cleanup.add_flag("--named-snapshots", own->cleanup.named_snapshots, "Every named snapshot");
  cleanup.add_option("--history", own->cleanup.history_days, "Changes older than this many days; 0 for all")
      ->check(CLI::Range(0, 100'000))
      ->option_text("DAYS");
}

}  // namespace troupe::cli
