#include "client/link/conflicts.hpp"

namespace troupe::client {

std::vector<Conflict> find_conflicts(const Model& theirs, std::span<const Change> mine) {
  struct Span {
    std::optional<Json> first;
    std::optional<Json> last;
  };
  std::map<std::pair<RecordId, std::string>, Span> written;
  for (const auto& change : mine) {
    for (const auto& record : change.records) {
      if (theirs.find(record.id) == nullptr) continue;
      for (const auto& key : record.keys) {
        const auto [span, fresh] = written.try_emplace({record.id, key.key});
        if (fresh) span->second.first = key.before.transform(canonical);
        span->second.last = key.after.transform(canonical);
      }
    }
  }

  std::vector<Conflict> conflicts;
  for (auto& [where, span] : written) {
    std::optional<Json> value;
    if (const Json* stored = theirs.find(where.first)->values.if_contains(where.second)) value = *stored;
    if (value == span.first || value == span.last) continue;
    conflicts.push_back({where.first, where.second, std::move(span.last), std::move(value)});
  }
  return conflicts;
}

}  // namespace troupe::client
