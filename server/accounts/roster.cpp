#include "server/accounts/roster.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "protocol/sizes.hpp"
#include "server/accounts/credentials.hpp"
#include "server/accounts/csv.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t most_people = 5000;
/// Each of these takes a slow hash, and the answer must come before the client gives up.
constexpr std::size_t most_given_passwords = 200;

enum class Column { name, password, admin, quota, role };
using Columns = std::map<Column, std::size_t>;

std::optional<Column> column_named(std::string_view heading) {
  using enum Column;
  using Known = std::pair<std::string_view, Column>;
  static constexpr auto known = std::to_array<Known>({{"name", name},
                                                      {"username", name},
                                                      {"user", name},
                                                      {"account", name},
                                                      {"accountname", name},
                                                      {"login", name},
                                                      {"password", password},
                                                      {"admin", admin},
                                                      {"administrator", admin},
                                                      {"quota", quota},
                                                      {"quotabytes", quota},
                                                      {"role", role}});
  std::string word = lowered(without_blanks(heading));
  std::erase_if(word, [](char letter) { return std::string_view(" _-\r\n").contains(letter); });
  const auto* const found = std::ranges::find(known, word, &Known::first);
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

Result<Columns> read_header(const CsvRow& header, bool has_project, std::vector<std::string>& warnings) {
  if (header.cells.empty()) {
    return fail(
        R"(This file has no header with a column "name". Start it with a line such as: name,password,admin,quota)");
  }
  Columns columns;
  for (std::size_t index = 0; index < header.cells.size(); ++index) {
    const std::string& heading = header.cells[index];
    const std::optional<Column> column = column_named(heading);
    if (column == Column::role && !has_project) {
      warnings.push_back(fmt::format("The column {} is ignored, since no project is chosen.", in_quotes(heading)));
    } else if (!column) {
      if (!heading.empty()) warnings.push_back(fmt::format("The column {} is ignored.", in_quotes(heading)));
    } else if (const auto [other, added] = columns.emplace(*column, index); !added) {
      return fail("The columns {} and {} on line {} mean the same. Remove or rename one.",
                  in_quotes(header.cells[other->second]), in_quotes(heading), header.line);
    }
  }
  return columns;
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lowered(text);
  const auto among = [&](std::initializer_list<std::string_view> words) { return std::ranges::contains(words, word); };
  if (among({"yes", "y", "true", "1", "x"})) return true;
  if (among({"no", "n", "false", "0", ""})) return false;
  return std::nullopt;
}

/// The sentences for what is wrong go to `faults`. The name is left empty if it cannot be used.
Roster::Person read_person(const CsvRow& row, const Columns& columns, std::vector<std::string>& faults) {
  const auto whole = [&](Column column) -> std::string_view {
    const auto found = columns.find(column);
    return found != columns.end() && found->second < row.cells.size() ? row.cells[found->second] : std::string_view();
  };
  const auto cell = [&](Column column) { return without_blanks(whole(column)); };
  Roster::Person person{.line = row.line, .password = std::string(whole(Column::password))};

  std::string name(cell(Column::name));
  // Spreadsheets curl an apostrophe as it is typed, and pasted names bring no-break spaces.
  for (const auto& [fancy, plain] : {std::pair<std::string_view, std::string_view>("\u2019", "'"), {"\u00a0", " "}}) {
    for (auto at = name.find(fancy); at < 256; at = name.find(fancy, at)) name.replace(at, fancy.size(), plain);
  }
  if (const Result<> checked = check_account_name(name); checked) {
    person.name = name;
  } else {
    faults.push_back(name.empty() ? "The name is missing." : checked.error().message);
  }
  if (const Result<> checked = check_password(person.password); !checked && !person.password.empty())
    faults.push_back(checked.error().message);

  // A cell is not quoted back, since in a row that has slipped it may be a password.
  const std::optional<bool> admin = parse_flag(cell(Column::admin));
  if (!admin) faults.emplace_back(R"("admin" must be yes, no or empty.)");
  person.admin = admin.value_or(false);
  person.quota_bytes = protocol::parse_size(cell(Column::quota));
  if (!person.quota_bytes && !cell(Column::quota).empty())
    faults.emplace_back(R"("quota" must be a size such as 500 MB or 1.5 GB, with no mark between thousands.)");
  person.role = protocol::parse_role(lowered(cell(Column::role)));
  if (!person.role && !cell(Column::role).empty())
    faults.emplace_back(R"("role" must be owner, editor, viewer or empty.)");
  return person;
}

}  // namespace

Result<Roster> read_roster(ByteView csv, bool has_project) {
  const auto is_name = [](std::string_view heading) { return column_named(heading) == Column::name; };
  const Result<CsvTable> table = read_csv(csv, is_name, most_people);
  TROUPE_TRY(table);
  Roster roster;
  if (table->read_as_windows_1252)
    roster.warnings.emplace_back("The file is not UTF-8, and was read as Windows-1252. Check the names with accents.");
  const Result<Columns> columns = read_header(table->header, has_project, roster.warnings);
  TROUPE_TRY(columns);

  std::map<std::string, std::int64_t> lines;
  std::size_t given = 0;
  for (const CsvRow& row : table->rows) {
    // As where two files were joined.
    if (row.cells == table->header.cells) continue;
    if (row.cells.size() > table->header.cells.size()) {
      roster.problems.push_back({row.line, "It has more cells than the header. Put a cell with a comma in quotes."});
      continue;
    }
    std::vector<std::string> faults;
    Roster::Person person = read_person(row, *columns, faults);
    if (!person.password.empty()) ++given;
    if (!person.name.empty()) {
      if (const auto [first, added] = lines.emplace(lowered(person.name), row.line); added) {
        roster.people.push_back(std::move(person));
      } else {
        faults.push_back(fmt::format("{} is already on line {}.", in_quotes(person.name), first->second));
      }
    }
    for (std::string& fault : faults) roster.problems.push_back({row.line, std::move(fault)});
  }
  if (roster.people.empty() && roster.problems.empty()) return fail("This file has no accounts below its header.");
  if (given > most_given_passwords) {
    return fail("A file may give {} passwords. Split this one, or leave them out to have them made up.",
                most_given_passwords);
  }
  return roster;
}

std::string passwords_csv(const std::vector<protocol::Enrolment::Entry>& entries) {
  // The mark makes spreadsheets read UTF-8. Nothing needs escaping: neither a name nor a one-time password can hold a
  // quote or a separator, or start as a formula does.
  std::string csv = "\xef\xbb\xbfname,password\r\n";
  for (const auto& entry : entries) csv += fmt::format("\"{}\",\"{}\"\r\n", entry.name, entry.one_time_password);
  return csv;
}

}  // namespace troupe::server
