// Fractional indexes: text keys that sort bytewise, with room for another between any two.
#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// A key after `low` and before `high`; an empty one is no bound. Where foreign keys leave no room, it is after both.
std::string order_between(std::string_view low, std::string_view high);

}  // namespace troupe
