#include "server/serve/backup_file.hpp"

#include <charconv>

namespace troupe::server {
namespace {

constexpr std::string_view format_name = "troupe-backup ";
constexpr std::string_view format_version = "1\n";
constexpr std::size_t piece_bytes = limits::mebibyte;
/// A piece starts with its size and its hash, both in hex.
constexpr std::size_t size_digits = 8;
constexpr std::size_t hash_digits = 64;

void must(const Result<>& result) {
  if (!result) throw BackupError(result.error().message);
}

void heed_signals() {
  if (platform::wait_for_stop({})) throw BackupError("Interrupted. Nothing was changed.");
}

std::string chained(const std::string& before, ByteView piece) { return sha256(before + sha256(piece)); }

}  // namespace

BackupWriter::BackupWriter(platform::NewFile file) : file_(std::move(file)) {
  must(file_.write(fmt::format("{}{}", format_name, format_version)));
}

void BackupWriter::write(ByteView bytes) {
  while (!bytes.empty()) {
    const ByteView part = bytes.substr(0, piece_bytes - waiting_.size());
    waiting_ += part;
    bytes.remove_prefix(part.size());
    if (waiting_.size() == piece_bytes) put(std::exchange(waiting_, {}));
  }
}

void BackupWriter::end_section() {
  if (!waiting_.empty()) put(std::exchange(waiting_, {}));
  put({});
}

void BackupWriter::finish() { must(file_.keep()); }

void BackupWriter::put(ByteView piece) {
  heed_signals();
  hash_ = chained(hash_, piece);
  must(file_.write(fmt::format("{:0{}x}{}", piece.size(), size_digits, hash_)));
  must(file_.write(piece));
}

BackupReader::BackupReader(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error))
    refuse(error ? "cannot be read: " + error.message() : "is not a file");
  file_.open(path, std::ios::binary);
  if (!file_) refuse("cannot be read: " + std::generic_category().message(errno));
  if (std::filesystem::file_size(path) < format_name.size() || take(format_name.size()) != format_name) {
    refuse("is not a backup made by troupe-server");
  }
  if (take(format_version.size()) != format_version)
    refuse("is in a newer format. Restore it with a newer troupe-server");
}

Bytes BackupReader::next() {
  heed_signals();
  const Bytes digits = take(size_digits);
  std::size_t size = 0;
  const char* end = std::to_address(digits.end());
  if (std::from_chars(digits.data(), end, size, 16).ptr != end || size > piece_bytes) refuse("is damaged");
  const Bytes stated = take(hash_digits);
  Bytes piece = take(size);
  hash_ = chained(hash_, piece);
  if (hash_ != stated) refuse("is damaged");
  return piece;
}

Bytes BackupReader::section() {
  Bytes whole = next();
  if (!whole.empty() && !next().empty()) refuse("is damaged");
  return whole;
}

void BackupReader::expect_end() {
  if (file_.peek() != std::ifstream::traits_type::eof()) refuse("is damaged: something follows its end");
}

Bytes BackupReader::take(std::size_t size) {
  Bytes bytes(size, '\0');
  if (!file_.read(bytes.data(), static_cast<std::streamsize>(size))) refuse("is cut short");
  return bytes;
}

void BackupReader::refuse(std::string_view what) const {
  throw BackupError(fmt::format("{} {}. Nothing was changed.", path_.string(), what));
}

}  // namespace troupe::server
