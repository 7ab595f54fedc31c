#include "protocol/merging.hpp"

#include "core/base/scratch.hpp"
#include "protocol/removals.hpp"
#include "protocol/structs.hpp"

namespace troupe::protocol {

std::optional<Bytes> merge_new(std::span<const ByteView> updates, std::uint64_t new_clocks) {
  struct Run {
    std::uint32_t start = 0;
    std::pmr::vector<ByteView> structs;
    std::size_t count = 0;
  };
  Scratch<4096> gathered;
  // Yjs writes the higher client first.
  std::pmr::map<std::uint64_t, Run, std::greater<>> runs(gathered.memory());
  Removals removals(gathered.memory());
  std::uint64_t clocks = 0;
  std::size_t bytes = 0;
  for (const ByteView update : updates) {
    bytes += update.size();
    Scratch<1024> scratch;
    const Result<Outline> outline = read_outline(update, scratch.memory());
    if (!outline || outline->sections.empty()) return std::nullopt;
    for (const auto& [client, section] : outline->sections) {
      Run& run = runs.try_emplace(client, section.clock, std::pmr::vector<ByteView>(gathered.memory())).first->second;
      run.count += section.left;
      run.structs.push_back(section.bytes);
      clocks += section.clocks;
    }
    for (const auto& [client, ranges] : outline->deletions) {
      for (const ClockRange& range : ranges) removals.add(client, range.start, range.end);
    }
  }
  // With no gap and nothing twice, each client's sections follow on from each other.
  if (clocks != new_clocks) return std::nullopt;
  Writer writer(bytes);
  writer.number(runs.size());
  for (const auto& [client, run] : runs) {
    writer.number(run.count).number(client).number(run.start);
    for (const ByteView structs : run.structs) writer.raw(structs);
  }
  removals.write(writer);
  return writer.take();
}

}  // namespace troupe::protocol
