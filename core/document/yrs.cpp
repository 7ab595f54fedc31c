#include "core/document/yrs.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::yrs {
namespace {

constexpr std::string_view bytes_key = "$bytes";

Json plain_map_to_json(std::span<const YMapEntry> map, YTransaction* transaction, std::size_t depth) {
  std::vector<YMapEntry> entries(std::from_range, map);
  std::ranges::sort(entries, {}, [](const YMapEntry& entry) { return std::string_view(entry.key); });
  JsonObject object(entries.size());
  for (const YMapEntry& entry : entries) object.emplace(entry.key, to_json(*entry.value, transaction, depth));
  return object;
}

Json container_to_json(const YOutput& value, YTransaction* transaction, std::size_t depth) {
  JsonArray items;
  switch (value.tag) {
    case Y_JSON_BUF:
      return bytes_to_json({value.value.buf, value.len});
    case Y_JSON_MAP:
      return plain_map_to_json({value.value.map, value.len}, transaction, depth);
    case Y_MAP:
      return map_to_json(value.value.y_type, transaction, depth, [](std::string_view) { return true; });
    case Y_JSON_ARR:
      items.reserve(value.len);
      for (const YOutput& item : std::span(value.value.array, value.len)) {
        items.push_back(to_json(item, transaction, depth));
      }
      return items;
    case Y_ARRAY: {
      const std::unique_ptr<YArrayIter, Release<yarray_iter_destroy>> all(yarray_iter(value.value.y_type, transaction));
      while (const Output item{yarray_iter_next(all.get())}) items.push_back(to_json(*item, transaction, depth));
      return items;
    }
    default:
      return nullptr;
  }
}

/// The data behind `{"$bytes": base64}`, if it would read back as the very same JSON.
std::optional<Bytes> as_bytes(const Json& value) {
  const Json* text = member(value, bytes_key);
  if (text == nullptr || !text->is_string() || value.get_object().size() != 1) return std::nullopt;
  auto bytes = from_base64(text->get_string());
  return bytes && to_base64(*bytes) == text->get_string() ? bytes : std::nullopt;
}

}  // namespace

Json number_to_json(double number) { return std::isfinite(number) ? Json(number + 0.0) : Json(); }

Json bytes_to_json(ByteView bytes) { return JsonObject{{bytes_key, to_base64(bytes)}}; }

Json to_json(const YOutput& value, YTransaction* transaction, std::size_t depth) {
  switch (value.tag) {
    case Y_JSON_BOOL:
      return value.value.flag != 0;
    case Y_JSON_NUM:
      return number_to_json(value.value.num);
    case Y_JSON_INT:
      return static_cast<double>(value.value.integer);
    case Y_JSON_STR:
      return value.value.str;
    case Y_TEXT:
      return std::unique_ptr<char, Release<ystring_destroy>>(ytext_string(value.value.y_type, transaction)).get();
    default:
      return depth == 0 ? Json() : container_to_json(value, transaction, depth - 1);
  }
}

YInput Inputs::from_json(const Json& value) {
  if (const auto number = as_number(&value)) return yinput_float(*number);
  if (value.is_bool()) return yinput_bool(value.get_bool() ? Y_TRUE : Y_FALSE);
  if (value.is_string()) return yinput_string(value.get_string().c_str());
  if (value.is_null()) return yinput_null();
  if (auto bytes = as_bytes(value)) {
    const Bytes& blob = blobs_.emplace_back(std::move(*bytes));
    return yinput_binary(blob.data(), static_cast<std::uint32_t>(blob.size()));
  }
  std::vector<YInput>& items = lists_.emplace_back();
  if (value.is_array()) {
    for (const Json& item : value.get_array()) items.push_back(from_json(item));
    return yinput_json_array(items.data(), static_cast<std::uint32_t>(items.size()));
  }
  std::vector<char*>& keys = keys_.emplace_back();
  for (const auto& entry : value.get_object()) {
    keys.push_back(const_cast<char*>(entry.key_c_str()));  // y-crdt only reads them.
    items.push_back(from_json(entry.value()));
  }
  return yinput_json_map(keys.data(), items.data(), static_cast<std::uint32_t>(items.size()));
}

}  // namespace troupe::yrs
