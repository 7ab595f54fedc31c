#include "client/editor/project/snapshots.hpp"

#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using client::Api;
using client::ApiResult;
using protocol::Snapshot;

// The server does not announce snapshots. An edit may have come with one, and anyone may take one at any time.
constexpr double gap_after_edits = 2;
constexpr double gap_at_rest = 15;

}  // namespace

void Snapshots::update() {
  taker_.update();
  if (!taker_.busy() && std::exchange(taking_, false)) refresh();
}

std::optional<double> Snapshots::watch(double now) {
  if (listing_.busy() || !workspace_.in_reach()) return std::nullopt;
  const double due = listed_at_ + (news_seen_ != workspace_.activity_news() ? gap_after_edits : gap_at_rest);
  if (!stale_ && now < due) return due - now;
  stale_ = false;
  listed_at_ = now;
  news_seen_ = workspace_.activity_news();
  listing_.ask(client::list_snapshots, [this](ApiResult<std::vector<Snapshot>> list) {
    error_ = list ? "" : list.error().message;
    if (list) list_ = std::move(*list);
  });
  return std::nullopt;
}

void Snapshots::take(std::string name) {
  taker_.take_named(std::move(name));
  taking_ = true;
  update();
}

void Snapshots::rename(const protocol::SnapshotId& id, std::string name) {
  changing_.ask([id, name = std::move(name)](
                    const Api& api, const ProjectId& project) { return rename_snapshot(api, project, id, name); },
                [this](const ApiResult<Snapshot>& renamed) {
                  if (!renamed) workspace_.log.add(Level::error, renamed.error().message);
                  refresh();
                });
}

void Snapshots::remove(const Snapshot& snapshot) {
  changing_.ask(
      [id = snapshot.id](const Api& api, const ProjectId& project) { return delete_snapshot(api, project, id); },
      [this, name = snapshot.name](const ApiResult<>& done) {
        done ? workspace_.log.add(Level::info, fmt::format("Deleted the snapshot {}.", in_quotes(name)))
             : workspace_.log.add(Level::error, done.error().message);
        refresh();
      });
}

}  // namespace troupe::editor
