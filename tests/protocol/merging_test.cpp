#include "protocol/merging.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "core/document/document.hpp"
#include "protocol/update.hpp"

namespace troupe::protocol {
namespace {

Change writing(std::string key, int value) {
  return {.records = {{settings_id(), false, {{std::move(key), {}, value}}}}};
}

TEST_CASE("Merged updates pass the checker and give what they give one by one") {
  for (unsigned seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Bytes founding = Document({.client_id = 9}).commit(founding_change()).value();
    std::array authors{Document({.client_id = 1}), Document({.client_id = 2}), Document({.client_id = 3})};
    Document server;
    Document watcher;
    Ledger ledger;
    Ledger watched;
    for (Document* document : {&authors[0], &authors[1], &authors[2], &server, &watcher})
      REQUIRE(document->apply(founding));
    for (Ledger* each : {&ledger, &watched}) REQUIRE(each->admit(founding));
    for (int batch = 0; batch < 10; ++batch) {
      const std::uint64_t before = ledger.size();
      std::vector<Bytes> updates;
      for (auto left = 1 + random() % 6; left > 0; --left) {
        const Change change = writing(std::to_string(random() % 3), static_cast<int>(random() % 1000));
        updates.push_back(authors.at(random() % 3).commit(change).value());
        REQUIRE(ledger.admit(updates.back()) == Ledger::Verdict::admitted);
      }
      const std::vector<ByteView> views(updates.begin(), updates.end());
      REQUIRE((batch % 3 == 0 ? server.apply(views).value().size() > 2 : server.load(views).has_value()));
      const Bytes merged = merge_new(views, ledger.size() - before).value();
      REQUIRE(watched.admit(merged) == Ledger::Verdict::admitted);
      for (Document* document : {&authors[0], &authors[1], &authors[2], &watcher}) REQUIRE(document->apply(merged));
      REQUIRE(watcher.model().hash() == server.model().hash());
    }
  }
}

TEST_CASE("The updates of hundreds of clients merge as those of a few do") {
  Document watcher;
  const Bytes founding = watcher.commit(founding_change()).value();
  Ledger ledger;
  REQUIRE(ledger.admit(founding));
  Ledger watched = ledger;
  std::vector<Bytes> updates;
  for (unsigned client = 1; client <= 300; ++client) {
    Document author({.client_id = client});
    REQUIRE(author.apply(founding));
    for (int value = 0; value < 2; ++value) {
      updates.push_back(author.commit(writing(std::to_string(client), value)).value());
      REQUIRE(ledger.admit(updates.back()) == Ledger::Verdict::admitted);
    }
  }
  const std::vector<ByteView> views(updates.begin(), updates.end());
  const Bytes merged = merge_new(views, ledger.size() - watched.size()).value();
  REQUIRE(watched.admit(merged) == Ledger::Verdict::admitted);
  CHECK(watched.state_vector() == ledger.state_vector());

  Document server;
  REQUIRE(server.apply(founding));
  REQUIRE(server.load(views));
  REQUIRE(watcher.apply(merged));
  CHECK(watcher.model().hash() == server.model().hash());
}

TEST_CASE("Updates that repeat something or only delete are not merged") {
  Document author;
  const Bytes founding = author.commit(founding_change()).value();
  Ledger ledger;
  REQUIRE(ledger.admit(founding));
  CHECK(merge_new(std::array{ByteView(founding)}, ledger.size()) == founding);
  CHECK_FALSE(merge_new(std::array<ByteView, 2>{founding, founding}, ledger.size()));
  CHECK_FALSE(merge_new(std::array<ByteView, 2>{founding, empty_update}, ledger.size()));
}

}  // namespace
}  // namespace troupe::protocol
