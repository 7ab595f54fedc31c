// Replicas edit at random around a relay, with delay and disconnection, and must end with one valid tree.
#include <random>

#include "core/document/records_text.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// Every record with its parent and its repair, deleted ones too.
std::map<RecordId, std::pair<RecordId, Repair>> tree_of(const Model& model) {
  std::map<RecordId, std::pair<RecordId, Repair>> tree;
  for (const auto& [id, record] : model.records()) {
    tree[id] = {record.parent != nullptr ? record.parent->id : RecordId(), record.repair};
  }
  return tree;
}

void check_tree(const Model& model) {
  JsonObject stored;
  std::size_t live = 0;
  for (const auto& [id, record] : model.records()) {
    stored[id.text()] = record.values;
    std::size_t depth = 0;
    for (const Record* above = &record; above != nullptr && depth <= model.records().size(); above = above->parent)
      ++depth;
    REQUIRE(depth <= model.records().size());
    live += record.live() ? 1 : 0;
  }
  REQUIRE(model.live_json().size() == live);
  REQUIRE(live_text(model) == to_text(model.live_json()));
  const Model fresh = Model::from_json(stored);
  REQUIRE(tree_of(model) == tree_of(fresh));
  REQUIRE(outline(model.top_level()) == outline(fresh.top_level()));
}

class Simulation {
 public:
  explicit Simulation(unsigned seed) : random_(seed) {
    for (std::uint64_t id = 1; id <= 4; ++id) {
      replicas_.emplace_back(Author(id)).author.new_id = [this] { return RecordId(std::to_string(random_())); };
    }
  }

  void step() {
    Replica& replica = replicas_[below(replicas_.size())];
    const std::size_t action = below(20);
    if (action == 0) replica.online = !replica.online;
    if (action < 6) return deliver(replica, below(6));
    if (action < 9) return (void)replica.author.undo();
    if (action < 11) return (void)replica.author.redo();
    edit(replica.author);
  }

  void finish() {
    for (int round = 0; round < 2; ++round) {
      for (Replica& replica : replicas_) {
        replica.online = true;
        deliver(replica, 1'000'000);
      }
    }
    for (Replica& replica : replicas_) {
      REQUIRE(replica.author.document.model().hash() == relay_.model().hash());
      REQUIRE(tree_of(replica.author.document.model()) == tree_of(relay_.model()));
      check_tree(replica.author.document.model());
    }
  }

  std::size_t edits = 0;
  std::set<Repair> repairs_seen;

 private:
  struct Replica {
    Author author;
    bool online = true;
    std::size_t uploaded = 0;
    std::size_t downloaded = 0;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }

  void deliver(Replica& replica, std::size_t most) {
    if (!replica.online) return;
    for (std::size_t n = 0; n < most && replica.uploaded < replica.author.sent.size(); ++n) {
      log_.push_back(relay_.apply(replica.author.sent[replica.uploaded++]).value());
    }
    for (std::size_t n = 0; n < 3 * most && replica.downloaded < log_.size(); ++n) {
      REQUIRE(replica.author.document.apply(log_[replica.downloaded++]));
    }
    const Model& model = replica.author.document.model();
    check_tree(model);
    for (const RecordId& id : model.repaired()) repairs_seen.insert(model.find(id)->repair);
  }

  JsonObject random_step(const std::vector<std::string>& ids) {
    if (ids.empty() || below(30) == 0) return {{"command", "create"}, {"kind", "scene"}};
    const auto any = [&] { return Json(ids[below(ids.size())]); };
    const std::size_t choice = below(12);
    if (choice < 3)
      return {{"command", "create"}, {"kind", "group"}, {"name", std::to_string(edits)}, {"parent", any()}};
    if (choice < 8) return {{"command", "move"}, {"id", any()}, {"parent", any()}, {"keepInPlace", true}};
    if (choice < 10) return {{"command", "set"}, {"id", any()}, {"values", {{"rotation", below(4) * 90}}}};
    return {{"command", choice == 10 || ids.size() > 20 ? "delete" : "duplicate"}, {"ids", JsonArray(1, any())}};
  }

  void edit(Author& author) {
    const Model& model = author.document.model();
    std::vector<std::string> ids;
    model.walk_live([&](const Record& record) { ids.push_back(record.id.text()); });
    JsonArray steps{Json(random_step(ids))};
    if (below(4) == 0) steps.emplace_back(random_step(ids));
    const std::string before = model.hash();
    if (author.attempt(JsonObject{{"steps", steps}})) {
      ++edits;
    } else {
      REQUIRE(model.hash() == before);
    }
  }

  std::mt19937 random_;
  std::deque<Replica> replicas_;
  Document relay_;
  std::vector<Bytes> log_;
};

}  // namespace

TEST_CASE("Replicas with random commands and undo and delay and disconnection end with one valid tree") {
  std::size_t edits = 0;
  std::set<Repair> repairs;
  for (unsigned seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Simulation simulation(seed);
    for (int step = 0; step < 400; ++step) simulation.step();
    simulation.finish();
    edits += simulation.edits;
    repairs.merge(simulation.repairs_seen);
  }
  CHECK(edits > 2000);
  CHECK(repairs == std::set{Repair::orphan, Repair::cycle});
}

TEST_CASE("Alone any run of edits is undone and redone exactly") {
  std::mt19937 random(7);
  Author author;
  std::vector<RecordId> ids{author.create("scene", "S")};
  std::vector<Json> states{canonical(author.document.model().live_json())};
  while (states.size() < 150) {
    const std::string id = ids[random() % ids.size()].text();
    const std::string parent = ids[random() % ids.size()].text();
    const JsonObject steps[] = {{{"command", "create"}, {"kind", "shape"}, {"parent", parent}},
                                {{"command", "create"}, {"kind", "group"}, {"parent", parent}},
                                {{"command", "move"}, {"id", id}, {"parent", parent}, {"keepInPlace", true}},
                                {{"command", "set"}, {"id", id}, {"values", {{"rotation", random() % 360}}}},
                                {{"command", "delete"}, {"ids", JsonArray(1, Json(ids.back().text()))}}};
    const auto planned = author.attempt(plan_of(steps[random() % (ids.size() > 1 ? 5 : 4)]));
    if (!planned || planned->change.empty()) continue;
    ids.insert(ids.end(), planned->made.begin(), planned->made.end());
    states.push_back(canonical(author.document.model().live_json()));
  }
  for (std::size_t i = states.size() - 1; i > 0; --i) {
    REQUIRE(author.undo()->left.empty());
    REQUIRE(canonical(author.document.model().live_json()) == states[i - 1]);
  }
  for (std::size_t i = 1; i < states.size(); ++i) {
    REQUIRE(author.redo()->left.empty());
    REQUIRE(canonical(author.document.model().live_json()) == states[i]);
  }
}
