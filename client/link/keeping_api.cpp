#include "client/link/keeping_api.hpp"

#include "client/link/network.hpp"

namespace troupe::client {
namespace {

using protocol::Snapshot;
using protocol::Usage;

std::string path_of(const ProjectId& project, std::string_view rest) {
  return fmt::format("projects/{}/{}", path_segment(project.text()), rest);
}

std::string path_of(const ProjectId& project, const protocol::SnapshotId& id, std::string_view rest = {}) {
  return path_of(project, fmt::format("snapshots/{}{}", path_segment(id.text()), rest));
}

template <class T>
ApiResult<std::vector<T>> list_at(const Api& api, const std::string& path, std::string_view key) {
  return api.ask("GET", path, key).transform([&](const Json& answer) {
    return std::ranges::to<std::vector>(array_at(answer, key) | std::views::transform(T::from_json));
  });
}

}  // namespace

ApiResult<std::vector<Snapshot>> list_snapshots(const Api& api, const ProjectId& project) {
  return list_at<Snapshot>(api, path_of(project, "snapshots"), "snapshots");
}

ApiResult<Snapshot> take_snapshot(const Api& api, const ProjectId& project, std::string_view name, bool automatic) {
  return api.ask("POST", path_of(project, "snapshots"), "id", JsonObject{{"name", name}, {"automatic", automatic}})
      .transform(Snapshot::from_json);
}

ApiResult<JsonObject> snapshot_records(const Api& api, const ProjectId& project, const protocol::SnapshotId& id) {
  return api.ask("GET", path_of(project, id, "/records"), "records").transform([](const Json& answer) {
    return object_at(answer, "records");
  });
}

ApiResult<Snapshot> rename_snapshot(const Api& api, const ProjectId& project, const protocol::SnapshotId& id,
                                    std::string_view name) {
  return api.ask("PATCH", path_of(project, id), "id", JsonObject{{"name", name}}).transform(Snapshot::from_json);
}

ApiResult<> delete_snapshot(const Api& api, const ProjectId& project, const protocol::SnapshotId& id) {
  return api.ask("DELETE", path_of(project, id)).transform([](const Json& /*answer*/) {});
}

ApiResult<Usage> own_usage(const Api& api) {
  return api.ask("GET", "me/usage", "projects").transform(Usage::from_json);
}

ApiResult<Usage> project_usage(const Api& api, const ProjectId& project) {
  return api.ask("GET", path_of(project, "usage"), "projects").transform(Usage::from_json);
}

ApiResult<std::vector<Usage>> all_usage(const Api& api) { return list_at<Usage>(api, "usage", "accounts"); }

ApiResult<Usage> free_space(const Api& api, const ProjectId& project, const Cleanup& cleanup) {
  JsonObject body{{"trash", cleanup.trash},
                  {"automaticSnapshots", cleanup.automatic_snapshots},
                  {"namedSnapshots", cleanup.named_snapshots}};
  if (cleanup.history_days) body["historyOlderThanDays"] = *cleanup.history_days;
  return api.ask("POST", path_of(project, "cleanup"), "projects", body).transform(Usage::from_json);
}

}  // namespace troupe::client
