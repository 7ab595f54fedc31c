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

class Workspace {
 public:
  /// `view` is what `view()` gave when the project was last open.
  Workspace(const client::Session::Options& options, Tasks& tasks, Json view);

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
  void record(Change change);
  void undo();
  void redo();
  const History& history() const { return history_; }

  /// Shows values here and to the others without storing them.
  void preview(Previews previews);
  const Previews& previews() const { return own_previews_; }
  /// See `Stage::carry`. Only this editor shows it.
  void carry(std::span<const RecordId> ids, const Transform& change);
  /// Stores what is previewed as one undo step. With a `verb`, its sentence is that and the records.
  void commit_previews(std::string_view verb = {});

  /// Null when the project has no scene.
  const Record* scene() { return model().find_live(scene_); }
  void open_scene(const RecordId& id);
  /// The open scene with everyone's previews. Its items are good until the next edit or preview.
  const Stage& stage();
  /// Changes whenever `stage` does.
  std::uint64_t stage_version() const { return stage_version_; }

  /// Moves the view to show these records, or the whole scene.
  void frame(std::span<const RecordId> ids, double closest = 4);
  void frame(const Box& box, double closest = 4);
  /// For going to something: near enough to see it, with its surroundings.
  double visiting_zoom() const { return std::max(camera.zoom, 2.0); }
  void frame_scene();
  /// Moves the view only if part of `box` is out of it, and never zooms in.
  void bring_into_view(const Box& box);
  /// Opens the record's scene, selects it and frames it. For a comment or a reply, opens its thread.
  void go_to(const RecordId& id) { go_to(std::span(&id, 1)); }
  /// The same for what a change touched, in the first scene that it touched. Says so if all of it is deleted.
  void go_to(std::span<const RecordId> ids);
  /// The scene view calls this once it knows its size.
  void place_view(const Box& area);
  Json view() const;

  const std::vector<Teammate>& teammates() const { return company_.people; }
  const std::vector<PresentAgent>& agents() const { return company_.agents; }
  /// Nothing for one who is not here.
  std::optional<Color> color_of(const Identity& who) const;
  Color own_color() const { return color_of({false, session.account()}).value_or(Color{}); }
  const Teammate* followed() const;
  /// Zero stops following.
  void follow(std::uint64_t client) { following_ = client; }

  Log log;
  client::Session session;
  Images images;
  Selection selection;
  Camera camera;
  /// In the scene.
  std::optional<Vec2> pointer;
  std::vector<client::Conflict> conflicts;
  Highlights highlights;
  /// The comment whose thread is on show.
  RecordId open_thread;

 private:
  void take_step(bool back);
  void forget_model();
  void after_edit();
  void report_losses();
  void read_peers();
  void go_to_thread(const Record& record);
  void show_scene(const RecordId& id);

  bool guest_;
  std::shared_ptr<const Model> earlier_;
  History history_;
  RecordId scene_;
  Json remembered_view_;
  bool needs_fit_ = true;
  /// What to frame once the view has a size.
  Box unframed_;
  std::map<RecordId, Camera> scene_cameras_;

  Stage stage_;
  std::uint64_t stage_version_ = 0;
  std::uint64_t staged_revision_ = 0;
  bool stage_stale_ = true;
  std::optional<Transform> carried_by_;
  std::uint64_t revision_base_ = 0;

  Previews own_previews_;
  /// A finished gesture stays in presence until its edit is stored, or others would see the object jump back.
  Previews landing_;
  Company company_;
  std::uint64_t following_ = 0;
  std::uint64_t activity_news_ = 0;
  std::uint64_t proposal_news_ = 0;
};

}  // namespace troupe::editor
