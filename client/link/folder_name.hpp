// Turns text from outside into the name of a folder.
#pragma once

#include <algorithm>
#include <string>

#include "core/base/bytes.hpp"

namespace troupe::client {

/// Recognisable, harmless in a path, and different for different texts even where the disk ignores letter case.
inline std::string folder_name(std::string_view text) {
  std::string name(text.substr(0, 40));
  const auto plain = [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::ranges::replace_if(name, [&](char c) { return !plain(c); }, '_');
  return name + "-" + sha256(text).substr(0, 16);
}

}  // namespace troupe::client
