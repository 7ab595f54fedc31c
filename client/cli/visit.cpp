#include "client/cli/visit.hpp"

#include "client/link/importing.hpp"
#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using client::Session;
using State = client::Status::State;
using Clock = std::chrono::steady_clock;

/// Long enough to outlast a server's restart.
constexpr std::chrono::seconds longest_outage{30};

Outcome<void> wait_until_saved(Session& session) {
  for (auto last_contact = Clock::now();; session.wait(std::chrono::seconds(1))) {
    session.poll();
    const auto& status = session.status();
    if (status.state == State::saved) return {};
    if (status.state == State::refused) return std::unexpected(Failure(Error{status.reason}, "refused"));
    if (status.state == State::over_quota) {
      Failure failure(Error{status.reason}, "too_large");
      failure.shortfall = status.shortfall;
      return std::unexpected(failure);
    }
    if (status.state == State::signed_out) return std::unexpected(Failure(Error{status.reason}, "unauthorized"));
    if (status.state == State::connecting || status.state == State::saving) last_contact = Clock::now();
    if (Clock::now() - last_contact > longest_outage) {
      auto message = status.state == State::offline ? status.reason : "The server's database is away.";
      if (status.unsent != 0) message += " The change may or may not have been stored.";
      return std::unexpected(Failure(Error{message}, "unreachable"));
    }
  }
}

/// Returns its id if it is a new one, and none if this version had a snapshot already.
client::ApiResult<protocol::SnapshotId> snapshot_before(const client::Api& api, const ProjectId& project,
                                                        std::string_view name) {
  const auto earlier = client::list_snapshots(api, project);
  TROUPE_TRY(earlier);
  const auto taken = client::take_snapshot(api, project, name, true);
  TROUPE_TRY(taken);
  return std::ranges::contains(*earlier, taken->id, &protocol::Snapshot::id) ? protocol::SnapshotId() : taken->id;
}

}  // namespace

Outcome<std::unique_ptr<Session>> visit(const client::Login& login, const ProjectId& project) {
  // A Session would go on trying, where this fails at once and says why.
  TROUPE_TRY(client::Api(login).project(project));
  auto session = std::make_unique<Session>(Session::Options{.login = login, .project = project, .visible = false});
  TROUPE_TRY(wait_until_saved(*session));
  return session;
}

Outcome<> import_and_wait(const client::Login& login, Session& session, Import import, std::string_view snapshot) {
  const client::Api api(login);
  const ProjectId& project = session.project();
  const auto files = import.files.size();
  const auto change = client::plan_import(session, import);
  TROUPE_TRY(change);
  TROUPE_TRY(client::check_room(api, project, import, *change));

  Report report{.json = import.summary(), .warnings = import.warnings};
  auto taken = snapshot.empty() || change->empty() ? protocol::SnapshotId() : snapshot_before(api, project, snapshot);
  if (!taken) report.warnings.push_back("No snapshot was taken before this import. " + taken.error().message);
  // Only an owner may.
  const auto drop_snapshot = [&] {
    return taken && *taken && client::delete_snapshot(api, project, std::exchange(*taken, {})).has_value();
  };
  if (taken && *taken) {
    if (const auto fits = client::check_room(api, project, import, *change); !fits && fits.error().over_quota) {
      if (!drop_snapshot()) return std::unexpected(fits.error());
      report.warnings.emplace_back("No snapshot was taken before this import, since the quota has no room for both.");
    }
  }

  TROUPE_TRY(client::commit_import(session, import, *change));
  const Outcome<void> saved = wait_until_saved(session);
  if (!saved && saved.error().shortfall) drop_snapshot();
  TROUPE_TRY(saved);
  report.lines.push_back(change->empty()
                             ? "The project has all of this already."
                             : fmt::format("Imported {}, {}{} and {}.", counted(import.scenes.size(), "scene"),
                                           import.tiles > 0 ? counted(import.tiles, "tile") + ", " : "",
                                           counted(import.objects, "object"), counted(files, "file")));
  for (const auto& scene : import.scenes) report.lines.push_back(fmt::format("{}  {}", scene.id, scene.name));
  return report;
}

}  // namespace troupe::cli
