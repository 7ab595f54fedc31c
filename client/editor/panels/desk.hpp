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

struct Desk;
// State that only its own area looks into.
class TileKit;
struct Aids;
struct Library;
class Playing;
class GraphKit;
class MediaKit;
class ArtKit;
std::shared_ptr<ArtKit> make_art_kit();
std::shared_ptr<Playing> make_playing(Desk& desk);
std::shared_ptr<GraphKit> make_graph_kit(Desk& desk);
std::shared_ptr<MediaKit> make_media_kit(Desk& desk);
std::shared_ptr<TileKit> make_tile_kit(Workspace& workspace);
std::shared_ptr<Aids> make_aids();
std::shared_ptr<Library> make_library(Desk& desk);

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
  bool settings_dialog = false;
  bool release_dialog = false;
  struct Reverting {
    protocol::AgentId agent;
    std::string name;
    /// With none, the dialog asks.
    std::optional<Moment> since;
  };
  std::optional<Reverting> reverting;
  /// Turns the import dialog, until it closes, into a choice of one file.
  struct Picking {
    std::string title;
    /// On the button that confirms.
    std::string verb;
    std::function<void(const std::filesystem::path&)> take;
    std::string wanted = "A PNG or JPEG image";
    std::vector<std::string_view> extensions{".png", ".jpg", ".jpeg"};
  };
  std::optional<Picking> picking;

  /// The folder that the Assets panel shows, where new scenes and assets go. None for the top level.
  RecordId folder;
  /// Where the scene's context menu was opened, while it is being drawn.
  std::optional<Vec2> add_at;
  /// Whether a menu, a dialog or a control had the keys when this frame began. Escape is then for that alone.
  bool keys_taken = false;
  /// Asks for a record to be renamed: an object in the outliner, a scene, an asset or a folder in the Assets panel,
  /// and a part in the inspector.
  RecordId rename;
  /// Asks the History panel to take the keys, for the name of a new snapshot.
  bool naming_snapshot = false;
  enum class Leaving { no, to_chooser, sign_out, exit, reopen };
  /// Waits here while there are unsent edits to ask about.
  Leaving leaving = Leaving::no;
  /// The ImGui id of the inspector control whose value is being previewed.
  std::optional<unsigned> previewing_control;

  /// The tile tools, and the stamp in hand.
  std::shared_ptr<TileKit> tiles = make_tile_kit(workspace);
  /// Thumbnails, and the questions that are open about assets.
  std::shared_ptr<Library> library = make_library(*this);
  /// Snapping, guides and the other aids of the scene view.
  std::shared_ptr<Aids> aids = make_aids();
  /// What the tabs of graphs share, and those of timelines and sounds.
  std::shared_ptr<GraphKit> graphs = make_graph_kit(*this);
  std::shared_ptr<MediaKit> media = make_media_kit(*this);
  /// The tools and the place in hand in pixel art and vector art.
  std::shared_ptr<ArtKit> art = make_art_kit();
  /// The game that is running in the Game tab, if any.
  std::shared_ptr<Playing> playing = make_playing(*this);
};

}  // namespace troupe::editor
