#include "server/base/log.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/utc.hpp"

namespace troupe::server::log {
namespace {

struct Style {
  Format format = Format::text;
  Level least = Level::info;
};

Style& style() {
  static Style chosen;
  return chosen;
}

std::string time_now() {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  const Moment second = std::chrono::floor<std::chrono::seconds>(now);
  std::string text = utc_text(second);
  return text.insert(text.size() - 1, fmt::format(".{:03}", (now - second).count()));
}

Json value_of(const Field& field) {
  const auto* text = std::get_if<std::string_view>(&field.value);
  return text != nullptr ? Json(printable(*text)) : Json(std::get<double>(field.value));
}

}  // namespace

void configure(Format format, Level least) { style() = {format, least}; }

bool shows(Level level) { return level >= style().least; }

void write(Level level, std::string_view text, std::initializer_list<Field> fields) {
  if (!shows(level)) return;
  constexpr std::array<std::string_view, 4> names{"debug", "info", "warning", "error"};
  const std::string_view name = names.at(static_cast<std::size_t>(level));
  const std::string message = printable(text, 2000);
  std::string line;
  if (style().format == Format::json) {
    JsonObject entry{{"time", time_now()}, {"level", name}, {"message", message}};
    for (const Field& field : fields) entry[field.name] = value_of(field);
    line = to_text(Json(std::move(entry)));
  } else {
    line = fmt::format("{} {}: {}", time_now(), name, message);
    for (const Field& field : fields) line += fmt::format(" {}={}", field.name, to_text(value_of(field)));
  }
  line += '\n';
  // One call, which holds the stream's lock, so that threads' lines do not mix.
  std::ignore = std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace troupe::server::log
