#include "client/cli/visit.hpp"

#include "client/link/importing.hpp"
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
    if (status.state == State::over_quota) return std::unexpected(Failure(Error{status.reason}, "too_large"));
    if (status.state == State::signed_out) return std::unexpected(Failure(Error{status.reason}, "unauthorized"));
    if (status.state == State::connecting || status.state == State::saving) last_contact = Clock::now();
    if (Clock::now() - last_contact > longest_outage) {
      auto message = status.state == State::offline ? status.reason : "The server's database is away.";
      if (status.unsent != 0) message += " The change may or may not have been stored.";
      return std::unexpected(Failure(Error{message}, "unreachable"));
    }
  }
}

}  // namespace

Outcome<std::unique_ptr<Session>> visit(const client::Login& login, const ProjectId& project) {
  // A Session would go on trying, where this fails at once and says why.
  TROUPE_TRY(client::Api(login).project(project));
  auto session = std::make_unique<Session>(Session::Options{.login = login, .project = project, .visible = false});
  TROUPE_TRY(wait_until_saved(*session));
  return session;
}

Outcome<> import_and_wait(Session& session, Import import) {
  const auto files = import.files.size();
  const auto change = client::import_into(session, import);
  TROUPE_TRY(change);
  TROUPE_TRY(wait_until_saved(session));

  Report report{.json = import.summary(), .warnings = import.warnings};
  report.lines.push_back(change->empty()
                             ? "The project has all of this already."
                             : fmt::format("Imported {}, {} and {}.", counted(import.scenes.size(), "scene"),
                                           counted(import.objects, "object"), counted(files, "file")));
  for (const auto& scene : import.scenes) report.lines.push_back(fmt::format("{}  {}", scene.id, scene.name));
  return report;
}

}  // namespace troupe::cli
