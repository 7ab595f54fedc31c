// Chooses stored changes to take back, and makes the Edit that does it. The Edit's author is the caller's to fill in.
#pragma once

#include "server/agents/edit.hpp"

namespace troupe::server {

// Each Edit lists what it tries to take back in `listing.reverts`. It answers with those of which something was
// `takenBack`, and with `left`, a sentence for each thing that was left alone.

/// Its label starts with `verb`.
Result<Edit> revert_one(Sql& sql, const ProjectId& project, const protocol::Activity& change, std::string_view verb);
/// All that the agent has changed at `since` or later, and that stands.
Result<Edit> revert_since(Sql& sql, const ProjectId& project, const protocol::Agent& agent, Moment since);
/// The agent's last `count` edits that stand. Fails if it has none.
Result<Edit> undo_last(Sql& sql, const ProjectId& project, const protocol::AgentId& agent, std::size_t count);

}  // namespace troupe::server
