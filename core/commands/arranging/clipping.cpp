#include "core/commands/arranging/clipping.hpp"

#include "core/base/text.hpp"
#include "core/commands/arranging/commands.hpp"
#include "core/commands/references.hpp"
#include "core/document/order.hpp"
#include "core/tiles/layout.hpp"

namespace troupe {
namespace {

constexpr std::string_view opening = R"({"troupeClipping":)";
constexpr double clipping_version = 1;

/// Writes records as a clipping holds them, and remembers the assets that they name.
class Copier {
 public:
  explicit Copier(const Model& model) : model_(model) {}

  void add_whole(const Record& record) {
    if (wanted_.insert(&record).second) waiting_.push_back(&record);
  }

  void add_object(const Record& object) {
    // Objects that name their own prefab cannot stand both in it and beside it.
    wanted_.insert(object.home());
    const Record* tilemap = needs_outer_tilemap(object) ? tilemap_of(object) : nullptr;
    if (tilemap != nullptr && !records_.contains(tilemap->id.text())) {
      add_one(*tilemap);
      put(*tilemap, nullptr);
    }
    add_tree(object);
    put(object, tilemap);
  }

  JsonObject finish() {
    while (!waiting_.empty()) {
      const Record& whole = *waiting_.front();
      waiting_.pop_front();
      add_tree(whole);
      put(whole, nullptr);
    }
    return std::move(records_);
  }

 private:
  void add_one(const Record& record) {
    JsonObject stored = record.stored();
    stored["place"] = Place{record.parent != nullptr ? record.parent->id : RecordId(), record.place.order}.json();
    records_[record.id.text()] = std::move(stored);
    for_each_reference(record, [&](std::string_view, const RecordId& id) {
      const Record* named = model_.find_live(id);
      const bool in_asset = named != nullptr && (named->is(Family::asset) || named->is(Family::part));
      if (in_asset && named->home() != nullptr) add_whole(*named->home());
    });
  }

  void add_tree(const Record& top) {
    walk(top, [&](const Record& record, std::size_t) {
      add_one(record);
      return true;
    });
  }

  /// Stands a copied record under `parent`, where it is in its scene.
  void put(const Record& record, const Record* parent) {
    JsonObject& stored = records_[record.id.text()].as_object();
    order_ = order_between(order_, "");
    stored["place"] = Place{parent != nullptr ? parent->id : RecordId(), order_}.json();
    if ((!record.is(Family::object) && !record.is("vectorshape")) || record.parent == parent) return;
    const Transform inward = parent != nullptr ? parent->world().inverse().value_or(Transform{}) : Transform{};
    const Pose pose = (inward * record.world()).pose(record.pose());
    stored[props::position.key] = to_json(tidy(pose.position));
    if (record.pose().rotation != tidy(pose.rotation)) stored[props::rotation.key] = tidy(pose.rotation);
    if (record.pose().scale != tidy(pose.scale)) stored[props::scale.key] = to_json(tidy(pose.scale));
  }

  const Model& model_;
  JsonObject records_;
  std::string order_;
  std::unordered_set<const Record*> wanted_;
  std::deque<const Record*> waiting_;
};

std::unexpected<Error> damaged(std::string_view how) {
  return fail("What is on the clipboard came from Troupe, but {}. Copy it again.", how);
}

}  // namespace

JsonObject copied_records(const Model& model, std::span<const Record* const> chosen) {
  Copier copier(model);
  for (const Record* record : chosen) {
    const bool whole = record->is(Family::scene) || record->is(Family::asset) ||
                       (record->is(Family::part) && !record->is("vectorshape"));
    if (!whole) copier.add_object(*record);
    if (whole && record->home() != nullptr) copier.add_whole(*record->home());
  }
  return copier.finish();
}

Result<std::string> Clipping::text() const {
  JsonObject whole{{"troupeClipping", clipping_version}};
  if (!bounds.empty()) whole["bounds"] = JsonObject{{"min", to_json(bounds.min)}, {"max", to_json(bounds.max)}};
  whole["records"] = records;
  std::string bare = to_text(whole);
  if (bare.size() > most_clipping_bytes) {
    return fail("That is too much for the clipboard, which takes {} MiB. Copy it in parts.",
                most_clipping_bytes / limits::mebibyte);
  }
  if (files.empty()) return bare;
  std::vector<std::pair<std::size_t, std::string>> by_size;
  by_size.reserve(files.size());
  for (const auto& [hash, bytes] : files) by_size.emplace_back(bytes.size(), hash);
  std::ranges::sort(by_size);
  JsonObject& carried = whole["files"].emplace_object();
  std::size_t size = bare.size();
  for (const auto& [length, hash] : by_size) {
    constexpr std::size_t wrapping = 96;
    size += length / 3 * 4 + wrapping;
    if (size <= most_clipping_bytes) carried[hash] = to_base64(files.at(hash));
  }
  return to_text(whole);
}

Result<Clipping> Clipping::parse(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  if (text.empty()) return fail("There is nothing to paste. Copy some objects first.");
  if (!text.starts_with(opening)) {
    return fail("The clipboard holds other text ({}), not objects that were copied in Troupe.",
                in_quotes(printable(text.substr(0, 200), 24)));
  }
  if (text.size() > 2 * most_clipping_bytes) return damaged("it is larger than any that Troupe writes");
  Result<Json> whole = parse_json(text);
  if (!whole) return damaged("it is cut short or damaged");
  if (number_at(*whole, "troupeClipping") > clipping_version) {
    return fail("What is on the clipboard was copied in a later version of Troupe. Update this one to paste it.");
  }
  if (object_at(*whole, "records").empty()) return damaged("it has no records");
  Clipping clipping{std::move(whole->at("records").as_object())};
  for (const char* corner : {"min", "max"}) {
    if (const auto point = as_vec2(object_at(*whole, "bounds").if_contains(corner))) clipping.bounds.add(*point);
  }
  for (const auto& [hash, encoded] : object_at(*whole, "files")) {
    auto bytes = encoded.is_string() ? from_base64(encoded.get_string()) : std::nullopt;
    if (!bytes || sha256(*bytes) != std::string_view(hash)) return damaged("one of its files is damaged");
    clipping.files.emplace(hash, std::move(*bytes));
  }
  return clipping;
}

}  // namespace troupe
