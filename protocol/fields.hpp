// Reading the fields of the API's answers. A missing or wrong one reads as empty.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/json.hpp"

namespace troupe::protocol {

inline std::string text_of(const Json& json, std::string_view key) { return std::string(text_at(json, key)); }

inline std::int64_t count_of(const Json& json, std::string_view key) {
  return static_cast<std::int64_t>(std::clamp(number_at(json, key), 0.0, 9.1e15));
}

inline void add_if_any(JsonObject& json, std::string_view key, const std::string& text) {
  if (!text.empty()) json[key] = text;
}

}  // namespace troupe::protocol
