// Tables of text, as spreadsheets and people save them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe::server {

struct CsvRow {
  /// Where it starts, from 1.
  std::int64_t line = 0;
  /// UTF-8, without the blanks outside quotes, and without empty cells at the end.
  std::vector<std::string> cells;
};

struct CsvTable {
  /// Has no cells if no row was taken for the header.
  CsvRow header;
  /// Those below the header that are not blank.
  std::vector<CsvRow> rows;
  /// The file was not Unicode, so its encoding is a guess.
  bool read_as_windows_1252 = false;
};

/// Reads UTF-8, UTF-16 or Windows-1252, with any line ends, and commas, semicolons, tabs or bars between cells. The
/// header is the first row that has a cell for which `is_heading` holds, and titles above it are skipped.
Result<CsvTable> read_csv(ByteView bytes, const std::function<bool(std::string_view)>& is_heading,
                          std::size_t most_rows);

/// Without spaces, tabs and no-break spaces at its ends.
std::string_view without_blanks(std::string_view text);

}  // namespace troupe::server
