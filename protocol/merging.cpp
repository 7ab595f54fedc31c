#include "protocol/merging.hpp"

#include "protocol/removals.hpp"
#include "protocol/structs.hpp"

namespace troupe::protocol {

std::optional<Bytes> merge_new(std::span<const ByteView> updates, std::uint64_t new_clocks) {
  struct Run {
    std::uint32_t start = 0;
    std::size_t count = 0;
    Bytes structs;
  };
  // Yjs writes the higher client first.
  std::map<std::uint64_t, Run, std::greater<>> runs;
  Removals removals;
  std::uint64_t clocks = 0;
  for (const ByteView update : updates) {
    const Result<Outline> outline = read_outline(update);
    if (!outline || outline->sections.empty()) return std::nullopt;
    for (const auto& [client, section] : outline->sections) {
      Run& run = runs.try_emplace(client, section.clock).first->second;
      run.count += section.left;
      run.structs += section.bytes;
      clocks += section.clocks;
    }
    for (const auto& [client, ranges] : outline->deletions) {
      for (const ClockRange& range : ranges) removals.add(client, range.start, range.end);
    }
  }
  // With no gap and nothing twice, each client's sections follow on from each other.
  if (clocks != new_clocks) return std::nullopt;
  Writer writer;
  writer.number(runs.size());
  for (const auto& [client, run] : runs) writer.number(run.count).number(client).number(run.start).raw(run.structs);
  // That update starts with its count of no sections.
  return writer.raw(ByteView(removals.update()).substr(1)).take();
}

}  // namespace troupe::protocol
