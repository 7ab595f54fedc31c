// Damage for seeded tests of readers.
#pragma once

#include <random>

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"

namespace troupe::test {

inline Bytes with_damaged_bytes(Bytes bytes, std::mt19937& random) {
  constexpr std::array<unsigned char, 6> telling{0, 1, 2, 3, 0x80, 0xff};
  for (auto left = 1 + random() % 3; left > 0; --left) {
    bytes[random() % bytes.size()] =
        static_cast<char>(random() % 2 == 0 ? telling[random() % telling.size()] : random());
  }
  if (random() % 16 == 0) bytes.resize(random() % bytes.size());
  return bytes;
}

/// With a few values, at any depth, replaced by odd ones or by others from the same file.
inline Json with_damaged_values(Json whole, std::mt19937& random) {
  const JsonArray odd{nullptr, -1, 0, 0.5, 3, 70000, 1e300, -1e300, true, "", "x", JsonArray(), JsonObject()};
  for (auto left = 1 + random() % 3; left > 0; --left) {
    std::vector values{&whole};
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (auto* items = values[i]->if_array()) {
        for (Json& item : *items) values.push_back(&item);
      } else if (auto* members = values[i]->if_object()) {
        for (auto& entry : *members) values.push_back(&entry.value());
      }
    }
    Json other = random() % 4 == 0 ? *values[random() % values.size()] : odd[random() % odd.size()];
    *values[1 + random() % (values.size() - 1)] = std::move(other);
  }
  return whole;
}

}  // namespace troupe::test
