#include "core/formats/import_builder.hpp"

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/grid_json.hpp"
#include "core/document/order.hpp"
#include "core/document/storable.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/compression.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import_layout.hpp"
#include "core/formats/path_finder.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_file_bytes = 1024 * limits::mebibyte;
/// Half a gibibyte in memory, however well they compress.
constexpr std::size_t most_chunks = 4 * Grid::most_chunks;
constexpr std::size_t most_warnings = 200;
constexpr Vec2 placeholder_size{64, 64};

Vec2 size_of(const Image& image) { return {static_cast<double>(image.width), static_cast<double>(image.height)}; }

/// A document cannot hold a NUL, which is no reason to lose the text around one.
void drop_nuls(Json& value) {
  if (auto* text = value.if_string(); text != nullptr && std::string_view(*text).contains('\0')) *text = as_utf8(*text);
  if (auto* items = value.if_array()) std::ranges::for_each(*items, drop_nuls);
  if (auto* members = value.if_object()) {
    for (auto& entry : *members) drop_nuls(entry.value());
  }
}

/// Takes from `ids` those that a record's values name. Notes on its file do not count.
void erase_named(std::set<RecordId>& ids, const JsonObject& record) {
  for (const auto& [key, value] : record) {
    if (key.starts_with("source/")) continue;
    const std::string text = to_text(value);
    std::erase_if(ids, [&](const RecordId& id) { return text.contains(id.text()); });
  }
}

/// Gives a taken name a number.
class Names {
 public:
  explicit Names(std::set<std::string> taken) : taken_(std::move(taken)) {}
  std::string claim(std::string_view wanted) {
    std::string name(wanted);
    for (int& number = numbers_[name]; !taken_.insert(name).second;) name = fmt::format("{} {}", wanted, ++number + 1);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
};

}  // namespace

struct ImportBuilder::State {
  struct Holder {
    RecordId home;
    std::string last_order;
  };
  struct Top {
    RecordId id;
    /// Null for one from no file.
    const Origins::Origin* origin = nullptr;
    bool has_path = false;
    /// Null for a new one.
    const EarlierImports::Top* known = nullptr;
  };

  State(ImportTarget into, ImportProgress watcher) : target(std::move(into)), progress(std::move(watcher)) {}

  std::string key_of(const Source& source) {
    const std::string& origin = origins.of(source.file).text;
    return source.part.empty() ? origin : fmt::format("{} {}", origin, as_utf8(source.part));
  }

  RecordId id_of(const std::string& key, const RecordId& known) {
    const auto [entry, added] = ids.try_emplace(key, known ? known : RecordId::random());
    if (added) keys.emplace(entry->second, key);
    return entry->second;
  }

  /// With a number after its key if that is taken, as by two layers of one name.
  RecordId free_id(ImportBuilder& builder, const RecordId& home, const std::string& key) {
    const int count = ++occurrences[home_tag(home) + key];
    return builder.id_for(home, count == 1 ? key : fmt::format("{} #{}", key, count));
  }

  void write(ImportBuilder& builder, JsonObject& record, JsonObject values) {
    const Kind* kind = find_kind(record.at("kind").get_string());
    const std::string name(read(record.if_contains("name"), props::name));
    for (auto& entry : values) {
      drop_nuls(entry.value());
      const Field* field = kind->field(entry.key());
      if (field != nullptr && !field->from_asset && canonical(entry.value()) == canonical(field->initial)) continue;
      if (field != nullptr && !field->accepts(entry.value())) {
        builder.warn(fmt::format("The {} of {} was left out: it must be {}.", printable(entry.key()), in_quotes(name),
                                 field->expectation()));
      } else if (const Result<> storable = check_storable(entry.key(), entry.value()); !storable) {
        builder.warn(fmt::format("A value of {} was left out: {}", in_quotes(name), storable.error().message));
      } else {
        record[entry.key()] = std::move(entry.value());
      }
    }
  }

  JsonObject& add(ImportBuilder& builder, const RecordId& id, std::string_view kind, std::string_view name,
                  JsonObject values) {
    JsonObject record{{"kind", kind}};
    if (const std::string text = as_utf8(name); !text.empty()) record["name"] = text;
    if (const auto key = keys.find(id); key != keys.end()) record[source_keys::key.key] = key->second;
    values.erase("name");
    write(builder, record, std::move(values));
    return (import.records[id.text()] = std::move(record)).get_object();
  }

  RecordId add_top(ImportBuilder& builder, std::string_view kind, std::string_view name, JsonObject values,
                   Source source) {
    Top top{RecordId::random()};
    if (!source.file.empty()) {
      if (builder.has(builder.id_for(source))) source.part += fmt::format(" #{}", ++occurrences[key_of(source)] + 1);
      top.id = builder.id_for(source);
      top.origin = &origins.of(source.file);
      top.has_path = source.part.empty() || source.part.starts_with(image_part);
      if (const auto known = earlier->tops.find(key_of(source)); known != earlier->tops.end())
        top.known = &known->second;
      read_files.insert(top.origin->file);
    }
    add(builder, top.id, kind, name, std::move(values));
    holders[top.id].home = top.id;
    tops.push_back(top);
    if (kind != "scene") (kind == "texture" ? import.textures : import.assets).push_back(top.id);
    return top.id;
  }

  ImportedTexture reuse(const RecordId& id, Vec2 size, std::string_view name) {
    if (holders.try_emplace(id, id, "").second) import.textures.push_back(id);
    return {id, size, std::string(name)};
  }

  /// `values` are those that the texture has besides its file and size.
  Result<ImportedTexture> add_texture(ImportBuilder& builder, std::string_view name, Bytes file, const Source& source,
                                      JsonObject values = {}, bool takes_loose = false) {
    const std::string hash = sha256(file);
    const std::string identity = source.file.empty() ? hash : key_of(source);
    if (const auto made = textures.find(identity); made != textures.end()) return made->second;
    const auto image = decode_image(file);
    TROUPE_TRY(image);
    // Also for a known texture: sending the file again heals a project that lacks it.
    TROUPE_TRY(add_file(hash, std::move(file)));
    const auto& reusable = source.file.empty() ? target.textures : earlier->loose_textures;
    const bool may_reuse = source.file.empty() || (takes_loose && !earlier->tops.contains(identity));
    if (const auto known = reusable.find(hash); may_reuse && known != reusable.end())
      return textures[identity] = reuse(known->second, size_of(*image), name);
    values["file"] = hash;
    values["size"] = to_json(size_of(*image));
    return textures[identity] = {add_top(builder, "texture", name, std::move(values), source), size_of(*image),
                                 std::string(name)};
  }

  Result<> add_file(const std::string& hash, Bytes file) {
    if (import.files.contains(hash)) return {};
    if (file.size() > limits::file_bytes)
      return fail("It is over the limit of {} MiB for a file.", limits::file_bytes / limits::mebibyte);
    if (file_bytes + file.size() > most_file_bytes) return fail("The import's images pass the limit of 1 GiB.");
    file_bytes += file.size();
    import.files.emplace(hash, std::move(file));
    return {};
  }

  Result<ImportedTexture> add_image(ImportBuilder& builder, const std::string& name, Bytes file, const Source& source,
                                    const std::optional<Color>& key) {
    const bool native = aseprite::is_native(file);
    if (!native && !key) return add_texture(builder, name, std::move(file), source, {}, true);
    auto image = native ? aseprite::read_image(file) : decode_image(file);
    TROUPE_TRY(image);
    if (key) std::ranges::replace(image->pixels, Color{key->r, key->g, key->b}, Color{0, 0, 0, 0});
    auto made = encode_png(*image);
    TROUPE_TRY(made);
    JsonObject values;
    if (!native) {
      const std::string original = sha256(file);
      values[source_keys::color_key] = {{"color", key->text()}, {"original", original}, {"keyed", sha256(*made)}};
      TROUPE_TRY(add_file(original, std::move(file)));
    }
    return add_texture(builder, name, std::move(*made), source, std::move(values));
  }

  /// An earlier import's paths are kept to, so that a map that comes again on its own keeps its place among the rest.
  fs::path find_root() const {
    std::vector<fs::path> files(read_files.begin(), read_files.end());
    if (files.empty()) return {};
    const fs::path first = first_file.empty() ? files.front() : first_file;
    fs::path found = root.empty() ? common_folder(first.parent_path(), files) : root;
    for (const Top& top : tops) {
      const fs::path before = top.known != nullptr ? folder_before(top.origin->file, top.known->path) : fs::path();
      if (holds(before, found)) found = before;
    }
    return found;
  }

  fs::path folder_for(bool scene, const fs::path& path) const {
    if (!in_folders || (scene && (root.empty() || !path.has_parent_path()))) return {};
    return (root.empty() ? first_file.stem() : root.filename()) / path.parent_path();
  }

  /// An export that comes back holds copies of what was made in the project. Those that nobody has touched are left
  /// out, unless something that stays needs them.
  void leave_out_copies() {
    if (std::ranges::none_of(tops, [](const Top& top) { return top.known != nullptr && top.origin->exported; })) return;
    std::set<RecordId> copies;
    for (const Top& top : tops) {
      if (top.known == nullptr && top.origin != nullptr && top.origin->untouched) copies.insert(top.id);
    }
    for (std::size_t before = 0; std::exchange(before, copies.size()) != copies.size();) {
      for (const auto& [id, record] : import.records) {
        if (!copies.contains(holders.at(RecordId(id)).home)) erase_named(copies, record.get_object());
      }
    }
    const auto copied = [&](const RecordId& id) { return copies.contains(id); };
    std::erase_if(tops, [&](const Top& top) { return copied(top.id); });
    std::erase_if(import.textures, copied);
    std::erase_if(import.assets, copied);
    left_alone.merge(copies);
  }

  /// Gives the scenes and assets their paths, places and names, and puts them first in `records`.
  void settle_tops(JsonObject& records) {
    const fs::path from = find_root();
    FolderMaker folders(*earlier, target.last_order, records);
    Names scene_names(std::move(target.scene_names));
    Names texture_names(std::move(target.texture_names));
    for (const Top& top : tops) {
      JsonObject record = std::move(import.records.at(top.id.text()).get_object());
      const std::string kind(record.at("kind").get_string());
      const fs::path path = top.origin != nullptr ? path_from(from, top.origin->file) : fs::path();
      if (top.has_path) record[source_keys::path.key] = as_utf8(path.generic_string());
      if (top.origin != nullptr) record[source_keys::state.key] = ImportedState::of(record);

      std::string name(read(record.if_contains("name"), props::name));
      if (top.known != nullptr) {
        if (kind == "scene") name = top.known->name;
        if (top.origin->untouched) {
          // It holds nothing that the project lacks, and lacks what has been done since.
          import.origins.erase(top.origin->text);
          if (kind != "texture") left_alone.insert(top.id);
          if (kind == "scene") import.scenes.push_back({top.id, name});
          continue;
        }
        // An image file has no say over the frames that maps have cut from it.
        const bool whole = import.origins.contains(top.origin->text) && !is_image_name(top.origin->file);
        if (kind != "texture" || whole) import.updated.insert(top.id);
        if (top.origin->exported) import.returning.insert(top.id);
      } else if (kind == "scene" || kind == "texture") {
        name = (kind == "scene" ? scene_names : texture_names).claim(name);
        if (!name.empty()) record["name"] = name;
      }
      const bool placed = top.origin != nullptr && top.known == nullptr;
      record["place"] = folders.place_in(placed ? folder_for(kind == "scene", path) : fs::path()).json();
      if (kind == "scene") import.scenes.push_back({top.id, name});
      records[top.id.text()] = std::move(record);
    }
  }

  Import import;
  ImportTarget target;
  ImportProgress progress;
  std::shared_ptr<const EarlierImports> earlier = target.earlier ? target.earlier : std::make_shared<EarlierImports>();
  Origins origins{*earlier};
  PathFinder paths;

  std::vector<Top> tops;
  std::unordered_map<RecordId, Holder> holders;
  /// Of the records that a second import is to find, both ways.
  std::unordered_map<std::string, RecordId> ids;
  std::unordered_map<RecordId, std::string> keys;
  std::unordered_map<std::string, int> occurrences;
  /// By the key of their source, or by hash if they have none.
  std::map<std::string, ImportedTexture> textures;
  std::map<std::pair<fs::path, std::string>, ImportedTexture> image_files;

  std::set<fs::path> read_files;
  std::set<fs::path> named_images;
  /// Scenes and assets of which nothing is to be written.
  std::set<RecordId> left_alone;
  fs::path first_file;
  fs::path root;
  bool in_folders = true;
  std::set<std::string> warned;
  std::size_t file_bytes = 0;
  std::size_t cell_bytes = 0;
  std::size_t chunks = 0;
  std::size_t decompressed_bytes = 0;
  std::string file_name;
  std::size_t file_index = 0;
  std::size_t file_count = 1;
  double done = 0;
};

ImportBuilder::ImportBuilder(std::string label, ImportTarget into, ImportProgress progress)
    : state_(std::make_unique<State>(std::move(into), std::move(progress))) {
  state_->import.label = std::move(label);
}
ImportBuilder::ImportBuilder(ImportBuilder&&) noexcept = default;
ImportBuilder& ImportBuilder::operator=(ImportBuilder&&) noexcept = default;
ImportBuilder::~ImportBuilder() = default;

RecordId ImportBuilder::id_for(const Source& source) {
  const std::string key = state_->key_of(source);
  const auto known = state_->earlier->tops.find(key);
  return state_->id_of(key, known != state_->earlier->tops.end() ? known->second.id : RecordId());
}

RecordId ImportBuilder::id_for(const RecordId& home, std::string_view key) {
  const EarlierImports& earlier = *state_->earlier;
  const std::string tag = home_tag(home);
  const std::string whole = tag + as_utf8(key);
  if (const auto known = earlier.inner.find(whole); known != earlier.inner.end())
    return state_->id_of(whole, known->second);
  const auto added = earlier.added.find(tag + whole.substr(whole.rfind(' ') + 1));
  return state_->id_of(whole, added != earlier.added.end() ? added->second : RecordId());
}

bool ImportBuilder::has(const RecordId& id) const { return state_->holders.contains(id); }

bool ImportBuilder::was_unpacked(const RecordId& scene, double number) const {
  return state_->earlier->unpacked.contains(fmt::format("{}{}", home_tag(scene), number));
}

bool ImportBuilder::was_added(const RecordId& scene, double number) const {
  return state_->earlier->added.contains(fmt::format("{}{}", home_tag(scene), number));
}

bool ImportBuilder::imported_before(const Source& source) const {
  return state_->earlier->tops.contains(state_->key_of(source));
}

RecordId ImportBuilder::add_scene(std::string_view name, JsonObject values, const Source& source) {
  return state_->add_top(*this, "scene", name, std::move(values), source);
}

RecordId ImportBuilder::add_asset(std::string_view kind, std::string_view name, JsonObject values,
                                  const Source& source) {
  return state_->add_top(*this, kind, name, std::move(values), source);
}

RecordId ImportBuilder::add_object(const RecordId& parent, std::string_view kind, std::string_view name,
                                   JsonObject values, const RecordId& id) {
  State::Holder& holder = state_->holders.at(parent);
  RecordId own = id;
  if (!own || has(own)) {
    const std::string key = fmt::format("{}{} {}", parent == holder.home ? "" : home_tag(parent), kind, name);
    while (!own || has(own))
      own = state_->keys.contains(holder.home) ? state_->free_id(*this, holder.home, key) : RecordId::random();
  }
  holder.last_order = order_between(holder.last_order, {});
  state_->add(*this, own, kind, name, std::move(values))["place"] =
      Place{parent, holder.last_order, holder.home}.json();
  state_->holders[own].home = holder.home;
  return own;
}

void ImportBuilder::set(const RecordId& id, JsonObject values) {
  if (Json* record = state_->import.records.if_contains(id.text()))
    state_->write(*this, record->get_object(), std::move(values));
}

Result<> ImportBuilder::set_cells(const RecordId& layer, const Grid& cells) {
  JsonObject& record = state_->import.records.at(layer.text()).get_object();
  // A cel goes by the name of its layer.
  const bool cel = record.at("kind") == "cel";
  const JsonObject& named =
      cel ? state_->import.records.at(Place::read(record.if_contains("place")).parent.text()).get_object() : record;
  const std::string title = in_quotes(read(named.if_contains("name"), props::name));
  if (cells.chunks().size() > Grid::most_chunks) {
    return fail("The layer {} passes the limit of {} cells.", title,
                Grid::most_chunks * Grid::chunk_side * Grid::chunk_side);
  }
  state_->chunks += cells.chunks().size();
  if (state_->chunks > most_chunks) {
    return fail("With the layer {}, the import passes the limit of {} cells.", title,
                most_chunks * Grid::chunk_side * Grid::chunk_side);
  }
  // Without empties it is already what `cells_json` would copy it for.
  const bool plain = cells.filled() > 0 && cells.filled() == cells.written();
  Json& stored = record[cells_key] = plain ? Json(JsonArray()) : cells_json(cells);
  if (plain) stored.get_array().push_back(patch_json(cells));
  state_->cell_bytes += stored_size(stored) / 4 * 3;
  if (state_->cell_bytes <= limits::document_bytes) return {};
  return fail("With the layer {}, the {} pass the limit of {} MiB for a project's document.", title,
              cel ? "pixels" : "tiles", limits::document_bytes / limits::mebibyte);
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, Bytes file, const Source& source) {
  return state_->add_texture(*this, name, std::move(file), source);
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, const Image& image, const Source& source) {
  auto file = encode_png(image);
  TROUPE_TRY(file);
  return add_texture(name, std::move(*file), source);
}

ImportedTexture ImportBuilder::add_empty_texture(std::string_view name, Vec2 size, const Source& source) {
  if (!(std::min(size.x, size.y) >= 1) || !props::texture_size.range.contains(std::max(size.x, size.y)))
    size = placeholder_size;
  ImportedTexture texture{{}, size, std::string(name), true};
  // The picture that an earlier import brought is better than none.
  const bool known = !source.file.empty() && (imported_before(source) || has(id_for(source)));
  texture.id = known ? state_->reuse(id_for(source), size, name).id
                     : state_->add_top(*this, "texture", name, {{"size", to_json(size)}}, source);
  return texture;
}

ImportedTexture ImportBuilder::add_image_file(const fs::path& path, const ImageUse& use) {
  const std::string key = use.color_key ? ' ' + use.color_key->text() : "";
  const auto [entry, added] = state_->image_files.try_emplace({state_->origins.of(path).file, key});
  if (!added) return entry->second;
  const std::string name = as_utf8(path.stem().string());
  auto file = read_file(path, limits::file_bytes);
  const bool converted = use.color_key || (file && aseprite::is_native(*file));
  const Source source{path, converted ? std::string(image_part) + key : ""};
  std::string fault = file ? "" : file.error().message;
  if (file) {
    const auto texture = state_->add_image(*this, name, std::move(*file), source, use.color_key);
    if (texture) return entry->second = *texture;
    fault = fail_in(path, texture.error().message).error().message;
  }
  warn(fault + " What uses this image shows a placeholder.");
  return entry->second = add_empty_texture(name, use.size, source);
}

Result<std::string> ImportBuilder::add_file(Bytes file) {
  std::string hash = sha256(file);
  TROUPE_TRY(state_->add_file(hash, std::move(file)));
  return hash;
}

fs::path ImportBuilder::find_file(const fs::path& folder, std::string_view written) {
  fs::path found = state_->paths.find(folder, written);
  if (is_image_name(found)) state_->named_images.insert(state_->origins.of(found).file);
  return found;
}

Result<> ImportBuilder::make_room(std::size_t decompressed_bytes) {
  if (decompressed_bytes > most_decompressed_bytes - state_->decompressed_bytes)
    return fail("The import passes the limit of 1 GiB decompressed.");
  state_->decompressed_bytes += decompressed_bytes;
  return {};
}

Result<> ImportBuilder::progress(double done) {
  State& state = *state_;
  const double share = std::isfinite(done) ? std::clamp(done, 0.0, 1.0) : 0;
  state.done =
      std::max(state.done, (static_cast<double>(state.file_index) + share) / static_cast<double>(state.file_count));
  if (state.progress.report) state.progress.report(state.done, state.file_name);
  if (state.progress.stop.stop_requested()) return fail("The import was cancelled.");
  return {};
}

void ImportBuilder::warn(std::string sentence) {
  if (state_->warned.insert(sentence).second && state_->warned.size() <= most_warnings)
    state_->import.warnings.push_back(std::move(sentence));
}

void ImportBuilder::count_object() { ++state_->import.objects; }

void ImportBuilder::count_tiles(std::size_t tiles) { state_->import.tiles += tiles; }

void ImportBuilder::count_frames(std::size_t frames, std::size_t duration_ms) {
  state_->import.frames += frames;
  state_->import.duration_ms += duration_ms;
}

Result<> ImportBuilder::begin_file(const fs::path& path, std::size_t index, std::size_t count) {
  const Origins::Origin& origin = state_->origins.of(path);
  if (state_->first_file.empty()) state_->first_file = origin.file;
  state_->import.origins.insert(origin.text);
  state_->file_name = printable(path.filename().string());
  state_->file_index = index;
  state_->file_count = count;
  return progress(0);
}

void ImportBuilder::set_root(const fs::path& folder) { state_->root = resolved_folder(folder); }

void ImportBuilder::skip_folders() { state_->in_folders = false; }

bool ImportBuilder::has_read(const fs::path& file) const {
  const Origins::Origin& origin = state_->origins.of(file);
  return state_->read_files.contains(origin.file) || state_->named_images.contains(origin.file);
}

Import ImportBuilder::finish() && {
  Import& import = state_->import;
  if (state_->progress.report) state_->progress.report(1, state_->file_name);
  JsonObject records(import.records.size());
  state_->leave_out_copies();
  state_->settle_tops(records);
  for (auto& entry : import.records) {
    const RecordId& home = state_->holders.at(RecordId(entry.key())).home;
    if (home.text() == entry.key() || state_->left_alone.contains(home)) continue;
    JsonObject& record = entry.value().get_object();
    if (record.contains(source_keys::key.key)) record[source_keys::state.key] = ImportedState::of(record);
    records[entry.key()] = std::move(record);
  }
  import.records = std::move(records);
  if (state_->warned.size() > most_warnings)
    import.warnings.push_back(fmt::format("And {}.", counted(state_->warned.size() - most_warnings, "more warning")));
  return std::move(import);
}

}  // namespace troupe
