// What a script can learn about the editor.
#pragma once

#include "client/editor/shell/shell.hpp"

namespace troupe::editor {

/// The window's title and the frame times; in a project also its hash, status, selection, view, teammates and log.
JsonObject report_on(Screen& screen, const FrameMeter& meter);

/// Every record as stored, deleted ones too.
JsonObject records_of(Workspace& workspace);

}  // namespace troupe::editor
