#include "server/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/base/text.hpp"

namespace troupe::server::log {

void write(Level level, std::string_view text) {
  static const std::shared_ptr<spdlog::logger> logger = [] {
    auto made = std::make_shared<spdlog::logger>("troupe", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  const auto serious = level == Level::error ? spdlog::level::err : spdlog::level::warn;
  const std::string line = printable(text, 2000);
  logger->log(level == Level::info ? spdlog::level::info : serious, spdlog::string_view_t(line));
}

}  // namespace troupe::server::log
