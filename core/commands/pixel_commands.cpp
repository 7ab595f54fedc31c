// The commands that draw on pixel art.
#include "core/art/pixels/figures.hpp"
#include "core/base/text.hpp"
#include "core/commands/art/canvas.hpp"
#include "core/commands/command.hpp"
#include "core/document/grid_json.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe {
namespace {

using art::Canvas;

constexpr auto figures = std::to_array<Text>({"line", "rectangle", "ellipse"});
constexpr auto flips = std::to_array<Text>({"x", "y"});

bool flag_in(const Step& step, std::string_view name) { return read(step.argument(name), Property<bool>{}); }

std::unexpected<Error> outside(const art::PixelArt& art, Cell cell) {
  return fail("The pixel {},{} lies outside {}, which is {} x {}.", cell.x - art.origin.x, cell.y - art.origin.y,
              in_quotes(art.record.title()), art.width, art.height);
}

Result<Grid> from_rows(Step& step, const art::PixelArt& art) {
  const auto patch = patch_from_rows(step, "a colour, or a swatch's id",
                                     [&](Text text) { return art::ink_for(step, art.record, "legend", text); });
  TROUPE_TRY(patch);
  Grid placed = art::placed(*patch, [&](Cell cell) { return cell + art.origin; });
  const CellBox drawn = placed.bounds();
  for (const Cell corner : {drawn.min, drawn.max}) {
    if (!drawn.empty() && !art.canvas().contains(corner)) return outside(art, corner);
  }
  return placed;
}

Result<Grid> from_figure(Step& step, const art::PixelArt& art) {
  if (step.argument("end") == nullptr || !step.mentions("color"))
    return fail(R"("figure" needs "at", "end" and a "color", or "" to erase.)");
  const auto from = cell_in(step, "at");
  TROUPE_TRY(from);
  const auto to = cell_in(step, "end");
  TROUPE_TRY(to);
  const auto ink = art::ink_for(step, art.record, "color", step.text("color"));
  TROUPE_TRY(ink);
  const CellBox box = box_between(*from + art.origin, *to + art.origin);
  TROUPE_TRY(check_brush_area(box));
  const Text figure = step.text("figure");
  const bool filled = flag_in(step, "filled");
  auto cells = figure == "line"        ? line_cells({}, *from + art.origin, *to + art.origin)
               : figure == "rectangle" ? rectangle_cells(box, filled)
                                       : art::ellipse_cells(box, filled);
  TROUPE_TRY(cells);
  step.draft().count_reads(cells->size() / 16);
  std::erase_if(*cells, [&](Cell cell) { return !art.canvas().contains(cell); });
  return patch_of(*cells, *ink);
}

/// It is not held to the canvas, which someone may have made smaller while the stroke was drawn.
Result<Grid> from_bytes(const Step& step) {
  const std::optional<Grid> patch = patch_from_json(*step.argument("patch"));
  if (!patch) return fail(R"("patch" is not a patch of cells. Draw with "rows" and a "legend".)");
  for (const std::string& value : patch->values()) {
    if (!value.empty() && art::Pixel::read(value).text() != value)
      return fail(R"("patch" holds {}, which is no pixel.)", in_quotes(value));
  }
  return patch->repainted([](std::string&, Paint& paint) { paint = {}; });
}

Result<std::string> draw_pixels(Step& step) {
  const auto given = [&](std::string_view name) { return step.argument(name) != nullptr; };
  if (int{given("rows")} + int{given("figure")} + int{given("patch")} != 1)
    return fail(R"(Give "rows" with a "legend", or a "figure" with a "color", but not both.)");
  const auto canvas = Canvas::of(step);
  TROUPE_TRY(canvas);
  const Result<Grid> patch = given("rows")     ? from_rows(step, canvas->art)
                             : given("figure") ? from_figure(step, canvas->art)
                                               : from_bytes(step);
  TROUPE_TRY(patch);
  canvas->paint(step, *patch);
  const bool erases = patch->filled() == 0;
  return fmt::format("{} {} on {}", erases ? "Erase" : "Draw",
                     counted(erases ? patch->written() : patch->filled(), "pixel"),
                     in_quotes(canvas->art.record.title()));
}

Result<std::string> fill_pixels(Step& step) {
  const auto canvas = Canvas::of(step);
  TROUPE_TRY(canvas);
  const auto at = cell_in(step, "at");
  TROUPE_TRY(at);
  const Cell start = *at + canvas->art.origin;
  if (!canvas->art.canvas().contains(start)) return outside(canvas->art, start);
  const auto ink = art::ink_for(step, canvas->art.record, "color", step.text("color"));
  TROUPE_TRY(ink);
  const auto cells = flood_cells({}, canvas->pixels(step), start, canvas->art.canvas());
  TROUPE_TRY(cells);
  canvas->paint(step, patch_of(*cells, *ink));
  return fmt::format("Fill {} on {}", counted(cells->size(), "pixel"), in_quotes(canvas->art.record.title()));
}

Result<std::string> move_pixels(Step& step) {
  const auto canvas = Canvas::of(step);
  TROUPE_TRY(canvas);
  auto area = area_in(step);
  TROUPE_TRY(area);
  const auto to = step.argument("at") != nullptr ? cell_in(step, "at") : area->min;
  TROUPE_TRY(to);
  const Cell shift = *to - area->min;
  *area = {area->min + canvas->art.origin, area->max + canvas->art.origin};
  const Grid lifted = copy_cells(canvas->pixels(step), *area);
  const Text flip = step.text("flip");
  const bool keeps = flag_in(step, "copy");
  Grid patch = keeps ? Grid() : Grid().under(lifted);
  const Grid landed =
      art::placed(lifted, [&](Cell cell) { return art::mirrored(cell, *area, flip == "x", flip == "y") + shift; });
  if (landed.written() != lifted.written()) return fail("Some of the pixels would land beyond {}.", Grid::reach);
  patch.overwrite(landed);
  canvas->paint(step, patch);
  return fmt::format("{} {} on {}",
                     keeps          ? "Copy"
                     : flip.empty() ? "Move"
                                    : "Flip",
                     counted(lifted.written(), "pixel"), in_quotes(canvas->art.record.title()));
}

Result<std::string> replace_color(Step& step) {
  const auto art = art::pixel_art_in(step);
  TROUPE_TRY(art);
  const auto swatch = art::part_in(step, *art, "swatch", "swatch");
  TROUPE_TRY(swatch);
  const std::string present = (*swatch)->get(props::swatch_color).text();
  const bool removes = flag_in(step, "remove");
  if (!removes && !step.mentions("color")) return fail(R"(Give a "color", or "remove" the swatch.)");
  if (removes) step.draft().set(**swatch, "deleted", Json(true));
  const auto ink = step.mentions("color") ? art::ink_for(step, art->record, "color", step.text("color")) : present;
  TROUPE_TRY(ink);
  for (const Record* frame : art->frames) {
    for (const auto& [layer, cel] : art->cels(frame->id)) {
      const Grid& grid = *cel->grid;
      count_cells(step, grid);
      // Without its swatch, a pixel has the colour that it was drawn in, which mostly is the right one already.
      const auto changes = [&](Text value) {
        return art->swatch_of(value) == *swatch &&
               (step.mentions("color") || art::Pixel::read(value).color.text() != present);
      };
      const auto drawn_with = std::ranges::to<std::vector<bool>>(grid.values() | std::views::transform(changes));
      const Grid found = grid.filtered([&](Cell, const Paint& paint) { return drawn_with[paint.value]; });
      if (found.written() > 0)
        step.paint(*cel, found.repainted([&](std::string& value, Paint& paint) { value = *ink, paint = {}; }));
    }
  }
  return fmt::format("{} {} in {}", removes ? "Remove the swatch" : "Replace", present, in_quotes(art->record.title()));
}

}  // namespace

std::vector<Command> pixel_commands() {
  const Argument art{"id", Takes::id, true, "The pixel art."};
  const Argument layer{"layer", Takes::id, false, "By default the top one."};
  const Argument frame{"frame", Takes::id, false, "By default the first."};
  return {
      {"draw_pixels",
       "Draws or erases pixels. A colour that the palette lacks is added to it.",
       {art,
        layer,
        frame,
        {"rows", Takes::texts, false, "One character a pixel. `.` erases, and a space leaves the pixel alone."},
        {"legend", Takes::object, false, "Maps each character to a colour or a swatch's id."},
        {"at", Takes::vector, false, "The pixel of the first character, or a figure's start; by default 0, 0."},
        {"figure", Takes::choice, false, "In place of rows.", figures},
        {"end", Takes::vector, false, "The figure's other end or corner."},
        {"color", Takes::text, false, "The figure's colour or swatch; empty erases."},
        {"filled", Takes::flag, false, "Draws the figure's inside too."},
        {"patch", Takes::object, false, "In place of rows: the editor's own compact form."}},
       R"([{"command": "draw_pixels", "id": "$heart", "at": [1, 1], "rows": [".r.r.", "rwrrr", ".rrr.", "..r.."],
            "legend": {"r": "#e04f4f", "w": "#ffffff"}}])",
       draw_pixels},
      {"fill_pixels",
       "Colours a pixel, and the like pixels of its layer that are joined to it.",
       {art,
        layer,
        frame,
        {"at", Takes::vector, true, "The pixel."},
        {"color", Takes::text, true, "A colour or a swatch's id; empty erases."}},
       R"([{"command": "fill_pixels", "id": "$heart", "at": [3, 3], "color": "#b5365b"}])",
       fill_pixels},
      {"move_pixels",
       "Moves, copies or flips the pixels in a rectangle.",
       {art,
        layer,
        frame,
        {"area", Takes::area, true, "The pixels. Clear ones leave what they land on."},
        {"at", Takes::vector, false, "Where its top left lands; by default where it is."},
        {"flip", Takes::choice, false, "Mirrors it.", flips},
        {"copy", Takes::flag, false, "Leaves the pixels where they were, too."}},
       R"([{"command": "move_pixels", "id": "$heart", "area": [1, 1, 5, 4], "at": [2, 2]}])",
       move_pixels},
      {"replace_color",
       "Gives another colour to all that was drawn with a swatch, or removes the swatch.",
       {art,
        {"swatch", Takes::id, true, "The swatch."},
        {"color", Takes::text, false, "A colour or a swatch's id; empty erases. With none, the pixels look as before."},
        {"remove", Takes::flag, false, "Takes the swatch out of the palette."}},
       R"([{"command": "create", "as": "$pink", "kind": "swatch", "parent": "$heart", "values": {"color": "#ff99aa"}},
           {"command": "replace_color", "id": "$heart", "swatch": "$pink", "color": "#ffffff", "remove": true}])",
       replace_color}};
}

}  // namespace troupe
