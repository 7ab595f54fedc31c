// The `troupe` program: prints what a command returns, and exits with 0, 1 on failure or 2 on wrong usage.
#include <algorithm>
#include <iostream>

#include "client/cli/command_line.hpp"
#include "core/base/text.hpp"

namespace {

using namespace troupe;

/// Looked for by hand, since it also decides how a line that cannot be parsed is reported.
bool wants_json(std::span<const char* const> words) {
  const auto end = std::ranges::find(words, std::string_view("--"));
  return std::find(words.begin(), end, std::string_view("--json")) != end;
}

/// Names come from other people, and must not drive the terminal.
std::string tame(std::string_view line) { return printable(line, 10'000); }

cli::Outcome<> run(std::span<const char* const> words) try {
  return cli::run(words, TROUPE_VERSION);
} catch (const std::bad_alloc&) {
  return fail("There is not enough memory for this.");
} catch (const std::exception& error) {
  return fail("{}", error.what());
}

int print(const cli::Failure& failure, bool json) {
  JsonObject error{{"code", failure.code}, {"message", tame(failure.message)}};
  if (failure.shortfall) {
    for (const auto& [key, value] : failure.shortfall->json()) error[key] = value;
  }
  if (json) std::cout << to_text(JsonObject{{"error", error}}) << '\n';
  std::cerr << "troupe: " << tame(failure.message) << '\n';
  return failure.code == cli::Failure::usage_code ? 2 : 1;
}

int print(const cli::Report& report, bool json) {
  for (const auto& warning : report.warnings) std::cerr << "troupe: warning: " << tame(warning) << '\n';
  if (json && !report.json.is_null()) {
    std::cout << to_text(report.json) << '\n';
  } else {
    for (const auto& line : report.lines) std::cout << tame(line) << '\n';
  }
  if (!std::cout.flush()) return print(Error{"Cannot write to standard output."}, false);
  return report.passed ? 0 : 1;
}

}  // namespace

int main(int count, char** values) {
  const std::span<const char* const> words(values, count);
  const auto outcome = run(words);
  return outcome ? print(*outcome, wants_json(words)) : print(outcome.error(), wants_json(words));
}
