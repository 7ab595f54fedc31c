// The answer to outside input: a value, or a sentence that a user can act on.
#pragma once

#include <fmt/format.h>

#include <expected>
#include <string>

namespace troupe {

struct Error {
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Args>
std::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

}  // namespace troupe

/// Returns from the calling function if `result` holds an error.
#define TROUPE_TRY(result) \
  if (auto&& tried_ = (result); !tried_) return std::unexpected(tried_.error())
