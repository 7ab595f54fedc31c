// Puts what an importer has read into an open project.
#pragma once

#include "client/link/session.hpp"
#include "core/formats/import.hpp"

namespace troupe::client {

/// Adds the import's files and commits its plan as one Change, which it returns for the undo history; that is empty if
/// the project had everything already. The files' bytes are moved out of `import`, and the rest is left for the caller
/// to report. The first scene of a project becomes its start scene. If it fails, no record has changed.
Result<Change> import_into(Session& session, Import& import);

}  // namespace troupe::client
