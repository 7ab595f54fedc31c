// Taking, listing, comparing and restoring snapshots.
#include "client/cli/keeping.hpp"
#include "client/link/network.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using protocol::Snapshot;

Outcome<Snapshot> find(const KeepingCall& call, const std::string& wanted) {
  auto all = client::list_snapshots(call.api, call.project);
  TROUPE_TRY(all);
  if (const auto by_id = std::ranges::find(*all, protocol::SnapshotId(wanted), &Snapshot::id); by_id != all->end())
    return *by_id;
  std::erase_if(*all, [&](const Snapshot& other) { return other.name != wanted; });
  if (all->size() == 1) return all->front();
  return fail("{} {}. `troupe snapshot list` shows their ids.",
              all->empty() ? "There is no snapshot" : "Several snapshots are named", in_quotes(wanted));
}

std::string path_of(const KeepingCall& call, const Snapshot& snapshot, std::string_view rest) {
  return fmt::format("projects/{}/snapshots/{}/{}", client::path_segment(call.project.text()),
                     client::path_segment(snapshot.id.text()), rest);
}

std::string line_of(const Snapshot& snapshot) {
  return fmt::format("{}  {}  {:>8}  {}{}{}", snapshot.id, snapshot.time, protocol::size_text(snapshot.bytes),
                     snapshot.name, snapshot.author.empty() ? "" : " by " + snapshot.author,
                     snapshot.automatic ? " [automatic]" : "");
}

}  // namespace

Outcome<> create_snapshot(const KeepingCall& call) {
  const auto taken = client::take_snapshot(call.api, call.project, call.common.name);
  TROUPE_TRY(taken);
  return Report{taken->json(), {taken->id.text()}};
}

Outcome<> list_snapshots(const KeepingCall& call) {
  const auto all = client::list_snapshots(call.api, call.project);
  TROUPE_TRY(all);
  Report report;
  JsonArray& list = report.json.as_object()["snapshots"].emplace_array();
  for (const Snapshot& snapshot : *all) {
    list.push_back(snapshot.json());
    report.lines.push_back(line_of(snapshot));
  }
  return report;
}

Outcome<> rename_snapshot(const KeepingCall& call) {
  const auto snapshot = find(call, call.own.snapshot);
  TROUPE_TRY(snapshot);
  const auto renamed = client::rename_snapshot(call.api, call.project, snapshot->id, call.common.name);
  TROUPE_TRY(renamed);
  return Report{renamed->json(), {line_of(*renamed)}};
}

Outcome<> delete_snapshot(const KeepingCall& call) {
  const auto snapshot = find(call, call.own.snapshot);
  TROUPE_TRY(snapshot);
  TROUPE_TRY(client::delete_snapshot(call.api, call.project, snapshot->id));
  return Report{.lines = {fmt::format("Deleted the snapshot {}.", in_quotes(snapshot->name))}};
}

Outcome<> compare_snapshot(const KeepingCall& call) {
  const auto snapshot = find(call, call.own.snapshot);
  TROUPE_TRY(snapshot);
  std::string path = path_of(call, *snapshot, "differences");
  if (!call.own.other_snapshot.empty()) {
    const auto later = find(call, call.own.other_snapshot);
    TROUPE_TRY(later);
    path += "?to=" + client::path_segment(later->id.text());
  }
  const auto answer = call.api.ask("GET", path, "differences");
  TROUPE_TRY(answer);
  Report report{*answer};
  for (const Json& difference : array_at(*answer, "differences")) {
    report.lines.push_back(fmt::format("{}  {}", text_at(difference, "id"), text_at(difference, "sentence")));
  }
  if (report.lines.empty()) report.lines.emplace_back("Nothing differs.");
  return report;
}

Outcome<> restore_snapshot(const KeepingCall& call) {
  const auto snapshot = find(call, call.own.snapshot);
  TROUPE_TRY(snapshot);
  JsonObject body;
  if (!call.own.record.empty()) body["record"] = call.own.record;
  const auto answer = call.api.ask("POST", path_of(call, *snapshot, "restore"), "number", body);
  TROUPE_TRY(answer);
  const double number = number_at(*answer, "number");
  if (number == 0) return Report{*answer, {"Nothing differs, so nothing was changed."}};
  Report report{
      *answer,
      {fmt::format("Restored from {}. `troupe revert {:.0f}` takes that back.", in_quotes(snapshot->name), number)}};
  if (text_at(*answer, "before").empty())
    report.warnings.emplace_back("The quota had no room for a snapshot of how it was before.");
  return report;
}

Outcome<> export_snapshot(const KeepingCall& call) {
  const auto snapshot = find(call, call.own.snapshot);
  TROUPE_TRY(snapshot);
  const auto records = client::snapshot_records(call.api, call.project, snapshot->id);
  TROUPE_TRY(records);
  return export_version(call.common, &*records);
}

}  // namespace troupe::cli
