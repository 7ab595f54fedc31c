#include "client/link/importing.hpp"

#include "core/commands/plan.hpp"

namespace troupe::client {
namespace {

/// A project folder brings its own settings, which stay as they are.
bool sets_start_scene(const Model& model, const Import& import) {
  return !import.scenes.empty() && !import.records.contains(settings_id().text()) &&
         model.find_live(settings_id()) != nullptr && model.listed(Family::scene).empty();
}

}  // namespace

Result<Change> import_into(Session& session, Import& import) {
  TROUPE_TRY(session.editable());
  Change change;
  if (!import.records.empty()) {
    Json plan = import.plan();
    if (sets_start_scene(session.document().model(), import)) {
      const JsonObject values{{props::start_scene.key, import.scenes.front().id.text()}};
      plan.at("steps").as_array().emplace_back(
          JsonObject{{"command", "set"}, {"id", settings_id().text()}, {"values", values}});
    }
    auto planned = try_plan(session.document(), plan);
    TROUPE_TRY(planned);
    change = std::move(planned->change);
  }
  for (auto& [hash, bytes] : std::exchange(import.files, {})) {
    TROUPE_TRY(session.add_file(HashedFile(hash, std::move(bytes))));
  }
  TROUPE_TRY(session.commit(change));
  return change;
}

}  // namespace troupe::client
