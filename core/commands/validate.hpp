// Finds what the reader had to repair or ignore.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

struct Problem {
  RecordId record;
  std::string message;
};

/// Problems of live records, in tree order. `has_file` says whether the project holds the file with a given hash.
std::vector<Problem> validate(const Model& model, const std::function<bool(std::string_view)>& has_file);
/// The same for one live record, for a caller that works in slices.
std::vector<Problem> problems_of(const Model& model, const Record& record,
                                 const std::function<bool(std::string_view)>& has_file);

}  // namespace troupe
