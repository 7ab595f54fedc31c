#include "client/editor/assets/thumbnails.hpp"

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/background.hpp"
#include "core/commands/references.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/grid.hpp"
#include "core/render/framing.hpp"
#include "core/render/rasterizer.hpp"
#include "core/render/specimen.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

using Clock = SlicedWalk::Clock;
using SharedImage = std::shared_ptr<const Image>;

/// Past this many pictures of one sort, those out of sight are dropped.
constexpr std::size_t most_kept = 600;
/// A scene with more keeps its icon, since its copy would take too much memory.
constexpr std::size_t most_records = 20'000;
/// For the files of one picture. It is then drawn without them, and again when they come.
constexpr std::chrono::seconds patience{1};
constexpr int side = Thumbnails::side;

/// A copy of a scene, a prefab or a font with all that it shows, which another thread can draw.
struct Excerpt {
  RecordId root;
  std::deque<Model::Write> records;
  std::vector<std::pair<RecordId, Grid>> grids;
  /// The hashes of the ids that were copied or looked for.
  std::vector<std::size_t> sources;
  std::unordered_set<RecordId> assets;
  std::map<std::string, SharedImage, std::less<>> images;
  std::map<std::string, std::shared_ptr<const Bytes>, std::less<>> fonts;
  bool too_large = false;
};

struct Drawn {
  SharedImage picture;
  /// Sorted.
  std::vector<std::size_t> sources;
};

std::size_t hash_of(const RecordId& id) { return std::hash<RecordId>{}(id); }

/// A font is shown as a prefab with a text in it. Returns that prefab.
RecordId add_specimen(Model& model, const RecordId& font) {
  RecordId prefab("specimen");
  const Json text = JsonObject{
      {"kind", "text"}, {"place", Place{prefab, "a0", prefab}.json()}, {"text", "Ag"}, {"font", font.text()}};
  model.write({{prefab, JsonObject{{"kind", "prefab"}}}, {RecordId("letters"), canonical(text).as_object()}});
  return prefab;
}

Drawn draw(Excerpt excerpt) {
  Drawn drawn{.sources = std::move(excerpt.sources)};
  std::ranges::sort(drawn.sources);
  drawn.sources.erase(std::ranges::unique(drawn.sources).begin(), drawn.sources.end());
  // What was moved while it was being copied may be there twice.
  std::unordered_set<RecordId> seen;
  std::vector<Model::Write> writes;
  for (Model::Write& write : excerpt.records) {
    if (seen.insert(write.id).second) writes.push_back(std::move(write));
  }
  Model model;
  model.write(std::move(writes));
  for (auto& copy : excerpt.grids) model.paint(copy.first, [&](Grid& grid) { grid = std::move(copy.second); });
  const Record* root = model.find_live(excerpt.root);
  if (root == nullptr) return drawn;
  const bool scene = root->is(Family::scene);

  const auto from = [](const auto& files) {
    return [&files](std::string_view hash) {
      const auto found = files.find(hash);
      return found != files.end() ? found->second : nullptr;
    };
  };
  if (is_effect(*root) || root->is("vectorart")) {
    Specimen specimen;
    specimen.update(model, *root);
    drawn.picture = specimen.portrait(side, from(excerpt.images));
    return drawn;
  }
  const RecordId shown = root->holds_objects() ? root->id : add_specimen(model, root->id);
  Stage stage;
  stage.update(model, shown, {}, from(excerpt.fonts));
  if (stage.bounds().empty()) return drawn;
  const auto view = fitted(default_area(stage, {}, scene ? 0.02 : 0), side, side);
  if (!view) return drawn;
  PaintOptions options{.work_limit = 8'000'000};
  if (!scene) options.background = Color{0, 0, 0, 0};
  Painter painter;
  drawn.picture = std::make_shared<const Image>(rasterize(painter.paint(stage, *view, from(excerpt.images), options)));
  return drawn;
}

SharedImage shrunk(const Image& image, const PixelArea& area) {
  const int width = std::min(area.width, image.width - area.x);
  const int height = std::min(area.height, image.height - area.y);
  if (width < 1 || height < 1) return nullptr;
  const bool whole = width == image.width && height == image.height && std::max(width, height) > side;
  Image small = whole ? image.halved() : image.cropped(area.x, area.y, width, height);
  while (std::max(small.width, small.height) > side) small = small.halved();
  return std::make_shared<const Image>(std::move(small));
}

/// What stands for a tileset: its sheet, or the first of its tiles' own pictures.
RecordId cover_of(const Record& tileset) {
  if (RecordId sheet = tileset.get(props::sheet)) return sheet;
  for (const auto& [key, value] : tileset.values) {
    const auto tile = TileKey::parse(key);
    if (tile && tile->key == props::tile_texture.key && value.is_string()) return RecordId(value.get_string());
  }
  return {};
}

}  // namespace

class Thumbnails::State {
 public:
  State(Workspace& workspace, Tasks& tasks) : workspace_(workspace), tasks_(tasks), cutting_(tasks), drawing_(tasks) {}

  SharedImage get(const Record& record) {
    if (std::exchange(frame_, ImGui::GetFrameCount()) != frame_) forget_unseen();
    if (record.is(Family::scene) || record.is("prefab") || record.is("font") || record.is("vectorart") ||
        is_effect(record))
      return scenic(record);
    const RecordId id = record.is("tileset") ? cover_of(record) : record.id;
    return cut(picture_of(workspace_.model(), id));
  }

  bool poll() {
    if (!job_) return false;
    const auto found = scenics_.find(job_->root);
    if (found == scenics_.end() || found->second.seen + 1 < ImGui::GetFrameCount()) {
      if (found != scenics_.end()) found->second.stale = true;
      job_.reset();
      return true;
    }
    if (!walk_.finished()) {
      walk_.advance(workspace_.model(), [&](const Record& record) { return copy(record); });
      found->second.cost = walk_.spent();
      files_due_ = Clock::now() + patience;
      tasks_.wake()();
    } else if (gather_files(found->second)) {
      start_drawing();
    }
    return false;
  }

 private:
  struct Cut {
    std::weak_ptr<const Image> source;
    SharedImage picture;
    int seen = 0;
  };
  struct Scenic {
    Drawn drawn;
    int seen = 0;
    ChangeWatch watch;
    bool stale = true;
    bool busy = false;
    /// If it lacked a file: the version of the Images at that time.
    std::optional<std::uint64_t> lacking_at;
    Clock::duration cost{};
    Clock::time_point due;
  };

  void forget_unseen() {
    const auto unseen = [&](const auto& entry) { return entry.second.seen + 2 < frame_; };
    if (cuts_.size() > most_kept) std::erase_if(cuts_, unseen);
    if (scenics_.size() > most_kept) std::erase_if(scenics_, unseen);
  }

  SharedImage cut(const Picture& picture) {
    const SharedImage image = workspace_.image(picture.file, picture.drawn);
    if (!image) return nullptr;
    const PixelArea area = picture.area.value_or(PixelArea{0, 0, image->width, image->height});
    const std::string key =
        fmt::format("{}{} {} {} {} {}", picture.file, picture.drawn, area.x, area.y, area.width, area.height);
    const auto entry = cuts_.try_emplace(key).first;
    entry->second.seen = frame_;
    const bool fresh = entry->second.source.lock() != image;
    entry->second.source = image;
    if (fresh && std::max(area.width, area.height) <= side) {
      entry->second.picture = shrunk(*image, area);
    } else if (fresh) {
      cutting_.run([image, area](const std::stop_token&) { return shrunk(*image, area); },
                   [this, key](SharedImage small) { cuts_[key].picture = std::move(small); });
    }
    return entry->second.picture;
  }

  bool touches(const Scenic& entry, const RecordId& id) {
    const auto drawn_from = [&](const RecordId& one) {
      return std::ranges::binary_search(entry.drawn.sources, hash_of(one));
    };
    const Record* record = workspace_.model().find(id);
    const Record* parent = record != nullptr ? record->parent : nullptr;
    return drawn_from(id) || (parent != nullptr && !parent->is(Family::folder) && drawn_from(parent->id));
  }

  SharedImage scenic(const Record& record) {
    Scenic& entry = scenics_[record.id];
    entry.seen = frame_;
    if (entry.busy && job_) redraw_in(std::chrono::duration<double>(patience).count());
    // Which edits count is known once the drawing is done.
    if (entry.busy && (job_ || drawing_.busy())) return entry.drawn.picture;
    entry.busy = false;
    const auto changed = entry.watch.take(workspace_);
    if (!changed || std::ranges::any_of(*changed, [&](const RecordId& id) { return touches(entry, id); })) {
      entry.stale = true;
      // It waits for a pause in the editing, and a large scene for a longer one.
      if (!entry.drawn.sources.empty()) entry.due = Clock::now() + std::chrono::milliseconds(300) + 20 * entry.cost;
    }
    if (entry.lacking_at && *entry.lacking_at != workspace_.images.version()) entry.stale = true;
    if (!entry.stale || job_ || drawing_.busy() || ImGui::IsAnyMouseDown()) return entry.drawn.picture;
    if (const std::chrono::duration<double> wait = entry.due - Clock::now(); wait.count() > 0) {
      redraw_in(wait.count() + 0.01);
    } else {
      entry.stale = false;
      entry.busy = true;
      entry.lacking_at.reset();
      start_copying(record);
    }
    return entry.drawn.picture;
  }

  void start_copying(const Record& root) {
    job_ = std::make_shared<Excerpt>(root.id);
    walk_ = {};
    add_asset(root);
    tasks_.wake()();
  }

  void add_asset(const Record& asset) {
    if (!job_->assets.insert(asset.id).second) return;
    job_->sources.push_back(hash_of(asset.id));
    for (const Record* folder = asset.parent; folder != nullptr; folder = folder->parent) {
      job_->sources.push_back(hash_of(folder->id));
    }
    walk_.add(asset.id);
  }

  bool copy(const Record& record) {
    job_->too_large = job_->too_large || job_->records.size() + record.children.size() > most_records;
    if (job_->too_large) {
      job_->records.clear();
      job_->sources.push_back(hash_of(record.id));
      return false;
    }
    JsonObject values = record.values;
    if (record.home() == &record) {
      values.erase("place");
    } else if (record.repair != Repair::none) {
      values["place"] = canonical(record.repaired_place().json());
    }
    job_->records.push_back({record.id, std::move(values)});
    job_->sources.push_back(hash_of(record.id));
    if (record.grid != nullptr) job_->grids.emplace_back(record.id, *record.grid);
    if (record.is("texture")) job_->images.emplace(record.get(props::file), nullptr);
    if (record.is("font")) job_->fonts.emplace(record.get(props::font_file), nullptr);
    for_each_reference(record, [&](std::string_view key, const RecordId& id) {
      if (key.contains(custom_key_prefix)) return;
      job_->sources.push_back(hash_of(id));
      const Record* named = workspace_.model().find(id);
      const Record* home = named != nullptr ? named->home() : nullptr;
      if (home != nullptr && home->is(Family::asset)) add_asset(*home);
    });
    return true;
  }

  /// False while files are being decoded, each of which wakes the editor.
  bool gather_files(Scenic& entry) {
    Images& files = workspace_.images;
    bool lacking = false;
    for (auto& [hash, image] : job_->images) lacking |= (image = files.get(hash)) == nullptr && !hash.empty();
    for (auto& [hash, font] : job_->fonts) lacking |= (font = files.font(hash)) == nullptr && !hash.empty();
    if (!lacking) return true;
    if (files.loading() && Clock::now() < files_due_) return false;
    entry.lacking_at = files.version();
    return true;
  }

  void start_drawing() {
    const RecordId id = job_->root;
    drawing_.run([job = std::exchange(job_, nullptr)](const std::stop_token&) { return draw(std::move(*job)); },
                 [this, id](Drawn drawn) { scenics_[id].drawn = std::move(drawn); });
  }

  Workspace& workspace_;
  Tasks& tasks_;
  int frame_ = 0;
  std::unordered_map<std::string, Cut> cuts_;
  std::unordered_map<RecordId, Scenic> scenics_;
  /// What is being copied. One is copied and drawn at a time.
  std::shared_ptr<Excerpt> job_;
  SlicedWalk walk_;
  Clock::time_point files_due_;
  Errands cutting_;
  Errands drawing_;
};

Thumbnails::Thumbnails(Workspace& workspace, Tasks& tasks) : state_(std::make_unique<State>(workspace, tasks)) {}
Thumbnails::~Thumbnails() = default;

std::shared_ptr<const Image> Thumbnails::get(const Record& record) { return state_->get(record); }
bool Thumbnails::poll() { return state_->poll(); }

}  // namespace troupe::editor
