#include "core/scene/asset_shelf.hpp"

#include "core/document/drawn_assets.hpp"
#include "core/document/values.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

/// Deleting a folder takes away what is in it without changing that, so whatever is above a source counts too.
void for_each_above(const Model& model, std::span<const RecordId> sources, const auto& visit) {
  for (const RecordId& id : sources) {
    visit(id);
    const Record* record = model.find(id);
    while (record != nullptr && (record = record->parent) != nullptr) visit(record->id);
  }
}

}  // namespace

const Texture& AssetShelf::texture(const RecordId& id, TileId tile, const Reading& reading) {
  const auto [entry, added] = textures_[id].try_emplace(tile);
  UsedTexture& used = entry->second;
  if (added) {
    used.slot = texture_count_++;
    used.id = id;
    used.tile = tile;
    read_texture(used, reading);
  }
  return used;
}

const Typeface& AssetShelf::typeface(const RecordId& id, const Reading& reading) {
  const auto [entry, added] = typefaces_.try_emplace(id);
  if (added) read_typeface(id, entry->second, reading);
  return entry->second;
}

AssetShelf::Changes AssetShelf::follow(std::span<const RecordId> changed, bool tree_changed, const Reading& reading) {
  Readers stale;
  const auto touch = [&](const RecordId& id) {
    const auto found = readers_.find(id);
    if (found == readers_.end()) return;
    stale.textures.insert_range(found->second.textures);
    stale.typefaces = stale.typefaces || found->second.typefaces;
  };
  Changes changes;
  std::unordered_set<RecordId> sheets;
  for (const RecordId& id : changed) {
    touch(id);
    const Record* record = reading.model.find(id);
    changes.effects = changes.effects || record == nullptr || !record->is(Family::object);
    if (record == nullptr || record->parent == nullptr || !record->is(Family::part)) continue;
    // A frame that comes or moves may have joined an animation.
    if (tree_changed && record->is("frame")) sheets.insert(record->parent->id);
    if (const Record* home = record->home(); home != nullptr && is_drawn_art(*home)) sheets.insert(home->id);
  }
  if (changes.effects) effects_.look_again();
  std::ranges::for_each(sheets, touch);
  if (std::erase_if(awaited_, [&](const std::string& hash) { return open_font(hash, reading.fonts); }) > 0) {
    stale.typefaces = true;
  }

  for (UsedTexture* used : stale.textures) {
    if (read_texture(*used, reading)) changes.textures.insert(used);
  }
  if (!stale.typefaces) return changes;
  for (auto& [id, used] : typefaces_) changes.typefaces |= read_typeface(id, used, reading);
  return changes;
}

void AssetShelf::forget() {
  textures_.clear();
  texture_count_ = 0;
  effects_.look_again();
  typefaces_.clear();
  readers_.clear();
  for (const std::string& hash : std::exchange(awaited_, {})) font_files_.erase(hash);
}

bool AssetShelf::read_texture(UsedTexture& texture, const Reading& reading) {
  std::vector<RecordId> sources;
  Reel fresh = reel_of(reading.model, texture.id, texture.tile, reading.over, &sources, &art_);
  for_each_above(reading.model, sources, [&](const RecordId& id) { readers_[id].textures.insert(&texture); });
  Reel& reel = texture;
  if (fresh == reel) return false;
  reel = std::move(fresh);
  const Picture& first = reel.pictures.front();
  texture.uneven = std::ranges::any_of(reel.pictures, [&](const Picture& picture) {
    return picture.size != first.size || picture.pivot != first.pivot;
  });
  return true;
}

bool AssetShelf::read_typeface(const RecordId& id, Typeface& typeface, const Reading& reading) {
  Typeface fresh;
  std::vector sources{id};
  if (const Record* record = reading.model.find_live(id); record != nullptr && record->is("font")) {
    fresh.font = font_file(record->get(props::font_file), reading.fonts);
    if (fresh.font != nullptr && fresh.font->bitmap() != nullptr) {
      const RecordId sheet = Values(*record, reading.over).get(props::font_texture);
      fresh.sheet = reel_of(reading.model, sheet, {}, reading.over, &sources, &art_).pictures.front();
      if (fresh.sheet.file.empty() && fresh.sheet.art == nullptr) fresh = {};
    }
  }
  for_each_above(reading.model, sources, [&](const RecordId& source) { readers_[source].typefaces = true; });
  const bool changed = fresh.font != typeface.font || fresh.sheet != typeface.sheet;
  typeface = std::move(fresh);
  return changed;
}

std::shared_ptr<const Font> AssetShelf::font_file(std::string_view hash, const FontSource& fonts) {
  if (hash.empty()) return nullptr;
  const auto [entry, added] = font_files_.try_emplace(std::string(hash));
  if (added && !open_font(entry->first, fonts)) awaited_.insert(entry->first);
  return entry->second;
}

/// Returns whether the file was there, sound or not.
bool AssetShelf::open_font(const std::string& hash, const FontSource& fonts) {
  auto bytes = fonts ? fonts(hash) : nullptr;
  if (bytes == nullptr) return false;
  font_files_[hash] = Font::read(std::move(bytes)).value_or(nullptr);
  return true;
}

}  // namespace troupe
