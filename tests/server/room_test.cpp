#include "server/sync/room.hpp"

#include <catch2/catch_test_macros.hpp>
#include <utility>

#include "protocol/lib0.hpp"
#include "server/sync/flow.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using test::setting;
using test::setting_in;

struct Client final : Connection {
  void send(Frame frame, Delivery /*delivery*/) override {
    const protocol::Message message = protocol::decode(*frame).value();
    if (const auto* update = std::get_if<protocol::Update>(&message)) REQUIRE(document.apply(update->update));
    if (const auto* step2 = std::get_if<protocol::Step2>(&message)) REQUIRE(document.apply(step2->update));
    if (const auto* confirmed = std::get_if<protocol::Receipt>(&message)) receipt = confirmed->count;
    if (const auto* told = std::get_if<protocol::Notice>(&message)) notice = told->type;
    frames.push_back(std::move(frame));
  }
  void close(protocol::CloseCode code, std::string_view /*reason*/) override { closed = code; }
  void resume() override { ++resumes; }

  Document document;
  std::weak_ptr<Peer> peer;
  std::vector<Frame> frames;
  std::uint64_t receipt = 0;
  protocol::Notice::Type notice = protocol::Notice::Type::unknown;
  int resumes = 0;
  std::optional<protocol::CloseCode> closed;
};

/// A Room whose clock and database move only when the test says.
struct Bench final : Room::Host {
  Time now() const override { return time; }
  void wake_by(Time wanted) override { alarm = std::min(alarm, wanted); }
  void await_beat() override { beat = std::min(beat, next_multiple(time, settings.batch_window)); }
  unsigned count_active() override { return crowded ? 100 : 2; }
  Tenure tenure() const override { return lease; }
  void give_up_lease() override { lease = Tenure::held; }
  void load() override { loading = true; }
  void store(std::vector<LogEntry> entries) override { storing = std::move(entries); }
  void measure() override {
    ++measurements;
    room.measured(Measure{quota, 100});
  }
  void reserve(std::int64_t /*sequence*/, std::size_t /*bytes*/) override { room.reserved(Fit()); }
  void compact() override { room.compacted(std::nullopt); }

  void pass(Duration duration = {}) {
    const Time end = time + duration;
    while (loading || alarm <= end || beat <= end) {
      if (std::exchange(loading, false)) answer_load();
      if (beat <= std::min(alarm, end)) {
        time = std::exchange(beat, Time::max());
        room.beat();
        continue;
      }
      time = std::max(time, std::min(end, std::exchange(alarm, Time::max())));
      room.wake();
    }
    time = end;
  }
  void answer_load() {
    if (!reachable) return room.loaded(std::unexpected(Room::LoadFailure{.message = "Not now.", .passing = true}));
    room.loaded(Replica::load(database, settings.document_bytes).value());
  }
  void commit() {
    REQUIRE_FALSE(storing.empty());
    for (const LogEntry& entry : std::exchange(storing, {})) {
      REQUIRE(entry.sequence == ++database.sequence);
      database.log.push_back(entry.update);
      if (entry.listed) ++listed;
    }
    room.stored();
  }
  std::shared_ptr<Client> join() {
    auto client = std::make_shared<Client>();
    client->peer = room.join({.caller = {.name = "ada"}, .role = protocol::Role::editor, .troupe = true}, client);
    tell(*client, protocol::Step1{"\0"s});
    pass();
    return client;
  }
  void tell(const Client& client, const protocol::Message& message) {
    room.receive(client.peer.lock(), encode(message));
  }
  void edit(Client& client, const Change& change) {
    tell(client, protocol::Update{client.document.commit(change).value()});
  }

  Settings settings;
  Time time = Time(1h);
  Time alarm = Time::max();
  Time beat = Time::max();
  Tenure lease = Tenure::held;
  protocol::Quota quota{.limit = 1'000'000'000};
  int measurements = 0;
  int listed = 0;
  bool crowded = false;
  bool loading = false;
  bool reachable = true;
  StoredDocument database{.state = Document().commit(founding_change()).value()};
  std::vector<LogEntry> storing;
  Room room{ProjectId("project"), settings, *this};
};

TEST_CASE("Members and joiners and readers all wait for the commit") {
  Bench bench;
  const auto author = bench.join();
  const auto watcher = bench.join();
  bench.edit(*author, setting("a", true));
  bench.pass();
  REQUIRE(bench.storing.size() == 1);
  const auto joiner = bench.join();
  Json read;
  bench.room.read([&](const Result<Document*>& document) { read = setting_in(*document.value(), "a"); });
  bench.pass(1s);
  CHECK(author->receipt == 0);
  CHECK(setting_in(watcher->document, "a").is_null());
  CHECK(joiner->document.model().records().empty());
  CHECK(read.is_null());

  bench.commit();
  CHECK(author->receipt == 1);
  CHECK(setting_in(watcher->document, "a") == true);
  CHECK(setting_in(joiner->document, "a") == true);
  CHECK(read == true);
}

TEST_CASE("Under load there is one commit and one send a frame and afterwards a lone edit goes at once") {
  Bench bench;
  const std::array authors{bench.join(), bench.join()};
  const auto watcher = bench.join();
  watcher->frames.clear();
  std::size_t commits = 0;
  for (int step = 1; step <= 1000; ++step) {
    bench.edit(*authors.at(step % 2), setting(std::to_string(step % 2), step));
    bench.pass(step < 1000 ? 1ms : 20ms);
    if (bench.storing.empty()) continue;
    bench.commit();
    ++commits;
  }
  CHECK(commits < 100);
  CHECK(bench.listed < 35);
  CHECK(watcher->frames.size() == commits);
  CHECK(setting_in(watcher->document, "0") == 1000.0);
  bench.pass(1s);
  bench.edit(*watcher, setting("lone", true));
  bench.pass();
  CHECK(bench.storing.size() == 1);
}

TEST_CASE("One writer's stream waits for the beat only on a crowded server") {
  for (const bool crowded : {false, true}) {
    Bench bench;
    bench.crowded = crowded;
    const auto author = bench.join();
    int at_once = 0;
    for (int step = 0; step < 100; ++step) {
      bench.edit(*author, setting("a", step));
      bench.pass();
      if (step >= 50 && !bench.storing.empty()) ++at_once;
      bench.pass(bench.settings.batch_window);
      bench.commit();
      bench.pass(17ms);
    }
    CHECK(at_once == (crowded ? 0 : 50));
    bench.pass(2s);
    CHECK_FALSE(bench.room.streams());
    CHECK(author->resumes == (crowded ? 1 : 0));
  }
}

TEST_CASE("A project becomes a crowd at 128 clients and stays one down to 96") {
  Bench bench;
  std::vector<std::shared_ptr<Client>> clients;
  while (clients.size() < 127) clients.push_back(bench.join());
  CHECK_FALSE(bench.room.is_crowd());
  clients.push_back(bench.join());
  CHECK(bench.room.is_crowd());
  CHECK(clients.front()->resumes == 1);
  for (; clients.size() > 95; clients.pop_back()) {
    bench.pass(1s);
    CHECK(bench.room.is_crowd());
    bench.room.leave(clients.back()->peer.lock());
  }
  bench.pass(1s);
  CHECK_FALSE(bench.room.is_crowd());
}

TEST_CASE("A quota is measured each second near its limit and by what was spent far from it") {
  const auto measurements = [](std::int64_t used, std::size_t edit_bytes) {
    Bench bench;
    bench.quota.used = used;
    const auto author = bench.join();
    for (int step = 0; step < 20; ++step) {
      bench.edit(*author, setting(std::to_string(step), Json(Bytes(edit_bytes, 'x'))));
      bench.pass(1100ms);
      bench.commit();
    }
    return bench.measurements;
  };
  CHECK(measurements(0, 10) == 1);
  CHECK(measurements(0, 13'000) == 6);
  CHECK(measurements(900'000'000, 10) == 21);
}

TEST_CASE("A Room whose lease is in doubt shows nobody anything until it is confirmed") {
  Bench bench;
  const auto author = bench.join();
  const auto watcher = bench.join();
  watcher->frames.clear();
  bench.lease = Tenure::doubted;
  const protocol::AwarenessState here{7, 1, "{}"};
  bench.tell(*author, protocol::Awareness{protocol::encode_awareness({&here, 1})});
  bench.edit(*author, setting("a", true));
  const auto joiner = bench.join();
  bench.pass(1s);
  CHECK(watcher->frames.empty());
  CHECK(joiner->document.model().records().empty());
  CHECK(bench.storing.empty());

  bench.lease = Tenure::held;
  bench.pass(1s);
  CHECK(watcher->frames.size() == 1);
  bench.commit();
  CHECK(setting_in(joiner->document, "a") == true);
}

TEST_CASE("A Room that loses its lease closes its peers and later loads what the other server stored") {
  for (const bool while_storing : {false, true}) {
    Bench bench;
    const auto author = bench.join();
    const auto watcher = bench.join();
    if (!while_storing) bench.lease = Tenure::lost;
    bench.edit(*author, setting("mine", true));
    bench.pass(1s);
    if (while_storing) bench.room.refused();
    CHECK(author->closed == protocol::CloseCode::try_later);
    CHECK(author->receipt == 0);
    CHECK(watcher->closed == protocol::CloseCode::try_later);
    CHECK(setting_in(watcher->document, "mine").is_null());

    bench.database.log.push_back(watcher->document.commit(setting("theirs", true)).value());
    ++bench.database.sequence;
    CHECK(bench.join()->document.model().hash() == watcher->document.model().hash());
  }
}

TEST_CASE("An update that y-crdt rejects closes its sender and the rest of the batch is stored") {
  Bench bench;
  const auto honest = bench.join();
  const auto culprit = bench.join();
  // Embedded JSON after a byte order mark, which the checker reads and y-crdt does not.
  const Bytes rejected = protocol::Writer().raw("\1\1\7\0\5\1\1t"s).block("\xef\xbb\xbf{}").raw("\0"s).take();
  bench.edit(*honest, setting("before", true));
  bench.edit(*culprit, setting("earlier", true));
  bench.tell(*culprit, protocol::Update{rejected});
  bench.edit(*culprit, setting("later", true));
  bench.edit(*honest, setting("after", true));
  bench.pass(100ms);
  bench.commit();
  CHECK(culprit->closed == protocol::CloseCode::malformed);
  CHECK(honest->receipt == 2);
  CHECK(bench.database.log.size() == 3);
  CHECK(setting_in(honest->document, "earlier") == true);
  CHECK(bench.join()->document.model().hash() == honest->document.model().hash());
}

TEST_CASE("Values that are overwritten reach every reader of the document before the next tidying") {
  Bench bench;
  const auto author = bench.join();
  for (int value = 1; value <= 3; ++value) {
    bench.edit(*author, setting("a", value));
    bench.pass();
    bench.commit();
  }
  SECTION("A joiner") { CHECK(setting_in(bench.join()->document, "a") == 3.0); }
  SECTION("A reader") {
    Json read;
    bench.room.read([&](const Result<Document*>& document) { read = setting_in(*document.value(), "a"); });
    CHECK(read == 3.0);
  }
  SECTION("An operation") {
    struct Look final : Operation {
      explicit Look(Json& into) : seen(into) {}
      Result<Change> prepare(Document& document) override {
        seen = setting_in(document, "a");
        return Change();
      }
      void finish(Outcome /*outcome*/, const std::string& /*message*/) override {}
      Json& seen;
    };
    Json seen;
    bench.room.submit({}, std::make_unique<Look>(seen));
    bench.pass();
    CHECK(seen == 3.0);
  }
  SECTION("An update that builds on them") {
    bench.edit(*author, setting("b", true));
    bench.pass();
    bench.commit();
    CHECK(bench.join()->document.model().hash() == author->document.model().hash());
  }
}

TEST_CASE("Overwriting counts towards a document's limit by what it leaves") {
  Bench bench;
  bench.settings.document_bytes = 5000;
  const auto author = bench.join();
  const auto set = [&](const std::string& key, std::size_t bytes) {
    bench.edit(*author, setting(key, Json(Bytes(bytes, 'x'))));
    bench.pass();
    if (!bench.storing.empty()) bench.commit();
  };
  for (const char* key : {"a", "b", "c"}) set(key, 1);
  for (int round = 0; round < 10; ++round) set("a", 2000);
  set("b", 2000);
  CHECK(author->receipt == 14);
  set("c", 2000);
  CHECK(author->closed == protocol::CloseCode::too_large);
}

TEST_CASE("A project with too much unstored stops reading and stays loaded until it is stored") {
  Bench bench;
  bench.settings.backlog_bytes = 2000;
  const auto author = bench.join();
  const auto other = bench.join();
  bench.edit(*author, setting("a", Json(Bytes(3000, 'x'))));
  bench.room.leave(author->peer.lock());
  bench.pass(10s);
  CHECK_FALSE(bench.room.takes_messages());
  bench.commit();
  CHECK(bench.room.takes_messages());
  CHECK(other->resumes == 1);

  bench.edit(*other, setting("b", true));
  bench.room.leave(other->peer.lock());
  bench.pass(10min);
  CHECK_FALSE(bench.room.finished());
  bench.commit();
  bench.pass(61s);
  CHECK(bench.room.finished());
}

TEST_CASE("What does not fit in one commit goes into the next, before what came later") {
  Bench bench;
  const auto author = bench.join();
  const auto watcher = bench.join();
  for (int edit = 0; edit < 18; ++edit)
    bench.edit(*author, setting("a", Json(Bytes(1'000'000, static_cast<char>('a' + edit)))));
  std::size_t commits = 0;
  for (bench.pass(1s); !bench.storing.empty(); bench.pass(1s)) {
    if (++commits == 1) bench.edit(*author, setting("a", "last"));
    bench.commit();
  }
  CHECK(commits >= 2);
  CHECK(author->receipt == 19);
  CHECK(setting_in(watcher->document, "a") == "last");
}

TEST_CASE("A client that waits for a project that cannot be loaded is told why and gets it later") {
  Bench bench;
  bench.reachable = false;
  const auto client = bench.join();
  bench.pass(3s);
  CHECK(client->notice == protocol::Notice::Type::database_away);
  bench.reachable = true;
  bench.pass(3s);
  CHECK(client->notice == protocol::Notice::Type::database_back);
  CHECK(client->document.model().records().size() == 1);
}

TEST_CASE("What a viewer sends is not unpacked into many times its size") {
  Bench bench;
  const Bytes large(9 * limits::mebibyte, '\1');
  for (const protocol::Message& message : {protocol::Message(protocol::Step1{large}), {protocol::Awareness{large}}}) {
    const auto client = bench.join();
    bench.tell(*client, message);
    CHECK(client->closed == protocol::CloseCode::too_large);
  }
  const auto viewer = bench.join();
  viewer->peer.lock()->member.role = protocol::Role::viewer;
  bench.tell(*viewer, protocol::Edit{protocol::empty_update, "would be malformed if it were read"});
  CHECK(viewer->notice == protocol::Notice::Type::refusal);
  CHECK_FALSE(viewer->closed);
}

TEST_CASE("Joiners share one encoding of a large project even while it is edited") {
  Bench bench;
  const auto author = bench.join();
  const auto edit = [&](const Change& change) {
    bench.edit(*author, change);
    bench.pass(100ms);
    bench.commit();
  };
  edit(setting("large", Json(Bytes(300'000, 'x'))));
  CHECK(bench.join()->frames.back() == bench.join()->frames.back());
  edit(setting("a", true));
  const auto first = bench.join();
  edit(setting("b", true));
  const auto second = bench.join();
  CHECK(second->frames.back()->size() < 1000);
  CHECK(std::ranges::contains(first->frames, second->frames.end()[-2]));
  CHECK(second->document.model().hash() == author->document.model().hash());
}

TEST_CASE("A full outbox drops presence first and does not count its largest message") {
  const auto sized = [](std::size_t size) { return std::make_shared<const Bytes>(size, 'x'); };
  Outbox outbox(100);
  CHECK(outbox.push(sized(60), Delivery::droppable));
  CHECK(outbox.push(sized(5000), Delivery::certain));
  CHECK(outbox.push(sized(70), Delivery::certain));
  CHECK(outbox.pop()->size() == 5000);
  CHECK(outbox.push(sized(80), Delivery::certain));
  CHECK_FALSE(outbox.push(sized(40), Delivery::certain));
  CHECK(outbox.pop() == nullptr);
}

}  // namespace
}  // namespace troupe::server
