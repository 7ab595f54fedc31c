#include "core/document/yrs.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::yrs {
namespace {

constexpr std::string_view bytes_key = "$bytes";

using Entries = std::vector<std::pair<std::string, Json>>;

Json sorted_object(Entries entries) {
  std::ranges::sort(entries, {}, &Entries::value_type::first);
  JsonObject object(entries.size());
  for (auto& [key, value] : entries) object.emplace(key, std::move(value));
  return object;
}

Json container_to_json(const YOutput& value, YTransaction* transaction, std::size_t depth) {
  Entries entries;
  JsonArray items;
  const auto add_entry = [&](const char* key, const YOutput& item) {
    entries.emplace_back(key, to_json(item, transaction, depth));
  };
  switch (value.tag) {
    case Y_JSON_BUF:
      return JsonObject{{bytes_key, to_base64({value.value.buf, value.len})}};
    case Y_JSON_MAP:
      for (const YMapEntry& entry : std::span(value.value.map, value.len)) add_entry(entry.key, *entry.value);
      return sorted_object(std::move(entries));
    case Y_MAP:
      for_each_entry(value.value.y_type, transaction, add_entry);
      return sorted_object(std::move(entries));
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

void for_each_entry(const Branch* map, YTransaction* transaction,
                    const std::function<void(const char*, const YOutput&)>& visit) {
  const std::unique_ptr<YMapIter, Release<ymap_iter_destroy>> all(ymap_iter(map, transaction));
  while (const std::unique_ptr<YMapEntry, Release<ymap_entry_destroy>> entry{ymap_iter_next(all.get())}) {
    visit(entry->key, *entry->value);
  }
}

Json to_json(const YOutput& value, YTransaction* transaction, std::size_t depth) {
  switch (value.tag) {
    case Y_JSON_BOOL:
      return value.value.flag != 0;
    case Y_JSON_NUM:
      return std::isfinite(value.value.num) ? Json(value.value.num + 0.0) : Json();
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

JsonObject map_to_json(const Branch* map, YTransaction* transaction, std::size_t depth,
                       const std::function<bool(std::string_view)>& wanted) {
  Entries entries;
  for_each_entry(map, transaction, [&](const char* key, const YOutput& item) {
    if (wanted(key)) entries.emplace_back(key, to_json(item, transaction, depth));
  });
  return std::move(sorted_object(std::move(entries)).get_object());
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
