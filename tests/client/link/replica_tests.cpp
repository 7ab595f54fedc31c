#include <random>

#include "client/link/presence.hpp"
#include "client/link/replica.hpp"
#include "protocol/awareness.hpp"
#include "tests/client/link/edits.hpp"

namespace troupe::test {
namespace {

using namespace client;
using namespace std::chrono_literals;

/// A Replica with its view, its journal and both directions of its socket, all in memory.
struct Node {
  void carry_out() {
    auto effects = replica.take_effects();
    if (effects.became_whole) journal += journal_format::state_frame(must(replica.state()));
    for (const auto& update : effects.updates) {
      journal += journal_format::update_frame(update);
      if (view) must(view->apply(update));
    }
    for (const auto& entry : effects.rewritten) journal += journal_format::entry_frame(*entry);
    for (const auto number : effects.settled) journal += journal_format::settled_frame(number);
    outgoing.append_range(effects.messages);
    conflicts.append_range(effects.conflicts);
    if (view || !replica.whole()) return;
    view = must(replica.build_view());
    carry_out();
  }

  RecordId edit(JsonObject step) {
    const auto planned = must(try_plan(*view, plan_of(std::move(step))));
    if (planned.change.empty()) return {};
    const auto entry = std::make_shared<const Entry>(++last_number, must(view->commit(planned.change)),
                                                     to_text(planned.change.json()));
    journal += journal_format::entry_frame(*entry);
    replica.add(entry);
    carry_out();
    return planned.made.empty() ? RecordId() : planned.made.front();
  }

  void disconnect() {
    replica.disconnect();
    connected = false;
    incoming.clear();
    outgoing.clear();
  }

  void restart() {
    disconnect();
    Stored stored;
    must(journal_format::read(journal, stored));
    replica = Replica(stored);
    view.reset();
    carry_out();
  }

  void read_one() {
    must(replica.receive(must(protocol::decode(incoming.front()))));
    incoming.pop_front();
    carry_out();
  }

  Replica replica;
  std::optional<Document> view;
  Bytes journal{journal_format::header};
  std::uint64_t last_number = 0;
  bool connected = false;
  std::uint64_t receipts = 0;
  std::deque<Bytes> incoming;
  std::deque<Bytes> outgoing;
  std::vector<Conflict> conflicts;
};

/// The server's side of the protocol. It fails the test if a client ever sends an update with a gap.
struct Hub {
  explicit Hub(std::size_t count) : nodes(count) {
    Document founder;
    store(must(founder.commit(founding_change())));
    const auto planned = must(try_plan(founder, plan_of(new_scene("Level"))));
    store(must(founder.commit(planned.change)));
    scene = planned.made.front();
    settle();
  }

  void store(ByteView update) {
    REQUIRE(must(ledger.admit(update)) == protocol::Ledger::Verdict::admitted);
    const Bytes fresh = must(document.apply(update));
    for (auto& node : nodes) {
      if (node.connected && !fresh.empty()) node.incoming.push_back(protocol::encode(protocol::Update{fresh}));
    }
  }

  void restore(ByteView backup) {
    for (auto& node : nodes) node.disconnect();
    document = Document();
    ledger = {};
    store(backup);
  }

  void connect(Node& node) const {
    node.connected = true;
    node.receipts = 0;
    node.incoming.push_back(protocol::encode(protocol::Step1{document.state_vector()}));
    node.replica.connect();
    node.carry_out();
  }

  void serve_one(Node& node) {
    const Bytes bytes = std::move(node.outgoing.front());
    node.outgoing.pop_front();
    const auto message = must(protocol::decode(bytes));
    if (const auto* step = std::get_if<protocol::Step1>(&message)) {
      node.incoming.push_back(protocol::encode(protocol::Step2{document.encode(step->state_vector)}));
      return;
    }
    const auto* edit = std::get_if<protocol::Edit>(&message);
    store(edit != nullptr ? edit->update : std::get<protocol::Step2>(message).update);
    node.incoming.push_back(protocol::encode(protocol::Receipt{++node.receipts}));
  }

  void run(Node& node) {
    if (!node.connected) connect(node);
    while (!node.outgoing.empty() || !node.incoming.empty()) node.outgoing.empty() ? node.read_one() : serve_one(node);
  }

  void settle() {
    for (int round = 0; round < 2; ++round) {
      for (auto& node : nodes) run(node);
    }
  }

  std::vector<Node> nodes;
  Document document;
  protocol::Ledger ledger;
  RecordId scene;
};

TEST_CASE("Replicas converge and lose no edit through delays and crashes and restored backups") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Hub hub(3);
    Bytes backup = hub.document.encode();
    int made = 0;
    for (int step = 0; step < 400; ++step) {
      Node& node = hub.nodes[random() % hub.nodes.size()];
      const auto dice = random() % 100;
      if (dice < 8) {
        node.edit(new_group(hub.scene, "Made"));
        ++made;
      } else if (dice < 16) {
        node.edit(setting(hub.scene, "name", Json(random() % 3 == 0 ? "" : std::to_string(step))));
      } else if (dice < 18) {
        node.disconnect();
      } else if (dice < 20) {
        node.restart();
      } else if (dice == 20) {
        backup = hub.document.encode();
      } else if (dice == 21) {
        hub.restore(backup);
      } else if (!node.connected) {
        hub.connect(node);
      } else if (dice < 55 && !node.outgoing.empty()) {
        hub.serve_one(node);
      } else if (!node.incoming.empty()) {
        node.read_one();
      }
    }
    hub.settle();
    CHECK(count_named(hub.document.model(), "Made") == made);
    for (auto& node : hub.nodes) {
      CHECK(node.replica.settled());
      CHECK(node.view->model().hash() == hub.document.model().hash());
    }
  }
}

TEST_CASE("Only keys that both sides changed to different values are conflicts") {
  Hub hub(2);
  Node& mine = hub.nodes[0];
  Node& theirs = hub.nodes[1];
  const auto crate = mine.edit(new_group(hub.scene, "Crate"));
  mine.edit(setting(crate, "opacity", 0.5));
  hub.settle();

  mine.disconnect();
  mine.edit(setting(crate, "name", "Box"));
  mine.edit(setting(crate, "name", "Chest"));
  mine.edit(setting(crate, "opacity", 1));
  mine.edit(setting(crate, "rotation", 90));
  mine.edit(setting(crate, "scale", JsonArray{2, 2}));
  theirs.edit(setting(crate, "name", "Barrel"));
  theirs.edit(setting(crate, "opacity", 0.25));
  theirs.edit(setting(crate, "rotation", 90));
  theirs.edit(setting(crate, "position", JsonArray{1, 2}));
  hub.run(theirs);
  mine.restart();
  hub.settle();

  REQUIRE(mine.conflicts.size() == 2);
  CHECK(mine.conflicts[0].record == crate);
  CHECK(mine.conflicts[0].key == "name");
  CHECK(mine.conflicts[0].mine == Json("Chest"));
  CHECK(mine.conflicts[0].theirs == Json("Barrel"));
  CHECK(mine.conflicts[1].mine == std::nullopt);
  CHECK(mine.conflicts[1].theirs == Json(0.25));
  CHECK(theirs.conflicts.empty());
}

TEST_CASE("An edit whose receipt was lost is no conflict with what was written over it") {
  Hub hub(2);
  Node& mine = hub.nodes[0];
  mine.edit(setting(hub.scene, "name", "Mine"));
  hub.serve_one(mine);
  mine.disconnect();
  hub.run(hub.nodes[1]);
  hub.nodes[1].edit(setting(hub.scene, "name", "Later"));
  hub.run(hub.nodes[1]);
  hub.settle();
  CHECK(mine.conflicts.empty());
  CHECK(count_named(mine.view->model(), "Later") == 1);
}

TEST_CASE("Edits that follow a damaged one in the journal are made again") {
  Hub hub(1);
  Node& node = hub.nodes[0];
  node.disconnect();
  node.edit(new_group(hub.scene, "Before"));
  const auto lost = node.edit(new_group(hub.scene, "Damaged"));
  node.edit(setting(lost, "rotation", 45));
  node.edit(new_group(hub.scene, "After"));
  node.journal[node.journal.find("Damaged")] = 'X';
  node.restart();
  CHECK(node.replica.unsent() == 2);
  node.restart();
  hub.settle();
  CHECK(count_named(hub.document.model(), "Before") == 1);
  CHECK(count_named(hub.document.model(), "After") == 1);
  CHECK(hub.document.model().find(lost) == nullptr);
}

TEST_CASE("A server that drops an update and asks again gets it in the answer") {
  Hub hub(1);
  Node& node = hub.nodes[0];
  node.edit(new_group(hub.scene, "Dropped"));
  node.outgoing.clear();
  ++node.receipts;
  node.incoming.push_back(protocol::encode(protocol::Step1{hub.document.state_vector()}));
  hub.settle();
  CHECK(node.replica.settled());
  CHECK(count_named(hub.document.model(), "Dropped") == 1);
}

TEST_CASE("A restored server that lacks only a deletion gets it back") {
  Hub hub(1);
  Node& node = hub.nodes[0];
  const auto crate = node.edit(new_group(hub.scene, "Crate"));
  node.edit(setting(crate, "opacity", 0.5));
  hub.settle();
  const Bytes backup = hub.document.encode();
  const Bytes clocks = hub.document.state_vector();
  node.edit(setting(crate, "opacity", 1));
  hub.settle();
  REQUIRE(must(protocol::decode_state_vector(hub.document.state_vector())) ==
          must(protocol::decode_state_vector(clocks)));
  hub.restore(backup);
  node.restart();
  hub.settle();
  CHECK_FALSE(hub.document.model().find(crate)->values.contains("opacity"));
}

TEST_CASE("A stored copy that y-crdt rejects is fetched again and keeps its unsent edits") {
  Hub hub(1);
  Node& node = hub.nodes[0];
  node.disconnect();
  node.edit(new_group(hub.scene, "Unsent"));
  Stored stored;
  must(journal_format::read(node.journal, stored));
  // Embedded JSON after a byte order mark, which the checker reads and y-crdt does not.
  stored.updates.emplace_back(ByteView("\1\1\7\0\5\1\1t\5\xef\xbb\xbf{}\0", 15));
  node.replica = Replica(stored);
  node.view.reset();
  CHECK_FALSE(node.replica.build_view());
  CHECK_FALSE(node.replica.whole());
  hub.settle();
  CHECK(count_named(hub.document.model(), "Unsent") == 1);
}

TEST_CASE("What a server sends is checked before it is applied") {
  Hub hub(2);
  Replica& replica = hub.nodes[0].replica;
  const Bytes before = must(replica.state());
  CHECK_FALSE(replica.receive(protocol::Update{"\x01\x01\xff\xff\xff\xff\xff\xff\xff\xff\xff\x7f"}));
  CHECK_FALSE(replica.receive(protocol::Step1{"\x05"}));
  CHECK_FALSE(replica.receive(protocol::Receipt{99}));

  hub.nodes[1].edit(new_group(hub.scene, "First"));
  hub.nodes[1].edit(new_group(hub.scene, "Second"));
  const auto second = std::get<protocol::Edit>(must(protocol::decode(hub.nodes[1].outgoing.back())));
  must(replica.receive(protocol::Update{second.update}));
  const auto effects = replica.take_effects();
  REQUIRE(effects.messages.size() == 1);
  CHECK(std::holds_alternative<protocol::Step1>(must(protocol::decode(effects.messages[0]))));
  CHECK(must(replica.state()).size() == before.size());
}

TEST_CASE("Presence goes out at most 30 times a second and is renewed while nothing changes") {
  Presence presence(1);
  const Presence::Time start{1h};
  int sent = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    presence.set(fmt::format(R"({{"x":{}}})", tick));
    sent += presence.take_message(start + 1ms * tick) ? 1 : 0;
  }
  CHECK(sent == 31);
  const auto due = presence.next_due();
  CHECK(presence.take_message(due).value().contains(R"({"x":999})"));
  CHECK(presence.next_due() == due + Presence::renewal);
  CHECK(presence.take_message(presence.next_due()));
}

TEST_CASE("A peer who only repeats itself is no news and one who falls silent is dropped") {
  Presence presence(1);
  const Presence::Time start{1h};
  const std::vector<protocol::AwarenessState> states{{1, 1, "{}"}, {2, 1, R"({"user":{"name":"bo"}})"}, {3, 1, "[1"}};
  const auto changes = must(presence.receive(protocol::encode_awareness(states), start));
  REQUIRE(changes.size() == 1);
  CHECK(changes.at(2)->name == "bo");
  CHECK(must(presence.receive(protocol::encode_awareness(states), start + 15s)).empty());
  CHECK(presence.expire(start + 44s).empty());
  CHECK(presence.expire(start + 45s) == PeerChanges{{2, std::nullopt}});
}

}  // namespace
}  // namespace troupe::test
