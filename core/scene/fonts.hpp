// The built-in typeface, IBM Plex Sans, as TrueType bytes that last as long as the program.
#pragma once

#include "core/base/bytes.hpp"

namespace troupe::embedded {

ByteView regular_font();
ByteView semibold_font();

}  // namespace troupe::embedded
