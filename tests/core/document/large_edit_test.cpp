// Edits of more records than are written, or kept for undo, in one piece.
#include "core/document/grid.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using namespace std::string_view_literals;

namespace {

constexpr int many = 2500;

RecordId id_of(int index) { return RecordId(fmt::format("r{}", index)); }

JsonObject group(const RecordId& parent, int index) {
  return {{"kind", "group"},
          {"name", fmt::format("\"{}\"\né", index)},
          {"place", Place{parent, "a0"}.json()},
          {"position", {index / 3.0, 1e-7}}};
}

/// Both have a scene of many groups.
struct Crowd {
  Author me;
  Author other;
  RecordId scene = me.create("scene", "S");

  Crowd() {
    Change change;
    for (int index = 0; index < many; ++index)
      change.records.push_back(RecordChange::creation(id_of(index), group(scene, index)));
    REQUIRE(me.commit(change));
    exchange(me, other);
  }
};

}  // namespace

TEST_CASE_METHOD(Crowd, "An edit of thousands of records is undone and redone exactly, but for another's later work") {
  const std::string before = me.document.model().hash();
  JsonObject values;
  for (int index = 0; index < many; ++index)
    values[id_of(index).text()] = {{"position", nullptr}, {"rotation", 0.1 + index / 7.0}, {"name", "x"}};
  me.run({{"command", "set_each"}, {"values", values}});
  const std::string after = me.document.model().hash();

  CHECK(me.undo()->change.label == "Undo: Edit 2500 objects");
  CHECK(me.document.model().hash() == before);
  CHECK(me.redo()->change.records.size() == many);
  CHECK(me.document.model().hash() == after);

  exchange(me, other);
  CHECK(other.document.model().hash() == after);
  other.set(id_of(1700), "rotation", 5);
  exchange(me, other);
  CHECK(me.undo()->left.size() == 1);
  CHECK(me[id_of(1700)].get(props::rotation) == 5);
  CHECK(me[id_of(1701)].get(props::rotation) == 0);
}

TEST_CASE_METHOD(Crowd, "A draft that makes children long before their parents gives the tree and leaves no trace") {
  const std::string before = me.document.model().hash();
  // Each old group goes under a new one, which comes more than a part later.
  std::vector<Model::Write> writes;
  for (int index = 0; index < 2 * many; ++index)
    writes.push_back({id_of(index), group(index < many ? id_of(index + many) : scene, index)});
  Draft draft = me.document.draft();
  draft.replace(std::move(writes));
  CHECK(draft.model().repaired().empty());
  const Change change = draft.finish("Wrap");
  CHECK(me.document.model().hash() == before);
  CHECK(me.document.model().repaired().empty());
  CHECK(me[scene].children.size() == many);
  REQUIRE(change.records.size() == std::size_t{2} * many);
  CHECK(change.records.front().keys.size() == 1);

  REQUIRE(me.commit(change));
  exchange(me, other);
  CHECK(other.document.model().repaired().empty());
  CHECK(other[id_of(0)].parent == &other[id_of(many)]);
  CHECK(other.document.model().hash() == me.document.model().hash());
}

TEST_CASE_METHOD(Crowd, "A Change holds a key's first value however often the draft wrote it") {
  Draft draft = me.document.draft();
  const Record& record = me[id_of(3)];
  draft.set(record, {{"rotation", 1}, {"name", std::nullopt}});
  draft.set(record, {{"opacity", 0.5}, {"rotation", 2}, {"position", std::nullopt}});
  draft.set(record, {{"opacity", std::nullopt}, {"name", "New"}});
  CHECK(to_text(draft.finish("").json().at("records").at("r3").at("keys")) ==
        R"({"name":{"before":"\"3\"\né","after":"New"},"rotation":{"after":2},"position":{"before":[1,1e-07]}})");
  CHECK(record.values == canonical(group(scene, 3)));
}

TEST_CASE_METHOD(Crowd, "One record is read as the Model reads it") {
  CHECK(other.document.values_of(id_of(9)) == me[id_of(9)].values);
  CHECK_FALSE(other.document.values_of(id_of(many)));
}

TEST_CASE("A project that is read on several threads reads the same") {
  Change change;
  for (int index = 0; index < 30'001; ++index)
    change.records.push_back(RecordChange::creation(id_of(index), {{"name", index}}));
  Document alone;
  Document shared({.reading_threads = 3});
  REQUIRE(shared.apply(alone.commit(change).value()));
  CHECK(shared.model().records().size() == change.records.size());
  CHECK(shared.model().hash() == alone.model().hash());
}

TEST_CASE("A map's value is passed on in the bytes that its author wrote") {
  // Client 1 sets the root's "k" to {z: true, y: null, x: false, w: 1.5}, with the number in 64 bits where 32 would do.
  constexpr auto value = "\x76\x04\x01z\x78\x01y\x7e\x01x\x79\x01w\x7b\x3f\xf8\0\0\0\0\0\0"sv;
  const Bytes update = Bytes("\x01\x01\x01\0\x28\x01\x07records\x01k\x01"sv) + Bytes(value) + '\0';
  Document document;
  CHECK(document.apply(update) == update);
  CHECK(document.encode() == update);
}
