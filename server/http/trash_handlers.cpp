// Deleting a project: into the trash, back out of it, and for good.
#include <future>
#include <thread>

#include "core/base/text.hpp"
#include "server/http/project_handlers.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;
using store::Shelf;

constexpr Duration longest_unloading = 10s;

std::unexpected<Problem> not_in_trash(const Call& call) {
  return problem(Status::not_found, "The trash holds no project {} that you own.", in_quotes(call.parameters.at("id")));
}

Outcome<> find_in_trash(Call& call) {
  const auto project = store::find_project(call.sql(), ProjectId(call.parameters.at("id")), call.caller, Shelf::trash);
  if (!project) return not_in_trash(call);
  call.project = *project;
  return {};
}

/// Stops the project's Room, and waits until it has stored what it was sent. False if that takes too long.
bool unload(Rooms& rooms, const ProjectId& project) {
  for (const Time deadline = Clock::now() + longest_unloading; Clock::now() < deadline;) {
    std::promise<bool> promise;
    std::future<bool> finished = promise.get_future();
    rooms.visit(project, [promise = std::move(promise)](const auto& room, const auto& /*strand*/) mutable {
      room->stop();
      promise.set_value(room->finished());
    });
    if (finished.wait_until(deadline) == std::future_status::ready && finished.get()) return true;
    std::this_thread::sleep_for(20ms);
  }
  return false;
}

Outcome<Response> trash_project(Call& call) {
  const std::unique_lock lock(call.services.rights_mutex);
  Transaction transaction(call.sql());
  if (!store::move_project(call.sql(), call.project.id, Shelf::trash)) return json_response({});
  call.audit("project.trash", fmt::format("Moved the project {} to the trash", in_quotes(call.project.name)));
  transaction.commit();
  call.services.rooms.visit(call.project.id, [](const auto& room, const auto& /*strand*/) {
    room->dismiss("This project has been moved to the trash. An owner can restore it.");
  });
  return json_response({});
}

Outcome<Response> list_trash(Call& call) {
  const std::chrono::days kept(call.services.settings.trash_days);
  JsonArray projects;
  for (const Project& project : store::projects_of(call.sql(), call.caller, Shelf::trash)) {
    JsonObject json = json_of(project);
    json["trashedAt"] = project.trashed_at;
    json["expiresAt"] = utc_text(parse_utc(project.trashed_at).value() + kept);
    projects.push_back(std::move(json));
  }
  return json_response({{"projects", std::move(projects)}});
}

Outcome<Response> restore_project(Call& call) {
  TROUPE_TRY(find_in_trash(call));
  Transaction transaction(call.sql());
  if (!store::move_project(call.sql(), call.project.id, Shelf::live)) return not_in_trash(call);
  call.audit("project.restore", fmt::format("Restored the project {} from the trash", in_quotes(call.project.name)));
  transaction.commit();
  return project_response(call);
}

Outcome<Response> destroy_project(Call& call) {
  TROUPE_TRY(find_in_trash(call));
  if (!unload(call.services.rooms, call.project.id)) {
    return problem(Status::unavailable, "The project's last edits are still being stored. Try again.");
  }
  Transaction transaction(call.sql());
  if (!store::drop_project(call.sql(), call.project.id)) return not_in_trash(call);
  call.audit("project.destroy", fmt::format("Deleted the project {} for good", in_quotes(call.project.name)));
  transaction.commit();
  return json_response({});
}

}  // namespace

std::vector<Route> trash_routes() {
  return {
      {"DELETE", "api/v1/projects/{id}", Access::owner, trash_project},
      {"GET", "api/v1/trash", Access::account, list_trash},
      {"POST", "api/v1/trash/{id}/restore", Access::account, restore_project},
      {"DELETE", "api/v1/trash/{id}", Access::account, destroy_project, Callers::people, Work::slow},
  };
}

}  // namespace troupe::server
