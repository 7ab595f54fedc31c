// Holds the manual's tables of kinds and commands to the code. With TROUPE_WRITE_DOCS set, it writes them.
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

#include "core/base/files.hpp"
#include "core/commands/command.hpp"

using namespace troupe;

namespace {

constexpr std::string_view marker = "<!-- The rest of this page is generated: see development.md. -->\n";

std::string field_row(const Field& field) {
  std::string values = field.expectation();
  if (const std::size_t from = values.find(" from -1000000000"); from != std::string::npos) values.resize(from);
  return fmt::format("| `{}` | {} | `{}` | {} |\n", field.key, values, to_text(field.initial), field.help);
}

std::string kinds_reference() {
  constexpr std::string_view head = "| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n";
  const Kind& group = *find_kind("group");
  std::string text = fmt::format("\n## Every object\n\n{}", head);
  for (const Field& field : group.fields) text += field_row(field);
  for (const Kind& kind : all_kinds()) {
    std::string rows;
    for (const Field& field : kind.fields) {
      if (kind.family != Family::object || group.field(field.key) == nullptr) rows += field_row(field);
    }
    text += fmt::format("\n## `{}`\n\n{}\n", kind.name, kind.help);
    if (!rows.empty()) text += fmt::format("\n{}{}", head, rows);
    if (!kind.tile_fields.empty()) text += fmt::format("\nFor each tile, under `tile/COLUMN,ROW/KEY`:\n\n{}", head);
    for (const Field& field : kind.tile_fields) text += field_row(field);
  }
  return text;
}

std::string commands_reference() {
  std::string text;
  for (const Command& command : all_commands()) {
    text += fmt::format("\n## `{}`\n\n{}\n\n| Argument | Value | Meaning |\n| --- | --- | --- |\n", command.name,
                        command.help);
    for (const Argument& argument : command.arguments) {
      if (is_common(argument)) continue;
      text += fmt::format("| `{}` | {}{} | {} |\n", argument.name, argument.expectation(),
                          argument.required ? ", required" : "", argument.help);
    }
  }
  return text;
}

void check_page(std::string_view name, const std::string& generated) {
  const auto path = std::filesystem::path(TROUPE_SOURCE_DIR) / "docs" / name;
  const std::string page = read_file(path).value();
  REQUIRE(page.contains(marker));
  const std::size_t start = page.find(marker) + marker.size();
  if (std::getenv("TROUPE_WRITE_DOCS") != nullptr) {
    REQUIRE(write_file(path, page.substr(0, start) + generated));
  } else {
    CHECK(page.substr(start) == generated);
  }
}

}  // namespace

TEST_CASE("The manual lists every kind and command as the code declares them") {
  check_page("records.md", kinds_reference());
  check_page("plans.md", commands_reference());
}
