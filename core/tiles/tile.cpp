#include "core/tiles/tile.hpp"

#include <charconv>
#include <ranges>

#include "core/base/text.hpp"

namespace troupe {
namespace {

constexpr double farthest_offset = 1e5;
constexpr std::array<std::pair<std::string_view, bool Tile::*>, 4> flags{
    {{"x", &Tile::flip_x}, {"y", &Tile::flip_y}, {"d", &Tile::flip_diagonal}, {"r", &Tile::turn_120}}};

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

template <class Number>
bool read_pair(std::string_view text, Number& first, Number& second) {
  const std::size_t comma = text.find(',');
  return comma != text.npos && read_number(text.substr(0, comma), first) && read_number(text.substr(comma + 1), second);
}

Result<Tile> read_source(std::string_view word) {
  const std::size_t colon = word.rfind(':');
  Tile tile{RecordId(word.substr(0, colon))};
  if (colon == word.npos) return tile;
  tile.id = TileId::parse(word.substr(colon + 1));
  if (!tile.id || !tile.source) return fail(R"({} is not a tile. Write "TILESET:column,row".)", in_quotes(word));
  return tile;
}

bool read_option(std::string_view word, Tile& tile) {
  for (const auto& [name, flag] : flags) {
    if (word == name) return tile.*flag = true;
  }
  const std::string_view value = word.substr(word.find('=') + 1);
  if (word.starts_with("alpha=")) return read_number(value, tile.alpha);
  return word.starts_with("offset=") && read_pair(value, tile.offset.x, tile.offset.y) &&
         length(tile.offset) <= farthest_offset;
}

}  // namespace

std::optional<TileId> TileId::parse(std::string_view text) {
  TileId id;
  return read_pair(text, id.column, id.row) ? std::optional(id) : std::nullopt;
}

std::string TileId::text() const { return fmt::format("{},{}", column, row); }

std::string TileId::key(std::string_view key) const { return fmt::format("tile/{},{}/{}", column, row, key); }

Result<TileStack> parse_tiles(std::string_view text) {
  TileStack stack;
  bool starts_tile = true;
  for (const auto part : std::views::split(text, ' ')) {
    const std::string_view word(part);
    if (word.empty()) continue;
    if (std::exchange(starts_tile, word == "+")) {
      if (stack.size() == most_stacked_tiles) return fail("A cell holds at most {} tiles.", most_stacked_tiles);
      auto tile = read_source(word);
      TROUPE_TRY(tile);
      stack.push_back(std::move(*tile));
    } else if (word != "+" && !read_option(word, stack.back())) {
      return fail(
          R"({} cannot follow a tile. Use "x", "y", "d", "r", "alpha=0…255", "offset=x,y", or "+" and another tile.)",
          in_quotes(word));
    }
  }
  if (starts_tile && !stack.empty()) return fail(R"(A tile must follow the "+" in {}.)", in_quotes(text));
  return stack;
}

std::string tiles_text(std::span<const Tile> stack) {
  std::string text;
  for (const Tile& tile : stack) {
    text += (text.empty() ? "" : " + ") + tile.source.text();
    if (tile.id) text += ':' + tile.id->text();
    for (const auto& [name, flag] : flags) {
      if (tile.*flag) text += fmt::format(" {}", name);
    }
    if (tile.alpha != 255) text += fmt::format(" alpha={}", tile.alpha);
    if (tile.offset != Vec2{}) text += fmt::format(" offset={},{}", tile.offset.x + 0.0, tile.offset.y + 0.0);
  }
  return text;
}

}  // namespace troupe
