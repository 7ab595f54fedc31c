// The handler of each route. routes.cpp says who may call which; docs/http.md, what each takes and gives.
#pragma once

#include "server/http/call.hpp"

namespace troupe::server::handlers {

using Handler = Outcome<Response>(Call& call);

// account_handlers.cpp
Handler open_session, end_session, show_caller, list_accounts, add_account, change_account;
// project_handlers.cpp
Handler list_projects, add_project, show_project, list_members, set_member, remove_member;
// content_handlers.cpp
Handler show_records, apply_plan, list_files, put_file, get_file;
// agent_handlers.cpp
Handler list_agents, add_agent, change_agent, revoke_agent, serve_mcp;
// history_handlers.cpp
Handler list_changes, revert_change, revert_agent;
// proposal_handlers.cpp
Handler list_proposals, show_proposal, accept_proposal, reject_proposal;

}  // namespace troupe::server::handlers
