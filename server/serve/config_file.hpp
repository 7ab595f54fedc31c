// Reads a file of settings: lines of `key = value`, whose keys are the flags' names.
#pragma once

#include <span>
#include <vector>

#include "core/base/result.hpp"

namespace troupe::server {

struct ConfigLine {
  std::size_t number = 0;
  /// One of the keys that the parser was given.
  std::string key;
  std::string value;
};

/// Keys may be in any case, and have `_` for `-`. An error starts with the line's number, and never quotes a value,
/// which may hold a password.
Result<std::vector<ConfigLine>> parse_config(std::string_view text, std::span<const std::string_view> keys);

/// The items of "a, b", "a b" or `["a", "b"]`.
std::vector<std::string> list_items(std::string_view value);

}  // namespace troupe::server
