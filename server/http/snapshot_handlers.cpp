#include "core/base/text.hpp"
#include "core/commands/differences.hpp"
#include "core/commands/versions.hpp"
#include "server/agents/mirror.hpp"
#include "server/http/keeping_routes.hpp"

namespace troupe::server {
namespace {

using protocol::Snapshot;
using Type = BodyKey::Type;

Outcome<std::string> name_in(const Json& body) {
  constexpr std::size_t name_letters = 200;
  const std::string_view name = text_at(body, "name");
  TROUPE_TRY(check_line(name, name_letters, "A snapshot's name"));
  return std::string(name);
}

Outcome<Snapshot> snapshot_named(Call& call, std::string_view id) {
  const auto found =
      is_storable_text(id) ? store::find_snapshot(call.sql(), call.project.id, protocol::SnapshotId(id)) : std::nullopt;
  if (!found) return problem(Status::not_found, "This project has no snapshot {}.", in_quotes(id));
  return *found;
}

Outcome<Snapshot> snapshot_in_path(Call& call) { return snapshot_named(call, call.parameters.at("snapshot")); }

Outcome<Model> model_of(Call& call, const Snapshot& snapshot) {
  const Result<Json> records = parse_json(store::snapshot_records(call.sql(), snapshot.id));
  if (!records || !records->is_object())
    return problem(Status::not_found, "The snapshot {} is gone or damaged.", in_quotes(snapshot.name));
  return Model::from_json(records->get_object());
}

/// An automatic one is not taken again of a version that already has a snapshot.
Outcome<Snapshot> take(Call& call, const Snapshot& wanted) {
  const Outcome<Version> version = available(read_version(keeping_of(call), call.sql(), call.project.id));
  TROUPE_TRY(version);
  if (const auto same =
          wanted.automatic ? store::snapshot_at(call.sql(), call.project.id, version->sequence) : std::nullopt) {
    store::renew_snapshot(call.sql(), same->id, wanted.name);
    return snapshot_named(call, same->id.text());
  }
  const auto added = store::add_snapshot(call.sql(), call.project.id, wanted, call.caller.account, *version);
  if (!added) return over_quota(added.error(), "This snapshot");
  return *added;
}

Outcome<Response> list_snapshots(Call& call) {
  JsonArray snapshots;
  for (const Snapshot& snapshot : store::snapshots_of(call.sql(), call.project.id))
    snapshots.push_back(snapshot.json());
  return json_response({{"snapshots", std::move(snapshots)}});
}

Outcome<Response> add_snapshot(Call& call) {
  const Outcome<Json> body = call.body({{"name", Type::text, true}, {"automatic", Type::flag}});
  TROUPE_TRY(body);
  const Outcome<std::string> name = name_in(*body);
  TROUPE_TRY(name);
  return take(call, {.name = *name, .automatic = flag_at(*body, "automatic")}).transform([](const Snapshot& taken) {
    return json_response(taken.json());
  });
}

Outcome<Response> rename_snapshot(Call& call) {
  const Outcome<std::string> name = call.body({{"name", Type::text, true}}).and_then(name_in);
  TROUPE_TRY(name);
  Outcome<Snapshot> snapshot = snapshot_in_path(call);
  TROUPE_TRY(snapshot);
  store::name_snapshot(call.sql(), snapshot->id, *name);
  snapshot->name = *name;
  snapshot->automatic = false;
  return json_response(snapshot->json());
}

Outcome<Response> delete_snapshot(Call& call) {
  const Outcome<Snapshot> snapshot = snapshot_in_path(call);
  TROUPE_TRY(snapshot);
  store::delete_snapshot(call.sql(), snapshot->id);
  call.audit("snapshot.delete",
             fmt::format("Deleted the snapshot {} of {}", in_quotes(snapshot->name), in_quotes(call.project.name)));
  return json_response({});
}

Outcome<Response> show_snapshot_records(Call& call) {
  const Outcome<Snapshot> snapshot = snapshot_in_path(call);
  TROUPE_TRY(snapshot);
  std::string records = store::snapshot_records(call.sql(), snapshot->id);
  if (records.empty())
    return problem(Status::not_found, "The snapshot {} has just been deleted.", in_quotes(snapshot->name));
  return records_response(std::move(records));
}

Response differences_between(const Model& from, const Model& to) {
  JsonArray list;
  for (const Difference& difference : differences(to, change_between(from, to))) {
    JsonObject keys;
    for (const auto& [key, before, after] : difference.keys)
      keys[key] = JsonObject{{"before", before}, {"after", after}};
    list.push_back(JsonObject{{"id", difference.id.text()},
                              {"what", name_of(difference.what)},
                              {"kind", difference.kind},
                              {"name", difference.title},
                              {"sentence", difference.sentence(to)},
                              {"keys", std::move(keys)}});
  }
  JsonObject body;
  body["differences"] = std::move(list);
  return json_response(std::move(body));
}

Outcome<Response> compare_snapshot(Call& call) {
  const auto load = [&](const Snapshot& snapshot) { return model_of(call, snapshot); };
  const Outcome<Model> from = snapshot_in_path(call).and_then(load);
  TROUPE_TRY(from);
  if (const auto other = call.request.query.find("to"); other != call.request.query.end()) {
    return snapshot_named(call, other->second).and_then(load).transform([&](const Model& to) {
      return differences_between(*from, to);
    });
  }
  const auto mirror = available(call.services.mirrors.borrow(call.sql(), call.project.id));
  TROUPE_TRY(mirror);
  return differences_between(*from, (**mirror).model());
}

Outcome<Response> restore_snapshot(Call& call) {
  const Outcome<Json> body = call.body({{.name = "record"}, {.name = "name"}});
  TROUPE_TRY(body);
  const Outcome<Snapshot> snapshot = snapshot_in_path(call);
  TROUPE_TRY(snapshot);
  Outcome<Model> earlier = model_of(call, *snapshot);
  TROUPE_TRY(earlier);
  const RecordId root(text_at(*body, "record"));
  const Record* top = earlier->find_live(root);
  if (member(*body, "record") != nullptr && top == nullptr) {
    return problem(Status::invalid, "The snapshot {} has no record {}.", in_quotes(snapshot->name),
                   in_quotes(root.text()));
  }
  const Outcome<std::string> name =
      member(*body, "name") != nullptr ? name_in(*body) : "Before restoring " + in_quotes(snapshot->name);
  TROUPE_TRY(name);
  // With no room for it, the restore still goes ahead: it can be reverted like any edit.
  const Outcome<Snapshot> before = take(call, {.name = *name, .automatic = true});
  if (!before && before.error().status != Status::too_large) return std::unexpected(before.error());

  std::string label = fmt::format("Restore {} from {}", top != nullptr ? in_quotes(top->title()) : "the project",
                                  in_quotes(snapshot->name));
  auto prepare = [earlier = std::move(*earlier), root, label = std::move(label)](Document& document) {
    return try_restore(document, earlier, root, label).transform([](Change change) {
      return Prepared{std::move(change)};
    });
  };
  return call.edit(
      {.prepare = std::move(prepare)}, [id = snapshot->id, before](Database& /*database*/, const Edited& edited) {
        return json_response(
            {{"id", id.text()}, {"number", edited.number}, {"before", before ? Json(before->id.text()) : Json()}});
      });
}

}  // namespace

std::vector<Route> snapshot_routes() {
  return {
      {"GET", "api/v1/projects/{id}/snapshots", Access::viewer, list_snapshots, Callers::both},
      {"POST", "api/v1/projects/{id}/snapshots", Access::editor, add_snapshot, Callers::both, Work::slow},
      {"PATCH", "api/v1/projects/{id}/snapshots/{snapshot}", Access::editor, rename_snapshot},
      {"DELETE", "api/v1/projects/{id}/snapshots/{snapshot}", Access::owner, delete_snapshot},
      {"GET", "api/v1/projects/{id}/snapshots/{snapshot}/records", Access::viewer, show_snapshot_records, Callers::both,
       Work::slow},
      {"GET", "api/v1/projects/{id}/snapshots/{snapshot}/differences", Access::viewer, compare_snapshot, Callers::both,
       Work::slow},
      {"POST", "api/v1/projects/{id}/snapshots/{snapshot}/restore", Access::editor, restore_snapshot, Callers::people,
       Work::slow},
  };
}

}  // namespace troupe::server
