// The limits on what a client reads, each passed by a `troupe` whose memory is capped.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/formats/compression.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/support/huge_png.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// A sanitizer reserves terabytes for its own tables.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr std::string_view capped = R"(exec "$@")";
#else
constexpr std::string_view capped = R"(ulimit -d 524288 && exec "$@")";
#endif

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t time = 0; time < times; ++time) all += text;
  return all;
}

TEST_CASE("Each limit on what the command line reads is named under a cap on memory") {
  TestServer server;
  const Terminal terminal(server, server.make_account("ada"));
  const std::string project = terminal.new_project();
  const JsonObject before = server.records(project);
  const auto refusal = [&](const std::string& command, const std::string& name, ByteView bytes) {
    REQUIRE(write_file(terminal.home / name, bytes));
    Words words{"sh", "-c", std::string(capped), "sh", program("troupe"), command, name};
    if (command != "validate") words.insert(words.end(), {"--project", project});
    const Finished finished = run(terminal.command(std::move(words)));
    CHECK(finished.exit_code == 1);
    return finished.output + finished.errors;
  };

  CHECK_THAT(
      refusal("import", "deep.tmx", "<map>" + repeated("<group>", 500'000) + repeated("</group>", 500'000) + "</map>"),
      ContainsSubstring("XML nests deeper than the limit of 64"));
  const std::string deep = repeated(R"({"a":)", 1'000'000);
  CHECK_THAT(refusal("import", "deep.tmj", deep), ContainsSubstring("JSON nests deeper than the limit of 64"));
  CHECK_THAT(refusal("edit", "deep.json", deep), ContainsSubstring("JSON nests deeper than the limit of 64"));
  CHECK_THAT(refusal("import", "huge.png", huge_png()), ContainsSubstring("64 megapixels"));

  // Each block of four bytes stands for 128 KiB of zeros, so this holds 2 GiB.
  const Bytes bomb = Bytes("\x28\xB5\x2F\xFD\0\x38", 6) + repeated(std::string_view("\2\0\x10\0", 4), 16'384);
  const auto packed = [&](int side, std::string_view method, ByteView data) {
    return fmt::format(R"(<map tilewidth="8" tileheight="8" width="{0}" height="{0}"><layer name="L">
      <data encoding="base64" compression="{1}">{2}</data></layer></map>)",
                       side, method, to_base64(data));
  };
  CHECK_THAT(refusal("import", "vast.tmx", packed(23'170, "zstd", bomb)), ContainsSubstring("limit of 1 GiB"));
  CHECK_THAT(refusal("import", "bomb.tmx", packed(10, "zstd", bomb)), ContainsSubstring("more than the 400 bytes"));
  CHECK_THAT(refusal("import", "hollow.tmx", packed(16'000, "zlib", compress("few", Compression::zlib))),
             ContainsSubstring("holds 3 bytes"));

  JsonArray steps;
  steps.push_back(JsonObject{{"command", "create"}, {"kind", "scene"}, {"as", "$0"}});
  for (std::size_t depth = 1; depth <= limits::tree_depth; ++depth) {
    steps.push_back(JsonObject{{"command", "create"},
                               {"kind", "group"},
                               {"as", fmt::format("${}", depth)},
                               {"parent", fmt::format("${}", depth - 1)}});
  }
  CHECK_THAT(refusal("edit", "tall.json", to_text(JsonObject{{"steps", steps}})), ContainsSubstring("limit of 256"));

  terminal.json({"export", "tall", "--project", project});
  Json folder = parse_json(read_file(terminal.home / "tall/project.json").value()).value();
  JsonObject& records = folder.at("records").as_object();
  const auto id = [](std::size_t depth) { return fmt::format("record{:06}", depth); };
  for (std::size_t depth = 0; depth < 40 * limits::tree_depth; ++depth) {
    const JsonObject place{{"parent", depth == 0 ? Json() : Json(id(depth - 1))}, {"order", "a1"}};
    records[id(depth)] = JsonObject{{"kind", depth == 0 ? "scene" : "group"}, {"place", place}};
  }
  CHECK_THAT(refusal("validate", "tall/project.json", to_text(folder)), ContainsSubstring("limit of 256"));
  CHECK(server.records(project) == before);
}

}  // namespace
}  // namespace troupe::test
