#include "client/editor/assets/listing.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/drawn_assets.hpp"

namespace troupe::editor {
namespace {

/// Sorts "Level 9" before "level 10".
std::string sort_key(const Record& record) {
  constexpr std::array<std::string_view, 7> kinds{"folder",  "scene",    "prefab",   "tileset",
                                                  "texture", "pixelart", "vectorart"};
  std::string key(1, static_cast<char>('a' + (std::ranges::find(kinds, record.kind_name()) - kinds.begin())));
  const std::string name = lowered(record.title());
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0 && digits < 10) key.append(10 - digits, '0');
    key.append(name, at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

bool matches(const Record& record, const std::vector<std::string>& words) {
  const std::string name = lowered(record.title());
  return std::ranges::all_of(
      words, [&](const std::string& word) { return name.contains(word) || record.kind_name() == word; });
}

}  // namespace

bool is_listed_part(const Record& part) {
  if (!part.is(Family::part) || part.parent == nullptr) return false;
  return part.is("frame") || part.is("animation") || (!is_drawn_art(*part.parent) && !is_effect(*part.parent));
}

std::vector<RecordId> list_assets(const Model& model, const ListingRequest& request) {
  std::vector<std::string> words;
  for (const auto word : std::views::split(request.query, ' ')) {
    if (!word.empty()) words.push_back(lowered(std::string_view(word)));
  }
  const bool searching = !words.empty();
  std::vector<std::pair<std::string, const Record*>> filed;
  for (const Record* top : children_of(model, searching ? nullptr : model.find_live(request.folder))) {
    walk(*top, [&](const Record& record, std::size_t) {
      const bool folder = record.is(Family::folder);
      const bool has_parts = !folder && !record.holds_objects() && !record.children.empty();
      if ((folder || record.is(Family::scene) || record.is(Family::asset)) && (has_parts || matches(record, words))) {
        filed.emplace_back(sort_key(record), &record);
      }
      return folder && searching;
    });
  }
  std::ranges::stable_sort(filed, {}, &std::pair<std::string, const Record*>::first);

  std::vector<RecordId> ids;
  for (const auto& [key, record] : filed) {
    const bool found = matches(*record, words);
    if (found) ids.push_back(record->id);
    const bool unfolded = found && request.unfolded.contains(record->id);
    // The frames of a texture that was found are mostly named after it, and would bury it.
    if (record->holds_objects() || (found && !unfolded)) continue;
    for (const Record* part : record->children) {
      if (is_listed_part(*part) && (unfolded || matches(*part, words))) ids.push_back(part->id);
    }
  }
  return ids;
}

}  // namespace troupe::editor
