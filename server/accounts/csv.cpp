#include "server/accounts/csv.hpp"

#include <algorithm>
#include <optional>

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t most_columns = 500;
constexpr std::size_t most_titles = 20;
constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// The decoder drops half a character, which would change a name or a password unnoticed.
bool has_every_unit(std::string_view text, ByteView utf16) {
  std::size_t units = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte & 0xc0U) != 0x80) units += byte >= 0xf0 ? 2 : 1;
  }
  return units == utf16.size() / 2;
}

Result<std::string> decode(ByteView bytes, bool& guessed) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    return fail("This is a spreadsheet's own file. Save it as CSV first.");
  const bool big_endian = bytes.starts_with("\xfe\xff") || bytes.starts_with('\0');
  const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == '\0');
  guessed = !big_endian && !little_endian && !bytes.starts_with(utf8_mark) && !is_storable_text(bytes);
  std::string text(bytes);
  if (guessed) text = from_windows_1252(bytes);
  if (big_endian || little_endian) text = from_utf16(bytes, big_endian);
  const bool whole = !(big_endian || little_endian) || has_every_unit(text, bytes);
  if (!whole || !is_storable_text(text)) return fail("This file is not text, or is damaged. Save it as CSV in UTF-8.");
  while (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  // The end-of-file mark of DOS.
  if (text.ends_with('\x1a')) text.pop_back();
  return text;
}

class Scanner {
 public:
  Scanner(std::string_view text, char separator) : text_(text), ends_{separator, '\r', '\n'} {}

  /// The next row that is not blank; one with no cells at the end.
  Result<CsvRow> next() {
    CsvRow row;
    while (row.cells.empty() && !text_.empty()) {
      row.line = line_;
      for (std::size_t column = 0; true; ++column) {
        Result<std::string> cell = next_cell();
        TROUPE_TRY(cell);
        if (!cell->empty()) {
          if (column >= most_columns) return fail("Line {} has more than {} columns.", row.line, most_columns);
          row.cells.resize(column);
          row.cells.push_back(std::move(*cell));
        }
        if (!skip(ends_.front())) break;
      }
      skip('\r');
      skip('\n');
      ++line_;
    }
    return row;
  }

 private:
  bool skip(char letter) {
    if (!text_.starts_with(letter)) return false;
    text_.remove_prefix(1);
    return true;
  }

  std::string_view take_plain() {
    const std::string_view plain = text_.substr(0, text_.find_first_of(ends_));
    text_.remove_prefix(plain.size());
    return without_blanks(plain);
  }

  Result<std::string> next_cell() {
    text_.remove_prefix(std::min(text_.find_first_not_of(' '), text_.size()));
    if (!skip('"')) return std::string(take_plain());
    const std::int64_t start = line_;
    std::string cell;
    while (!skip('"') || text_.starts_with('"')) {
      if (text_.empty()) return fail("The quote that opens on line {} is never closed.", start);
      if (text_.starts_with('\n') || (text_.starts_with('\r') && !text_.starts_with("\r\n"))) ++line_;
      cell += text_.front();
      text_.remove_prefix(1);
    }
    if (!take_plain().empty())
      return fail("Line {} has text after a closing quote. Inside quotes, write a quote twice.", line_);
    return without_blanks(cell).empty() ? std::string() : cell;
  }

  std::string_view text_;
  /// The separator, then the line ends.
  std::string ends_;
  std::int64_t line_ = 1;
};

}  // namespace

std::string_view without_blanks(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\u00a0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

Result<CsvTable> read_csv(ByteView bytes, const std::function<bool(std::string_view)>& is_heading,
                          std::size_t most_rows) {
  CsvTable table;
  const Result<std::string> text = decode(bytes, table.read_as_windows_1252);
  TROUPE_TRY(text);

  // The separator is the one that gives the header the most cells.
  std::optional<Scanner> body;
  for (const char separator : {',', ';', '\t', '|'}) {
    Scanner scanner(*text, separator);
    for (std::size_t count = 0; count <= most_titles; ++count) {
      const Result<CsvRow> row = scanner.next();
      if (!row) break;
      if (std::ranges::none_of(row->cells, is_heading)) continue;
      if (row->cells.size() > table.header.cells.size()) {
        table.header = *row;
        body = scanner;
      }
      break;
    }
  }
  while (body) {
    Result<CsvRow> row = body->next();
    TROUPE_TRY(row);
    if (row->cells.empty()) break;
    if (table.rows.size() == most_rows) return fail("A file may have {} rows. Split this one.", most_rows);
    table.rows.push_back(std::move(*row));
  }
  return table;
}

}  // namespace troupe::server
