#include "client/starters/starters.hpp"

#include "core/commands/validate.hpp"
#include "core/render/picture.hpp"
#include "core/scene/stage.hpp"
#include "tests/core/formats/imported.hpp"

namespace troupe::test {
namespace {

TEST_CASE("Every starter makes a valid project that fills its camera") {
  for (const Starter& starter : all_starters()) {
    INFO(starter.id);
    CHECK(find_starter(starter.id) == &starter);
    Imported imported(starter.make({}));
    CHECK(imported.import.warnings == std::vector<std::string>{});
    CHECK(validate(imported.model(), [&](std::string_view hash) {
            return imported.import.files.contains(std::string(hash));
          }).empty());

    const Image picture = value_of(render_picture(imported.model(), {imported.scene().id}, imported.images()));
    CHECK(Vec2(picture.width, picture.height) == screen_of(imported.model()));
    const auto bare = std::ranges::count(picture.pixels, imported.scene().get(props::background));
    CHECK((bare > std::ssize(picture.pixels) / 2) == (starter.id == "empty"));
  }
  CHECK(find_starter("castle") == nullptr);
}

TEST_CASE("A starter added a second time uses the textures that are there") {
  const Starter& meadow = *find_starter("meadow");
  Imported first(meadow.make({}));
  const Import second = meadow.make(ImportTarget::of(first.model()));
  CHECK(second.textures == first.import.textures);
  CHECK(second.scenes.at(0).name == "Meadow 2");
}

}  // namespace
}  // namespace troupe::test
