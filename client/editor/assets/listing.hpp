// Which records the Assets panel shows, and in what order.
#pragma once

#include "core/document/model.hpp"

namespace troupe::editor {

struct ListingRequest {
  /// None for the top level.
  RecordId folder;
  /// Words, each of which must be in a record's name or be its kind. With any, it looks in all folders, and at parts.
  std::string query;
  /// The assets whose parts follow them.
  std::set<RecordId> unfolded;
  friend bool operator==(const ListingRequest&, const ListingRequest&) = default;
};

/// Folders first, then kind by kind, each by name with numbers in their order. Parts keep their own order.
std::vector<RecordId> list_assets(const Model& model, const ListingRequest& request);

/// Whether a part shows beside its asset. What art and effects are made of shows only in their tabs.
bool is_listed_part(const Record& part);

}  // namespace troupe::editor
