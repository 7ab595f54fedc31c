#include "core/document/drawn_assets.hpp"

namespace troupe {

std::uint64_t stamp_of(const Record& asset, const KeysOver& over) {
  std::uint64_t stamp = 0;
  walk(asset, [&](const Record& record, std::size_t) {
    const JsonObject* preview = over ? over(record.id) : nullptr;
    for (const std::uint64_t part : {std::hash<RecordId>{}(record.id), record.revision,
                                     preview != nullptr ? std::hash<JsonObject>{}(*preview) : 0})
      stamp = std::rotl(stamp ^ part, 23) * 0x9E3779B97F4A7C15U;
    return true;
  });
  return stamp;
}

}  // namespace troupe
