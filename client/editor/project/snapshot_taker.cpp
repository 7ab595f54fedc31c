#include "client/editor/project/snapshot_taker.hpp"

#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

void SnapshotTaker::take_before(std::string_view deed) {
  if (!workspace_.guest()) wanted_ = {printable(fmt::format("Before {}", deed), 90), true};
}

void SnapshotTaker::update() {
  using enum client::Status::State;
  const client::Status& status = workspace_.session.status();
  if (!wanted_ || status.state == saving || status.state == connecting) return;
  const Wanted wanted = *std::exchange(wanted_, std::nullopt);
  if (status.state != saved) {
    return failed(wanted, workspace_.in_reach() ? "The project's storage is full." : "The server is out of reach.");
  }
  requests_.ask(
      [wanted](const client::Api& api, const ProjectId& project) {
        return client::take_snapshot(api, project, wanted.name, wanted.automatic);
      },
      [this, wanted](const client::ApiResult<protocol::Snapshot>& taken) {
        if (!taken) return failed(wanted, taken.error().message);
        if (!wanted.automatic)
          workspace_.log.add(Level::info, fmt::format("Took the snapshot {}.", in_quotes(taken->name)));
      });
}

void SnapshotTaker::failed(const Wanted& wanted, std::string_view reason) {
  workspace_.log.add(wanted.automatic ? Level::warning : Level::error,
                     fmt::format("The snapshot {} was not taken. {}", in_quotes(wanted.name), reason));
}

void SnapshotTaker::cancel() {
  wanted_.reset();
  requests_.cancel();
}

}  // namespace troupe::editor
