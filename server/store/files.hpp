// The files that projects hold, named by their SHA-256.
#pragma once

#include "server/store/accounts.hpp"

namespace troupe::server {

struct StoredFile {
  std::string sha256;
  std::int64_t bytes = 0;
};

namespace store {

/// The caller has checked that `sha256` is the hash of `bytes`.
void add_file(Sql& sql, const ProjectId& project, std::string_view sha256, ByteView bytes, AccountId uploader);
/// Nothing unless this project holds the file.
std::optional<Bytes> read_file(Sql& sql, const ProjectId& project, std::string_view sha256);
std::vector<StoredFile> files_of(Sql& sql, const ProjectId& project);
/// Those of `hashes` that the project does not hold.
std::set<std::string> missing_files(Sql& sql, const ProjectId& project, std::set<std::string> hashes);

}  // namespace store
}  // namespace troupe::server
