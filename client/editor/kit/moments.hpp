// Times as people read them.
#pragma once

#include "core/base/utc.hpp"

namespace troupe::editor {

/// "just now", "5 min ago", "3 h ago", "2 days ago", or "in 6 days" for a moment still to come.
std::string relative_time(Moment moment, Moment now);
/// For a time as the server writes it; empty if it is none. Asks for a frame when the words may have changed.
std::string relative_time(std::string_view utc);
/// "1 Mar 2026, 09:30:00", by this computer's time zone; empty if it is no time.
std::string local_time(std::string_view utc);

}  // namespace troupe::editor
