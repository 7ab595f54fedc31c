// The files that projects hold, named by their SHA-256.
#pragma once

#include "protocol/keeping.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server {

struct StoredFile {
  std::string sha256;
  std::int64_t bytes = 0;
};

namespace store {

enum class ChunkUse { adding, dropping };
/// Until the transaction ends, keeps bytes from being dropped while an upload counts on them. Take it before any row of
/// a project or of its files.
void lock_chunks(Sql& sql, ChunkUse use);

/// The caller has checked that `sha256` is the hash of `bytes`. If the project's keeper has no room for it, nothing is
/// added.
std::expected<void, protocol::Shortfall> add_file(Sql& sql, const ProjectId& project, std::string_view sha256,
                                                  ByteView bytes, AccountId uploader);
/// In a transaction that has just removed rows of `files`: frees the bytes of those that no project holds now.
void drop_unheld_chunks(Sql& sql, const std::set<std::string>& hashes);
/// Only those that were noted as unnamed, and have not been uploaded again since.
void remove_files(Sql& sql, const ProjectId& project, const std::set<std::string>& hashes);
/// Nothing unless this project holds the file.
std::optional<Bytes> read_file(Sql& sql, const ProjectId& project, std::string_view sha256);
std::vector<StoredFile> files_of(Sql& sql, const ProjectId& project);
/// Those of `hashes` that the project does not hold.
std::set<std::string> missing_files(Sql& sql, const ProjectId& project, std::set<std::string> hashes);

}  // namespace store
}  // namespace troupe::server
