// The server's log, on standard error. Each entry is one line, whatever its text holds. Never log a token.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <variant>

namespace troupe::server::log {

enum class Level { debug, info, warning, error };
enum class Format { text, json };

/// Call before any thread starts. Until then entries are text, from `info` up.
void configure(Format format, Level least);
bool shows(Level level);

struct Field {
  std::string_view name;
  std::variant<std::string_view, double> value;
};
void write(Level level, std::string_view text, std::initializer_list<Field> fields = {});

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace troupe::server::log
