#include "core/tiles/rows.hpp"

#include "core/base/text.hpp"
#include "core/tiles/brushes.hpp"

namespace troupe {
namespace {

constexpr std::string_view plain_characters =
    "#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%&*+=-~^$!?:;<>/|()[]{}_,'`";
/// Accented letters, and then ideographs.
constexpr std::size_t first_letter = 0x100;
constexpr std::size_t letters = 0xB0;
constexpr std::size_t first_ideograph = 0x4E00;
constexpr std::size_t most_characters = plain_characters.size() + letters + 0x5000;

std::string character(std::size_t number) {
  if (number < plain_characters.size()) return {plain_characters[number]};
  number -= plain_characters.size();
  const auto tail = [](std::size_t bits) { return static_cast<char>(0x80 | (bits & 0x3F)); };
  if (number < letters) return {static_cast<char>(0xC0 | (first_letter + number) >> 6), tail(first_letter + number)};
  const std::size_t code = first_ideograph + number - letters;
  return {static_cast<char>(0xE0 | code >> 12), tail(code >> 6), tail(code)};
}

}  // namespace

std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  return text.substr(0, size);
}

JsonObject TileRows::json() const {
  JsonObject entries;
  for (const auto& [key, value] : legend) entries[key] = value;
  JsonObject json;
  json["at"] = JsonArray{at.x, at.y};
  json["rows"] = JsonArray(rows.begin(), rows.end());
  json["legend"] = std::move(entries);
  return json;
}

Result<TileRows> read_rows(const Grid& grid, const CellBox& area) {
  if (area.empty()) return TileRows{};
  TROUPE_TRY(check_brush_area(area));
  TileRows read{.at = area.min};
  std::unordered_map<std::uint32_t, std::string> characters{{0, std::string(empty_character)}};
  for (int y = area.min.y; y <= area.max.y; ++y) {
    std::string& row = read.rows.emplace_back();
    for (int x = area.min.x; x <= area.max.x; ++x) {
      const std::uint32_t value = grid.paint_at({x, y}).value;
      const auto [entry, fresh] = characters.try_emplace(value);
      if (fresh) {
        if (read.legend.size() == most_characters)
          return fail("The area holds more than {} different values. Read a smaller one.", most_characters);
        entry->second = character(read.legend.size());
        read.legend[entry->second] = grid.values()[value];
      }
      row += entry->second;
    }
  }
  return read;
}

Result<Grid> patch_of(const TileRows& rows) {
  Grid patch;
  std::unordered_map<std::string_view, Grid::Ink> inks{{empty_character, patch.ink("")}, {skip_character, 0}};
  for (const auto& [key, value] : rows.legend) inks[key] = patch.ink(value);
  for (std::size_t y = 0; y < rows.rows.size(); ++y) {
    Cell cell = rows.at + Cell{0, static_cast<int>(y)};
    for (std::string_view rest = rows.rows[y]; !rest.empty(); ++cell.x) {
      const std::string_view next = first_character(rest);
      rest.remove_prefix(next.size());
      const auto ink = inks.find(next);
      if (ink == inks.end()) {
        return fail(R"(Row {} has {} as character {}, which is not in the "legend". "." erases, and " " skips a cell.)",
                    y + 1, in_quotes(next), cell.x - rows.at.x + 1);
      }
      if (ink->second == 0) continue;
      TROUPE_TRY(check_reach(cell));
      patch.set(cell, ink->second);
      if (patch.written() > most_brush_cells || patch.chunks().size() > Grid::most_chunks)
        return fail("The rows hold more than one step may paint: {} cells that lie together.", most_brush_cells);
    }
  }
  return patch;
}

}  // namespace troupe
