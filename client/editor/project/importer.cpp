#include "client/editor/project/importer.hpp"

#include "client/link/importing.hpp"
#include "client/link/keeping_api.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/order.hpp"

namespace troupe::editor {
namespace {

/// How much of the progress bar the reading takes.
constexpr double reading_share = 0.8;

struct Job {
  std::string name;
  std::function<Result<Import>(const ImportTarget&, const ImportProgress&)> read;
  /// Where it was dropped.
  RecordId scene;
  Vec2 at;
  RecordId folder;
  bool starter = false;
};

/// Written by the thread that reads.
struct Gauge {
  std::mutex mutex;
  double done = 0;
  std::string file;
};

/// Shared with the thread that asks the server, and left alone meanwhile.
struct Prepared {
  Import import;
  Change change;
  /// Of the Workspace when `change` was planned.
  std::uint64_t revision = 0;
  RecordId sprite;
};

struct Clearance {
  /// Why it does not fit; empty if it does.
  std::string refusal;
  /// Why no snapshot was taken, if one was wanted.
  std::string no_snapshot;
};

/// Asks whether the import fits the quota, and only then takes the snapshot, if that has a name. A server that gives no
/// answer refuses nothing, since an import can be made offline.
Clearance ask_clearance(const client::Api& api, const ProjectId& project, const Prepared& prepared,
                        const std::string& snapshot) {
  const auto refusal = [&] {
    const auto fits = client::check_room(api, project, prepared.import, prepared.change);
    return !fits && fits.error().over_quota ? fits.error().message : std::string();
  };
  if (std::string why = refusal(); !why.empty() || snapshot.empty()) return {std::move(why)};
  const auto earlier = client::list_snapshots(api, project);
  if (!earlier) return {"", earlier.error().message};
  const auto taken = client::take_snapshot(api, project, snapshot, true);
  if (!taken) return {"", taken.error().message};
  // An unchanged project gives its last snapshot again, which took no room.
  if (std::ranges::contains(*earlier, taken->id, &protocol::Snapshot::id)) return {};
  std::string why = refusal();
  if (why.empty() || !client::delete_snapshot(api, project, taken->id)) return {std::move(why)};
  return {"", "The quota has no room for both."};
}

std::string order_after(const Record& parent) {
  return order_between(parent.children.empty() ? "" : (*parent.children.rbegin())->place.order, "");
}

/// Moves what would be new at the top level. A project folder, which has no origins, keeps its own tree.
void put_in_folder(Import& import, const Model& model, const RecordId& id) {
  const Record* folder = model.find_live(id);
  if (folder == nullptr || !folder->is(Family::folder) || !import.scenes.empty() || import.origins.empty()) return;
  std::string order = order_after(*folder);
  for (auto& entry : import.records) {
    if (Place::read(member(entry.value(), "place")).parent || model.find(RecordId(entry.key())) != nullptr) continue;
    entry.value().get_object()["place"] = Place{id, order, {}}.json();
    order = order_between(order, "");
  }
}

/// Of a sheet its first animation, or else its first frame.
RecordId picture_in(const Import& import) {
  for (const std::string_view kind : {"animation", "frame"}) {
    for (const auto& [id, record] : import.records) {
      if (text_at(record, "kind") == kind) return RecordId(id);
    }
  }
  return import.textures.front();
}

/// Adds a sprite to an import that is one picture, and gives its id.
RecordId place_sprite(Import& import, const Model& model, const Job& job) {
  const Record* scene = model.find_live(job.scene);
  const bool drawing = import.assets.size() == 1 && import.records.contains(import.assets.front().text()) &&
                       text_at(import.records.at(import.assets.front().text()), "kind") == "vectorart";
  if (scene == nullptr || !import.scenes.empty() ||
      (!drawing && (!import.assets.empty() || import.textures.size() != 1)))
    return {};
  const RecordId& asset = drawing ? import.assets.front() : import.textures.front();
  const Record* known = model.find(asset);
  const Json* fresh = import.records.if_contains(asset.text());
  if (fresh == nullptr && known == nullptr) return {};
  const std::string name = FreeNames(scene->children).take(known != nullptr ? known->title() : text_at(*fresh, "name"));
  JsonObject sprite{{"kind", "sprite"},
                    {"name", name},
                    {"place", Place{scene->id, order_after(*scene), scene->id}.json()},
                    {props::position.key, to_json({std::round(job.at.x), std::round(job.at.y)})},
                    {props::texture.key, (drawing ? asset : picture_in(import)).text()}};
  RecordId id = RecordId::random();
  import.records[id.text()] = std::move(sprite);
  return id;
}

std::string summary_of(const Import& import, const std::string& name, bool changed) {
  if (!changed) return fmt::format("The project already has {}.", name);
  const std::size_t images = import.scenes.empty() && import.textures.size() > 1 ? import.textures.size() : 0;
  std::string counts;
  for (const auto& [count, noun] :
       {std::pair(import.scenes.size(), "scene"), std::pair(import.tiles, "tile"), std::pair(import.objects, "object"),
        std::pair(images, "image"), std::pair(import.frames, "frame")}) {
    if (count > 0) counts += (counts.empty() ? ": " : ", ") + counted(count, noun);
  }
  return fmt::format("{} {}{}.", import.updated.empty() ? "Imported" : "Imported again", name, counts);
}

}  // namespace

/// Only planning and committing need the document, and each gets a frame to itself.
class Importer::Queue {
 public:
  Queue(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), errands_(remote.tasks), requests_(remote) {}

  void add(Job job) { jobs_.push_back(std::move(job)); }

  void add_files(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at, const RecordId& folder,
                 bool as_pixel_art) {
    if (const Result<> allowed = workspace_.may_edit(); !allowed)
      return workspace_.log.add(Level::error, allowed.error().message);
    if (jobs_.empty()) outcomes.clear();
    snapshot_due_ = !workspace_.guest() && workspace_.model().top_level().size() > 1;  // The settings are always there.
    const RecordId scene = at && workspace_.scene() != nullptr ? workspace_.scene()->id : RecordId();
    Vec2 point = at.value_or(Vec2{});
    for (const std::filesystem::path& path : paths) {
      add({printable((path.has_filename() ? path : path.parent_path()).filename().string()),
           [path, as_pixel_art](ImportTarget into, const ImportProgress& watch) {
             into.as_pixel_art = as_pixel_art;
             return read_import(path, into, watch);
           },
           scene, point, folder});
      point = point + Vec2{16, 16};
    }
  }

  void update() {
    if (jobs_.empty() || workspace_.looking_back()) return;
    if (step_ == Step::to_read) {
      read();
    } else if (step_ == Step::to_plan) {
      plan();
    } else if (step_ == Step::to_ask) {
      ask();
    } else if (step_ == Step::to_commit) {
      commit();
    }
  }

  void cancel() {
    if (jobs_.empty()) return;
    errands_.cancel();
    requests_.cancel();
    workspace_.log.add(Level::info, fmt::format("The import of {} was cancelled.", jobs_.front().name));
    jobs_.resize(1);
    next();
  }

  Progress progress() const {
    if (jobs_.empty()) return {};
    if (workspace_.looking_back()) return {reading_share, "Waiting for the look back to end", false};
    if (step_ == Step::to_ask || step_ == Step::asking) return {0.9, "Checking that it fits the project's storage"};
    if (step_ == Step::to_plan || step_ == Step::to_commit)
      return {step_ == Step::to_plan ? reading_share : 0.95, "Adding it to the project"};
    const std::scoped_lock lock(gauge_->mutex);
    return {std::lerp(0.04, reading_share, gauge_->done),
            "Reading " + (gauge_->file.empty() ? jobs_.front().name : gauge_->file)};
  }

  const std::deque<Job>& jobs() const { return jobs_; }

  std::size_t finished = 0;
  std::vector<Outcome> outcomes;

 private:
  enum class Step { to_read, reading, to_plan, to_ask, asking, to_commit };

  void read() {
    step_ = Step::reading;
    errands_.run(
        [reader = jobs_.front().read, into = ImportTarget::of(workspace_.present()),
         gauge = gauge_](const std::stop_token& stop) {
          const auto report = [&](double done, std::string_view file) {
            const std::scoped_lock lock(gauge->mutex);
            gauge->done = done;
            gauge->file = file;
          };
          return reader(into, {report, stop});
        },
        [this](Result<Import> import) {
          if (!import) return refuse(import.error().message);
          prepared_ = std::make_shared<Prepared>(std::move(*import));
          step_ = Step::to_plan;
        });
  }

  /// False if it was refused.
  bool plan_change() {
    auto change = client::plan_import(workspace_.session, prepared_->import);
    if (!change) {
      refuse(change.error().message);
      return false;
    }
    prepared_->change = std::move(*change);
    prepared_->revision = workspace_.revision();
    return true;
  }

  void plan() {
    const Job& job = jobs_.front();
    put_in_folder(prepared_->import, workspace_.present(), job.folder);
    prepared_->sprite = place_sprite(prepared_->import, workspace_.present(), job);
    if (!plan_change()) return;
    if (job.starter || workspace_.guest()) return commit();
    step_ = Step::to_ask;
  }

  /// Waits until the server has all earlier edits, so that the snapshot and the figures hold them.
  void ask() {
    using enum client::Status::State;
    const client::Status& status = workspace_.session.status();
    if (status.state == saving || status.state == connecting) return;
    const bool wanted = snapshot_due_ && !prepared_->change.empty();
    const std::string name = wanted ? printable("Before importing " + jobs_.front().name, 90) : "";
    const auto go_on = [this, name](const Clearance& clearance) {
      if (!clearance.refusal.empty()) return refuse(clearance.refusal);
      if (!name.empty()) snapshot_due_ = false;
      if (!name.empty() && !clearance.no_snapshot.empty()) {
        workspace_.log.add(Level::warning,
                           fmt::format("The snapshot {} was not taken. {}", in_quotes(name), clearance.no_snapshot));
      }
      step_ = Step::to_commit;
    };
    if (!status.connected()) return go_on({"", "The server is out of reach."});
    step_ = Step::asking;
    requests_.ask(
        [prepared = prepared_, name](const client::Api& api, const ProjectId& project) {
          return ask_clearance(api, project, *prepared, name);
        },
        go_on);
  }

  void commit() {
    if (prepared_->revision != workspace_.revision() && !plan_change()) return;
    const Job& job = jobs_.front();
    Import& import = prepared_->import;
    if (const Result<> done = client::commit_import(workspace_.session, import, prepared_->change); !done)
      return refuse(done.error().message);
    const bool changed = !prepared_->change.empty();
    if (changed) ++finished;
    if (changed && !job.starter) join_undo_step(std::move(prepared_->change));
    if (jobs_.size() == 1) end_undo_step();
    workspace_.record({});
    show(import);
    if (!job.starter) {
      const std::string summary = summary_of(import, job.name, changed);
      for (const std::string& warning : import.warnings) workspace_.log.add(Level::warning, warning);
      workspace_.log.add(Level::info, summary);
      if (!import.warnings.empty()) outcomes.push_back({summary, import.warnings});
    }
    next();
  }

  /// Files that come together make one undo step, unless one of them changes what another has just written.
  void join_undo_step(Change change) {
    const auto written = [&](const RecordChange& record) { return undo_records_.contains(record.id); };
    if (std::ranges::any_of(change.records, written)) end_undo_step();
    undo_change_.label = ++undo_files_ == 1 ? change.label : "Import " + counted(undo_files_, "file");
    for (RecordChange& record : change.records) {
      undo_records_.insert(record.id);
      undo_change_.records.push_back(std::move(record));
    }
  }

  void end_undo_step() {
    if (std::exchange(undo_files_, 0) > 0) workspace_.record(std::exchange(undo_change_, {}));
    undo_records_.clear();
  }

  void show(const Import& import) {
    const Record* open = workspace_.scene();
    const Record* only = import.assets.size() == 1 ? workspace_.model().find_live(import.assets.front()) : nullptr;
    if (import.scenes.empty() && only != nullptr && is_drawn_art(*only) && !prepared_->sprite) {
      workspace_.open(only->id);
    } else if (import.scenes.empty()) {
      workspace_.selection.set(prepared_->sprite       ? std::vector{prepared_->sprite}
                               : import.assets.empty() ? import.textures
                                                       : import.assets);
    } else if (open == nullptr || !std::ranges::contains(import.scenes, open->id, &ImportedScene::id)) {
      workspace_.open(import.scenes.front().id);
    }
  }

  void refuse(const std::string& why) {
    workspace_.log.add(Level::error, why);
    outcomes.push_back({fmt::format("{} was not imported.", jobs_.front().name), {why}, true});
    next();
  }

  void next() {
    jobs_.pop_front();
    if (jobs_.empty()) end_undo_step();
    step_ = Step::to_read;
    gauge_ = std::make_shared<Gauge>();
    // Freeing a large import takes as long as a frame.
    errands_.run(
        [prepared = std::move(prepared_)](const std::stop_token&) mutable { return !std::exchange(prepared, {}); },
        [](bool /*was_empty*/) {});
  }

  Workspace& workspace_;
  std::deque<Job> jobs_;
  // These three are of the first job.
  Step step_ = Step::to_read;
  std::shared_ptr<Gauge> gauge_ = std::make_shared<Gauge>();
  std::shared_ptr<Prepared> prepared_;
  // What has been committed and is not yet in the undo history.
  Change undo_change_;
  std::unordered_set<RecordId> undo_records_;
  std::size_t undo_files_ = 0;
  bool snapshot_due_ = false;
  Errands errands_;
  Requests requests_;
};

Importer::Importer(Workspace& workspace, const Remote& remote) : queue_(std::make_unique<Queue>(workspace, remote)) {}
Importer::~Importer() = default;

void Importer::update() { queue_->update(); }

void Importer::add(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at, const RecordId& folder,
                   bool as_pixel_art) {
  queue_->add_files(paths, at, folder, as_pixel_art);
}

void Importer::add_starter(const std::string& id) {
  const Starter* starter = find_starter(id);
  if (starter == nullptr) return;
  queue_->add({.name = std::string(starter->title),
               .read = [starter](const ImportTarget& into, const ImportProgress&) { return starter->make(into); },
               .starter = true});
}

std::string Importer::current() const { return waiting() == 0 ? "" : queue_->jobs().front().name; }
std::size_t Importer::waiting() const { return queue_->jobs().size(); }
std::size_t Importer::finished() const { return queue_->finished; }
void Importer::cancel() { queue_->cancel(); }
Importer::Progress Importer::progress() const { return queue_->progress(); }
std::vector<Importer::Outcome>& Importer::outcomes() { return queue_->outcomes; }

}  // namespace troupe::editor
