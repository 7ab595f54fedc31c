// A person with a replica and an undo history, for tests that need no sockets.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "core/commands/history.hpp"
#include "core/commands/plan.hpp"

namespace troupe::test {

struct Author {
  Document document;
  History history;
  /// Every update that this author made, in order.
  std::vector<Bytes> sent;
  IdSource new_id = RecordId::random;

  explicit Author(std::uint64_t client_id = 0) : document({.client_id = client_id}) {}

  Result<> commit(const Change& change) {
    return document.commit(change).transform([&](Bytes update) { sent.push_back(std::move(update)); });
  }
  Result<Planned> attempt(const Json& plan) {
    auto planned = try_plan(document, plan, new_id);
    if (planned && !planned->change.empty()) {
      REQUIRE(commit(planned->change));
      history.record(planned->change);
    }
    return planned;
  }
  Planned run(JsonObject step) {
    auto planned = attempt(plan_of(std::move(step)));
    if (!planned) FAIL(planned.error().message);
    return *planned;
  }
  RecordId create(std::string_view kind, std::string_view name, const RecordId& parent = {}) {
    JsonObject step{{"command", "create"}, {"kind", kind}, {"name", name}};
    if (parent) step["parent"] = parent.text();
    return run(step).made.at(0);
  }
  Planned set(const RecordId& id, std::string_view key, const Json& value) {
    return run({{"command", "set"}, {"id", id.text()}, {"values", JsonObject{{key, value}}}});
  }
  void move(const RecordId& id, const RecordId& parent) {
    run({{"command", "move"}, {"id", id.text()}, {"parent", parent.text()}, {"keepInPlace", true}});
  }
  void remove(const RecordId& id) { run({{"command", "delete"}, {"ids", JsonArray{Json(id.text())}}}); }
  Result<Reverted> undo() {
    return history.undo(document, [&](const Change& change) { return commit(change); });
  }
  Result<Reverted> redo() {
    return history.redo(document, [&](const Change& change) { return commit(change); });
  }

  const Record& operator[](const RecordId& id) {
    const Record* record = document.model().find(id);
    REQUIRE(record != nullptr);
    return *record;
  }
};

/// Each gets what the other has.
inline void exchange(Author& a, Author& b) {
  REQUIRE(a.document.apply(b.document.encode(a.document.state_vector())));
  REQUIRE(b.document.apply(a.document.encode(b.document.state_vector())));
}

/// The live tree by names, as in "Level(A(B) C)".
inline std::string outline(const Siblings& siblings) {
  std::string text;
  for (const Record* record : siblings) {
    text += (text.empty() ? "" : " ") + std::string(record->title());
    if (!record->children.empty()) text += "(" + outline(record->children) + ")";
  }
  return text;
}
inline std::string outline(Author& author) { return outline(author.document.model().top_level()); }

}  // namespace troupe::test
