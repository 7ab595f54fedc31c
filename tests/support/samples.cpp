#include "tests/support/samples.hpp"

#include <catch2/catch_test_macros.hpp>

namespace troupe::test {

std::filesystem::path sample(const std::filesystem::path& name) {
  const auto folder = std::filesystem::path(TROUPE_SOURCE_DIR).parent_path() / "shared" / "samples";
  if (!std::filesystem::exists(folder)) SKIP("The sample files are not in " << folder.string());
  return folder / name;
}

}  // namespace troupe::test
