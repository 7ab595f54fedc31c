#include "core/base/files.hpp"

#include <cerrno>
#include <fstream>

#include "core/base/id.hpp"
#include "core/base/text.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

std::unexpected<Error> cannot(std::string_view verb, const fs::path& path, std::string_view reason) {
  return fail("Cannot {} {}: {}.", verb, printable(path.string(), 500), reason);
}

std::string last_reason() { return lowered(std::generic_category().message(errno)); }

}  // namespace

Result<Bytes> read_file(const fs::path& path, std::size_t limit) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return cannot("read", path, lowered(error.message()));
  if (!fs::is_regular_file(status)) {
    return cannot("read", path, fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
  }
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return cannot("read", path, lowered(error.message()));
  if (size > limit) return cannot("read", path, fmt::format("its {} bytes are over the limit of {}", size, limit));
  std::ifstream file(path, std::ios::binary);
  if (!file) return cannot("read", path, last_reason());
  Bytes bytes(size, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(size));
  if (file.bad()) return cannot("read", path, last_reason());
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

Result<> write_file(const fs::path& path, ByteView bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) return cannot("write", path, "it is a folder");
  // Renaming would replace a pipe or a device, such as /dev/stdout, instead of writing to it.
  const bool in_place = fs::exists(status) && (!fs::is_regular_file(status) || fs::is_symlink(path, error));
  error.clear();
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return cannot("write", path, lowered(error.message()));

  const fs::path written = in_place ? path : path.parent_path() / (".troupe-" + random_text(8));
  std::ofstream file(written, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (file && !in_place) fs::rename(written, path, error);
  if (file && !error) return {};
  const std::string reason = error ? lowered(error.message()) : last_reason();
  if (!in_place) fs::remove(written, error);
  return cannot("write", path, reason);
}

}  // namespace troupe
