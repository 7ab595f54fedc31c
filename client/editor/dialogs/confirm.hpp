// The question before something that cannot be undone.
#pragma once

#include <string_view>

namespace troupe::editor {

/// A dialog while `open` is, which any answer clears. Returns true when the button `yes` is pressed.
bool confirmed(const char* title, bool& open, std::string_view question, std::string_view yes);

}  // namespace troupe::editor
