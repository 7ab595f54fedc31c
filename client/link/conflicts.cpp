#include "client/link/conflicts.hpp"

namespace troupe::client {

std::vector<Conflict> find_conflicts(const Document& theirs, std::span<const Change> mine) {
  struct Span {
    std::optional<Json> first;
    std::optional<Json> last;
  };
  std::map<RecordId, std::map<std::string, Span>> written;
  for (const auto& change : mine) {
    for (const auto& record : change.records) {
      for (const auto& key : record.keys) {
        const auto [span, fresh] = written[record.id].try_emplace(key.key);
        if (fresh) span->second.first = key.before.transform(canonical);
        span->second.last = key.after.transform(canonical);
      }
    }
  }

  std::vector<Conflict> conflicts;
  for (auto& [id, spans] : written) {
    const std::optional<JsonObject> values = theirs.values_of(id);
    if (!values) continue;
    for (auto& [key, span] : spans) {
      std::optional<Json> value;
      if (const Json* stored = values->if_contains(key)) value = *stored;
      if (value == span.first || value == span.last) continue;
      conflicts.push_back({id, key, std::move(span.last), std::move(value)});
    }
  }
  return conflicts;
}

}  // namespace troupe::client
