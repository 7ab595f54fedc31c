#include "core/formats/art/pixel_import.hpp"

#include <bit>

#include "core/art/pixels/pixel_art.hpp"
#include "core/base/text.hpp"
#include "core/commands/plan.hpp"
#include "core/commands/references.hpp"
#include "core/document/order.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/text_file.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

constexpr std::size_t most_colors = 32'768;

/// With one layer. An image goes in the frame with its id, which is made if it has none.
Result<RecordId> add_images(std::string_view name, std::span<std::pair<RecordId, Image>> frames,
                            ImportBuilder& builder) {
  const Image& first = frames.front().second;
  TROUPE_TRY(art::check_extent(first.width, first.height, 1, frames.size()));
  RecordId art = builder.add_asset("pixelart", name, {{props::canvas_size.key, JsonArray{first.width, first.height}}});
  const RecordId layer = builder.add_part(art, "pixellayer", "Layer 1", {});
  PaletteMaker palette(builder, art);
  for (auto& [frame, image] : frames) {
    if (!frame) frame = builder.add_part(art, "frame", "Frame 1", {});
    TROUPE_TRY(palette.fill(builder.add_part(layer, "cel", "", {{props::cel_frame.key, frame.text()}}), image));
  }
  return art;
}

Result<> import_image(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  auto image = decode_image(bytes);
  TROUPE_TRY(image);
  std::pair frame(RecordId(), *std::move(image));
  TROUPE_TRY(add_images(path.stem().string(), std::span(&frame, 1), builder));
  return {};
}

bool used_whole(const Model& model, const Record& texture) {
  bool found = false;
  for (const Use& use : uses_of(model, std::array{&texture}))
    for_each_reference(*use.user, [&](std::string_view, const RecordId& id) { found = found || id == texture.id; });
  return found;
}

/// Each frame by itself, if the texture is the sheet of an animation; else the whole, with no frame.
std::vector<std::pair<RecordId, Image>> frames_of(const Model& model, const Record& texture, const Image& image) {
  std::vector<std::pair<RecordId, Picture>> pictures;
  for (const Record* part : texture.children) {
    if (part->is("frame")) pictures.emplace_back(part->id, picture_of(model, part->id));
  }
  const auto differs = [&](const auto& one) { return one.second.size != pictures.front().second.size; };
  if (pictures.size() < 2 || std::ranges::any_of(pictures, differs) ||
      !art::check_extent(pictures.front().second.size.x, pictures.front().second.size.y, 1, pictures.size()) ||
      !std::ranges::contains(texture.children, "animation", &Record::kind_name) || used_whole(model, texture))
    return {{{}, image}};
  std::vector<std::pair<RecordId, Image>> frames;
  for (const auto& [id, picture] : pictures) {
    const PixelArea area = picture.area.value_or(PixelArea{});
    frames.emplace_back(id,
                        image.cropped(area.x, area.y, area.width, area.height)
                            .cropped(-static_cast<int>(picture.trim_start.x), -static_cast<int>(picture.trim_start.y),
                                     static_cast<int>(picture.size.x), static_cast<int>(picture.size.y)));
  }
  return frames;
}

/// What was imported from a file is the project's own from now on, or the next import would draw over it.
JsonObject own_values(const Record& record) {
  JsonObject values = record.values;
  if (!record.get(source_keys::key).starts_with("library:")) forget_source(values);
  values.erase(source_keys::state.key);
  values.erase(source_keys::color_key);
  return values;
}

/// The texture's frames and animations, as those of pixel art. With `whole`, the frames become slices of that one.
void add_old_parts(const Record& texture, const RecordId& whole, JsonObject& records) {
  const auto first = std::ranges::find(texture.children, "frame", &Record::kind_name);
  for (const Record* part : texture.children) {
    JsonObject values = own_values(*part);
    if (part->is("frame") && whole) {
      values[props::slice_of.key] = whole.text();
    } else if (part->is("frame")) {
      for (const auto& place : {props::frame_at, props::frame_size, props::trim_start, props::trim_end})
        values.erase(place.key);
    } else if (part->is("animation") && first != texture.children.end() && !part->get(props::first_frame)) {
      values[props::first_frame.key] = (*first)->id.text();
    }
    records[part->id.text()] = std::move(values);
  }
}

}  // namespace

const std::string& PaletteMaker::value_of(Color color) {
  static const std::string clear;
  if (color.a == 0) return clear;
  const auto [entry, fresh] = values_.try_emplace(std::bit_cast<std::uint32_t>(color));
  if (!fresh) return entry->second;
  if (values_.size() > art::most_swatches) return entry->second = color.text();
  const RecordId swatch = builder_.add_part(art_, "swatch", "", {{props::swatch_color.key, color.text()}});
  return entry->second = art::Pixel{color, swatch.text()}.text();
}

Result<> PaletteMaker::fill(const RecordId& cel, const Image& image) {
  Grid cells;
  std::unordered_map<std::uint32_t, Grid::Ink> inks;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Color color = image.at(x, y);
      if (color.a == 0) continue;
      const auto [entry, fresh] = inks.try_emplace(std::bit_cast<std::uint32_t>(color));
      if (fresh) entry->second = cells.ink(value_of(color));
      cells.set({x, y}, entry->second);
    }
    if (values_.size() > most_colors)
      return fail("It has more than {} colours, the limit for pixel art. Use it as a texture.", most_colors);
  }
  if (values_.size() > art::most_swatches)
    builder_.warn(fmt::format("Only the first {} colours have a swatch. All are kept.", art::most_swatches));
  return builder_.set_cells(cel, cells);
}

Result<> import_pixel_art(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const Result<> read =
      aseprite::is_native(bytes) ? aseprite::import_layers(bytes, path, builder) : import_image(bytes, path, builder);
  return read ? read : fail_in(path, read.error().message);
}

Result<Json> pixel_art_plan(const Model& model, const Record& texture, const Image& image) {
  const Vec2 stated = texture.get(props::texture_size);
  if (stated != Vec2{} && stated != Vec2{1.0 * image.width, 1.0 * image.height})
    return fail("Its image is {} x {}, but it is shown at {} x {}.", image.width, image.height, stated.x, stated.y);
  auto frames = frames_of(model, texture, image);
  const bool sliced = !frames.front().first;
  ImportBuilder builder("", {});
  const auto made = add_images("", frames, builder);
  TROUPE_TRY(made);
  JsonObject records = std::move(builder).finish().records;
  JsonObject values = own_values(texture);
  values.erase(props::file.key);
  values["kind"] = "pixelart";
  values[props::canvas_size.key] = JsonArray{frames.front().second.width, frames.front().second.height};
  records.erase(made->text());
  std::string order = texture.children.empty() ? "" : (*texture.children.rbegin())->place.order;
  std::vector<JsonObject*> parts;
  for (auto& entry : records) parts.push_back(&entry.value().get_object());
  std::ranges::sort(parts, {}, [](const JsonObject* part) { return Place::read(part->if_contains("place")).order; });
  for (JsonObject* part : parts) {
    Place place = Place::read(part->if_contains("place"));
    if (place.parent == *made) place = {texture.id, order = order_between(order, {})};
    place.home = texture.id;
    (*part)["place"] = place.json();
  }
  records[texture.id.text()] = std::move(values);
  add_old_parts(texture, sliced ? frames.front().first : RecordId(), records);
  JsonObject step{{"command", "put"}};
  step["records"] = std::move(records);
  return plan_of(std::move(step), fmt::format("Make {} pixel art", in_quotes(texture.title())));
}

}  // namespace troupe
