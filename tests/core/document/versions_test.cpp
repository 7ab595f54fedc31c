#include "core/commands/versions.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "core/commands/differences.hpp"
#include "core/commands/validate.hpp"
#include "tests/core/document/author.hpp"

namespace troupe::test {
namespace {

Model snapshot_of(Author& author) { return Model::from_json(version_of(author.document.model())); }

void restore(Author& author, const Model& earlier, const RecordId& root = {}) {
  const Change change = try_restore(author.document, earlier, root, "Restore").value();
  REQUIRE(author.commit(change));
  author.history.record(change);
}

void empty_trash(Author& author) {
  const Model& model = author.document.model();
  REQUIRE(author.commit(purge_of(model, marked_records(model), "Purge")));
}

TEST_CASE("Restoring gives exactly the earlier project after any edits and can be undone") {
  for (unsigned seed = 1; seed <= 90; ++seed) {
    INFO("seed " << seed);
    std::mt19937 random(seed);
    Author author;
    std::vector ids{author.create("scene", "A"), author.create("scene", "B")};
    const auto scramble = [&] {
      for (int step = 0; step < 25; ++step) {
        const std::string one = ids[random() % ids.size()].text();
        const std::string other = ids[random() % ids.size()].text();
        const std::array<JsonObject, 5> steps{
            {{{"command", "create"}, {"kind", "group"}, {"parent", one}},
             {{"command", "create"}, {"kind", "shape"}, {"parent", other}},
             {{"command", "move"}, {"id", one}, {"parent", other}},
             {{"command", "set"}, {"id", one}, {"values", JsonObject{{"name", other}}}},
             {{"command", step % 4 == 0 ? "delete" : "restore"}, {"ids", JsonArray{Json(one)}}}}};
        if (const auto planned = author.attempt(plan_of(steps.at(random() % steps.size()))))
          ids.append_range(planned->made);
      }
    };
    scramble();
    const Model earlier = snapshot_of(author);
    scramble();
    if (seed % 2 == 0) empty_trash(author);
    const Json later = canonical(version_of(author.document.model()));
    if (seed % 3 == 0 && !earlier.top_level().empty()) {
      const Record& scene = **earlier.top_level().begin();
      restore(author, earlier, scene.id);
      CHECK(outline(author[scene.id].children) == outline(scene.children));
      CHECK(validate(author.document.model(), [](std::string_view) { return true; }).empty());
      continue;
    }
    const bool differs = !change_between(earlier, author.document.model()).empty();
    restore(author, earlier);
    CHECK(canonical(version_of(author.document.model())) == canonical(version_of(earlier)));
    CHECK(change_between(earlier, author.document.model()).empty());
    if (differs) CHECK(author.undo().value().left.empty());
    CHECK(canonical(version_of(author.document.model())) == later);
  }
}

TEST_CASE("Restoring one object brings back its parent and texture and touches nothing else") {
  Author author;
  const RecordId scene = author.create("scene", "Level");
  const RecordId texture = author.create("texture", "Wood");
  const RecordId group = author.create("group", "Props", scene);
  const RecordId crate = author.create("sprite", "Crate", group);
  author.create("shape", "Barrel", group);
  const RecordId sign = author.create("text", "Sign", scene);
  author.set(crate, "texture", Json(texture.text()));
  const Model earlier = snapshot_of(author);
  author.remove(group);
  author.remove(texture);
  author.set(sign, "name", "Post");
  author.run({{"command", "comment"}, {"on", sign.text()}, {"text", "Stays"}});
  const auto titles =
      std::ranges::to<std::vector>(trash_of(author.document.model()) | std::views::transform(&Record::title));
  CHECK(titles == std::vector<std::string_view>{"Wood", "Props"});
  if (GENERATE(true, false)) {
    empty_trash(author);
    CHECK(author.document.model().find(crate) == nullptr);
  }

  const Model later = snapshot_of(author);
  std::vector<std::string> sentences;
  for (const Difference& difference : differences(later, change_between(earlier, later)))
    sentences.push_back(difference.sentence(later));
  CHECK(sentences == std::vector<std::string>{R"("Post": name "Sign" → "Post")", R"(Delete the group "Props")",
                                              R"(Delete the texture "Wood")"});

  restore(author, earlier, crate);
  CHECK(outline(author[scene].children) == "Props(Crate) Post");
  CHECK(author[texture].live());
  CHECK(author.document.model().listed(Family::comment).size() == 1);
  CHECK(!try_restore(author.document, earlier, RecordId("nope"), ""));
}

}  // namespace
}  // namespace troupe::test
