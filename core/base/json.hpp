// JSON values, with a parser that explains itself and a writer whose output is stable.
#pragma once

#include <boost/json/value.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace troupe {

using Json = boost::json::value;
using JsonArray = boost::json::array;
using JsonObject = boost::json::object;

/// Skips a byte order mark. An error gives the line and column.
Result<Json> parse_json(std::string_view text);

/// One line, with keys in their own order. A whole number is written without a fraction.
std::string to_text(const Json& value);
/// Adds what `to_text` gives to `out`, with no copy of an object or a text made first.
void append_text(std::string& out, const Json& value);
void append_text(std::string& out, const JsonObject& object);
void append_quoted(std::string& out, std::string_view text);
/// Indented, with short lists of plain values on one line, and a final newline.
std::string to_pretty_text(const Json& value);

/// `value` with keys sorted and every number a double, so that equal content compares and prints equal.
Json canonical(const Json& value);

// Total readers: a missing key or a value of another type gives nothing, or the fallback.
const Json* member(const Json& object, std::string_view key);
std::optional<double> as_number(const Json* value);
std::string_view text_at(const Json& object, std::string_view key, std::string_view fallback = {});
double number_at(const Json& object, std::string_view key, double fallback = 0);
bool flag_at(const Json& object, std::string_view key, bool fallback = false);
const JsonArray& array_at(const Json& object, std::string_view key);
const JsonObject& object_at(const Json& object, std::string_view key);

}  // namespace troupe
