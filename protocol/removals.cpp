#include "protocol/removals.hpp"

namespace troupe::protocol {

void Removals::add(std::uint64_t client, std::uint32_t start, std::uint32_t end) {
  if (start >= end) return;
  auto& ranges = ranges_[client];
  auto next = ranges.upper_bound(start);
  if (next != ranges.begin() && std::prev(next)->second >= start) --next;
  for (; next != ranges.end() && next->first <= end; next = ranges.erase(next)) {
    start = std::min(start, next->first);
    end = std::max(end, next->second);
    size_ -= next->second - next->first;
  }
  ranges.emplace_hint(next, start, end);
  size_ += end - start;
}

Bytes Removals::update() const {
  Writer writer;
  write(writer.number(0));
  return writer.take();
}

void Removals::write(Writer& writer) const {
  writer.number(ranges_.size());
  for (const auto& [client, ranges] : ranges_) {
    writer.number(client).number(ranges.size());
    for (const auto& [start, end] : ranges) writer.number(start).number(end - start);
  }
}

}  // namespace troupe::protocol
