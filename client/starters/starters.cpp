#include "client/starters/starters.hpp"

#include "client/starters/games.hpp"
#include "client/starters/layer.hpp"
#include "client/starters/scenes.hpp"

namespace troupe {
namespace {

Import make_empty(const ImportTarget& into) {
  ImportBuilder builder("Start with an empty scene", into);
  Layer(builder, builder.add_scene("Scene")).camera();
  return std::move(builder).finish();
}

constexpr std::array starters{
    Starter{"platformer", "Platformer", "A whole game: two levels, coins, enemies, sound and menus.",
            [](const ImportTarget& into) { return make_game("platformer", into); }},
    Starter{"top-down", "Top-down game", "A witch, a garden of slimes, a key and a chest.",
            [](const ImportTarget& into) { return make_game("top-down", into); }},
    Starter{"physics", "Physics toy", "Crates, a car and a swing to grab and throw.",
            [](const ImportTarget& into) { return make_game("physics", into); }},
    Starter{"meadow", "Meadow", "A side-view level with a fox, a bridge and coins to collect.", make_meadow},
    Starter{"cottage", "Cottage", "A top-down room with a fire, a witch and her cat.", make_cottage},
    Starter{"empty", "Empty", "One scene with a camera and nothing else.", make_empty},
};

}  // namespace

std::span<const Starter> all_starters() { return starters; }

const Starter* find_starter(std::string_view id) {
  const auto* found = std::ranges::find(starters, id, &Starter::id);
  return found == starters.end() ? nullptr : found;
}

}  // namespace troupe
