// A backup on disk: a line that names the format, then pieces, each with its size and a hash that covers all before it.
#pragma once

#include <fstream>

#include "server/serve/platform.hpp"

namespace troupe::server {

/// What a writer or a reader throws, with a sentence for the user.
struct BackupError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A backup is a row of sections of any size. Both classes also throw once a signal asks to stop.
class BackupWriter {
 public:
  explicit BackupWriter(platform::NewFile file);

  void write(ByteView bytes);
  void end_section();
  /// Puts the file in its place.
  void finish();

 private:
  void put(ByteView piece);

  platform::NewFile file_;
  Bytes waiting_;
  std::string hash_;
};

class BackupReader {
 public:
  explicit BackupReader(const std::filesystem::path& path);

  /// The next piece, checked; empty at the end of a section.
  Bytes next();
  /// All of a section that is known to be small.
  Bytes section();
  void expect_end();

 private:
  Bytes take(std::size_t size);
  [[noreturn]] void refuse(std::string_view what) const;

  std::filesystem::path path_;
  std::ifstream file_;
  std::string hash_;
};

}  // namespace troupe::server
