#include "core/document/storable.hpp"

#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe {
namespace {

Result<> check_text(std::string_view text) {
  if (!is_storable_text(text)) return fail("holds a NUL character, or text that is not UTF-8");
  return {};
}

Result<> check(const Json& value, std::size_t depth) {
  if (value.is_string()) return check_text(value.get_string());
  if (value.is_double() && !std::isfinite(value.get_double())) return fail("holds a number that is not finite");
  if (value.is_structured() && depth == 0) return fail("nests deeper than the limit of {}", limits::value_nesting);
  if (const auto* list = value.if_array()) {
    for (const Json& item : *list) TROUPE_TRY(check(item, depth - 1));
  } else if (const auto* object = value.if_object()) {
    for (const auto& [key, item] : *object) {
      TROUPE_TRY(check_text(key));
      TROUPE_TRY(check(item, depth - 1));
    }
  }
  return {};
}

}  // namespace

Result<> check_storable(std::string_view key, const Json& value) {
  const Result<> checked = check_text(key).and_then([&] { return check(value, limits::value_nesting); });
  if (!checked) return fail("{} {}.", in_quotes(key), checked.error().message);
  return {};
}

std::size_t stored_size(const Json& value) {
  constexpr std::size_t length_prefix = 5;
  if (value.is_number()) return 1 + sizeof(double);
  std::size_t size = 1 + length_prefix;
  if (const auto* text = value.if_string()) size += text->size();
  if (const auto* list = value.if_array()) {
    for (const Json& item : *list) size += stored_size(item);
  }
  if (const auto* object = value.if_object()) {
    for (const auto& [key, item] : *object) size += length_prefix + key.size() + stored_size(item);
  }
  return size;
}

}  // namespace troupe
