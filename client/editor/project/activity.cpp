#include "client/editor/project/activity.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using client::Api;
using client::ApiResult;
using protocol::Activity;
using protocol::Reversion;

constexpr double shortest_gap = 0.5;
/// A little more than a screen, so that one answer brings what is new and says which of the rest were reverted.
constexpr std::size_t screenful = 50;
constexpr std::size_t older_page = 250;

}  // namespace

std::optional<double> ActivityFeed::watch(const Sight& sight, double now) {
  if (fetching_.busy() || !workspace_.online()) return std::nullopt;
  const bool has_news = news_seen_ != workspace_.activity_news();
  if (has_news && now >= newest_at_) {
    news_seen_ = workspace_.activity_news();
    newest_at_ = now + shortest_gap;
    fetch(0, screenful);
    return std::nullopt;
  }
  const auto wait = has_news ? std::optional(newest_at_ - now) : std::nullopt;
  if (!error_.empty() || entries_.empty()) return wait;
  const auto stale = std::ranges::find_if(sight.numbers, [&](std::int64_t number) {
    const auto entry = entries_.find(number);
    return entry != entries_.end() && entry->second.as_of < entries_.begin()->first;
  });
  if (stale != sight.numbers.end() && now >= marks_at_) {
    marks_at_ = now + shortest_gap;
    fetch(*stale + 1, screenful);
  } else if (sight.end && !complete_) {
    fetch(entries_.rbegin()->first, older_page);
  } else if (stale != sight.numbers.end()) {
    return std::min(marks_at_ - now, wait.value_or(shortest_gap));
  }
  return wait;
}

void ActivityFeed::fetch(std::int64_t before, std::size_t limit) {
  fetching_.ask([=](const Api& api,
                    const ProjectId& project) { return api.activity(project, {.before = before, .limit = limit}); },
                [this, before, limit](ApiResult<std::vector<Activity>> page) {
                  error_ = page ? "" : page.error().message;
                  const bool full = page && page->size() == limit;
                  if (page) take(std::move(*page), before, full);
                });
}

void ActivityFeed::take(std::vector<Activity> page, std::int64_t before, bool full) {
  // The page replaces its whole range, since the server forgets old changes.
  const auto from = before == 0 ? entries_.begin() : entries_.upper_bound(before);
  const bool gap = full && before == 0 && !entries_.contains(page.back().number);
  entries_.erase(from, full && !gap ? entries_.upper_bound(page.back().number) : entries_.end());
  complete_ = !full || (complete_ && !gap);
  const std::int64_t newest =
      std::max(page.empty() ? 0 : page.front().number, entries_.empty() ? 0 : entries_.begin()->first);
  for (Activity& change : page) {
    const std::int64_t number = change.number;
    entries_[number] = {std::move(change), newest};
  }
  ++version_;
}

void ActivityFeed::revert(const Activity& change) {
  reverting_.ask(
      [number = change.number](const Api& api, const ProjectId& project) { return api.revert(project, number); },
      [this, what = in_quotes(change.label)](ApiResult<Reversion> answer) { reverted(std::move(answer), what); });
}

void ActivityFeed::revert_agent(const protocol::AgentId& agent, const std::string& name, Moment since) {
  reverting_.ask(
      [=](const Api& api, const ProjectId& project) { return api.revert_agent(project, agent, since); },
      [this, name](ApiResult<Reversion> answer) {
        if (answer && answer->changes == 0) {
          return workspace_.log.add(Level::info, fmt::format("{} has no changes to revert in that time.", name));
        }
        const std::string what = answer ? fmt::format("{} by {}", counted(answer->changes, "change"), name) : "";
        reverted(std::move(answer), what);
      });
}

void ActivityFeed::reverted(ApiResult<Reversion> answer, const std::string& what) {
  if (!answer) return workspace_.log.add(Level::error, answer.error().message);
  left = std::move(answer->left);
  std::string message =
      answer->number != 0 ? fmt::format("Reverted {}.", what) : fmt::format("Nothing of {} is left to revert.", what);
  if (!left.empty()) message += ' ' + left.front();
  if (left.size() > 1) message += fmt::format(" Activity lists {} more that stayed.", left.size() - 1);
  workspace_.log.add(left.empty() ? Level::info : Level::warning, std::move(message));
  refresh();
}

}  // namespace troupe::editor
