#include "client/link/journal.hpp"
#include "core/base/files.hpp"
#include "tests/client/link/edits.hpp"
#include "tests/client/link/full_disk.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using namespace client;
using Texts = std::vector<std::string>;
namespace fs = std::filesystem;

SharedEntry entry(std::uint64_t number, std::string update) {
  return std::make_shared<const Entry>(number, std::move(update), "{}");
}

Texts edits_in(const Stored& stored) {
  Texts edits;
  for (const auto& [number, one] : stored.entries) edits.push_back(one->update);
  return edits;
}

struct Opened {
  explicit Opened(const TemporaryFolder& folder) : journal(must(Journal::open(folder.path(), stored, warnings))) {
    must(journal.write());
  }
  Opened& with(std::uint64_t number, std::string update) {
    journal.add_entry(entry(number, std::move(update)));
    must(journal.write());
    return *this;
  }

  Stored stored;
  Texts warnings;
  Journal journal;
};

TEST_CASE("The journal's format stays as it was released") {
  const Bytes bytes = Bytes(journal_format::header) + journal_format::entry_frame(*entry(7, "up"));
  CHECK(to_base64(bytes) == "dHJvdXBlLWpvdXJuYWwgMQoJAAAAlpBMXGcE34gDBwJ1cAJ7fQA=");
}

TEST_CASE("A journal gives back the project and the role and the unconfirmed entries") {
  const TemporaryFolder folder;
  {
    Opened first(folder);
    CHECK_FALSE(first.stored.whole);
    first.journal.add_state("state");
    first.journal.add_update("more");
    first.journal.set_role(protocol::Role::owner);
    first.with(1, "one").with(2, "two").journal.settle(1);
    must(first.journal.write());
  }
  const Opened second(folder);
  CHECK(second.stored.whole);
  CHECK(second.stored.updates == Texts{"state", "more"});
  CHECK(second.stored.role == protocol::Role::owner);
  CHECK(edits_in(second.stored) == Texts{"two"});
  CHECK(second.warnings.empty());
}

TEST_CASE("A journal cut short at any byte loses only its last write and can be added to") {
  const TemporaryFolder folder;
  Opened(folder).with(1, "one");
  const auto first_end = fs::file_size(folder / "1.journal");
  Opened(folder).with(2, "a longer second entry");
  const Bytes whole = must(read_file(folder / "1.journal"));

  for (std::size_t size = 0; size < whole.size(); ++size) {
    CAPTURE(size);
    must(platform::replace_file(folder / "1.journal", whole.substr(0, size), platform::Outlives::process));
    CHECK(Opened(folder).with(3, "new").warnings.empty());
    const Opened after(folder);
    CHECK(edits_in(after.stored) == (size < first_end ? Texts{"new"} : Texts{"one", "new"}));
    CHECK(after.warnings.empty());
  }
  must(write_file(folder / "1.journal", whole + Bytes(100, '\0')));
  CHECK(Opened(folder).warnings.empty());
}

TEST_CASE("Any changed byte of a journal is noticed and never read as content") {
  const Bytes whole = Bytes(journal_format::header) + journal_format::entry_frame(*entry(1, "one")) +
                      journal_format::entry_frame(*entry(2, "two"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    Bytes bytes = whole;
    bytes[at] ^= 0x40;
    Stored stored;
    CHECK(must(journal_format::read(bytes, stored)).damaged);
    for (const auto& edit : edits_in(stored)) CHECK((edit == "one" || edit == "two"));
  }
}

TEST_CASE("Damage in the middle of a journal is reported and kept and what follows is still read") {
  const TemporaryFolder folder;
  Opened(folder).with(1, "one").with(2, "two").with(3, "three");
  Bytes bytes = must(read_file(folder / "1.journal"));
  bytes[bytes.find("two")] = 'T';
  must(write_file(folder / "1.journal", bytes));

  const Opened opened(folder);
  CHECK(edits_in(opened.stored) == Texts{"one", "three"});
  const auto copy = folder / ("1.journal." + sha256(bytes).substr(0, 8) + ".damaged");
  REQUIRE(opened.warnings.size() == 1);
  CHECK(opened.warnings[0].contains(copy.string()));
  CHECK(must(read_file(copy)) == bytes);
}

TEST_CASE("A journal of a newer version is left alone") {
  const TemporaryFolder folder;
  must(write_file(folder / "1.journal", "troupe-journal 12\nunknown"));
  const auto warnings = Opened(folder).with(1, "one").warnings;
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].contains("newer version"));
  CHECK(edits_in(Opened(folder).stored) == Texts{"one"});
  CHECK(must(read_file(folder / "1.journal")) == "troupe-journal 12\nunknown");
}

TEST_CASE("A second editor takes its own journal and one left behind is adopted once") {
  const TemporaryFolder folder;
  {
    Opened first(folder);
    first.with(1, "first");
    Opened second(folder);
    CHECK(second.stored.entries.empty());
    second.journal.add_state("state");
    second.with(1, "second").with(2, "third");
  }
  const Bytes left_behind = must(read_file(folder / "2.journal"));
  CHECK(edits_in(Opened(folder).stored) == Texts{"first", "second", "third"});
  CHECK_FALSE(fs::exists(folder / "2.journal"));

  // As after a crash between copying and removing.
  must(write_file(folder / "2.journal", left_behind));
  const Opened again(folder);
  CHECK(edits_in(again.stored) == Texts{"first", "second", "third"});
  CHECK(again.stored.whole);
}

TEST_CASE("The journal is cut only once a newer cache is in place") {
  const TemporaryFolder folder;
  const Bytes large(std::size_t{2} << 20, 's');
  {
    Opened opened(folder);
    opened.journal.add_state(large);
    opened.with(1, "one");
    CHECK(opened.journal.wants_cache());
    const auto outcome = [&] {
      const FullDisk full(1000);
      return opened.journal.replace_cache(large);
    }();
    CHECK_FALSE(outcome);
  }
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
  {
    Opened opened(folder);
    REQUIRE(opened.stored.updates.size() == 1);
    must(opened.journal.replace_cache("newer"));
    CHECK_FALSE(opened.with(2, "two").journal.wants_cache());
  }
  CHECK(fs::file_size(folder / "1.journal") < 100);
  const Opened opened(folder);
  CHECK(opened.stored.updates == Texts{"newer"});
  CHECK(edits_in(opened.stored) == Texts{"one", "two"});
}

}  // namespace
}  // namespace troupe::test
