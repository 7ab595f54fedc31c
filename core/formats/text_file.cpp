#include "core/formats/text_file.hpp"

#include <boost/locale/encoding_utf.hpp>

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe {
namespace {

using boost::locale::conv::utf_to_utf;

/// Room for the largest project, indented.
constexpr std::size_t text_file_bytes = 8 * limits::document_bytes;

}  // namespace

std::string from_utf16(ByteView bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  return utf_to_utf<char>(units);
}

std::string from_windows_1252(ByteView bytes) {
  constexpr std::u16string_view from_0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::u16string units;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    units += byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
  }
  return utf_to_utf<char>(units);
}

std::string as_utf8(ByteView bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  std::string text(bytes);
  if (big_endian || bytes.starts_with("\xFF\xFE")) text = from_utf16(bytes, big_endian);
  std::erase(text, '\0');
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return is_storable_text(text) ? text : from_windows_1252(text);
}

Result<std::string> read_text_file(const std::filesystem::path& path) {
  const auto bytes = read_file(path, text_file_bytes);
  TROUPE_TRY(bytes);
  std::string text = as_utf8(*bytes);
  const std::size_t marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
  if (marker == std::string::npos) return text;
  const auto line = std::ranges::count(std::string_view(text).substr(0, marker + 1), '\n') + 1;
  return fail_in(path, fmt::format("Line {} has a git conflict marker. Resolve the merge conflict first.", line));
}

Result<Json> read_json_file(const std::filesystem::path& path) {
  const auto text = read_text_file(path);
  TROUPE_TRY(text);
  auto json = parse_json(*text);
  if (!json) return fail_in(path, json.error().message);
  return json;
}

std::unexpected<Error> fail_in(const std::filesystem::path& path, std::string_view message) {
  return fail("{}: {}", printable(path.string(), 500), message);
}

}  // namespace troupe
