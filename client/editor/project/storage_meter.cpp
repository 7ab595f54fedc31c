#include "client/editor/project/storage_meter.hpp"

namespace troupe::editor {
namespace {

using client::Api;
using client::ApiResult;
using protocol::size_text;
using protocol::Usage;
using State = client::Status::State;

constexpr double seconds_between_warnings = 300;

}  // namespace

void StorageMeter::update(double now, std::size_t imports) {
  const State state = workspace_.session.status().state;
  if (wanted_ && state != State::saving) start_freeing(*std::exchange(wanted_, std::nullopt));
  if (state != State::saved || reading_.busy() || std::exchange(checked_imports_, imports) == imports) return;
  if (!warned_at_ || now >= *warned_at_ + seconds_between_warnings) check(now);
}

bool StorageMeter::take(ApiResult<Usage> usage) {
  error_ = usage ? "" : usage.error().message;
  if (!usage) return false;
  usage_ = std::move(*usage);
  return true;
}

void StorageMeter::refresh() {
  reading_.ask(client::project_usage, [this](ApiResult<Usage> usage) { take(std::move(usage)); });
}

void StorageMeter::check(double now) {
  reading_.ask(client::project_usage, [this, now](ApiResult<Usage> usage) {
    // A viewer can neither fill it nor free it.
    if (!take(std::move(usage)) || !usage_->quota.warning() || !workspace_.session.editable()) return;
    warned_at_ = now;
    const protocol::Quota& quota = usage_->quota;
    workspace_.log.add(Level::warning,
                       fmt::format("Storage is running out: the projects of {} take {} of {}. See Storage in the "
                                   "Project menu.",
                                   quota.account, size_text(quota.used), size_text(quota.limit)));
  });
}

void StorageMeter::start_freeing(const client::Cleanup& cleanup) {
  reading_.cancel();
  freeing_.ask([cleanup](const Api& api, const ProjectId& project) { return free_space(api, project, cleanup); },
               [this](ApiResult<Usage> usage) {
                 if (!take(std::move(usage))) return workspace_.log.add(Level::error, error_);
                 const protocol::Quota& quota = usage_->quota;
                 workspace_.log.add(
                     Level::info, fmt::format("Removed for good. The projects of {} now take {} of {}.", quota.account,
                                              size_text(quota.used), size_text(quota.limit)));
               });
}

}  // namespace troupe::editor
