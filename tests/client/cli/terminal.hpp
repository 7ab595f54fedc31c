// Runs the real `troupe` as one person would, with a home folder of its own.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "core/base/json.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {

using Words = std::vector<std::string>;

class Terminal {
 public:
  Terminal() = default;
  Terminal(const TestServer& server, const std::string& token) {
    environment["TROUPE_URL"] = server.url();
    environment["TROUPE_TOKEN"] = token;
  }

  Command command(Words words) const { return {std::move(words), environment, home.path()}; }

  Finished troupe(Words words, std::string_view input = {}) const {
    words.insert(words.begin(), program("troupe"));
    return run(command(std::move(words)), input);
  }

  /// Adds `--json`, and requires this exit code and exactly one JSON value.
  Json json(Words words, int exit_code = 0, std::string_view input = {}) const {
    words.emplace_back("--json");
    const auto finished = troupe(std::move(words), input);
    CAPTURE(finished.output, finished.errors);
    REQUIRE(finished.exit_code == exit_code);
    auto value = parse_json(finished.output);
    REQUIRE(value);
    return *std::move(value);
  }

  std::string error(Words words, int exit_code = 1, std::string_view input = {}) const {
    return std::string(text_at(json(std::move(words), exit_code, input).at("error"), "message"));
  }

  std::string new_project(Words more = {}) const {
    more.insert(more.begin(), {"project", "create", "Test"});
    return std::string(text_at(json(std::move(more)), "id"));
  }

  TemporaryFolder home;
  std::map<std::string, std::optional<std::string>> environment{
      {"HOME", home.path()}, {"XDG_CONFIG_HOME", {}}, {"XDG_DATA_HOME", {}}, {"TROUPE_URL", {}}, {"TROUPE_TOKEN", {}}};
};

}  // namespace troupe::test
