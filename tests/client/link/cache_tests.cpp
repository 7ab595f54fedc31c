// A project too large to be folded beside the Document that is edited.
#include <catch2/catch_test_macros.hpp>

#include "client/link/confirmed.hpp"
#include "client/link/journal.hpp"
#include "tests/client/link/team.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t records = 50;
constexpr std::size_t record_bytes = 100'000;

/// Writes 5 MB over what the last round wrote.
Change round_of(char letter, const RecordId& scene) {
  Change change{.label = "Fill"};
  for (std::size_t index = 0; index < records; ++index) {
    change.records.push_back(RecordChange::creation(
        RecordId(fmt::format("r{}", index)),
        {{"kind", "group"}, {"place", Place{scene, "a0"}.json()}, {"notes", std::string(record_bytes, letter)}}));
  }
  return change;
}

std::uintmax_t size_of(const fs::path& folder, std::string_view name) {
  std::error_code gone;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.path().filename() == name) return file.file_size(gone);
  }
  return 0;
}

TEST_CASE("A large project's cache is renewed while people edit, and holds all that was confirmed and nothing else") {
  Team team;
  const fs::path folder = team.folder / "ada";
  auto ada = team.online("ada");
  const auto bo = team.online("bo");
  for (const char letter : {'a', 'b', 'c'}) {
    // With one confirmed update there would be nothing to fold, and the cache would be written before the edit is
    // saved.
    bo->edit(new_scene(std::string(1, letter)));
    REQUIRE(converge(*ada, *bo));
    must(ada->session.commit(round_of(letter, team.scene)));
    REQUIRE(converge(*ada, *bo));
    REQUIRE(ada->until([&] { return size_of(folder, "1.journal") < record_bytes; }));
  }
  // The state, and the last round again if that was confirmed after the state was asked for.
  CHECK(size_of(folder, "1.cache") / record_bytes <= 2 * records);

  ada.reset();
  ada = team.offline("ada");
  CHECK(ada->model().hash() == bo->model().hash());
  CHECK(ada->session.status().unsent == 0);

  // Unsent edits outgrow the cache too, and must stay out of it.
  for (const char letter : {'d', 'e'}) must(ada->session.commit(round_of(letter, team.scene)));
  const std::string edited = ada->model().hash();
  ada.reset();
  ada = team.online("ada");
  REQUIRE(converge(*ada, *bo));
  CHECK(bo->model().hash() == edited);
}

TEST_CASE("Updates that come after a state was asked for stay beside it, in memory and in the cache") {
  Document document;
  client::Confirmed confirmed;
  const auto confirm = [&](char letter) {
    must(confirmed.add(must(document.commit(round_of(letter, RecordId("s"))))));
  };
  confirm('a');
  CHECK(confirmed.folds_cheaply());
  confirm('b');
  CHECK_FALSE(confirmed.folds_cheaply());
  const Bytes state = document.encode();
  confirm('c');
  confirmed.pack();
  CHECK_FALSE(confirmed.folds_cheaply());

  const std::vector<Bytes> later = confirmed.fold_into(state, 2);
  REQUIRE(later.size() == 1);
  CHECK(must(confirmed.document()).model().hash() == document.model().hash());

  const Bytes cache = client::journal_format::cache(state, later);
  CHECK(cache.capacity() < cache.size() + 100);
  client::Stored stored;
  CHECK_FALSE(must(client::journal_format::read(cache, stored)).damaged);
  CHECK(stored.starts_with_state);
  CHECK((stored.updates == std::vector{state, later.front()}));
}

}  // namespace
}  // namespace troupe::test
