// A Change as it is journalled, sent and stored.
#pragma once

#include "core/document/change.hpp"

namespace troupe {

/// The text of `Change::json`, made a record at a time and so in a tenth of the memory.
std::string change_text(const Change& change);

}  // namespace troupe
