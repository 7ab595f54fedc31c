#include "client/link/importing.hpp"

#include "client/link/keeping_api.hpp"
#include "core/commands/plan.hpp"
#include "core/document/change_text.hpp"

namespace troupe::client {
namespace {

/// A project folder brings its own settings, which stay as they are.
bool sets_start_scene(const Model& model, const Import& import) {
  return !import.scenes.empty() && !import.records.contains(settings_id().text()) &&
         model.find_live(settings_id()) != nullptr && model.listed(Family::scene).empty();
}

/// The Change, and an update that writes the same keys.
std::size_t stored_bytes(Change change) {
  if (change.empty()) return 0;
  const std::size_t text = change_text(change).size();
  for (RecordChange& record : change.records) record.created = true;
  return text + Document().commit(change).value_or(Bytes()).size();
}

}  // namespace

Result<Change> plan_import(Session& session, const Import& import) {
  TROUPE_TRY(session.editable());
  Change change;
  if (!import.records.empty()) {
    Json plan = import.plan(session.document().model());
    if (sets_start_scene(session.document().model(), import)) {
      const JsonObject values{{props::start_scene.key, import.scenes.front().id.text()}};
      plan.at("steps").as_array().emplace_back(
          JsonObject{{"command", "set"}, {"id", settings_id().text()}, {"values", values}});
    }
    auto planned = try_plan(session.document(), plan);
    TROUPE_TRY(planned);
    change = std::move(planned->change);
  }
  return change;
}

Result<> commit_import(Session& session, Import& import, const Change& change) {
  for (auto& [hash, bytes] : std::exchange(import.files, {})) {
    TROUPE_TRY(session.add_file(HashedFile(hash, std::move(bytes))));
  }
  return session.commit(change);
}

Result<Change> import_into(Session& session, Import& import) {
  Result<Change> change = plan_import(session, import);
  TROUPE_TRY(change);
  TROUPE_TRY(commit_import(session, import, *change));
  return change;
}

ApiResult<> check_room(const Api& api, const ProjectId& project, const Import& import, const Change& change) {
  const auto listed = api.files(project);
  TROUPE_TRY(listed);
  const std::set<std::string> held(listed->begin(), listed->end());
  std::size_t needed = stored_bytes(change);
  for (const auto& [hash, bytes] : import.files) needed += held.contains(hash) ? 0 : bytes.size();
  if (needed == 0) return {};
  const auto usage = project_usage(api, project);
  // An agent may not see the usage, and learns from the server's refusal.
  if (!usage && usage.error().status == 403) return {};
  TROUPE_TRY(usage);
  const auto fits = usage->quota.check(static_cast<std::int64_t>(needed));
  if (fits) return {};
  return std::unexpected(
      ApiError{{fits.error().sentence("This import")}, ApiError::Cause::refused, 413, "too_large", fits.error()});
}

}  // namespace troupe::client
