#include "core/formats/tiled/cells.hpp"

#include <charconv>

#include "core/base/text.hpp"
#include "core/document/grid.hpp"
#include "core/formats/compression.hpp"
#include "core/formats/tiled/values.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

constexpr std::size_t most_distinct_tiles = std::size_t{1} << 20;

std::optional<Compression> compression_named(std::string_view name) {
  if (name == "zlib") return Compression::zlib;
  if (name == "gzip") return Compression::gzip;
  return name == "zstd" ? std::optional(Compression::zstd) : std::nullopt;
}

/// Errors are clauses about the layer.
class CellReader {
 public:
  CellReader(const Json& layer, const TileNamer& name_tile, ImportBuilder& builder)
      : encoding_(lowered(text_at(layer, "encoding", "csv"))),
        compression_(lowered(text_at(layer, "compression"))),
        name_tile_(name_tile),
        builder_(builder) {}

  /// `block` is a layer or a chunk.
  Result<> read(const Json& block, Vec2 corner, Vec2 size) {
    const Json* data = member(block, "data");
    if (data == nullptr || data->is_null()) return {};
    // A list that `read_source` did not take for one of whole numbers.
    const std::string list = data->is_string() ? "" : to_text(*data);
    std::string_view text = data->is_string() ? std::string_view(data->get_string()) : list;
    if (list.ends_with(']')) text.remove_suffix(1);
    if (text.find_first_not_of("[ \t\r\n") == text.npos) return {};

    const Box reach{Vec2{-1, -1} * Grid::reach, Vec2{1, 1} * Grid::reach};
    if (size.x < 1 || size.y < 1 || size != Vec2{std::floor(size.x), std::floor(size.y)})
      return fail("its size is {} x {} cells", size.x, size.y);
    if (!reach.contains(corner) || !reach.contains(corner + size))
      return fail("its cells lie past the limit of {} from the origin", Grid::reach);
    corner_ = cell_ = {static_cast<int>(corner.x), static_cast<int>(corner.y)};
    width_ = static_cast<int>(size.x);
    count_ = static_cast<std::size_t>(size.x * size.y);
    if (text.starts_with('[')) return read_list(text.substr(1));
    if (encoding_ == "base64") return read_base64(text);
    if (encoding_ != "csv" && encoding_ != "xml") return fail("its encoding {} is unknown", in_quotes(encoding_));
    return read_list(text);
  }

  Grid take() && { return std::move(grid_); }

 private:
  Result<> read_list(std::string_view text) {
    const auto divides = [](char c) { return c == ',' || c == '"' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
    std::size_t found = 0;
    for (const char* at = text.begin(); (at = std::find_if_not(at, text.end(), divides)) != text.end(); ++found) {
      const std::string_view word(at, std::find_if(at, text.end(), divides));
      at = word.end();
      if (found >= count_) continue;
      std::uint32_t gid = 0;
      if (const auto [end, error] = std::from_chars(word.begin(), word.end(), gid); error != std::errc() || end != at) {
        const double number = parse_number(word).value_or(0.5);
        if (number != std::floor(number) || number < INT32_MIN || number > UINT32_MAX)
          return fail("the cell {},{} is {}, which is no tile's number", cell_.x, cell_.y, in_quotes(word));
        gid = gid_of(number);
      }
      TROUPE_TRY(put(gid));
    }
    if (found != count_) return fail("it has {}, but its size calls for {}", counted(found, "cell"), count_);
    return {};
  }

  Result<> read_base64(std::string_view text) {
    auto bytes = from_loose_base64(text);
    if (!bytes) return fail("its data is not base64");
    if (!compression_.empty()) {
      const auto method = compression_named(compression_);
      if (!method) return fail("its compression {} is unknown", in_quotes(compression_));
      if (!builder_.make_room(4 * count_)) return fail("its {} cells pass the limit of 1 GiB decompressed", count_);
      auto plain = decompress(*bytes, *method, 4 * count_);
      TROUPE_TRY(plain);
      bytes = std::move(*plain);
    }
    if (bytes->size() != 4 * count_)
      return fail("it has {} bytes, but its size calls for {}", bytes->size(), 4 * count_);
    for (std::size_t at = 0; at < bytes->size(); at += 4) {
      std::uint32_t gid = 0;
      for (std::size_t i = 4; i-- > 0;) gid = gid << 8 | static_cast<unsigned char>((*bytes)[at + i]);
      TROUPE_TRY(put(gid));
    }
    return {};
  }

  Result<> put(std::uint32_t gid) {
    const Cell cell = cell_;
    if (++cell_.x == corner_.x + width_) cell_ = {corner_.x, cell_.y + 1};
    if ((gid & ~gid_flags) == 0) return {};
    const auto [entry, added] = inks_.try_emplace(gid);
    if (added) {
      if (inks_.size() > most_distinct_tiles)
        return fail("it passes the limit of {} different tiles", most_distinct_tiles);
      if (const std::string text = name_tile_(gid); !text.empty()) entry->second = grid_.ink(text);
    }
    if (entry->second != 0) grid_.set(cell, entry->second);
    if (grid_.chunks().size() <= Grid::most_chunks) return {};
    return fail("it passes the limit of {} cells", Grid::most_chunks * Grid::chunk_side * Grid::chunk_side);
  }

  std::string encoding_;
  std::string compression_;
  const TileNamer& name_tile_;
  ImportBuilder& builder_;
  Grid grid_;
  std::unordered_map<std::uint32_t, Grid::Ink> inks_;
  /// Of the block in hand.
  Cell corner_;
  Cell cell_;
  int width_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

Result<Grid> read_cells(const Json& layer, const Json& map, const TileNamer& name_tile, ImportBuilder& builder) {
  const std::string title = in_quotes(text_at(layer, "name"));
  CellReader reader(layer, name_tile, builder);
  const Vec2 origin = vector_at(layer, "x", "y");
  const auto whole_layer =
      reader.read(layer, origin, vector_at(layer, "width", "height", vector_at(map, "width", "height")));
  if (!whole_layer) return fail("In the layer {}, {}.", title, whole_layer.error().message);
  for (const Json& chunk : array_at(layer, "chunks")) {
    const Vec2 corner = vector_at(chunk, "x", "y");
    if (const auto read = reader.read(chunk, origin + corner, vector_at(chunk, "width", "height")); !read)
      return fail("In the chunk at {},{} of the layer {}, {}.", corner.x, corner.y, title, read.error().message);
  }
  return std::move(reader).take();
}

std::optional<Bytes> from_loose_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  while (digits.size() % 4 != 0) digits += '=';
  return from_base64(digits);
}

std::string cells_text(std::span<const std::uint32_t> gids, std::size_t width, std::string_view encoding,
                       std::string_view compression) {
  std::string text;
  if (encoding == "base64") {
    text.reserve(4 * gids.size());
    for (const std::uint32_t gid : gids) {
      for (int shift = 0; shift < 32; shift += 8) text += static_cast<char>(gid >> shift);
    }
    const auto method = compression_named(compression);
    return to_base64(method ? compress(text, *method) : text);
  }
  for (std::size_t i = 0; i < gids.size(); ++i) {
    if (i > 0) text += i % width == 0 ? ",\n" : ",";
    text += fmt::format_int(gids[i]).c_str();
  }
  return text;
}

}  // namespace troupe::tiled
