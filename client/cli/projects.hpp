// The commands that look after whole projects and demos.
#pragma once

#include "client/cli/command.hpp"

namespace troupe::cli {

Outcome<> rename_project(const Arguments& arguments);
Outcome<> duplicate_project(const Arguments& arguments);
Outcome<> hand_over_project(const Arguments& arguments);
Outcome<> delete_project(const Arguments& arguments);
Outcome<> list_deleted_projects(const Arguments& arguments);
Outcome<> restore_project(const Arguments& arguments);
Outcome<> destroy_project(const Arguments& arguments);

Outcome<> offer_demo(const Arguments& arguments);
Outcome<> withdraw_demo(const Arguments& arguments);
Outcome<> list_demos(const Arguments& arguments);

/// An empty project if `starter` names none.
Outcome<ProjectId> create_with_starter(const client::Login& login, std::string_view name, std::string_view starter);

}  // namespace troupe::cli
