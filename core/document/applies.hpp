// Whether a property means anything for a record, as a corner radius does only for a rectangle.
#pragma once

#include <algorithm>

#include "core/document/record.hpp"

namespace troupe {

/// `field` is one of the record's kind.
inline bool applies(const Field& field, const Record& record) {
  if (field.only_for.key.empty()) return true;
  const Field& deciding = *record.kind->field(field.only_for.key);
  return std::ranges::contains(field.only_for.values, std::string_view(record.get(deciding).as_string())) &&
         applies(deciding, record);
}

}  // namespace troupe
