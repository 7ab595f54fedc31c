// Finds the files that a value may name, whatever its keys mean.
#pragma once

#include <set>

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace troupe {

/// Adds every text in `value` that has the form of a SHA-256, in lower case.
inline void collect_hashes(const Json& value, std::set<std::string>& hashes) {
  if (const auto* text = value.if_string()) {
    if (text->size() != 64) return;
    if (std::string hash = lowered(*text); is_sha256(hash)) hashes.insert(std::move(hash));
  } else if (const auto* items = value.if_array()) {
    for (const Json& item : *items) collect_hashes(item, hashes);
  } else if (const auto* members = value.if_object()) {
    for (const auto& entry : *members) collect_hashes(entry.value(), hashes);
  }
}

}  // namespace troupe
