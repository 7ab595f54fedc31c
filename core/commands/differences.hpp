// What a Change does, record by record, in a form to show.
#pragma once

#include "core/document/change.hpp"
#include "core/document/model.hpp"

namespace troupe {

struct Difference {
  enum class What { added, removed, restored, changed };
  struct Key {
    /// A property, or "parent" or "order" for a move in the tree, or "cells" with their number as `after`.
    std::string key;
    /// With defaults filled in.
    Json before;
    Json after;
  };

  RecordId id;
  What what = What::changed;
  std::string kind;
  /// The record's name, or its kind's label.
  std::string title;
  std::vector<Key> keys;

  /// `Add the shape "Crate"`, or `"Crate": position [0, 0] → [32, 0]`. Ids are named by their records in `model`.
  std::string sentence(const Model& model) const;
};

std::string_view name_of(Difference::What what);

/// `model` supplies the kinds and names that `change` lacks, and may be from before or after it. Repairs, and records
/// that were made and deleted at once, are left out.
std::vector<Difference> differences(const Model& model, const Change& change);

}  // namespace troupe
