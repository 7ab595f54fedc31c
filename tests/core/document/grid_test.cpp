// Cells as stamped patches: merging, undo, folding and the format, with two or more replicas.
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "core/commands/outcome.hpp"
#include "core/commands/versions.hpp"
#include "core/document/copy.hpp"
#include "core/document/grid_json.hpp"
#include "core/document/records_text.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// Paints one row from x = 0, a character a cell: a space leaves the cell alone, and a dot erases it.
Change stroke(Author& author, const RecordId& layer, std::string_view row, int y = 0) {
  const auto name = static_cast<std::uint32_t>(std::hash<RecordId>{}(author.new_id()) | 1);
  Grid patch;
  for (int x = 0; x < std::ssize(row); ++x) {
    if (row[x] != ' ') patch.set({x, y}, patch.ink(row[x] == '.' ? "" : row.substr(x, 1), name));
  }
  Draft draft = author.document.draft();
  draft.paint(*draft.model().find(layer), patch);
  Change change = draft.finish("Paint");
  if (!change.empty()) REQUIRE(author.commit(change));
  author.history.record(change);
  return change;
}

std::string row_of(const Record& layer, int y = 0) {
  std::string row;
  for (int x = 0; x < 8; ++x) row += layer.grid->at({x, y}).empty() ? "." : layer.grid->at({x, y});
  return row;
}

struct Pair {
  Author ada{1};
  Author ben{2};
  RecordId scene = ada.create("scene", "Level");
  RecordId layer = ada.create("tilelayer", "Ground", scene);

  Pair() { exchange(ada, ben); }
  std::string both() {
    exchange(ada, ben);
    CHECK(ada.document.model().hash() == ben.document.model().hash());
    return row_of(ada[layer]);
  }
};

}  // namespace

TEST_CASE_METHOD(Pair, "Two people who each paint a layer's first stroke keep both") {
  stroke(ada, layer, "aaa");
  stroke(ben, layer, "  bbb");
  CHECK(both() == "aabbb...");
  stroke(ada, layer, "   .c");
  CHECK(both() == "aab.c...");
}

TEST_CASE_METHOD(Pair, "Undoing a stroke takes back only the cells that still hold its paint") {
  stroke(ada, layer, "ggggggg");
  stroke(ada, layer, " aaaa");
  both();
  const std::string_view over = GENERATE("   bbb", "   aaa");
  stroke(ben, layer, over);
  both();
  CHECK(ada.undo()->left == std::vector<std::string>{R"("Ground" keeps 2 cells that someone else painted.)"});
  CHECK(both() == fmt::format("ggg{}g.", over.substr(3)));
  REQUIRE(ada.redo());
  CHECK(both() == fmt::format("gaa{}g.", over.substr(3)));
}

TEST_CASE_METHOD(Pair, "A stroke that someone painted over and then undid is still its author's to undo") {
  stroke(ada, layer, "aaaa");
  both();
  stroke(ben, layer, " bb");
  REQUIRE(ben.undo());
  both();
  CHECK(ada.undo()->left.empty());
  CHECK(both() == "........");
}

TEST_CASE_METHOD(Pair, "A stroke that changes no cell is no edit and a tried one leaves no trace") {
  stroke(ada, layer, "aa");
  CHECK(stroke(ada, layer, "aa.").empty());
  const Change change = Change::from_json(stroke(ben, layer, "  bb").json()).value();
  {
    Draft draft = ada.document.draft();
    lay(draft, change);
    CHECK(row_of(*draft.model().find(layer)) == "aabb....");
  }
  CHECK(row_of(ada[layer]) == "aa......");
  CHECK(both() == "aabb....");
}

TEST_CASE_METHOD(Pair, "Folding keeps stamps and empties so that a late stroke lands as it would have") {
  stroke(ben, layer, "bbbbbbbb");
  for (int round = 0; round < 70; ++round) stroke(ada, layer, round % 2 == 0 ? "xxxx" : "aa..");
  Author server(3);
  exchange(ada, server);
  const std::size_t size = server.document.encode().size();
  const Change fold = server.document.try_fold();
  REQUIRE(fold.folded == std::vector{layer});
  REQUIRE(server.commit(fold));
  CHECK(server.document.encode().size() < size / 4);
  CHECK(server.document.try_fold().empty());
  exchange(ada, server);
  CHECK(both() == "aa..bbbb");
  REQUIRE(ada.undo());
  CHECK(both() == "xxxxbbbb");
}

TEST_CASE_METHOD(Pair, "Cells go with a duplicate and a copy of the project and come back from a snapshot") {
  stroke(ada, layer, "ab.c");
  const Model earlier = Model::from_json(version_of(ada.document.model()));
  CHECK(row_of(ada[ada.run({{"command", "duplicate"}, {"ids", JsonArray{Json(layer.text())}}}).made.at(0)]) ==
        "ab.c....");
  Author copy;
  REQUIRE(copy.document.apply(fresh_document(ada.document.model().live_json(), limits::document_bytes).value()));
  CHECK(row_of(copy[layer]) == "ab.c....");
  CHECK(live_text(ada.document.model()) == to_text(ada.document.model().live_json()));

  stroke(ada, layer, ".zzz");
  CHECK(change_between(earlier, ada.document.model()).records.at(0).cells->written() == 4);
  const Change restoring = try_restore(ada.document, earlier, layer, "Restore").value();
  REQUIRE(ada.commit(restoring));
  ada.history.record(restoring);
  CHECK(both() == "ab.c....");
  REQUIRE(ada.undo());
  CHECK(both() == ".zzz....");
}

TEST_CASE("Replicas that paint and undo and fold at random end with the same cells as a fresh reader") {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 random(seed);
    std::array<Author, 3> authors{Author(1), Author(2), Author(3)};
    for (Author& author : authors) author.new_id = [&] { return RecordId(std::to_string(random())); };
    const RecordId layer = authors[0].create("tilelayer", "Ground", authors[0].create("scene", "Level"));
    for (Author& author : authors) exchange(authors[0], author);
    for (int step = 0; step < 300; ++step) {
      Author& author = authors.at(random() % 3);
      const auto action = random() % 10;
      std::string row;
      for (int x = 0; x < 20; ++x) row += "  .abc"[random() % 6];
      if (action == 0) exchange(author, authors.at(random() % 3));
      if (action == 1) std::ignore = author.undo();
      if (action == 2) REQUIRE(author.commit(author.document.try_fold()));
      if (action > 2) stroke(author, layer, row, static_cast<int>(random() % 3) - 1);
    }
    Author fresh;
    for (int round = 0; round < 2; ++round) {
      for (Author& author : authors) exchange(author, fresh);
    }
    for (Author& author : authors) CHECK(author.document.model().hash() == fresh.document.model().hash());
    CHECK(fresh[layer].grid->filled() > 0);
  }
}

TEST_CASE("A patch reads back as it was written and a damaged one is passed over") {
  Grid grid;
  for (int x = -40; x < 40; ++x)
    grid.set({x, x / 3}, grid.ink(x % 7 == 0 ? "" : std::to_string(x / 5), 9, {4, Stamp::most}));
  grid.set({-Grid::reach, Grid::reach - 1}, "far");
  grid.set({Grid::reach, 0}, "too far");
  const Bytes bytes = grid.encode();
  const Grid read = Grid::decode(bytes).value();
  CHECK(read.encode() == bytes);
  CHECK(read.written() == 81);
  CHECK(read.at({-39, -13}) == "-7");
  CHECK(read.paint_at({-39, -13}).stamp == Stamp{4, Stamp::most});
  CHECK(read.bounds() == CellBox{{-Grid::reach, -13}, {39, Grid::reach - 1}});
  for (std::size_t length = 0; length < bytes.size(); ++length) CHECK_FALSE(Grid::decode(bytes.substr(0, length)));
  CHECK_FALSE(Grid::decode("\2" + bytes.substr(1)));
  CHECK(cells_from_json(JsonArray{7, JsonObject{{"$bytes", "AAAA"}}, patch_json(grid)}).encode() == bytes);
}

TEST_CASE("The stored form of a patch never changes") {
  Grid grid;
  for (int x = -2; x < 3; ++x) grid.set({x, 0}, grid.ink(x < 0 ? "a" : "b", 7, {1, 2}));
  using namespace std::string_literals;
  CHECK(grid.encode() == "\1\2\1a\1b\1\1\2\7\2\0\0\1\0\2"s + "\1\0\34\0\5\1\1\340\3\0"s + "\0\0\6\2\372\3\0"s);
}
