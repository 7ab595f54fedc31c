#include <catch2/catch_test_macros.hpp>
#include <random>
#include <set>

#include "protocol/structs.hpp"
#include "protocol/update.hpp"

namespace troupe::protocol {
namespace {

TEST_CASE("Removals hold each deleted clock once and encode as a sound update") {
  for (unsigned seed = 1; seed <= 50; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Removals removals;
    std::set<std::pair<std::uint64_t, std::uint32_t>> clocks;
    for (int turn = 0; turn < 40; ++turn) {
      const std::uint64_t client = random() % 3;
      const auto start = static_cast<std::uint32_t>(random() % 100);
      const auto end = static_cast<std::uint32_t>(start + random() % 12);
      removals.add(client, start, end);
      for (std::uint32_t clock = start; clock < end; ++clock) clocks.emplace(client, clock);
      REQUIRE(removals.size() == clocks.size());
    }
    const Bytes update = removals.update();
    for (const Outline outline = read_outline(update).value(); const auto& [client, ranges] : outline.deletions) {
      for (const ClockRange& range : ranges) {
        for (std::uint32_t clock = range.start; clock < range.end; ++clock) REQUIRE(clocks.erase({client, clock}) == 1);
      }
    }
    CHECK(clocks.empty());
  }
}

}  // namespace
}  // namespace troupe::protocol
