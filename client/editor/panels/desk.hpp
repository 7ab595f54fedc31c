// What the panels, menus and dialogs of an open project share.
#pragma once

#include "client/editor/project/activity.hpp"
#include "client/editor/project/agents.hpp"
#include "client/editor/project/comments.hpp"
#include "client/editor/project/importer.hpp"
#include "client/editor/project/lookback.hpp"
#include "client/editor/project/proposals.hpp"
#include "client/editor/project/snapshots.hpp"
#include "client/editor/project/storage_meter.hpp"
#include "client/editor/shell/shell.hpp"

namespace troupe::editor {

struct Desk {
  Desk(Shell& editor, const ToProject& opened)
      : shell(editor),
        user(opened.user),
        project_name(opened.project.name),
        workspace({user.login, opened.project.id, user.folder, editor.tasks.wake()}, editor.tasks,
                  opened.project.view) {}

  Remote remote() const { return {shell.tasks, user.login, workspace.session.project()}; }

  Shell& shell;
  User user;
  std::string project_name;
  Workspace workspace;
  Importer importer{workspace, remote()};
  Comments comments{workspace};
  Review review{workspace};
  Proposals proposals{workspace, review, remote()};
  Snapshots snapshots{workspace, remote()};
  Lookback lookback{workspace, review, remote()};
  StorageMeter storage{workspace, remote()};
  ActivityFeed activity{workspace, remote()};
  Agents agents{workspace.log, remote()};

  // Which dialogs are open.
  bool palette = false;
  bool share = false;
  bool import = false;
  bool shortcuts = false;
  bool sign_in = false;
  bool agents_dialog = false;
  bool storage_dialog = false;
  struct Reverting {
    protocol::AgentId agent;
    std::string name;
    /// With none, the dialog asks.
    std::optional<Moment> since;
  };
  std::optional<Reverting> reverting;

  /// Where the scene's context menu was opened, while it is being drawn.
  std::optional<Vec2> add_at;
  /// Whether a menu, a dialog or a control had the keys when this frame began. Escape is then for that alone.
  bool keys_taken = false;
  /// Asks the outliner, or for an asset the inspector, to start renaming a record.
  RecordId rename;
  /// Asks the History panel to take the keys, for the name of a new snapshot.
  bool naming_snapshot = false;
  enum class Leaving { no, to_chooser, sign_out, exit, reopen };
  /// Waits here while there are unsent edits to ask about.
  Leaving leaving = Leaving::no;
  /// The ImGui id of the inspector control whose value is being previewed.
  std::optional<unsigned> previewing_control;
};

}  // namespace troupe::editor
