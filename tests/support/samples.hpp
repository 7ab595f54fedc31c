// Real files from other tools, which are kept beside the repository rather than in it.
#pragma once

#include <filesystem>

namespace troupe::test {

/// The path of a file in ../shared/samples. Skips the test where that is absent.
std::filesystem::path sample(const std::filesystem::path& name);

}  // namespace troupe::test
