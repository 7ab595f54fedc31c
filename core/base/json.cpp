#include "core/base/json.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <boost/json/stream_parser.hpp>
#include <cmath>
#include <vector>

#include "core/base/limits.hpp"

namespace troupe {
namespace {

bool needs_escape(char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20; }

void write_number(std::string& out, auto number) {
  std::array<char, 32> digits;
  out.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

// Boost.JSON's own writer prints 96.0 as 9.6E1, which nobody wants to read in a diff.
void write_plain(std::string& out, const Json& value) {
  if (const auto* text = value.if_string()) {
    append_quoted(out, *text);
  } else if (const auto* flag = value.if_bool()) {
    out += *flag ? "true" : "false";
  } else if (const auto* whole = value.if_int64()) {
    write_number(out, *whole);
  } else if (const auto* natural = value.if_uint64()) {
    write_number(out, *natural);
  } else if (const auto* real = value.if_double(); real != nullptr && std::isfinite(*real)) {
    write_number(out, *real);
  } else {
    out += "null";
  }
}

bool fits_one_line(const Json& value) {
  const auto* list = value.if_array();
  return list != nullptr && list->size() <= 16 && std::ranges::none_of(*list, &Json::is_structured);
}

void write_indented(std::string& out, const Json& value, std::size_t indent) {
  if (!value.is_structured()) return write_plain(out, value);
  const bool broken = !fits_one_line(value);
  const std::size_t inner = indent + 2;
  bool first = true;
  const auto separate = [&] {
    if (!first) out += broken ? "," : ", ";
    if (broken) out.append("\n").append(inner, ' ');
    first = false;
  };
  out += value.is_array() ? '[' : '{';
  if (const auto* list = value.if_array()) {
    for (const Json& item : *list) {
      separate();
      write_indented(out, item, inner);
    }
  } else {
    for (const auto& [key, item] : value.get_object()) {
      separate();
      append_quoted(out, key);
      out += ": ";
      write_indented(out, item, inner);
    }
  }
  if (broken && !first) out.append("\n").append(indent, ' ');
  out += value.is_array() ? ']' : '}';
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  boost::json::parse_options options;
  options.max_depth = limits::nesting;
  options.numbers = boost::json::number_precision::precise;
  boost::json::stream_parser parser({}, options);
  boost::system::error_code error;
  const std::string_view before = text.substr(0, parser.write(text, error));
  if (!error) parser.finish(error);
  if (!error) return parser.release();
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto column = before.size() - (before.rfind('\n') + 1) + 1;
  if (error == boost::json::error::too_deep) {
    return fail("The JSON nests deeper than the limit of {} at line {}, column {}.", limits::nesting, line, column);
  }
  return fail("The JSON is not valid at line {}, column {}: {}.", line, column, error.message());
}

std::string to_text(const Json& value) {
  std::string out;
  append_text(out, value);
  return out;
}

void append_text(std::string& out, const Json& value) {
  if (const auto* object = value.if_object()) return append_text(out, *object);
  if (!value.is_array()) return write_plain(out, value);
  out += '[';
  for (const Json& item : value.get_array()) {
    if (&item != value.get_array().begin()) out += ',';
    append_text(out, item);
  }
  out += ']';
}

void append_text(std::string& out, const JsonObject& object) {
  out += '{';
  for (const auto& entry : object) {
    if (&entry != object.begin()) out += ',';
    append_quoted(out, entry.key());
    out += ':';
    append_text(out, entry.value());
  }
  out += '}';
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
    out.append(text, 0, plain);
    if (plain == text.size()) break;
    const char c = text[plain];
    if (c == '\n') {
      out += "\\n";
    } else if (c == '"' || c == '\\') {
      out += {'\\', c};
    } else {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    }
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

std::string to_pretty_text(const Json& value) {
  std::string out;
  write_indented(out, value, 0);
  out += '\n';
  return out;
}

Json canonical(const Json& value) {
  if (const auto number = as_number(&value)) return *number + 0.0;  // Adding zero turns -0 into 0.
  if (const auto* list = value.if_array()) {
    JsonArray items;
    items.reserve(list->size());
    for (const Json& item : *list) items.push_back(canonical(item));
    return items;
  }
  const auto* object = value.if_object();
  if (object == nullptr) return value;
  std::vector<const JsonObject::value_type*> entries;
  entries.reserve(object->size());
  for (const auto& entry : *object) entries.push_back(&entry);
  std::ranges::sort(entries, {}, [](const auto* entry) { return std::string_view(entry->key()); });
  JsonObject sorted(entries.size());
  for (const auto* entry : entries) sorted.emplace(entry->key(), canonical(entry->value()));
  return sorted;
}

const Json* member(const Json& object, std::string_view key) {
  return object.is_object() ? object.get_object().if_contains(key) : nullptr;
}

std::optional<double> as_number(const Json* value) {
  if (value == nullptr || !value->is_number()) return std::nullopt;
  return value->is_double() ? value->get_double() : value->to_number<double>();
}

std::string_view text_at(const Json& object, std::string_view key, std::string_view fallback) {
  const Json* value = member(object, key);
  return value != nullptr && value->is_string() ? std::string_view(value->get_string()) : fallback;
}

double number_at(const Json& object, std::string_view key, double fallback) {
  return as_number(member(object, key)).value_or(fallback);
}

bool flag_at(const Json& object, std::string_view key, bool fallback) {
  const Json* value = member(object, key);
  return value != nullptr && value->is_bool() ? value->get_bool() : fallback;
}

const JsonArray& array_at(const Json& object, std::string_view key) {
  static const JsonArray none;
  const Json* value = member(object, key);
  return value != nullptr && value->is_array() ? value->get_array() : none;
}

const JsonObject& object_at(const Json& object, std::string_view key) {
  static const JsonObject none;
  const Json* value = member(object, key);
  return value != nullptr && value->is_object() ? value->get_object() : none;
}

}  // namespace troupe
