#include "core/commands/art/canvas.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::art {
namespace {

const Record& add_cel(Step& step, const Record& layer, const Record& frame) {
  return *add_part(step, layer, "cel", {{props::cel_frame.key, frame.id.text()}});
}

}  // namespace

Result<PixelArt> pixel_art_in(Step& step) {
  const auto record = record_of_kind(step, "id", "pixelart");
  TROUPE_TRY(record);
  PixelArt art(**record);
  step.draft().count_reads((art.swatches.size() + art.layers.size() * art.frames.size()) / 2);
  return art;
}

Result<const Record*> part_in(const Step& step, const PixelArt& art, std::string_view name, std::string_view kind) {
  auto part = record_of_kind(step, name, kind);
  if (!part || *part == nullptr) return part;
  if ((*part)->parent != &art.record)
    return fail(R"("{}" names {}, which is not of {}.)", name, in_quotes((*part)->title()),
                in_quotes(art.record.title()));
  if ((*part)->get(props::slice_of))
    return fail(R"("{}" names {}, a slice. Name the frame that it is cut from.)", name, in_quotes((*part)->title()));
  return part;
}

Result<const Record*> add_layer(Step& step, const PixelArt& art, std::string_view name, const Record* before) {
  TROUPE_TRY(check_extent(art.width, art.height, art.layers.size() + 1, art.frames.size()));
  const std::string own = name.empty() ? FreeNames(art.record.children).take("Layer 1") : std::string(name);
  const Record& layer = *add_part(step, art.record, "pixellayer", {}, before);
  TROUPE_TRY(step.assign(layer, JsonObject{{props::name.key, own}}));
  for (const Record* frame : art.frames) add_cel(step, layer, *frame);
  return &layer;
}

Result<const Record*> add_frame(Step& step, const PixelArt& art, const Record* before) {
  TROUPE_TRY(check_extent(art.width, art.height, art.layers.size(), art.frames.size() + 1));
  const Record& frame =
      *add_part(step, art.record, "frame", {{props::name.key, FreeNames(art.record.children).take("Frame 1")}}, before);
  for (const Record* layer : art.layers) add_cel(step, *layer, frame);
  return &frame;
}

Result<std::string> ink_for(Step& step, const Record& art, std::string_view key, std::string_view text) {
  if (text.empty()) return std::string();
  const auto value_of = [](const Record& swatch) {
    return Pixel{swatch.get(props::swatch_color), swatch.id.text()}.text();
  };
  const auto color = Color::parse(text);
  if (!color) {
    const Record* swatch = step.model().find_live(step.id_of(text));
    if (swatch != nullptr && swatch->is("swatch") && swatch->parent == &art) return value_of(*swatch);
    return fail(R"(In "{}": {} is neither a colour such as "#e04f4f" nor a swatch of {}.)", key, in_quotes(text),
                in_quotes(art.title()));
  }
  if (color->a == 0) return std::string();
  step.draft().count_reads(art.children.size() / 4);
  std::size_t swatches = 0;
  for (const Record* swatch : art.children) {
    if (!swatch->is("swatch")) continue;
    if (swatch->get(props::swatch_color) == *color) return value_of(*swatch);
    ++swatches;
  }
  if (swatches >= most_swatches) return color->text();
  return value_of(*add_part(step, art, "swatch", {{props::swatch_color.key, color->text()}}));
}

void paint_cel(Step& step, const PixelArt& art, const Record& layer, const Record& frame, const Grid& patch) {
  const Record* first = nullptr;
  for (const PixelArt::Cel& cel : art.cels(frame.id)) {
    if (cel.layer != &layer) continue;
    if (first == nullptr) {
      first = cel.record;
      continue;
    }
    const Grid hiding = patch.filtered([&](Cell cell, const Paint&) { return !cel.record->grid->at(cell).empty(); });
    if (hiding.written() > 0) paint_stroke(step, *cel.record, Grid().under(hiding));
  }
  paint_stroke(step, first != nullptr ? *first : add_cel(step, layer, frame), patch);
}

Result<Canvas> Canvas::of(Step& step) {
  const auto art = pixel_art_in(step);
  TROUPE_TRY(art);
  if (art->layers.empty() || art->frames.empty()) {
    TROUPE_TRY(art->layers.empty() ? add_layer(step, *art, "", nullptr) : add_frame(step, *art, nullptr));
    return of(step);
  }
  const auto layer = part_in(step, *art, "layer", "pixellayer");
  TROUPE_TRY(layer);
  const auto frame = part_in(step, *art, "frame", "frame");
  TROUPE_TRY(frame);
  return Canvas{*art, *layer != nullptr ? *layer : art->layers.back(),
                *frame != nullptr ? *frame : art->frames.front()};
}

Grid Canvas::pixels(Step& step) const {
  Grid all = art.pixels(*layer, frame->id);
  count_cells(step, all);
  return all;
}

}  // namespace troupe::art
