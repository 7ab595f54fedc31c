#include "core/schema/kind.hpp"

#include <algorithm>
#include <charconv>

#include "core/schema/declaring.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe {
namespace {

std::vector<Kind> declare_kinds() {
  using namespace props;
  using namespace declaring;
  std::vector kinds{kind_with({"settings", "Project settings", Family::settings, "What holds for the whole project."},
                              start_scene, game_title, game_size, scaling, fullscreen),
                    kind_with({.name = "scene",
                               .label = "Scene",
                               .family = Family::scene,
                               .help = "A level or a screen: a tree of objects.",
                               .example = R"({"background": "#87ceeb"})",
                               .holds_objects = true},
                              background, sort_y, parallax_origin, gravity)};
  kinds.append_range(asset_kinds());
  kinds.append_range(object_kinds());
  for (const auto group : {tile_kinds, game_kinds, physics_kinds, graph_kinds, media_kinds, art_kinds})
    kinds.append_range(group());
  kinds.push_back(
      kind_with({"comment", "Comment", Family::comment, "Starts a thread. The `comment` command makes one."}, remark,
                pinned_to, pinned_at, resolved, author, by_agent, written_at));
  kinds.push_back(
      kind_with({"reply", "Reply", Family::comment, "Stands under a comment. The `reply` command makes one."}, remark,
                author, by_agent, written_at));
  return kinds;
}

/// With no leading zero, so that a tile has one key.
bool is_tile_coordinate(std::string_view digits) {
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  return error == std::errc() && end == digits.end() && (digits.size() == 1 || digits.front() != '0');
}

}  // namespace

std::optional<TileKey> TileKey::parse(std::string_view whole) {
  constexpr std::string_view prefix = "tile/";
  if (!whole.starts_with(prefix)) return std::nullopt;
  whole.remove_prefix(prefix.size());
  const std::size_t slash = whole.find('/');
  const std::string_view tile = whole.substr(0, slash);
  const std::size_t comma = tile.find(',');
  if (slash == whole.npos || comma == tile.npos) return std::nullopt;
  if (!is_tile_coordinate(tile.substr(0, comma)) || !is_tile_coordinate(tile.substr(comma + 1))) return std::nullopt;
  return TileKey{tile, whole.substr(slash + 1)};
}

bool is_free_key(const Kind* kind, std::string_view key) {
  if (const auto tile = TileKey::parse(key); tile && kind != nullptr && !kind->tile_fields.empty()) key = tile->key;
  return key.starts_with(custom_key_prefix) || key.starts_with(custom_type_prefix) ||
         key.starts_with(source_key_prefix) ||
         (kind != nullptr &&
          std::ranges::any_of(kind->open_prefixes, [&](Text prefix) { return key.starts_with(prefix); }));
}

const Field* Kind::field(std::string_view key) const {
  const auto tile = tile_fields.empty() ? std::nullopt : TileKey::parse(key);
  const std::vector<Field>& among = tile ? tile_fields : fields;
  const auto found = std::ranges::find(among, tile ? tile->key : key, &Field::key);
  return found == among.end() ? nullptr : &*found;
}

std::span<const Kind> all_kinds() {
  static const std::vector<Kind> kinds = declare_kinds();
  return kinds;
}

const Kind* find_kind(std::string_view name) {
  const auto kinds = all_kinds();
  const auto found = std::ranges::find(kinds, name, &Kind::name);
  return found == kinds.end() ? nullptr : &*found;
}

}  // namespace troupe
