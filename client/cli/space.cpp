// What projects take up, freeing it, and the trash of deleted records.
#include "client/cli/keeping.hpp"
#include "client/link/network.hpp"
#include "core/base/text.hpp"
#include "core/commands/plan.hpp"

namespace troupe::cli {
namespace {

using protocol::size_text;

void describe(Report& report, const protocol::Usage& usage) {
  const protocol::Quota& quota = usage.quota;
  report.lines.push_back(fmt::format("{}: {} of {}", quota.account, size_text(quota.used), size_text(quota.limit)));
  for (const protocol::ProjectUsage& project : usage.projects) {
    report.lines.push_back(fmt::format(
        "  {}  {:>9}  {}{} (document {}, history {}, files {}, snapshots {}{})", project.id, size_text(project.total()),
        project.name, project.trashed ? " [in the trash]" : "", size_text(project.document), size_text(project.history),
        size_text(project.files), size_text(project.snapshots),
        project.releases > 0 ? ", releases " + size_text(project.releases) : ""));
  }
  if (quota.warning()) report.warnings.push_back(fmt::format("{} has used 90% or more of the quota.", quota.account));
}

Outcome<> report_of(const client::ApiResult<protocol::Usage>& usage) {
  TROUPE_TRY(usage);
  Report report{usage->json()};
  describe(report, *usage);
  return report;
}

}  // namespace

Outcome<> show_usage(const KeepingCall& call) {
  if (!call.own.all)
    return report_of(call.project ? client::project_usage(call.api, call.project) : client::own_usage(call.api));
  const auto all = client::all_usage(call.api);
  TROUPE_TRY(all);
  Report report;
  JsonArray& list = report.json.as_object()["accounts"].emplace_array();
  for (const protocol::Usage& usage : *all) {
    list.push_back(usage.json());
    describe(report, usage);
  }
  return report;
}

Outcome<> clean_up(const KeepingCall& call) {
  return report_of(client::free_space(call.api, call.project, call.own.cleanup));
}

Outcome<> list_deleted(const KeepingCall& call) {
  const auto answer =
      call.api.ask("GET", fmt::format("projects/{}/deleted", client::path_segment(call.project.text())), "records");
  TROUPE_TRY(answer);
  Report report{*answer};
  for (const Json& record : array_at(*answer, "records")) {
    const double more = number_at(record, "recordCount") - 1;
    report.lines.push_back(fmt::format("{}  {} {}{}", text_at(record, "id"), text_at(record, "kind"),
                                       in_quotes(text_at(record, "name")),
                                       more > 0 ? fmt::format(", with {:.0f} more", more) : ""));
  }
  return report;
}

Outcome<> restore_deleted(const KeepingCall& call) {
  const JsonArray ids(call.own.records.begin(), call.own.records.end());
  TROUPE_TRY(call.api.edit(call.project, plan_of({{"command", "restore"}, {"ids", ids}})));
  return Report{.lines = {fmt::format("Restored {}.", counted(ids.size(), "record"))}};
}

}  // namespace troupe::cli
