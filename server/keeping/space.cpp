#include "server/keeping/space.hpp"

#include "core/commands/versions.hpp"
#include "core/document/named_files.hpp"
#include "core/document/records_text.hpp"
#include "server/agents/edit.hpp"
#include "server/agents/mirror.hpp"
#include "server/store/files.hpp"
#include "server/store/upkeep.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {

Result<Version> read_version(const Keeping& keeping, Sql& sql, const ProjectId& project) {
  const auto mirror = keeping.mirrors.borrow(sql, project);
  TROUPE_TRY(mirror);
  Version version{.sequence = (**mirror).replica.sequence};
  RecordsText text;
  walk_version((**mirror).model(), [&](const Record& record) {
    text.add(record);
    ++version.record_count;
    for (const auto& entry : record.values) collect_hashes(entry.value(), version.files);
  });
  version.records = std::move(text).finish();
  return version;
}

Result<std::vector<RecordId>> marked_in(const Keeping& keeping, Sql& sql, const ProjectId& project) {
  return keeping.mirrors.borrow(sql, project).transform([](const Mirrors::Loan& mirror) {
    return marked_records((*mirror).model());
  });
}

Result<> purge(const Keeping& keeping, const ProjectId& project, AccountId author, std::vector<RecordId> marked,
               std::string label) {
  if (marked.empty()) return {};
  auto prepare = [marked = std::move(marked), label = std::move(label)](Document& document) -> Result<Prepared> {
    return Prepared{purge_of(document.model(), marked, label)};
  };
  const Edited edited =
      submit(keeping.rooms, {.project = project, .author = author, .prepare = std::move(prepare)}).get();
  if (edited.outcome != Operation::Outcome::stored) return fail("{}", edited.message);
  return {};
}

Result<> fold_strokes(const Keeping& keeping, Sql& sql, const ProjectId& project, AccountId author) {
  // Asked of the copy first, so that a project with nothing to fold needs no Room.
  const auto needless = keeping.mirrors.borrow(sql, project).transform([](const Mirrors::Loan& mirror) {
    return (*mirror).replica.document.try_fold().empty();
  });
  TROUPE_TRY(needless);
  if (*needless) return {};
  auto prepare = [](Document& document) -> Result<Prepared> { return Prepared{document.try_fold()}; };
  const Edited edited = submit(keeping.rooms, {.project = project, .author = author, .prepare = prepare}).get();
  if (edited.outcome != Operation::Outcome::stored) return fail("{}", edited.message);
  return {};
}

Result<std::set<std::string>> named_files(const Keeping& keeping, Sql& sql, const ProjectId& project) {
  std::set<std::string> named = store::files_in_history(sql, project);
  const auto mirror = keeping.mirrors.borrow(sql, project);
  TROUPE_TRY(mirror);
  for (const auto& [id, record] : (**mirror).model().records()) {
    for (const auto& entry : record.values) collect_hashes(entry.value(), named);
  }
  return named;
}

Result<> free_space(const Keeping& keeping, Sql& sql, const ProjectId& project, AccountId owner,
                    const Cleanup& cleanup) {
  const auto named_before = named_files(keeping, sql, project);
  TROUPE_TRY(named_before);
  if (cleanup.trash) {
    auto marked = marked_in(keeping, sql, project);
    TROUPE_TRY(marked);
    TROUPE_TRY(purge(keeping, project, owner, std::move(*marked), "Empty the trash"));
  }
  if (cleanup.automatic_snapshots) store::delete_snapshots(sql, project, true);
  if (cleanup.named_snapshots) store::delete_snapshots(sql, project, false);
  if (cleanup.history_days) store::drop_history(sql, project, *cleanup.history_days);
  TROUPE_TRY(fold_strokes(keeping, sql, project, owner));
  TROUPE_TRY(compact(sql, project));

  const std::vector<StoredFile> held = store::files_of(sql, project);
  const auto named = named_files(keeping, sql, project);
  TROUPE_TRY(named);
  store::note_named_files(sql, project, *named);
  const std::set<std::string> fresh = store::fresh_uploads(sql, project);
  std::set<std::string> unused;
  for (const StoredFile& file : held) {
    const bool awaits_a_name = fresh.contains(file.sha256) && !named_before->contains(file.sha256);
    if (!named->contains(file.sha256) && !awaits_a_name) unused.insert(file.sha256);
  }
  store::remove_files(sql, project, unused);
  keeping.rooms.visit(project, [](const auto& room, const auto& /*strand*/) { room->forget_quota(); });
  return {};
}

}  // namespace troupe::server
