#include "core/commands/library.hpp"

#include "core/commands/plan.hpp"
#include "core/commands/references.hpp"
#include "core/library/content.hpp"

namespace troupe {
namespace {

struct Library {
  Model model;
  std::vector<LibraryItem> items;
};

/// The content is our own, and a test builds it, so a fault in it is ours.
template <class T>
T sound(Result<T> result) {
  if (!result) throw std::logic_error("The built-in library is faulty. " + result.error().message);
  return *std::move(result);
}

Library build_library() {
  JsonArray steps;
  for (const EmbeddedFile& file : library_content()) {
    if (!file.path.ends_with(".json")) continue;
    for (Json& step : sound(embedded_steps(library_content(), file.path))) steps.push_back(std::move(step));
  }
  std::vector<std::pair<std::string, std::string>> offered;
  for (Json& step : steps) {
    if (member(step, "about") != nullptr) offered.emplace_back(text_at(step, "as"), text_at(step, "about"));
    step.as_object().erase("about");
  }
  Document document;
  sound(document.commit(founding_change()));
  std::size_t made = 0;
  const Planned planned = sound(try_plan(document, JsonObject{{"steps", std::move(steps)}},
                                         [&] { return RecordId(fmt::format("lib{:09}", ++made)); }));
  sound(document.commit(planned.change));
  Library library{Model::from_json(document.model().live_json())};
  for (auto& [alias, about] : offered)
    library.items.push_back({library.model.find(planned.aliases.at(alias)), std::move(about)});
  return library;
}

const Library& library() {
  static const Library built = build_library();
  return built;
}

void gather(const Record& asset, std::unordered_set<const Record*>& seen, std::vector<const Record*>& found) {
  if (!seen.insert(&asset).second) return;
  walk(asset, [&](const Record& record, std::size_t) {
    for_each_reference(record, [&](std::string_view, const RecordId& id) {
      const Record* used = library_model().find(id);
      if (used != nullptr && used->home() != nullptr) gather(*used->home(), seen, found);
    });
    return true;
  });
  found.push_back(&asset);
}

}  // namespace

const Model& library_model() { return library().model; }
std::span<const LibraryItem> library_items() { return library().items; }

std::vector<const Record*> with_what_it_uses(const Record& asset) {
  std::unordered_set<const Record*> seen;
  std::vector<const Record*> found;
  gather(asset, seen, found);
  return found;
}

std::set<std::string> library_files_for(const Json& plan) {
  std::set<std::string_view> names;
  for (const Json& step : array_at(plan, "steps")) {
    if (text_at(step, "command") == "use_library") names.insert(text_at(step, "name"));
  }
  std::set<std::string> hashes;
  if (names.empty()) return hashes;
  for (const Record* item : library_model().listed(Family::asset)) {
    if (!names.contains(item->title())) continue;
    for (const Record* asset : with_what_it_uses(*item)) {
      if (const Text hash = asset->get(props::file); !hash.empty()) hashes.emplace(hash);
    }
  }
  return hashes;
}

}  // namespace troupe
