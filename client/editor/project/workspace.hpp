// One person's work in one open project: the session, undo, selection, view and teammates. It needs no window.
#pragma once

#include "client/editor/project/camera.hpp"
#include "client/editor/project/highlights.hpp"
#include "client/editor/project/images.hpp"
#include "client/editor/project/presence.hpp"
#include "client/editor/project/selection.hpp"
#include "core/commands/history.hpp"
#include "core/commands/plan.hpp"

namespace troupe::editor {

/// Around an item and what is under it, or around its position if that has no extent.
Box extent_of(const Stage& stage, const Item& item);

/// Whether it opens in a tab of its own, by the table in tabs/tabs.cpp.
bool has_tab(const Record& record);

/// Says of an id whether its tab can show in `model`.
inline auto showable_in(const Model& model) {
  return [&model](const RecordId& id) {
    const Record* record = model.find_live(id);
    return record != nullptr && has_tab(*record);
  };
}

class OpenTabs;

class Workspace {
 public:
  /// `memory` is what `memory()` gave when the project was last open.
  Workspace(const client::Session::Options& options, Tasks& tasks, const Json& memory);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Takes in what has arrived, and says whether there is something new to draw.
  bool poll();
  /// After a frame: tells the others where this person now is.
  void publish();

  /// What is on show: the project, or an earlier version of it.
  const Model& model() { return earlier_ ? *earlier_ : present(); }
  const Model& present() { return session.document().model(); }
  /// Shows `earlier` in place of the project, and refuses every edit, until it is given null. Drop every pointer into
  /// the Model that was on show.
  void look_back(std::shared_ptr<const Model> earlier);
  const std::shared_ptr<const Model>& looking_back() const { return earlier_; }
  /// Differs for any two states of the Model, also across a replaced Document or a look back.
  std::uint64_t revision() { return revision_base_ + model().revision(); }
  std::uint64_t tree_revision() { return revision_base_ + model().tree_revision(); }
  /// Why not, if what is on show cannot be edited.
  Result<> may_edit() const;
  bool editable() const { return !earlier_ && session.editable().has_value(); }
  /// Whether this is a private copy of a demo, with no server behind it.
  bool guest() const { return guest_; }
  bool owns() const { return !guest_ && session.role() == protocol::Role::owner; }
  /// Whether the server is in reach and can store.
  bool online() const;
  /// Also while the project is over its quota.
  bool in_reach() const;
  /// Each grows when the server may have something new in that list.
  std::uint64_t activity_news() const { return activity_news_; }
  std::uint64_t proposal_news() const { return proposal_news_; }

  /// Makes one undo step of a plan, and selects what it made. A failure goes to the log.
  bool run(const Json& plan);
  /// Stores a plan with no undo step, and leaves the selection alone. A failure goes to the log.
  std::optional<Planned> store(const Json& plan);
  /// For an edit that was committed some other way.
  void record(const Change& change);
  void undo();
  void redo();
  const History& history() const { return history_; }

  /// Shows values here and to the others without storing them. With `shared`, the others are shown that instead.
  void preview(Previews previews, std::optional<Previews> shared = {});
  const Previews& previews() const { return own_previews_; }
  /// Gives everyone's, with this person's on top. What it gives is good until the next preview or poll.
  KeysOver shown_keys();
  /// Changes whenever that does.
  std::uint64_t previews_version() { return all_previews(), previews_version_; }
  /// The image of a file or, for a picture that is `drawn`, that art as it is stored. Null until it is ready.
  std::shared_ptr<const Image> image(std::string_view file, const RecordId& drawn);
  /// See `Stage::carry` and `Stage::carry_on`. Only this editor shows it.
  void carry(std::span<const RecordId> ids, const Transform& change);
  void carry_on(const Transform& change);
  bool carrying() const { return carried_by_.has_value(); }
  /// Stores what is previewed as one undo step. With a `verb`, its sentence is that and the records.
  void commit_previews(std::string_view verb = {});
  /// Ends the previews and makes one undo step of `plan` in their place, leaving the selection alone. The others see
  /// the previews until the edit is stored.
  bool land(Json plan);

  /// The scenes and assets that are open, in the order of their tabs.
  std::vector<const Record*> tabs();
  /// That of the tab in front; null when no tab is open.
  const Record* front() { return model().find_live(front_); }
  /// The scene or prefab in front. Null when no tab is open, or that of another asset is in front.
  const Record* scene();
  /// Brings forward the tab of a scene or an asset, or of the one that holds the record, with the view and the
  /// selection that it last had. Returns false if there is no such tab, as for a font or a folder.
  bool open(const RecordId& id);
  /// Each grows whenever a tab is asked for, even the one in front, or a record is gone to.
  std::uint64_t openings() const { return openings_; }
  std::uint64_t visits() const { return visits_; }
  void open_scene(const RecordId& id) { open(id); }
  void close_tab(const RecordId& id);
  /// Puts it just left of `before`, or with none at the end.
  void move_tab(const RecordId& id, const RecordId& before);
  /// Brings forward the tab that many to the right, going round.
  void step_tab(int steps);
  /// The tab that was closed last and can be opened again, if any.
  RecordId last_closed();
  /// The open scene with everyone's previews. Its items are good until the next edit or preview.
  const Stage& stage();
  /// See `Stage::look_from`.
  void look_from(std::optional<Vec2> center);
  /// Changes whenever `stage` does.
  std::uint64_t stage_version() const { return stage_version_; }

  /// Moves the view to show these records, or the whole scene.
  void frame(std::span<const RecordId> ids, double closest = 4);
  void frame(const Box& box, double closest = 4);
  /// For going to something: near enough to see it, with its surroundings.
  double visiting_zoom() const { return std::max(camera.zoom, 2.0); }
  /// Fits all that the tab in front shows.
  void frame_scene();
  /// Moves the view only if part of `box` is out of it, and never zooms in.
  void bring_into_view(const Box& box);
  /// Opens the record's tab, selects it and frames it. For a comment or a reply, opens its thread.
  void go_to(const RecordId& id) { go_to(std::span(&id, 1)); }
  /// The same for what a change touched, in the first tab that it touched. Says so if all of it is deleted.
  void go_to(std::span<const RecordId> ids);
  /// The tab in front calls this once it knows its size. An asset's tab also says how far its `content` reaches.
  void place_view(const Box& area, const Box& content = {});
  /// That of the tab in front.
  Json view() const;
  /// `view`, with the open tabs and each one's view and selection.
  Json memory();

  const std::vector<Teammate>& teammates() const { return company_.people; }
  const std::vector<PresentAgent>& agents() const { return company_.agents; }
  /// Nothing for one who is not here.
  std::optional<Color> color_of(const Identity& who) const;
  Color own_color() const { return color_of({false, session.account()}).value_or(Color{}); }
  const Teammate* followed() const;
  /// Zero stops following.
  void follow(std::uint64_t client);

  Log log;
  client::Session session;
  Images images;
  Selection selection;
  /// That of the tab in front, whatever its kind.
  Camera camera;
  /// In the scene, or on the asset that is in front.
  std::optional<Vec2> pointer;
  std::vector<client::Conflict> conflicts;
  Highlights highlights;
  /// The comment whose thread is on show.
  RecordId open_thread;
  /// The part of the asset in front that its tab has gone into, such as a state of a machine.
  RecordId inside;
  /// Told of each of this person's undo steps just after it is stored, undone or redone, and before the selection, the
  /// tabs and the Stage have followed.
  std::function<void(const Change& change, bool from_history)> on_edit;

 private:
  const Previews& all_previews();
  Result<Planned> attempt(const Json& plan);
  std::optional<Planned> commit(Result<Planned> planned);
  void take_step(bool back);
  void forget_model();
  void after_edit();
  void report_losses();
  void read_peers();
  void go_to_thread(const Record& record);
  void show_tab(const RecordId& id);
  void note_tab();
  void show_changed_tab(const Change& change);

  bool guest_;
  std::shared_ptr<const Model> earlier_;
  History history_;
  std::unique_ptr<OpenTabs> tabs_;
  RecordId front_;
  bool needs_fit_ = true;
  /// What to frame once the view has a size.
  Box unframed_;

  Stage stage_;
  std::uint64_t stage_version_ = 0;
  std::uint64_t staged_revision_ = 0;
  RecordId staged_front_;
  std::optional<Transform> carried_by_;
  std::uint64_t revision_base_ = 0;

  struct ArtImages;
  std::unique_ptr<ArtImages> art_images_;

  Previews all_previews_;
  bool previews_stale_ = true;
  std::uint64_t previews_version_ = 0;
  Previews own_previews_;
  std::optional<Previews> shared_previews_;
  /// A finished gesture stays in presence until its edit is stored, or others would see the object jump back.
  Previews landing_;
  Company company_;
  std::uint64_t following_ = 0;
  std::uint64_t openings_ = 0;
  std::uint64_t visits_ = 0;
  std::uint64_t activity_news_ = 0;
  std::uint64_t proposal_news_ = 0;
};

}  // namespace troupe::editor
