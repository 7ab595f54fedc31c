#include "core/base/text.hpp"
#include "core/commands/assets/slicing.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/scene/artwork.hpp"
#include "core/scene/tracing.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

Result<JsonObject> empty_cells(const ToolCall& call, const Image& image, const Box& whole, Vec2 cell) {
  const auto cells = slice_cells(whole.size(), {.measure = cell,
                                                .margin = static_cast<double>(call.count("margin")),
                                                .spacing = static_cast<double>(call.count("spacing"))});
  TROUPE_TRY(cells);
  std::vector<std::string_view> empty;
  for (const SliceCell& one : *cells) {
    if (is_clear(image, one.area)) empty.push_back(one.key);
  }
  JsonObject answer;
  add_page(answer, call, "emptyCells", empty.size(), [&](std::size_t index) { return Json(empty[index]); });
  return answer;
}

Result<JsonObject> trace(ToolCall& call) {
  const auto found = call.record("id");
  TROUPE_TRY(found);
  const Record& record = **found;
  const std::optional<Vec2> cell = as_vec2(call.argument("cell"));
  const Record* texture = record.is("frame") && !cell ? record.parent : &record;
  if (texture == nullptr || !is_image_asset(*texture)) {
    return fail("\"id\" must be a texture{}, but {} is a {}.", cell ? "" : " or a frame", in_quotes(record.title()),
                printable(record.kind_name(), 40));
  }
  std::set<std::string> warnings;
  Mirror& mirror = *call.mirror().value();
  const Picture picture = ArtShelf().picture(mirror.model(), (cell ? *texture : record).id);
  const auto image = image_of(picture, mirror.images.source(call.sql, call.project(), warnings));
  if (image == nullptr) return fail("{} has no image that can be read.", in_quotes(texture->title()));
  const Box whole{{}, {static_cast<double>(image->width), static_cast<double>(image->height)}};
  if (cell) return empty_cells(call, *image, whole, *cell);
  JsonArray outline;
  for (const Vec2 corner : trace_outline(*image, !picture.area ? whole : area_of_frame(record)))
    outline.push_back(to_json(corner));
  return JsonObject{{"id", record.id.text()}, {"outline", std::move(outline)}};
}

}  // namespace

Tool trace_tool() {
  return {"trace",
          "Trace an image",
          "Gives the `outline` around the solid pixels of a texture or a frame, to set on it. With `cell` it gives the "
          "texture's empty cells instead, for the `skip` of the command slice.",
          {{"id", Takes::id, true, "A texture or a frame."},
           {"cell", Takes::vector, false, "The width and height of a cell, in pixels."},
           {"margin", Takes::count, false, "Pixels before the first cell."},
           {"spacing", Takes::count, false, "Pixels between cells."},
           offset_argument},
          trace,
          "Reading the project"};
}

}  // namespace troupe::server
