// The editor's screens, one for each destination.
#pragma once

#include "client/editor/shell/shell.hpp"

namespace troupe::editor {

std::unique_ptr<Screen> sign_in_screen(Shell& shell, const ToSignIn& to);
std::unique_ptr<Screen> chooser_screen(Shell& shell, const ToChooser& to);
std::unique_ptr<Screen> project_screen(Shell& shell, const ToProject& to);

}  // namespace troupe::editor
