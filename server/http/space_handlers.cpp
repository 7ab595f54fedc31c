#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/commands/versions.hpp"
#include "server/agents/mirror.hpp"
#include "server/http/keeping_routes.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

using Type = BodyKey::Type;

Outcome<Response> show_own_usage(Call& call) {
  return json_response(store::usage_of(call.sql(), call.caller.account).json());
}

Outcome<Response> show_project_usage(Call& call) {
  return json_response(store::usage_of(call.sql(), call.project.id).json());
}

Outcome<Response> list_usage(Call& call) {
  JsonArray accounts;
  for (const Account& account : store::all_accounts(call.sql()))
    accounts.push_back(store::usage_of(call.sql(), account.id).json());
  return json_response({{"accounts", std::move(accounts)}});
}

Outcome<Response> list_trash(Call& call) {
  const auto mirror = available(call.services.mirrors.borrow(call.sql(), call.project.id));
  TROUPE_TRY(mirror);
  JsonArray records;
  for (const Record* record : trash_of((**mirror).model())) {
    std::size_t held = 0;
    walk(*record, [&](const Record& /*part*/, std::size_t /*depth*/) { return ++held > 0; });
    records.push_back(JsonObject{{"id", record->id.text()},
                                 {"kind", record->kind_name()},
                                 {"name", record->title()},
                                 {"parent", record->parent != nullptr ? Json(record->parent->id.text()) : Json()},
                                 {"recordCount", held}});
  }
  return json_response({{"records", std::move(records)}});
}

Outcome<Response> clean_up(Call& call) {
  constexpr std::int64_t most_days = 100'000;
  const Outcome<Json> body = call.body({{"trash", Type::flag},
                                        {"automaticSnapshots", Type::flag},
                                        {"namedSnapshots", Type::flag},
                                        {"historyOlderThanDays", Type::count}});
  TROUPE_TRY(body);
  Cleanup cleanup{flag_at(*body, "trash"), flag_at(*body, "automaticSnapshots"), flag_at(*body, "namedSnapshots")};
  if (const auto days = as_number(member(*body, "historyOlderThanDays")))
    cleanup.history_days = std::min(static_cast<std::int64_t>(*days), most_days);
  std::vector<std::string> dropped;
  if (cleanup.trash) dropped.emplace_back("the trash");
  if (cleanup.automatic_snapshots) dropped.emplace_back("automatic snapshots");
  if (cleanup.named_snapshots) dropped.emplace_back("named snapshots");
  if (cleanup.history_days) dropped.push_back(fmt::format("history older than {} days", *cleanup.history_days));
  dropped.emplace_back("unused files");
  call.audit("project.cleanup",
             fmt::format("Dropped from {}: {}", in_quotes(call.project.name), fmt::join(dropped, ", ")));
  TROUPE_TRY(available(free_space(keeping_of(call), call.sql(), call.project.id, call.caller.account, cleanup)));
  return show_project_usage(call);
}

}  // namespace

std::vector<Route> space_routes() {
  return {
      {"GET", "api/v1/me/usage", Access::account, show_own_usage},
      {"GET", "api/v1/usage", Access::admin, list_usage, Callers::people, Work::slow},
      {"GET", "api/v1/projects/{id}/usage", Access::viewer, show_project_usage},
      {"GET", "api/v1/projects/{id}/deleted", Access::viewer, list_trash, Callers::both, Work::slow},
      {"POST", "api/v1/projects/{id}/cleanup", Access::owner, clean_up, Callers::people, Work::slow},
  };
}

}  // namespace troupe::server
