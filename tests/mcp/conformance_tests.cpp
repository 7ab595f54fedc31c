// The server scenarios of @modelcontextprotocol/conformance for what Troupe offers. The others need the suite's own
// fixture tools, or sessions, streams, prompts, resources, logging, completion, sampling, elicitation or tasks.
#include "core/base/files.hpp"
#include "tests/mcp/studio.hpp"

namespace troupe::test {
namespace {

constexpr const char* suite = TROUPE_SOURCE_DIR "/node_modules/.bin/conformance";

using Names = std::set<std::string>;

struct Conformance : Studio {
  /// Every check of the scenario must pass, but for those in `inapplicable`, which must be exactly the ones that fail.
  void passes(const std::string& scenario, const std::string& revision, const Names& inapplicable = {}) {
    const TemporaryFolder results;
    const auto finished = run({{tool("node"), suite, "server", "--url", url, "--scenario", scenario, "--spec-version",
                                revision, "--output-dir", results.path()}});
    CAPTURE(scenario, revision, finished.output, finished.errors);
    Names failed;
    int passed = 0;
    for (const auto& folder : std::filesystem::directory_iterator(results.path())) {
      const Json checks = parse_json(read_file(folder.path() / "checks.json").value()).value();
      for (const Json& check : checks.as_array()) {
        const std::string_view status = text_at(check, "status");
        if (status == "SUCCESS") ++passed;
        if (status == "FAILURE" || status == "WARNING") failed.emplace(text_at(check, "id"));
      }
    }
    CHECK(passed > 0);
    CHECK(failed == inapplicable);
  }

  Process proxy{{{tool("node"), TROUPE_SOURCE_DIR "/tests/mcp/token_proxy.mjs"},
                 {{"TROUPE_URL", server.url()}, {"TROUPE_TOKEN", token}}}};
  std::string url = fmt::format("http://127.0.0.1:{}/mcp", proxy.read_line().value());
};

TEST_CASE_METHOD(Conformance, "The conformance scenarios of the 2025 revisions pass") {
  for (const std::string revision : {"2025-06-18", "2025-11-25"}) {
    for (const std::string scenario : {"server-initialize", "ping", "tools-list"}) passes(scenario, revision);
  }
  passes("dns-rebinding-protection", "2025-11-25");
}

TEST_CASE_METHOD(Conformance, "The conformance scenarios of revision 2026-07-28 pass") {
  const std::string revision = "2026-07-28";
  for (const std::string scenario : {"tools-list", "http-header-validation", "dns-rebinding-protection",
                                     "server-sse-multiple-streams", "input-required-result-unsupported-methods"}) {
    passes(scenario, revision);
  }
  // These checks call the suite's own fixture tools.
  passes("server-stateless", revision,
         {"sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400",
          "sep-2575-http-server-no-independent-requests-on-stream", "sep-2575-server-no-log-without-loglevel"});
  // These list prompts and resources without asking whether the server has any.
  passes("caching", revision,
         {"sep-2549-prompts-list-caching-hints", "sep-2549-resources-list-caching-hints",
          "sep-2549-resources-templates-list-caching-hints"});
}

}  // namespace
}  // namespace troupe::test
