// The commands that make pixel art, and change its size, layers, frames and palette.
#include "core/art/pixels/blend.hpp"
#include "core/art/pixels/palettes.hpp"
#include "core/base/text.hpp"
#include "core/commands/art/canvas.hpp"
#include "core/commands/command.hpp"
#include "core/commands/graphs/writing.hpp"
#include "core/commands/placement.hpp"
#include "core/document/values.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

using art::PixelArt;

/// Gives the swatches from `first` on these colours, and adds swatches for the rest.
Result<> write_palette(Step& step, const PixelArt& art, std::size_t first, std::span<const art::NamedColor> colors) {
  if (first + colors.size() > art::most_swatches)
    return fail("The palette would have {} colours, over the limit of {}.", first + colors.size(), art::most_swatches);
  for (const auto& [color, name] : colors) {
    const Record& swatch = first < art.swatches.size() ? *art.swatches[first] : *add_part(step, art.record, "swatch");
    TROUPE_TRY(step.assign(swatch, JsonObject{{props::swatch_color.key, color.text()}, {props::name.key, name}}));
    ++first;
  }
  return {};
}

Result<std::vector<art::NamedColor>> palette_in(const Step& step) {
  const Json* given = step.argument("palette");
  if (given != nullptr && given->get_string().empty()) return {};
  auto colors = art::read_palette(given != nullptr ? Text(given->get_string()) : art::first_palette);
  if (!colors) return fail("In \"palette\": {}", colors.error().message);
  return colors;
}

Result<std::string> add_pixel_art(Step& step) {
  const auto folder = step.record("parent");
  TROUPE_TRY(folder);
  TROUPE_TRY(check_parent(find_kind("pixelart"), *folder));
  const Vec2 size = as_vec2(step.argument("size")).value_or(props::canvas_size.initial);
  TROUPE_TRY(art::check_extent(size.x, size.y, 1, 1));
  const auto colors = palette_in(step);
  TROUPE_TRY(colors);
  const Json* name = step.argument("name");
  const Siblings& siblings = children_of(step.model(), *folder);
  step.draft().count_reads(siblings.size());
  const Json title = name != nullptr ? *name : Json(FreeNames(siblings).take("Pixel art"));
  const Record& record = *graphs::add_record(step, *folder, "pixelart", {});
  TROUPE_TRY(step.assign(record, JsonObject{{props::name.key, title}, {props::canvas_size.key, to_json(size)}}));
  TROUPE_TRY(write_palette(step, PixelArt(record), 0, *colors));
  TROUPE_TRY(art::add_frame(step, PixelArt(record), nullptr));
  TROUPE_TRY(art::add_layer(step, PixelArt(record), "", nullptr));
  TROUPE_TRY(step.made(record));
  return "Add " + subject({&record});
}

Result<std::string> add_layer(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  const auto under = art::part_in(step, *art, "above", "pixellayer");
  TROUPE_TRY(under);
  const auto layer = art::add_layer(step, *art, read(step.argument("name"), Property<Text>{}),
                                    *under != nullptr ? next_sibling(step.model(), **under) : nullptr);
  TROUPE_TRY(layer);
  TROUPE_TRY(step.made(**layer));
  return "Add a layer to " + in_quotes(art->record.title());
}

Result<std::string> add_frame(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  const auto named = art::part_in(step, *art, "after", "frame");
  TROUPE_TRY(named);
  const Record* previous = *named != nullptr || art->frames.empty() ? *named : art->frames.back();
  const auto frame = art::add_frame(step, *art, previous != nullptr ? next_sibling(step.model(), *previous) : nullptr);
  TROUPE_TRY(frame);
  TROUPE_TRY(step.made(**frame));
  if (previous != nullptr)
    TROUPE_TRY(step.assign(**frame, JsonObject{{props::duration.key, previous->get(props::duration)}}));
  if (previous != nullptr && read(step.argument("copy"), Property<bool>{})) {
    const PixelArt longer(art->record);
    for (const auto& [layer, cel] : longer.cels((*frame)->id)) {
      const Grid pixels = art->pixels(*layer, previous->id);
      TROUPE_TRY(step.make_room_for_copies(1, pixels.chunks().size() * sizeof(Grid::Chunk) / 8));
      paint_stroke(step, *cel, pixels);
      const auto cels = art->cels(previous->id);
      if (const auto original = std::ranges::find(cels, layer, &PixelArt::Cel::layer); original != cels.end())
        TROUPE_TRY(step.assign(*cel, JsonObject{{props::art_opacity.key, original->record->get(props::art_opacity)}}));
    }
  }
  return "Add a frame to " + in_quotes(art->record.title());
}

Result<std::string> resize(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  const Vec2 size = as_vec2(step.argument("size")).value_or(Vec2{});
  TROUPE_TRY(art::check_extent(size.x, size.y, art->layers.size(), art->frames.size()));
  const Vec2 anchor = as_vec2(step.argument("anchor")).value_or(Vec2{0.5, 0.5});
  if (!Box{{0, 0}, {1, 1}}.contains(anchor)) return fail(R"("anchor" goes from [0, 0], the top left, to [1, 1].)");
  const Vec2 shift{std::trunc((size.x - art->width) * anchor.x), std::trunc((size.y - art->height) * anchor.y)};
  const Record& record = art->record;
  TROUPE_TRY(
      step.assign(record, JsonObject{{props::canvas_size.key, to_json(size)},
                                     {props::canvas_origin.key, to_json(record.get(props::canvas_origin) - shift)}}));
  Records marked = art->frames;
  marked.push_back(&record);
  for (const Record* picture : marked) {
    JsonArray corners;
    for (const Vec2 corner : picture->get(props::outline)) corners.push_back(to_json(corner + shift));
    if (!corners.empty()) step.draft().set(*picture, props::outline.key, Json(std::move(corners)));
  }
  for (const Record* slice : record.children) {
    if (!slice->get(props::slice_of)) continue;
    const Vec2 at = slice->get(props::frame_at) + shift;
    TROUPE_TRY(
        step.assign(*slice, JsonObject{{props::frame_at.key, JsonArray{std::max(at.x, 0.0), std::max(at.y, 0.0)}}}));
  }
  return fmt::format("Resize {} to {} x {}", in_quotes(record.title()), size.x, size.y);
}

/// Moves the opacity of a layer and of its cels into their pixels.
Result<> make_solid(Step& step, const PixelArt& art, const Record& layer) {
  for (const Record* cel : layer.children) {
    const double opacity = layer.get(props::art_opacity) * cel->get(props::art_opacity);
    if (!cel->is("cel") || opacity == 1) continue;
    const Color fade{255, 255, 255, static_cast<std::uint8_t>(std::lround(255 * opacity))};
    paint_stroke(step, *cel, Grid().patch_to(*cel->grid).repainted([&](std::string& value, Paint&) {
      value = art.value_of(multiplied(art.color_of(value), fade));
    }));
    step.draft().set(*cel, props::art_opacity.key, std::nullopt);
  }
  return step.assign(layer, JsonObject{{props::art_opacity.key, nullptr}});
}

Result<std::string> merge_layers(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  const auto named = art::part_in(step, *art, "layer", "pixellayer");
  TROUPE_TRY(named);
  const Record& upper = **named;
  if (&upper == art->layers.front())
    return fail("{} is the bottom layer, so none is under it.", in_quotes(upper.title()));
  const Record& lower = **std::prev(std::ranges::find(art->layers, &upper));
  for (const Record* layer : {&upper, &lower}) {
    if (!layer->get(props::art_visible))
      return fail("{} is hidden. Show it before merging.", in_quotes(layer->title()));
  }
  TROUPE_TRY(make_solid(step, *art, lower));
  const auto mode = static_cast<art::Blend>(Values(upper, {}).choice(props::blend));
  for (const Record* frame : art->frames) {
    const auto cels = art->cels(frame->id);
    const auto cel = std::ranges::find(cels, &upper, &PixelArt::Cel::layer);
    if (cel == cels.end()) continue;
    const auto opacity = static_cast<std::uint8_t>(
        std::lround(255 * upper.get(props::art_opacity) * cel->record->get(props::art_opacity)));
    const Grid over = art->pixels(upper, frame->id);
    const Grid under = art->pixels(lower, frame->id);
    count_cells(step, under);
    Grid patch;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Grid::Ink> inks;
    over.for_each([&](Cell cell, const Paint& paint) {
      const auto [entry, fresh] = inks.try_emplace({paint.value, under.paint_at(cell).value});
      if (fresh) {
        const Color top = art->color_of(over.at(cell));
        const Color sum = art::blended(art->color_of(under.at(cell)), top, opacity, mode);
        entry->second = patch.ink(sum == top ? std::string(over.at(cell)) : art->value_of(sum));
      }
      patch.set(cell, entry->second);
    });
    if (patch.written() > 0) art::paint_cel(step, *art, lower, *frame, patch);
  }
  step.draft().set(upper, "deleted", Json(true));
  return fmt::format("Merge {} into {}", in_quotes(upper.title()), in_quotes(lower.title()));
}

Result<std::string> set_palette(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  auto colors = palette_in(step);
  TROUPE_TRY(colors);
  const bool adds = read(step.argument("add"), Property<bool>{});
  std::erase_if(*colors, [&](const art::NamedColor& one) { return adds && art->value_of(one.color).contains('@'); });
  TROUPE_TRY(write_palette(step, *art, adds ? art->swatches.size() : 0, *colors));
  if (adds) return fmt::format("Add {} to {}", counted(colors->size(), "colour"), in_quotes(art->record.title()));
  return "Swap the palette of " + in_quotes(art->record.title());
}

}  // namespace

std::vector<Command> pixel_art_commands() {
  const Argument art{"id", Takes::id, true, "The pixel art."};
  const Argument alias{"as", Takes::alias, false, "An alias for it."};
  return {
      {"add_pixel_art",
       "Makes pixel art with a palette, one layer and one frame. Use it wherever a texture goes.",
       {{"name", Takes::text, false, "Its name."},
        {"size", Takes::vector, false, "Its width and height; by default 32, 32."},
        {"palette", Takes::text, false, "Hex colours with spaces between, or empty. By default a general one."},
        {"parent", Takes::id, false, "Its folder."},
        alias},
       R"([{"command": "add_pixel_art", "as": "$heart", "name": "Heart", "size": [8, 8], "palette": "#e04f4f #ffffff"}])",
       add_pixel_art},
      {"add_layer",
       "Adds an empty layer to pixel art.",
       {art,
        {"name", Takes::text, false, "Its name."},
        {"above", Takes::id, false, "A layer; by default the top one."},
        alias},
       R"([{"command": "add_layer", "as": "$shine", "id": "$heart", "name": "Shine"}])",
       add_layer},
      {"add_frame",
       "Adds a frame to pixel art. Without an `animation`, a sprite plays all the frames.",
       {art,
        {"after", Takes::id, false, "A frame; by default the last."},
        {"copy", Takes::flag, false, "Starts it with the pixels of that frame."},
        alias},
       R"([{"command": "add_frame", "id": "$heart", "copy": true}])",
       add_frame},
      {"merge_layers",
       "Draws a layer of pixel art onto the one under it, in every frame, and deletes it.",
       {art, {"layer", Takes::id, true, "The upper layer."}},
       R"([{"command": "merge_layers", "id": "$heart", "layer": "$shine"}])",
       merge_layers},
      {"resize_pixel_art",
       "Gives pixel art a larger or a smaller canvas. Pixels that fall outside are kept, unseen.",
       {art,
        {"size", Takes::vector, true, "The new width and height."},
        {"anchor", Takes::vector, false, "What stays put: [0, 0] is the top left. By default the middle."}},
       R"([{"command": "resize_pixel_art", "id": "$heart", "size": [12, 12], "anchor": [0.5, 1]}])",
       resize},
      {"set_palette",
       "Gives the swatches other colours, in order, and so recolours all that was drawn with them.",
       {art,
        {"palette", Takes::text, true, "Hex colours with spaces between, or the text of a GPL file."},
        {"add", Takes::flag, false, "Adds the colours that the palette lacks, and changes none."}},
       R"([{"command": "set_palette", "id": "$heart", "palette": "#202040 #7ac74f", "add": true}])",
       set_palette}};
}

}  // namespace troupe
