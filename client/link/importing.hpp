// Puts what an importer has read into an open project.
#pragma once

#include "client/link/session.hpp"
#include "core/formats/import.hpp"

namespace troupe::client {

/// Adds the import's files and commits its plan as one Change, which it returns for the undo history; that is empty if
/// the project had everything already. The files' bytes are moved out of `import`, and the rest is left for the caller
/// to report. The first scene of a project becomes its start scene. If it fails, no record has changed.
Result<Change> import_into(Session& session, Import& import);

/// The two halves of `import_into`, for a caller that asks `check_room` between them.
Result<Change> plan_import(Session& session, const Import& import);
Result<> commit_import(Session& session, Import& import, const Change& change);

/// Fails as the server would, with the figures, if the files that the project lacks and `change` together do not fit
/// its keeper's quota. An import that is refused here has left nothing behind. Blocks, and any thread may call it.
ApiResult<> check_room(const Api& api, const ProjectId& project, const Import& import, const Change& change);

}  // namespace troupe::client
