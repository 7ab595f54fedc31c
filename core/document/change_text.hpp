// A Change as it is journalled, sent and stored.
#pragma once

#include <span>

#include "core/document/change.hpp"

namespace troupe {

/// The text of `Change::json`, made a record at a time and so in a tenth of the memory.
std::string change_text(std::string_view label, std::span<const RecordChange> records);
inline std::string change_text(const Change& change) { return change_text(change.label, change.records); }

}  // namespace troupe
