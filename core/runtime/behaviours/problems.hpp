// What `validate` says about graphs, behaviours, variables and state machines.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

struct GraphProblem {
  RecordId record;
  /// Whole sentences.
  std::string message;
};

/// A graph or a state answers for all its nodes, and each problem names its node, so that the graph is read once.
std::vector<GraphProblem> graph_problems(const Model& model, const Record& record);

}  // namespace troupe
