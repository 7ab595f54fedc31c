// Where the built programs look for their libraries.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/base/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

TEST_CASE("No program loads a library from the folder that it is started in") {
  const std::string name = GENERATE("troupe", "troupe-editor", "troupe-player", "troupe-server");
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "libc.so.6", "not a library"));
  const Finished finished = run({{program(name), "--version"}, {}, folder.path()});
  CAPTURE(name, finished.errors);
  CHECK(finished.exit_code == 0);
}

}  // namespace
}  // namespace troupe::test
