#include "protocol/update.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/document/document.hpp"
#include "protocol/structs.hpp"
#include "tests/support/process.hpp"

namespace troupe::protocol {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using Verdict = Ledger::Verdict;

struct Content {
  std::uint8_t tag;
  Bytes bytes;
};
Content map_type() { return {7, "\1"}; }
Content text(std::string_view letters) { return {4, Writer().block(letters).take()}; }
Content nulls(std::size_t count) { return {8, Writer().number(count).raw(Bytes(count, 126)).take()}; }

/// Where an item stands: beside its origins, else in its parent, else in the root "records".
struct Spot {
  std::optional<ItemId> origin;
  std::optional<ItemId> right;
  std::optional<ItemId> parent;
  std::string key;
};

Bytes item(const Spot& spot, const Content& content) {
  Writer out;
  const int info = content.tag | (spot.origin ? 0x80 : 0) | (spot.right ? 0x40 : 0) | (spot.key.empty() ? 0 : 0x20);
  out.raw(Bytes(1, static_cast<char>(info)));
  for (const auto& id : {spot.origin, spot.right}) {
    if (id) out.number(id->client).number(id->clock);
  }
  if (!spot.origin && !spot.right) {
    if (spot.parent) out.number(0).number(spot.parent->client).number(spot.parent->clock);
    if (!spot.parent) out.number(1).block("records");
    if (!spot.key.empty()) out.block(spot.key);
  }
  return out.raw(content.bytes).take();
}

Bytes section(ItemId first, const std::vector<Bytes>& structs) {
  Writer out;
  out.number(structs.size()).number(first.client).number(first.clock);
  for (const Bytes& bytes : structs) out.raw(bytes);
  return out.take();
}

Bytes deleting(ItemId first, std::uint32_t length) {
  return Writer().number(1).number(first.client).number(1).number(first.clock).number(length).take();
}

Bytes update(ItemId first, const std::vector<Bytes>& structs, const Bytes& deletions = "\0"s) {
  return "\1" + section(first, structs) + deletions;
}

std::string fault_of(Ledger& ledger, const Bytes& bytes) {
  const StateVector before = ledger.state_vector();
  const Result<Verdict> verdict = ledger.admit(bytes);
  REQUIRE_FALSE(verdict);
  CHECK(ledger.state_vector() == before);
  return verdict.error().message;
}

/// A document behind its checker, as on the server.
struct Guarded {
  Ledger ledger;
  Document document;
  std::vector<Bytes> log;
  bool spoiled = false;
  std::size_t overwrites = 0;

  bool offer(const Bytes& bytes) {
    if (spoiled || ledger.admit(bytes) != Verdict::admitted) return false;
    spoiled = !document.apply(bytes);
    if (ledger.only_overwrites(bytes)) {
      ++overwrites;
      REQUIRE_FALSE(spoiled);
    }
    if (!spoiled) log.push_back(bytes);
    return !spoiled;
  }

  /// Whatever was taken must load again, both from the log in one transaction and from a compacted state.
  void check_reloads() {
    if (spoiled) return;
    document.model();
    REQUIRE(decode_state_vector(document.state_vector()) == ledger.state_vector());
    Document from_log;
    REQUIRE(from_log.apply(std::vector<ByteView>(log.begin(), log.end())));
    from_log.model();
    Guarded from_state;
    REQUIRE(from_state.offer(document.encode()));
    REQUIRE(from_state.ledger.state_vector() == ledger.state_vector());
    from_state.document.model();
  }
};

std::vector<Json> stock_sessions(int count) {
  const test::Finished node =
      test::run({{test::tool("node"), TROUPE_SOURCE_DIR "/tests/protocol/stock_updates.mjs", std::to_string(count)}});
  INFO(node.errors);
  REQUIRE(node.exit_code == 0);
  std::vector<Json> sessions;
  for (const auto line : std::views::split(node.output, '\n')) {
    if (!line.empty()) sessions.push_back(parse_json(std::string_view(line)).value());
  }
  REQUIRE(std::ssize(sessions) == count);
  return sessions;
}

/// TROUPE_FUZZ multiplies the rounds of the random tests.
unsigned rounds(unsigned usual) {
  const char* factor = std::getenv("TROUPE_FUZZ");
  return usual * (factor == nullptr ? 1 : static_cast<unsigned>(std::stoul(factor)));
}

TEST_CASE("Every type and content that stock Yjs sends is admitted") {
  for (const Json& session : stock_sessions(20)) {
    Guarded replica;
    for (const Json& encoded : array_at(session, "updates")) {
      const Bytes bytes = from_base64(encoded.as_string()).value();
      REQUIRE(check_update(bytes));
      REQUIRE(replica.offer(bytes));
    }
    CHECK(replica.ledger.state_vector() == decode_state_vector(from_base64(text_at(session, "stateVector")).value()));
    replica.check_reloads();
    Guarded joiner;
    REQUIRE(joiner.offer(from_base64(text_at(session, "state")).value()));
    CHECK(joiner.document.model().hash() == replica.document.model().hash());
  }
}

TEST_CASE("An update with a broken structure is refused with its cause") {
  const Bytes good = item({.key = "a"}, nulls(1));
  Bytes nested = "\1";
  for (int level = 0; level < 100'000; ++level) nested += "\x75\1";
  const std::vector<std::pair<Bytes, std::string>> broken{
      {"", "ends too early"},
      {update({1, 0}, {good}) + "x", "bytes follow"},
      {Writer().number(1U << 30).take(), "count exceeds"},
      {update({largest_number + 1, 0}, {good}), "too large"},
      {update({1, largest_clock}, {good}), "clock is too large"},
      {update({1, 0}, {}), "no structs"},
      {"\2" + section({1, 0}, {good}) + section({1, 1}, {good}) + "\0"s, "comes twice"},
      {update({1, 0}, {item({}, nulls(0))}), "item is empty"},
      {update({1, 0}, {item({}, text(""))}), "item is empty"},
      {update({1, 0}, {item({}, text("\xff"))}), "not UTF-8"},
      {update({1, 0}, {item({.key = "a\0b"s}, nulls(1))}), "NUL"},
      {update({1, 0}, {item({}, {5, Writer().block(R"(["\u0000"])").take()})}), "NUL"},
      {update({1, 0}, {item({}, {8, nested + "\x7e"})}), "nested too deeply"},
      {update({1, 0}, {item({}, {8, "\1\5"})}), "unknown tag"},
      {update({1, 0}, {item({}, {2, "\1\1x"})}), "legacy JSON"},
      {update({1, 0}, {item({}, {9, "\1x\x7e"})}), "subdocuments"},
      {update({1, 0}, {item({}, {7, "\7"})}), "weak links"},
      {update({1, 0}, {good}, deleting({1, 0}, 0)), "deleted ranges"},
      {"\0\1\1\2\5\1\2\1"s, "out of order"}};
  for (const auto& [bytes, cause] : broken) {
    Ledger ledger;
    CHECK_THAT(fault_of(ledger, bytes), ContainsSubstring(cause));
    CHECK_FALSE(check_update(bytes));
  }
}

TEST_CASE("An update that builds on what is missing is a gap and counts for nothing") {
  Ledger ledger;
  REQUIRE(ledger.admit(update({1, 0}, {item({}, nulls(2))})) == Verdict::admitted);
  const Bytes plain = item({}, nulls(1));
  const Bytes circular = "\2" + section({2, 0}, {item({.origin = {{3, 0}}}, nulls(1))}) +
                         section({3, 0}, {item({.origin = {{2, 0}}}, nulls(1))}) + "\0"s;
  for (const Bytes& gapped :
       {update({1, 3}, {plain}), update({1, 2}, {plain, item({.origin = {{9, 0}}}, nulls(1))}),
        update({2, 0}, {item({.right = {{1, 2}}}, nulls(1))}), update({2, 0}, {item({.parent = {{2, 0}}}, nulls(1))}),
        update({1, 2}, {plain, "\x0a\1", plain}), update({1, 2}, {plain}, deleting({1, 0}, 4)), circular}) {
    CHECK(ledger.admit(gapped) == Verdict::gap);
    CHECK(ledger.state_vector() == StateVector{{1, 2}});
  }
  // What it builds on may come later in the same update, and what is held may come again.
  CHECK(ledger.admit("\2" + section({1, 1}, {item({}, nulls(2)), item({.origin = {{5, 0}}}, nulls(1))}) +
                     section({5, 0}, {plain}) + deleting({5, 0}, 1)) == Verdict::admitted);
  CHECK(ledger.state_vector() == StateVector{{1, 4}, {5, 1}});
}

TEST_CASE("Shared types cannot be nested without end even one update at a time") {
  Guarded replica;
  REQUIRE(replica.offer(update({1, 0}, {item({.key = "a"}, map_type())})));
  for (std::uint32_t clock = 1; clock < limits::nesting; ++clock) {
    REQUIRE(replica.offer(update({1, clock}, {item({.parent = {{1, clock - 1}}, .key = "a"}, map_type())})));
  }
  // An item that names only a neighbour is as deep as that one.
  REQUIRE(replica.offer(update({2, 0}, {item({.origin = {{1, limits::nesting - 1}}}, map_type())})));
  CHECK_THAT(fault_of(replica.ledger, update({2, 1}, {item({.parent = {{2, 0}}}, map_type())})),
             ContainsSubstring("nested too deeply"));
  replica.check_reloads();
}

TEST_CASE("Well-formed updates that would corrupt y-crdt are refused") {
  Ledger ledger;
  REQUIRE(ledger.admit(update({1, 0}, {item({}, text("a🎭b")), item({.key = "k"}, nulls(1))})) == Verdict::admitted);
  const auto fault = [&](const Spot& spot, std::size_t length) {
    return fault_of(ledger, update({2, 0}, {item(spot, nulls(length))}));
  };
  CHECK_THAT(fault({.parent = {{1, 0}}}, 1), ContainsSubstring("not a shared type"));
  CHECK_THAT(fault({.origin = {{1, 0}}, .right = {{1, 4}}}, 1), ContainsSubstring("different places"));
  CHECK_THAT(fault({.key = "k"}, 2), ContainsSubstring("several values"));
  CHECK_THAT(fault_of(ledger, update({2, 0}, {item({.key = "k"}, {6, "\1b\4true"})})), ContainsSubstring("formatting"));
  CHECK_THAT(fault_of(ledger, update({2, 0}, {item({}, {7, "\0"s}), item({.parent = {{2, 0}}}, text("🎭"))})),
             ContainsSubstring("holds text"));
  CHECK_THAT(fault({.origin = {{1, 1}}}, 1), ContainsSubstring("cuts a character"));
  CHECK_THAT(fault({.right = {{1, 2}}}, 1), ContainsSubstring("cuts a character"));
  CHECK_THAT(fault_of(ledger, "\0"s + deleting({1, 0}, 2)), ContainsSubstring("cuts a character"));
  CHECK(ledger.admit("\0"s + deleting({1, 1}, 2)) == Verdict::admitted);
}

TEST_CASE("Only plain values that replace others under a key count as overwriting") {
  Ledger ledger;
  const std::vector<Bytes> held{item({.key = "value"}, nulls(1)), item({.key = "map"}, map_type()), item({}, nulls(1))};
  REQUIRE(ledger.admit(update({1, 0}, held)) == Verdict::admitted);
  const auto overwrites = [&](const std::vector<Bytes>& structs, const Bytes& deletions = "\0"s) {
    const Bytes bytes = update({2, 0}, structs, deletions);
    Ledger tried = ledger;
    REQUIRE(tried.admit(bytes) == Verdict::admitted);
    return tried.only_overwrites(bytes);
  };
  const Bytes plain = item({.origin = {{1, 0}}}, nulls(1));
  CHECK(overwrites({plain}, deleting({1, 0}, 1)));
  CHECK(overwrites({plain, item({.origin = {{2, 0}}}, nulls(1))}, deleting({2, 0}, 1)));
  CHECK_FALSE(overwrites({plain}, deleting({1, 0}, 2)));
  CHECK_FALSE(overwrites({plain}, deleting({1, 2}, 1)));
  CHECK_FALSE(overwrites({plain, item({.key = "new"}, nulls(1))}));
  CHECK_FALSE(overwrites({item({.origin = {{1, 1}}}, nulls(1))}));
  CHECK_FALSE(overwrites({item({.origin = {{1, 2}}}, nulls(1))}));
  CHECK_FALSE(overwrites({item({.origin = {{1, 0}}, .right = {{1, 0}}}, nulls(1))}));
  CHECK_FALSE(overwrites({item({.origin = {{1, 0}}}, nulls(2))}, deleting({2, 0}, 2)));
  CHECK_FALSE(overwrites({item({.origin = {{1, 0}}}, map_type())}));
  CHECK_FALSE(overwrites({item({.origin = {{1, 0}}}, {5, "\2{}"})}));
}

/// With one or two bytes changed, added or taken out.
Bytes mutated(std::mt19937& random, Bytes bytes) {
  for (unsigned edits = 1 + random() % 2; edits > 0; --edits) {
    const std::size_t at = random() % bytes.size();
    const unsigned how = random() % 8;
    if (how < 3) bytes[at] = static_cast<char>(bytes[at] ^ (1 << random() % 8));
    if (how == 3 || how == 4) bytes[at] = static_cast<char>(random() % 12);
    if (how == 5) bytes[at] = bytes[random() % bytes.size()];
    if (how == 6) bytes.insert(at, 1, static_cast<char>(random()));
    if (how == 7 && bytes.size() > 1) bytes.erase(at, 1);
  }
  return bytes;
}

/// Bytes that lib0 may or may not read as a value: a tag, and then numbers near the edges of their encodings.
Bytes wild_value(std::mt19937& random) {
  constexpr ByteView edges{"\0\1\2\x3f\x40\x7f\x80\xc0\xff\xff", 10};
  Bytes bytes;
  for (unsigned values = 1 + random() % 2; values > 0; --values) {
    bytes += static_cast<char>(116 + random() % 12);
    for (unsigned count = random() % 10; count > 0; --count) bytes += edges[random() % edges.size()];
  }
  return bytes;
}

TEST_CASE("Whatever counts as overwriting can be applied, even where the record is gone") {
  std::size_t overwrites = 0;
  for (unsigned seed = 0; seed < rounds(300); ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Guarded replica;
    REQUIRE(replica.offer(
        update({0, 0}, {item({.key = "record"}, map_type()), item({.parent = {{0, 0}}, .key = "a"}, nulls(1)),
                        item({.parent = {{0, 0}}, .key = "b"}, nulls(1))})));
    for (int step = 0; step < 400; ++step) {
      if (step == 200 && seed % 2 == 0) replica.offer("\0"s + deleting({0, 0}, 1));
      StateVector held = replica.ledger.state_vector();
      const std::uint64_t client = random() % 3;
      const std::uint64_t other = random() % 3;
      const ItemId origin{other, static_cast<std::uint32_t>(random() % std::max(held[other], 1U))};
      const Content content = random() % 8 == 0 ? nulls(1) : Content{8, "\1" + wild_value(random)};
      const Bytes bytes = update({client, held[client]}, {item({.origin = origin}, content)},
                                 random() % 2 == 0 && origin.clock > 0 ? deleting(origin, 1) : "\0"s);
      replica.offer(random() % 4 == 0 ? mutated(random, bytes) : bytes);
    }
    replica.check_reloads();
    overwrites += replica.overwrites;
  }
  CHECK(overwrites > 5000);
}

TEST_CASE("Whatever mutation of a real update passes the checker can be applied and loaded again") {
  const std::vector<Json> sessions = stock_sessions(10);
  std::size_t passed = 0;
  for (unsigned seed = 0; seed < rounds(300); ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Guarded replica;
    for (const Json& encoded : array_at(sessions[seed % sessions.size()], "updates")) {
      const Bytes original = from_base64(encoded.as_string()).value();
      const Bytes bytes = mutated(random, original);
      passed += bytes != original && replica.offer(bytes) ? 1 : 0;
      replica.offer(original);
    }
    replica.check_reloads();
  }
  CHECK(passed > 1000);
}

/// Well-formed, but with no regard for what its ids point at.
Bytes senseless_update(std::mt19937& random, StateVector held) {
  const auto some_id = [&]() -> std::optional<ItemId> {
    const std::uint64_t client = random() % 3;
    return held[client] == 0 ? std::nullopt : std::optional(ItemId{client, std::uint32_t(random() % held[client])});
  };
  const auto perhaps_id = [&] { return random() % 3 == 0 ? some_id() : std::nullopt; };
  const std::vector<Content> contents{map_type(),
                                      map_type(),
                                      {7, "\0"s},
                                      {7, "\2"},
                                      nulls(1),
                                      nulls(1),
                                      nulls(3),
                                      text("ab"),
                                      text("🎭c"),
                                      {1, "\2"},
                                      {6,
                                       "\1b\1"
                                       "1"}};
  std::vector<Bytes> structs;
  for (unsigned count = 1 + random() % 2; count > 0; --count) {
    const Spot spot{perhaps_id(), perhaps_id(), random() % 4 == 0 ? std::nullopt : some_id(), Bytes(random() % 3, 'k')};
    structs.push_back(random() % 20 == 0 ? "\0\2"s : item(spot, contents[random() % contents.size()]));
  }
  const std::uint64_t client = random() % 3;
  const std::uint32_t clock = held[client] - (held[client] > 0 && random() % 8 == 0 ? 1 : 0);
  const std::optional<ItemId> doomed = random() % 5 == 0 ? some_id() : std::nullopt;
  return update({client, clock}, structs, doomed ? deleting(*doomed, 1 + random() % 3) : "\0"s);
}

TEST_CASE("Whatever senseless update passes the checker can be applied and loaded again") {
  std::size_t passed = 0;
  for (unsigned seed = 0; seed < rounds(300); ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Guarded replica;
    for (int step = 0; step < 120; ++step) {
      passed += replica.offer(senseless_update(random, replica.ledger.state_vector())) ? 1 : 0;
      if (seed % 2 == 0 && !replica.spoiled) replica.document.model();
    }
    CHECK_FALSE(replica.spoiled);
    replica.check_reloads();
  }
  CHECK(passed > 5000);
}

}  // namespace
}  // namespace troupe::protocol
