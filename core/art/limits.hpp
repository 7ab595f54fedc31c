// The limits on one piece of pixel art or vector art.
#pragma once

#include "core/document/record.hpp"

namespace troupe::art {

struct Excess {
  /// Grows with the art.
  double amount = 0;
  /// A sentence; empty while it is within the limits.
  std::string fault;
};

/// Nothing for a record that is no such art.
Excess excess_of(const Record& art);

}  // namespace troupe::art
