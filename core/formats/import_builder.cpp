#include "core/formats/import_builder.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/grid_json.hpp"
#include "core/document/order.hpp"
#include "core/document/storable.hpp"
#include "core/formats/compression.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import_state.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// Half a gibibyte in memory, however well they compress.
constexpr std::size_t most_chunks = 4 * Grid::most_chunks;

/// A document cannot hold a NUL, which is no reason to lose the text around one.
void drop_nuls(Json& value) {
  if (auto* text = value.if_string(); text != nullptr && std::string_view(*text).contains('\0')) *text = as_utf8(*text);
  if (auto* items = value.if_array()) std::ranges::for_each(*items, drop_nuls);
  if (auto* members = value.if_object()) {
    for (auto& entry : *members) drop_nuls(entry.value());
  }
}

}  // namespace

void ImportBuilder::State::write(ImportBuilder& builder, JsonObject& record, JsonObject values) {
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

JsonObject& ImportBuilder::State::add(ImportBuilder& builder, const RecordId& id, std::string_view kind,
                                      std::string_view name, JsonObject values) {
  JsonObject record{{"kind", kind}};
  if (const std::string text = as_utf8(name); !text.empty()) record["name"] = text;
  if (const auto key = keys.find(id); key != keys.end()) record[source_keys::key.key] = key->second;
  values.erase("name");
  write(builder, record, std::move(values));
  return (import.records[id.text()] = std::move(record)).get_object();
}

RecordId ImportBuilder::State::add_top(ImportBuilder& builder, std::string_view kind, std::string_view name,
                                       JsonObject values, Source source) {
  Top top{RecordId::random()};
  if (!source.file.empty()) {
    if (builder.has(builder.id_for(source))) source.part += fmt::format(" #{}", ++occurrences[key_of(source)] + 1);
    top.id = builder.id_for(source);
    top.origin = &origins.of(source.file);
    top.has_path = source.part.empty() || source.part.starts_with(image_part);
    if (const auto known = earlier->tops.find(key_of(source)); known != earlier->tops.end()) top.known = &known->second;
    read_files.insert(top.origin->file);
  }
  add(builder, top.id, kind, name, std::move(values));
  holders[top.id].home = top.id;
  tops.push_back(top);
  if (kind != "scene") (kind == "texture" ? import.textures : import.assets).push_back(top.id);
  return top.id;
}

ImportBuilder::ImportBuilder(std::string label, ImportTarget into, ImportProgress progress)
    : state_(std::make_unique<State>(std::move(into), std::move(progress))) {
  state_->import.label = std::move(label);
}
ImportBuilder::ImportBuilder(ImportBuilder&&) noexcept = default;
ImportBuilder& ImportBuilder::operator=(ImportBuilder&&) noexcept = default;
ImportBuilder::~ImportBuilder() = default;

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
  if (state_->warned.insert(sentence).second && state_->warned.size() <= State::most_warnings)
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

}  // namespace troupe
