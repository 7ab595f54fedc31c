// Reads JSON-RPC messages, one a line, in bounded memory.
#pragma once

#include <streambuf>

#include "core/base/json.hpp"

namespace troupe::cli {

struct MessageLine {
  /// If the line is too long or not valid, what could be read of its outermost keys, so that its id can be answered.
  Json message;
  std::optional<Error> problem;
};

/// The next line that is not blank; nothing at the end of the input.
std::optional<MessageLine> read_message_line(std::streambuf& input);

}  // namespace troupe::cli
