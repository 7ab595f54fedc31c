// Comparing two versions of a project, going back to an earlier one, and the trash. Comments belong to no version.
#pragma once

#include "core/document/document.hpp"

namespace troupe {

/// What a snapshot holds: the live records but for comments, as `Model::from_json` takes them.
JsonObject version_of(const Model& model);
/// Visits the same records, parents first.
void walk_version(const Model& model, const std::function<void(const Record&)>& visit);

/// The Change that would turn the live records of `from` into those of `to`, for `differences(to, …)`. A record that
/// goes is marked `deleted`, and those under it are not listed. `from` supplies the names of those.
Change change_between(const Model& from, const Model& to);

/// The Change that makes the project as it was in `earlier`; or only `root` and what is under it, with the parents and
/// assets that they need. Commit it like any other edit. Fails if `earlier` has no such record.
Result<Change> try_restore(Document& document, const Model& earlier, const RecordId& root, std::string label);

/// The records that were deleted, each with all that is under it: scenes and assets first, then by name.
std::vector<const Record*> trash_of(const Model& model);

/// Every record that is marked as deleted or undone, wherever it stands.
std::vector<RecordId> marked_records(const Model& model);
/// The Change that removes for good those of `marked` that still are, with all that is under them.
Change purge_of(const Model& model, std::span<const RecordId> marked, std::string label);

}  // namespace troupe
