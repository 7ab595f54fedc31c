// Small edits for the link's tests to make.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "core/commands/plan.hpp"

namespace troupe::test {

/// The value, or a failed test that shows the error.
template <class T, class E>
T must(std::expected<T, E> result) {
  if (!result) FAIL(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

inline JsonObject new_scene(std::string_view name) {
  return {{"command", "create"}, {"kind", "scene"}, {"name", name}};
}

inline JsonObject new_group(const RecordId& parent, std::string_view name) {
  return {{"command", "create"}, {"kind", "group"}, {"parent", parent.text()}, {"name", name}};
}

inline JsonObject setting(const RecordId& id, std::string_view key, const Json& value) {
  return {{"command", "set"}, {"id", id.text()}, {"values", JsonObject{{key, value}}}};
}

/// How many live records have this name.
inline int count_named(const Model& model, std::string_view name) {
  int count = 0;
  model.walk_live([&](const Record& record) { count += record.title() == name ? 1 : 0; });
  return count;
}

}  // namespace troupe::test
