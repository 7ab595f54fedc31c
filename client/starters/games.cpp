#include "client/starters/games.hpp"

#include "core/commands/library.hpp"
#include "core/commands/plan.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "core/formats/image_file.hpp"
#include "core/library/content.hpp"

namespace troupe {
namespace embedded {
EmbeddedFiles starter_games();
}

namespace {

/// So that all of a game's art can be drawn on.
Result<> make_pixel_art(Document& document) {
  for (const Record* texture : document.model().listed(Family::asset)) {
    if (!texture->is("texture")) continue;
    const auto image = decode_image(library_file(texture->get(props::file)).value_or(ByteView()));
    TROUPE_TRY(image);
    const auto plan = pixel_art_plan(document.model(), *texture, *image);
    TROUPE_TRY(plan);
    const Result<Planned> planned = try_plan(document, *plan);
    TROUPE_TRY(planned);
    TROUPE_TRY(document.commit(planned->change));
  }
  return {};
}

Result<Import> play_plan(std::string_view folder, const ImportTarget& into) {
  auto steps = embedded_steps(embedded::starter_games(), fmt::format("{}/plan.json", folder));
  TROUPE_TRY(steps);
  const Json plan = JsonObject{{"steps", *std::move(steps)}};
  Document document;
  TROUPE_TRY(document.commit(founding_change()));
  const Result<Planned> planned = try_plan(document, plan);
  TROUPE_TRY(planned);
  TROUPE_TRY(document.commit(planned->change));
  TROUPE_TRY(make_pixel_art(document));

  const Model& model = document.model();
  Import import{.label = fmt::format("Start with the {} game", folder), .records = model.live_json()};
  for (const Record* top : model.top_level()) {
    if (!top->is(Family::settings))
      import.records[top->id.text()].at("place") = Place{{}, into.last_order + top->place.order}.json();
  }
  for (const Record* scene : model.listed(Family::scene))
    import.scenes.push_back({scene->id, std::string(scene->title())});
  for (const Record* asset : model.listed(Family::asset)) {
    if (const auto file = library_file(asset->get(props::file))) import.files.emplace(asset->get(props::file), *file);
  }
  return import;
}

}  // namespace

Import make_game(std::string_view folder, const ImportTarget& into) {
  Result<Import> import = play_plan(folder, into);
  // The plans are our own, and a test runs each.
  if (!import) throw std::logic_error(fmt::format("The starter {} is faulty. {}", folder, import.error().message));
  return *std::move(import);
}

}  // namespace troupe
