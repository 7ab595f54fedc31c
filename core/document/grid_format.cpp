// A patch as bytes, which docs/records.md describes.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/grid.hpp"

namespace troupe {
namespace {

constexpr std::uint64_t version = 1;
/// A shorter run of one Paint costs no more when it is listed.
constexpr std::size_t shortest_run = 3;

void put(Bytes& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

std::uint64_t zigzag(std::int64_t number) { return number < 0 ? -2 * number - 1 : 2 * number; }

/// Numbers things from zero in the order in which they are first met.
template <class T>
struct Table {
  std::map<T, std::uint32_t> numbers;
  std::vector<T> entries;

  std::uint32_t number(const T& entry) {
    const auto [found, fresh] = numbers.try_emplace(entry, static_cast<std::uint32_t>(entries.size()));
    if (fresh) entries.push_back(entry);
    return found->second;
  }
};

void put_runs(Bytes& bytes, std::span<const std::uint32_t> cells) {
  const auto run_at = [&](std::size_t start) {
    std::size_t end = start;
    while (end < cells.size() && cells[end] == cells[start]) ++end;
    return end - start;
  };
  for (std::size_t at = 0; at < cells.size();) {
    std::size_t length = run_at(at);
    const bool listed = length < shortest_run;
    while (listed && at + length < cells.size() && run_at(at + length) < shortest_run) ++length;
    put(bytes, length << 1 | std::size_t{listed});
    for (const std::uint32_t cell : cells.subspan(at, listed ? length : 1)) put(bytes, cell);
    at += length;
  }
}

/// After a fault it gives only zeros.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  bool failed() const { return failed_; }
  bool finished() const { return !failed_ && rest_.empty(); }
  void require(bool condition) { failed_ = failed_ || !condition; }

  /// One of less than `limit`.
  std::uint64_t number(std::uint64_t limit) {
    std::uint64_t number = 0;
    for (int shift = 0; !failed_; shift += 7) {
      require(!rest_.empty() && shift < 63);
      if (failed_) break;
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) break;
    }
    require(number < limit);
    return failed_ ? 0 : number;
  }
  /// Of things that each take a byte at least.
  std::size_t count() { return number(rest_.size()); }
  std::string_view text() {
    const std::string_view text = take(count());
    require(is_storable_text(text));
    return text;
  }
  std::int32_t coordinate() {
    const auto folded = static_cast<std::int32_t>(number(2 * Grid::reach / Grid::chunk_side));
    return folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
  }

 private:
  std::string_view take(std::size_t length) {
    require(length <= rest_.size());
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  ByteView rest_;
  bool failed_ = false;
};

/// By their numbers in the patch, where zero is unwritten.
std::vector<Grid::Ink> read_paints(Reader& reader, Grid& grid) {
  std::vector<std::string_view> values;
  for (std::size_t left = reader.count(); left > 0 && !reader.failed(); --left) values.push_back(reader.text());
  std::vector<Paint> strokes;
  for (std::size_t left = reader.count(); left > 0 && !reader.failed(); --left) {
    const Stamp stamp{reader.number(Stamp::most + 1), reader.number(Stamp::most + 1)};
    strokes.push_back({0, static_cast<std::uint32_t>(reader.number(std::uint64_t{1} << 32)), stamp});
  }
  std::vector<Grid::Ink> inks{0};
  for (std::size_t left = reader.count(); left > 0; --left) {
    const std::size_t value = reader.number(values.size());
    const std::size_t stroke = reader.number(strokes.size());
    if (reader.failed()) break;
    inks.push_back(grid.ink(values[value], strokes[stroke].stroke, strokes[stroke].stamp));
  }
  return inks;
}

}  // namespace

Bytes Grid::encode() const {
  std::vector<Cell> places;
  for (const auto& [place, chunk] : chunks_) {
    if (chunk.written > 0) places.push_back(place);
  }
  std::ranges::sort(places);

  Table<std::uint32_t> values;
  Table<std::pair<Stamp, std::uint32_t>> strokes;
  std::vector<std::uint32_t> numbers(paints_.size());
  std::uint32_t paint_count = 0;
  Bytes paints;
  Bytes chunks;
  for (const Cell place : places) {
    auto cells = chunks_.at(place).inks;
    for (Ink& cell : cells) {
      if (cell != 0 && numbers[cell] == 0) {
        numbers[cell] = ++paint_count;
        put(paints, values.number(paints_[cell].value));
        put(paints, strokes.number({paints_[cell].stamp, paints_[cell].stroke}));
      }
      cell = numbers[cell];
    }
    put(chunks, zigzag(place.x));
    put(chunks, zigzag(place.y));
    put_runs(chunks, cells);
  }

  Bytes bytes;
  put(bytes, version);
  put(bytes, values.entries.size());
  for (const std::uint32_t value : values.entries) {
    put(bytes, values_[value].size());
    bytes += values_[value];
  }
  put(bytes, strokes.entries.size());
  for (const auto& [stamp, stroke] : strokes.entries) {
    for (const std::uint64_t number : {stamp.count, stamp.client, std::uint64_t{stroke}}) put(bytes, number);
  }
  put(bytes, paint_count);
  bytes += paints;
  put(bytes, places.size());
  return bytes += chunks;
}

std::optional<Grid> Grid::decode(ByteView bytes) {
  Reader reader(bytes);
  reader.require(reader.number(version + 1) == version);
  Grid grid;
  const std::vector<Ink> inks = read_paints(reader, grid);
  for (std::size_t left = reader.number(most_chunks + 1); left > 0 && !reader.failed(); --left) {
    Chunk& chunk = grid.chunks_[Cell{reader.coordinate(), reader.coordinate()}];
    for (std::size_t at = 0; at < chunk.inks.size() && !reader.failed();) {
      const std::size_t head = reader.number(2 * (chunk.inks.size() - at + 1));
      reader.require(head >= 2);
      Ink ink = 0;
      for (std::size_t step = 0; step < head / 2; ++step) {
        if (step == 0 || head % 2 == 1) ink = inks[reader.number(inks.size())];
        grid.write(chunk, at++, ink);
      }
    }
  }
  return reader.finished() ? std::optional(std::move(grid)) : std::nullopt;
}

}  // namespace troupe
