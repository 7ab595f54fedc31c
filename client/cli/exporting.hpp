// Writes a project to a folder in any format, once or after every change.
#pragma once

#include "client/cli/command.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe::cli {

Outcome<> export_model(const Arguments& arguments, const Model& model, const FileSource& files);
/// Prints a line for each export, and returns when it is interrupted.
Outcome<> watch_project(const Arguments& arguments);

}  // namespace troupe::cli
