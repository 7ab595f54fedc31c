#include "core/base/text.hpp"
#include "core/commands/step.hpp"
#include "core/document/prefab.hpp"

namespace troupe {
namespace {

/// Numbers may have been printed and read back with fewer digits.
bool same(const Json& a, const Json& b) {
  if (a.is_number() && b.is_number()) return std::abs(*as_number(&a) - *as_number(&b)) <= 1e-6;
  if (a.is_array() && b.is_array()) return std::ranges::equal(a.get_array(), b.get_array(), same);
  return a == b;
}

/// `value` as `set` would have stored it.
Json as_stored(const Step& step, const Field& field, const Json& value) {
  if (value.is_null()) return field.initial;
  if (!value.is_string()) return value;
  if (field.type == ValueType::reference) return Json(step.id_of(value.get_string()).text());
  const auto color = field.type == ValueType::color ? Color::parse(value.get_string()) : std::nullopt;
  return color ? Json(color->text()) : value;
}

Result<> check_key(const Step& step, const Record& record, std::string_view given_key, const Json& given) {
  const std::string key = step.key_of(given_key);
  Json expected = canonical(given);
  Json actual;
  if (const Field* field = field_of(step.model(), record, key)) {
    if (!given.is_null() && !field->accepts(expected)) {
      return fail("In \"expect\", {} must be {}, not {}.", in_quotes(key), field->expectation(), shown(given));
    }
    expected = given.is_null() ? inherited_value(step.model(), record, key) : as_stored(step, *field, expected);
    actual = as_stored(step, *field, value_of(step.model(), record, key));
  } else if (key == "parent") {
    if (given.is_string()) expected = step.id_of(given.get_string()).text();
    if (record.parent != nullptr) actual = record.parent->id.text();
  } else if (const Json* stored = record.values.if_contains(key)) {
    actual = *stored;
  } else if (OverrideKey::parse(key)) {
    actual = inherited_value(step.model(), record, key);
  } else if (!is_free_key(record.kind, key)) {
    return fail("In \"expect\", {}", unknown_key(record, key).error().message);
  }
  if (same(actual, expected)) return {};
  return fail("{} of {} is now {}, not the expected {}. Someone has changed it: read it again, and decide anew.",
              in_quotes(key), in_quotes(record.title()), shown(actual), shown(given));
}

}  // namespace

Result<> check_expectations(const Step& step) {
  const Json* expect = step.argument("expect");
  if (expect == nullptr) return {};
  for (const auto& [key, value] : expect->get_object()) {
    const bool names_record = step.model().find(step.id_of(key)) != nullptr && value.is_object();
    if (!names_record && step.argument("id") != nullptr) {
      const auto own = step.record("id");
      TROUPE_TRY(own);
      TROUPE_TRY(check_key(step, **own, key, value));
      continue;
    }
    if (!names_record) {
      return fail(R"(This step has no "id", so "expect" must map ids to keys and values, and {} is no record's id.)",
                  in_quotes(key));
    }
    const auto record = step.resolve("expect", Json(key));
    TROUPE_TRY(record);
    for (const auto& [inner_key, inner_value] : value.get_object()) {
      TROUPE_TRY(check_key(step, **record, inner_key, inner_value));
    }
  }
  return {};
}

}  // namespace troupe
