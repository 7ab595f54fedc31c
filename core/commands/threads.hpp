// The comments of a project, read as threads.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

struct Thread {
  const Record* comment = nullptr;
  /// Oldest first.
  std::vector<const Record*> replies;
  /// What it is pinned to. It may be deleted, and is null once it is gone for good.
  const Record* target = nullptr;
  /// The scene or prefab that holds the target, if one does, and where the pin stands in it.
  const Record* scene = nullptr;
  Vec2 pin;
};

Thread thread_of(const Model& model, const Record& comment);
/// Oldest first, resolved ones too.
std::vector<Thread> threads_of(const Model& model);

}  // namespace troupe
