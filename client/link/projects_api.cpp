#include "client/link/projects_api.hpp"

#include "client/link/network.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

std::string path_of(std::string_view collection, const ProjectId& id, std::string_view rest = {}) {
  return fmt::format("{}/{}{}", collection, path_segment(id.text()), rest);
}

Demo demo_of(const Json& json) {
  return {ProjectId(text_at(json, "link")), std::string(text_at(json, "name")),
          std::string(text_at(json, "offeredAt"))};
}

constexpr auto nothing = [](const Json& /*answer*/) {};

}  // namespace

ApiResult<ProjectInfo> rename_project(const Api& api, const ProjectId& project, std::string_view name) {
  return api.ask("PATCH", path_of("projects", project), "id", JsonObject{{"name", name}})
      .transform(ProjectInfo::from_json);
}

ApiResult<ProjectInfo> duplicate_project(const Api& api, const ProjectId& project, std::string_view name) {
  JsonObject body;
  if (!name.empty()) body["name"] = name;
  return api.ask("POST", path_of("projects", project, "/duplicate"), "id", body).transform(ProjectInfo::from_json);
}

ApiResult<ProjectInfo> hand_over_project(const Api& api, const ProjectId& project, std::string_view keeper) {
  return api.ask("PUT", path_of("projects", project, "/keeper"), "id", JsonObject{{"name", keeper}})
      .transform(ProjectInfo::from_json);
}

ApiResult<> trash_project(const Api& api, const ProjectId& project) {
  return api.ask("DELETE", path_of("projects", project)).transform(nothing);
}

ApiResult<std::vector<ProjectInfo>> trashed_projects(const Api& api) {
  return api.ask("GET", "trash", "projects").transform([](const Json& answer) {
    return std::ranges::to<std::vector>(array_at(answer, "projects") | std::views::transform(ProjectInfo::from_json));
  });
}

ApiResult<ProjectInfo> restore_project(const Api& api, const ProjectId& project) {
  return api.ask("POST", path_of("trash", project, "/restore"), "id", JsonObject()).transform(ProjectInfo::from_json);
}

ApiResult<> destroy_project(const Api& api, const ProjectId& project) {
  return api.ask("DELETE", path_of("trash", project)).transform(nothing);
}

ApiResult<ProjectInfo> offer_demo(const Api& api, const ProjectId& project) {
  return api.ask("PUT", path_of("projects", project, "/demo"), "id").transform(ProjectInfo::from_json);
}

ApiResult<ProjectInfo> withdraw_demo(const Api& api, const ProjectId& project) {
  return api.ask("DELETE", path_of("projects", project, "/demo"), "id").transform(ProjectInfo::from_json);
}

ApiResult<std::vector<Demo>> list_demos(const Api& api) {
  return api.ask("GET", "demos", "demos").transform([](const Json& answer) {
    return std::ranges::to<std::vector>(array_at(answer, "demos") | std::views::transform(demo_of));
  });
}

ApiResult<JsonObject> demo_records(const Api& api, const ProjectId& link) {
  return api.ask("GET", path_of("demos", link), "records").transform([](const Json& answer) {
    return object_at(answer, "records");
  });
}

ApiResult<Bytes> demo_file(const Api& api, const ProjectId& link, std::string_view hash) {
  auto bytes = api.perform("GET", path_of("demos", link, "/files/" + path_segment(hash)), {}, {});
  if (bytes && sha256(*bytes) != hash) {
    return std::unexpected(
        ApiError{{fmt::format("The file {} arrived damaged.", printable(hash))}, ApiError::Cause::unreachable, 200});
  }
  return bytes;
}

}  // namespace troupe::client
