// Writes a project to a folder in either format, once or after every change.
#pragma once

#include "client/cli/command.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe::cli {

/// Fetches from the server each time that it is asked.
FileSource files_of(const client::Api& api, const ProjectId& project);

Outcome<> export_model(const Arguments& arguments, const Model& model, const FileSource& files);
/// Prints a line for each export, and returns when it is interrupted.
Outcome<> watch_project(const Arguments& arguments);

}  // namespace troupe::cli
