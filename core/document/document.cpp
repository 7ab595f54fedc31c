#include "core/document/document.hpp"

#include <future>

#include "core/base/text.hpp"
#include "core/document/patches.hpp"
#include "core/document/storable.hpp"
#include "core/document/writing.hpp"
#include "core/document/yrs.hpp"

namespace troupe {
namespace {

constexpr const char* root_name = "records";
constexpr std::string_view observer_key = "troupe";

Bytes take(char* data, std::uint32_t size) {
  if (data == nullptr) return {};
  Bytes bytes(data, size);
  ybinary_destroy(data, size);
  return bytes;
}

/// An entry of the root map is a record only if it is a shared map, and else null.
using Entry = yrs::InnerMap;

/// The order in which they were made, by and large, which spares the processor's caches.
void sort_by_age(std::vector<Entry>& entries) { std::ranges::sort(entries, {}, &Entry::map); }

/// Its cells are read apart.
std::optional<JsonObject> record_values(const Branch* record, YTransaction* transaction) {
  if (record == nullptr) return std::nullopt;
  return yrs::map_to_json(record, transaction, limits::value_nesting, [&](std::string_view key) {
    return key != cells_key || !patches::has_grid(record, transaction);
  });
}

Model::Write read_entry(const Entry& entry, YTransaction* transaction) {
  return {RecordId(entry.key), record_values(entry.map, transaction)};
}

/// Reading changes nothing in y-crdt, so a large project may be read on several threads.
std::vector<Model::Write> read_all(const Branch* root, YTransaction* transaction, unsigned threads) {
  constexpr std::size_t least_share = 10'000;
  std::vector<Entry> entries = yrs::inner_maps(root);
  sort_by_age(entries);
  std::vector<Model::Write> writes(entries.size());
  const std::size_t parts = std::clamp<std::size_t>(entries.size() / least_share, 1, std::max(threads, 1U));
  const auto read_part = [&](std::size_t part) {
    for (std::size_t index = entries.size() * part / parts; index < entries.size() * (part + 1) / parts; ++index)
      writes[index] = read_entry(entries[index], transaction);
  };
  std::vector<std::future<void>> others;
  for (std::size_t part = 1; part < parts; ++part) others.push_back(std::async(std::launch::async, read_part, part));
  read_part(0);
  for (std::future<void>& other : others) other.get();
  return writes;
}

/// What the Model has yet to read of one record, beside its keys.
struct Staleness {
  bool all_cells = false;
  std::vector<Bytes> new_patches;
};
using Stale = std::unordered_map<RecordId, Staleness>;
/// The encoded patch of each record that has cells.
using Stamped = std::unordered_map<const RecordChange*, Bytes>;

bool decides_cells(std::string_view key) { return key == cells_key || key == "kind"; }

void for_each_key(const YMapEvent& event, const std::function<void(std::string_view)>& visit) {
  std::uint32_t count = 0;
  YEventKeyChange* keys = ymap_event_keys(&event, &count);
  for (const YEventKeyChange& key : std::span(keys, count)) visit(key.key);
  yevent_keys_destroy(keys, count);
}

void note_event(const YEvent& event, std::span<const YPathSegment> path, const Model& model, Stale& stale) {
  if (path.empty()) {
    if (event.tag == Y_MAP)
      for_each_key(event.content.map, [&](std::string_view id) { stale[RecordId(id)] = {.all_cells = true}; });
    return;
  }
  if (path[0].tag != Y_EVENT_PATH_KEY) return;
  const RecordId id(path[0].value.key);
  Staleness& record = stale[id];
  if (const Record* known = model.find(id); known == nullptr || known->grid == nullptr) {
    // Should it turn out to have cells, all are new. Asking for the keys makes y-crdt hold their old and new values.
    record.all_cells = true;
  } else if (path.size() == 1 && event.tag == Y_MAP) {
    for_each_key(event.content.map, [&](std::string_view key) { record.all_cells |= decides_cells(key); });
  } else if (path.size() > 1 && path[1].tag == Y_EVENT_PATH_KEY) {
    const std::string_view key = path[1].value.key;
    auto added = key == cells_key && path.size() == 2 && event.tag == Y_ARRAY ? patches::added_by(event.content.array)
                                                                              : std::nullopt;
    if (added) record.new_patches.append_range(*added | std::views::as_rvalue);
    record.all_cells |= !added && decides_cells(key);
  }
}

void note_event(const YEvent& event, const Model& model, Stale& stale) {
  std::uint32_t steps = 0;
  YPathSegment* path = nullptr;
  if (event.tag == Y_MAP) path = ymap_event_path(&event.content.map, &steps);
  if (event.tag == Y_ARRAY) path = yarray_event_path(&event.content.array, &steps);
  if (event.tag == Y_TEXT) path = ytext_event_path(&event.content.text, &steps);
  if (path == nullptr) return;
  note_event(event, std::span(path, steps), model, stale);
  ypath_destroy(path, steps);
}

/// No fewer bytes than the update of `change`, or why y-crdt cannot hold it.
Result<std::size_t> checked_size(const Change& change) {
  constexpr std::size_t item_header = 32;
  std::size_t size = item_header;
  for (const RecordChange& record : change.records) {
    if (!record.id || !is_storable_text(record.id.text())) return fail("{} is not an id.", in_quotes(record.id.text()));
    size += item_header + record.id.text().size();
    for (const KeyChange& key : record.keys) {
      static const Json removed;
      const Json& value = key.after ? *key.after : removed;
      TROUPE_TRY(check_storable(key.key, value));
      size += item_header + key.key.size() + stored_size(value);
    }
  }
  return size;
}

void write_record(const RecordChange& change, ByteView patch, Branch* root, YTransaction* transaction) {
  const char* id = change.id.text().c_str();
  yrs::Output record(ymap_get(root, transaction, id));
  if (!record || record->tag != Y_MAP) {
    const YInput empty = yinput_ymap(nullptr, nullptr, 0);
    ymap_insert(root, transaction, id, &empty);
    record.reset(ymap_get(root, transaction, id));
  }
  yrs::Inputs inputs;
  for (const KeyChange& key : change.keys) {
    if (key.after) {
      const YInput value = inputs.from_json(*key.after);
      ymap_insert(record->value.y_type, transaction, key.key.c_str(), &value);
    } else {
      ymap_remove(record->value.y_type, transaction, key.key.c_str());
    }
  }
  // The list is made with the record, since of two lists made at once one would be lost.
  if ((change.created || !patch.empty()) && patches::has_grid(record->value.y_type, transaction)) {
    patches::append(record->value.y_type, transaction, patch);
  }
}

}  // namespace

struct Document::State {
  Model model;
  bool mirrored = false;
  /// Records that the Model has yet to read again.
  Stale stale;
  /// What the last transaction changed, once that is observed.
  bool observed = false;
  Bytes update;
  unsigned reading_threads = 1;
  std::size_t size_limit = 0;
  /// The encoded size when it was last measured, plus every update since.
  std::size_t size_bound = 0;
  bool size_exact = false;
  yrs::Doc doc;
  /// A root type lives as long as its document.
  Branch* root = nullptr;

  yrs::Transaction read() const { return yrs::Transaction(ydoc_read_transaction(doc.get())); }
  yrs::Transaction write() const { return yrs::Transaction(ydoc_write_transaction(doc.get(), 0, nullptr)); }

  std::expected<void, Rejection> apply(std::span<const ByteView> updates) const {
    const yrs::Transaction transaction = write();
    for (std::size_t i = 0; i < updates.size(); ++i) {
      if (updates[i].empty()) continue;
      const int code = ytransaction_apply(transaction.get(), updates[i].begin(), updates[i].size());
      if (code != 0)
        return std::unexpected(Rejection{i, fmt::format("The update cannot be applied (error {}).", code)});
    }
    return {};
  }

  void observe_updates() {
    if (std::exchange(observed, true)) return;
    const auto observe = [](void* self, std::uint32_t size, const char* bytes) {
      static_cast<State*>(self)->update.assign(bytes, size);
    };
    ytransaction_observe_updates_v1(write().get(), observer_key.size(), observer_key.begin(), this, observe);
  }

  Bytes take_update() {
    size_bound += update.size();
    size_exact = size_exact && update.empty();
    return std::exchange(update, {});
  }

  void observe_events() {
    const auto observe = [](void* self, std::uint32_t count, const YEvent* events) {
      State& state = *static_cast<State*>(self);
      for (const YEvent& event : std::span(events, count)) note_event(event, state.model, state.stale);
    };
    yobserve_deep(root, observer_key.size(), observer_key.begin(), this, observe);
  }

  /// The events of a large edit would take more memory than the edit. Where it only sets keys, it says as much as they.
  void write_unobserved(const Change& change) {
    yunobserve_deep(root, observer_key.size(), observer_key.begin());
    write(change, {});
    observe_events();
    stale.reserve(change.records.size());
    for (const RecordChange& record : change.records) {
      stale[record.id].all_cells |= record.created || model.find(record.id) == nullptr ||
                                    std::ranges::any_of(record.keys, decides_cells, &KeyChange::key);
    }
  }

  void write(const Change& change, const Stamped& stamped) const {
    const yrs::Transaction transaction = write();
    for (const RecordChange& record : change.records) {
      write_record(record, record.cells != nullptr ? ByteView(stamped.at(&record)) : ByteView(), root,
                   transaction.get());
    }
    for (const RecordId& id : change.purged) ymap_remove(root, transaction.get(), id.text().c_str());
    for (const RecordId& id : change.folded) {
      if (const Branch* record = shared_map(id, transaction.get())) patches::fold(record, transaction.get());
    }
  }

  void mirror_everything() {
    observe_events();
    const yrs::Transaction transaction = read();
    model.write(read_all(root, transaction.get(), reading_threads));
    for (const auto& [id, record] : model.records()) mirror_cells(record, {.all_cells = true}, transaction.get());
    mirrored = true;
  }

  void mirror_stale() {
    const yrs::Transaction transaction = read();
    const Stale changed = std::exchange(stale, {});
    std::vector<Entry> entries;
    for (const auto& [id, staleness] : changed) entries.push_back({shared_map(id, transaction.get()), id.text()});
    sort_by_age(entries);
    write_in_parts(model, entries.size(),
                   [&](std::size_t index) { return read_entry(entries[index], transaction.get()); });
    for (const auto& [id, staleness] : changed) {
      if (!staleness.all_cells && staleness.new_patches.empty()) continue;
      if (const Record* record = model.find(id)) mirror_cells(*record, staleness, transaction.get());
    }
  }

  void mirror_cells(const Record& record, const Staleness& staleness, YTransaction* transaction) {
    if (record.grid == nullptr) return;
    model.paint(record.id, [&](Grid& grid) {
      if (staleness.all_cells) return grid.become(patches::read(shared_map(record.id, transaction), transaction));
      for (const Bytes& bytes : staleness.new_patches) {
        if (const auto patch = Grid::decode(bytes)) grid.merge(*patch);
      }
    });
  }

  /// Null if there is no such record. Good for this transaction.
  const Branch* shared_map(const RecordId& id, YTransaction* transaction) const {
    const yrs::Output entry(ymap_get(root, transaction, id.text().c_str()));
    return entry && entry->tag == Y_MAP ? entry->value.y_type : nullptr;
  }
};

Document::Document(const Options& options) : state_(std::make_unique<State>()) {
  // Yjs takes ids of up to 53 bits. Two replicas with one id would corrupt the project, so use nearly all of them.
  const std::uint64_t id =
      options.client_id != 0 ? options.client_id : std::stoull(sha256(random_text(16)).substr(0, 13), nullptr, 16);
  state_->size_limit = options.size_limit;
  state_->reading_threads = options.reading_threads;
  state_->doc.reset(ydoc_new_with_options({.id = id, .flags = Y_OFFSET_UTF16}));
  state_->root = ymap(state_->doc.get(), root_name);
}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const Model& Document::model() {
  if (!state_->mirrored) state_->mirror_everything();
  if (!state_->stale.empty()) state_->mirror_stale();
  return state_->model;
}

std::optional<JsonObject> Document::values_of(const RecordId& id) const {
  const yrs::Transaction transaction = state_->read();
  return record_values(state_->shared_map(id, transaction.get()), transaction.get());
}

Draft Document::draft() {
  model();
  return Draft(state_->model);
}

Result<Bytes> Document::commit(const Change& change) {
  const auto size = checked_size(change);
  TROUPE_TRY(size);
  std::size_t bytes = *size;
  Stamped stamped;
  for (const RecordChange& record : change.records) {
    if (record.cells == nullptr) continue;
    if (record.cells->chunks().size() > Grid::most_chunks) {
      return fail("This edit's cells lie in more than {} blocks of 16 by 16, which is the limit.", Grid::most_chunks);
    }
    const bool exists = state_->shared_map(record.id, state_->read().get()) != nullptr;
    const Grid* grid = exists ? model().find(record.id)->grid.get() : nullptr;
    const Stamp stamp{std::min(grid != nullptr ? grid->highest_count() + 1 : 1, Stamp::most), client_id()};
    stamped[&record] = record.cells->repainted([&](std::string&, Paint& paint) { paint.stamp = stamp; }).encode();
    bytes += stamped[&record].size() + 64;
  }
  if (!change.records.empty() && !has_room_for(bytes)) {
    return fail("This edit would take the project's document past its limit of {} bytes.", state_->size_limit);
  }
  state_->observe_updates();
  if (state_->mirrored && stamped.empty() && change.purged.empty() && change.folded.empty()) {
    state_->write_unobserved(change);
  } else {
    state_->write(change, stamped);
  }
  if (state_->mirrored) model();
  return state_->take_update();
}

std::expected<Bytes, Document::Rejection> Document::apply(std::span<const ByteView> updates) {
  state_->observe_updates();
  return state_->apply(updates).transform([&] { return state_->take_update(); });
}

std::expected<void, Document::Rejection> Document::load(std::span<const ByteView> updates) {
  for (const ByteView update : updates) state_->size_bound += update.size();
  state_->size_exact = false;
  if (std::exchange(state_->observed, false))
    ytransaction_unobserve_updates_v1(state_->write().get(), observer_key.size(), observer_key.begin());
  return state_->apply(updates);
}

Change Document::try_fold() {
  Change change{.label = "Fold the strokes of tile layers"};
  const Model& now = model();
  const yrs::Transaction transaction = state_->read();
  for (const auto& [id, record] : now.records()) {
    if (record.grid != nullptr &&
        patches::worth_folding(state_->shared_map(id, transaction.get()), transaction.get())) {
      change.folded.push_back(id);
    }
  }
  return change;
}

std::uint64_t Document::client_id() const { return ydoc_id(state_->doc.get()); }

Bytes Document::state_vector() const {
  std::uint32_t size = 0;
  char* data = ytransaction_state_vector_v1(state_->read().get(), &size);
  return take(data, size);
}

Bytes Document::encode(ByteView known) const {
  std::uint32_t size = 0;
  char* data =
      ytransaction_state_diff_v1(state_->read().get(), known.empty() ? nullptr : known.begin(), known.size(), &size);
  return take(data, size);
}

bool Document::has_room_for(std::size_t bytes) {
  if (state_->size_bound + bytes > state_->size_limit && !state_->size_exact) {
    state_->size_bound = encode().size();
    state_->size_exact = true;
  }
  return state_->size_bound + bytes <= state_->size_limit;
}

Change founding_change() {
  const Place place{.order = "a0"};
  RecordChange settings{settings_id(), true, {{"kind", {}, Json("settings")}, {"place", {}, place.json()}}};
  return {"Create the project", {std::move(settings)}};
}

}  // namespace troupe
