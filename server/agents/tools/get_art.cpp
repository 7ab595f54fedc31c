#include "core/art/pixels/figures.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/formats/image_file.hpp"
#include "core/render/specimen.hpp"
#include "core/runtime/behaviours/problems.hpp"
#include "core/schema/art_properties.hpp"
#include "core/tiles/rows.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

constexpr int picture_side = 384;
constexpr std::int64_t most_pixels = std::int64_t{64} * 64;

void add_list(JsonObject& answer, std::string_view key, std::span<const Record* const> records,
              const std::function<Json(const Record&)>& entry) {
  constexpr std::size_t bytes = 1200;
  const std::size_t listed = fill(answer[key].emplace_array(), 0, records.size(), bytes,
                                  [&](std::size_t index) { return entry(*records[index]); });
  if (listed < records.size()) answer[std::string(key) + "LeftOut"] = records.size() - listed;
}

Result<const Record*> one_of(ToolCall& call, std::string_view name, std::span<const Record* const> parts,
                             const Record* otherwise) {
  auto part = call.record(name);
  if (!part || *part == nullptr) return part ? otherwise : part;
  if (std::ranges::contains(parts, *part)) return part;
  return fail(R"("{0}" names {1}, which is no {0} of this pixel art.)", name, in_quotes((*part)->title()));
}

Result<> add_pixels(JsonObject& answer, ToolCall& call, const art::PixelArt& art) {
  const auto named = [](const Record& part) {
    return JsonObject{{"id", part.id.text()}, {"name", printable(part.title(), 40)}};
  };
  answer["size"] = JsonArray{art.width, art.height};
  add_list(answer, "layers", art.layers, named);
  add_list(answer, "frames", art.frames, named);
  add_list(answer, "swatches", art.swatches, [](const Record& swatch) {
    return Json(fmt::format("{} {}", swatch.id, swatch.get(props::swatch_color).text()));
  });
  if (art.layers.empty() || art.frames.empty()) return {};
  const auto layer = one_of(call, "layer", art.layers, art.layers.back());
  TROUPE_TRY(layer);
  const auto frame = one_of(call, "frame", art.frames, art.frames.front());
  TROUPE_TRY(frame);
  const Box asked = as_area(call.argument("area")).value_or(Box{{}, art.size()});
  const auto within = [&](Vec2 corner) {
    return Cell{static_cast<int>(std::clamp(corner.x, 0.0, art.size().x)),
                static_cast<int>(std::clamp(corner.y, 0.0, art.size().y))};
  };
  const CellBox area{within(asked.min), within(asked.max) - Cell{1, 1}};
  const Grid pixels = art::placed(art.pixels(**layer, (*frame)->id), [&](Cell cell) {
                        return cell - art.origin;
                      }).repainted([&](std::string& value, Paint&) { value = art.color_of(value).text(); });
  const auto rows =
      area.width() * area.height() <= most_pixels ? read_rows(pixels, area).value_or(TileRows()) : TileRows();
  if (rows.rows.empty() || rows.legend.size() > art::most_swatches) {
    answer["pixelsLeftOut"] =
        fmt::format(R"(Give an "area" within it, of at most {} pixels and 256 colours.)", most_pixels);
    return {};
  }
  JsonObject& read = answer["pixels"].emplace_object() = rows.json();
  read["layer"] = (*layer)->id.text();
  read["frame"] = (*frame)->id.text();
  return {};
}

void add_shapes(JsonObject& answer, const ToolCall& call, const Record& art) {
  std::vector<const Record*> shapes;
  walk(art, [&](const Record& part, std::size_t) {
    return part.is("vectorshape") ? (shapes.push_back(&part), true) : &part == &art;
  });
  answer["size"] = rounded(art.get(props::page_size));
  add_page(answer, call, "shapes", shapes.size(), [&](std::size_t index) {
    const Record& shape = *shapes[index];
    JsonObject json{{"id", shape.id.text()}};
    if (shape.parent != &art) json["parent"] = shape.parent->id.text();
    for (const Field& field : shape.kind->fields) {
      if (const Json* value = shape.values.if_contains(field.key)) json[field.key] = brief(*value);
    }
    if (shape.get(props::form) == "path")
      json["d"] = brief(Json(art::outline_text(art::outline_of(shape).value_or(art::Outline()))), 2000);
    return json;
  });
}

Result<JsonObject> get_art(ToolCall& call) {
  const auto found = call.record("id");
  TROUPE_TRY(found);
  const Record& record = **found;
  if (!is_drawn_art(record) && !is_effect(record)) {
    return fail(R"("id" must be pixel art, vector art, particles or a shader, but {} is a {}.)",
                in_quotes(record.title()), printable(record.kind_name(), 40));
  }
  Mirror& mirror = *call.mirror().value();
  JsonObject answer = mention(record);
  if (record.is("pixelart")) TROUPE_TRY(add_pixels(answer, call, art::PixelArt(record)));
  if (record.is("vectorart")) add_shapes(answer, call, record);
  if (const auto problems = graph_problems(mirror.model(), record); !problems.empty())
    answer["problem"] = problems.front().message;
  const auto frame = record.is("pixelart") ? call.record("frame") : nullptr;
  TROUPE_TRY(frame);
  Specimen specimen;
  specimen.update(mirror.model(), *frame != nullptr ? **frame : record);
  std::set<std::string> warnings;
  const auto image = specimen.portrait(picture_side, mirror.images.source(call.sql, call.project(), warnings),
                                       as_number(call.argument("time")));
  if (image == nullptr) return fail("{} is too much work to draw here.", in_quotes(record.title()));
  Result<Bytes> png = encode_png_quickly(*image);
  TROUPE_TRY(png);
  call.pictures.push_back(std::move(*png));
  return answer;
}

}  // namespace

Tool get_art_tool() {
  return {
      "get_art",
      "Look at art",
      "Shows pixel art, vector art, particles or a shader as a PNG. For pixel art it also gives the layers, frames and "
      "swatches, and one layer's `pixels` as draw_pixels takes them; for vector art, the shapes.",
      {{"id", Takes::id, true, "The asset."},
       {"layer", Takes::id, false, "By default the top one."},
       {"frame", Takes::id, false, "By default the first."},
       {"area", Takes::area, false, "The pixels to read, if it has more than 64 x 64."},
       {"time", Takes::count, false, "Shows it after this many milliseconds."},
       offset_argument},
      get_art,
      "Looking at art"};
}

}  // namespace troupe::server
