#include "server/store/files.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "core/base/result.hpp"
#include "server/store/usage.hpp"

namespace troupe::server::store {
namespace {

void add_chunks(Sql& sql, std::string_view sha256, ByteView bytes) {
  if (!sql.query("SELECT 1 FROM file_chunks WHERE sha256 = $1 LIMIT 1", {sha256}).empty()) return;
  sql.expect_to_write(bytes.size());
  for (std::size_t start = 0; start < bytes.size(); start += part_bytes) {
    if (start > 0) sql.flush();
    sql.query("INSERT INTO file_chunks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
              {sha256, static_cast<std::int64_t>(start), Binary{bytes.substr(start, part_bytes)}});
  }
}

}  // namespace

void lock_chunks(Sql& sql, ChunkUse use) {
  constexpr std::int64_t lock_space = 7420;
  sql.query(use == ChunkUse::adding ? "SELECT pg_advisory_xact_lock_shared($1::int, 1)"
                                    : "SELECT pg_advisory_xact_lock($1::int, 1)",
            {lock_space});
}

std::expected<void, protocol::Shortfall> add_file(Sql& sql, const ProjectId& project, std::string_view sha256,
                                                  ByteView bytes, AccountId uploader) {
  const auto check = [&](const protocol::Quota& quota) -> std::expected<void, protocol::Shortfall> {
    auto fits = quota.check(std::ssize(bytes));
    if (!fits && !missing_files(sql, project, {std::string(sha256)}).empty()) return fits;
    return {};
  };
  // The quota is locked only once the bytes are in, or the keeper's other projects would wait for them.
  if (bytes.size() > part_bytes) {
    TROUPE_TRY(check(usage_of(sql, project).quota));
  }
  Transaction transaction(sql);
  lock_chunks(sql, ChunkUse::adding);
  add_chunks(sql, sha256, bytes);
  TROUPE_TRY(check(lock_quota(sql, keeper_of(sql, project))));
  sql.query(R"(INSERT INTO files (project, sha256, bytes, uploader) VALUES ($1, $2, $3, $4)
               ON CONFLICT (project, sha256) DO UPDATE SET uploaded_at = now(), unnamed_since = NULL)",
            {project.text(), sha256, std::int64_t{std::ssize(bytes)}, std::to_underlying(uploader)});
  transaction.commit();
  return {};
}

void drop_unheld_chunks(Sql& sql, const std::set<std::string>& hashes) {
  if (hashes.empty()) return;
  lock_chunks(sql, ChunkUse::dropping);
  sql.query(R"(DELETE FROM file_chunks WHERE sha256 = ANY(string_to_array($1, ','))
                 AND NOT EXISTS (SELECT FROM files WHERE files.sha256 = file_chunks.sha256))",
            {fmt::to_string(fmt::join(hashes, ","))});
}

void remove_files(Sql& sql, const ProjectId& project, const std::set<std::string>& hashes) {
  if (hashes.empty()) return;
  Transaction transaction(sql);
  lock_chunks(sql, ChunkUse::dropping);
  sql.query(
      "DELETE FROM files WHERE project = $1 AND sha256 = ANY(string_to_array($2, ',')) AND unnamed_since IS NOT NULL",
      {project.text(), fmt::to_string(fmt::join(hashes, ","))});
  drop_unheld_chunks(sql, hashes);
  transaction.commit();
}

std::optional<Bytes> read_file(Sql& sql, const ProjectId& project, std::string_view sha256) {
  const auto held = sql.query("SELECT bytes FROM files WHERE project = $1 AND sha256 = $2", {project.text(), sha256});
  if (held.empty()) return std::nullopt;
  const auto size = static_cast<std::size_t>(held.front().number(0));
  Bytes bytes;
  bytes.reserve(size);
  while (bytes.size() < size) {
    const auto chunk = sql.query_bytes("SELECT content FROM file_chunks WHERE sha256 = $1 AND start = $2",
                                       {sha256, std::ssize(bytes)});
    if (chunk.empty()) throw DatabaseError(fmt::format("Part of the file {} is missing.", sha256), false);
    bytes += chunk.front().text(0);
  }
  return bytes;
}

std::vector<StoredFile> files_of(Sql& sql, const ProjectId& project) {
  std::vector<StoredFile> files;
  for (const Row& row : sql.query("SELECT sha256, bytes FROM files WHERE project = $1 ORDER BY 1", {project.text()})) {
    files.push_back({row.text(0), row.number(1)});
  }
  return files;
}

std::set<std::string> missing_files(Sql& sql, const ProjectId& project, std::set<std::string> hashes) {
  if (hashes.empty()) return hashes;
  const std::string list = fmt::to_string(fmt::join(hashes, ","));
  for (const Row& row :
       sql.query("SELECT sha256 FROM files WHERE project = $1 AND sha256 = ANY(string_to_array($2, ','))",
                 {project.text(), list})) {
    hashes.erase(row.text(0));
  }
  return hashes;
}

}  // namespace troupe::server::store
