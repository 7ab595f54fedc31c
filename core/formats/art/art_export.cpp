#include "core/formats/art/art_export.hpp"

#include "core/art/pixels/palettes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/order.hpp"
#include "core/formats/art/sheet_columns.hpp"
#include "core/formats/art/svg.hpp"
#include "core/formats/image_file.hpp"
#include "core/scene/artwork.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

struct Sheet {
  Bytes png;
  Vec2 size;
  Vec2 frame_size;
  /// Each with its top left. Empty for vector art.
  std::vector<std::pair<const Record*, Vec2>> frames;

  std::size_t index_of(const RecordId& frame, std::size_t otherwise) const {
    const auto found = std::ranges::find(frames, frame, [](const auto& one) { return one.first->id; });
    return found != frames.end() ? static_cast<std::size_t>(found - frames.begin()) : otherwise;
  }
};

Result<Sheet> sheet_of(const Model& model, const Record& record, const ImageSource& images) {
  Sheet sheet;
  Image image;
  if (record.is("vectorart")) {
    const auto drawn = image_of(ArtShelf().picture(model, record.id), images);
    if (drawn == nullptr) return fail("{} is too large to be drawn.", in_quotes(record.title()));
    image = *drawn;
  } else {
    const art::PixelArt art(record);
    if (const Result<> fits = art::check_extent(art.width, art.height, 1, art.frames.size()); !fits)
      return fail("{} is too large. {}", in_quotes(record.title()), fits.error().message);
    const int count = std::max(1, static_cast<int>(art.frames.size()));
    const int columns = static_cast<int>(sheet_columns(count, art.width, art.height));
    image = Image::filled(columns * art.width, (count + columns - 1) / columns * art.height);
    sheet.frame_size = art.size();
    for (const auto& [index, frame] : std::views::enumerate(art.frames)) {
      const auto own = art::Compositor().update(art, frame->id);
      const Cell corner{static_cast<int>(index % columns) * art.width, static_cast<int>(index / columns) * art.height};
      for (int y = 0; y < art.height; ++y)
        std::copy_n(&own->pixels[own->offset(0, y)], art.width, &image.at(corner.x, corner.y + y));
      sheet.frames.emplace_back(frame, Vec2{1.0 * corner.x, 1.0 * corner.y});
    }
  }
  sheet.size = {1.0 * image.width, 1.0 * image.height};
  auto png = encode_png(image);
  TROUPE_TRY(png);
  sheet.png = *std::move(png);
  return sheet;
}

JsonObject rectangle(Vec2 at, Vec2 size) { return {{"x", at.x}, {"y", at.y}, {"w", size.x}, {"h", size.y}}; }

Json sheet_json(const Record& art, const Sheet& sheet, const fs::path& image) {
  JsonArray frames;
  for (const auto& [frame, corner] : sheet.frames) {
    frames.push_back(JsonObject{{"filename", frame->title()},
                                {"frame", rectangle(corner, sheet.frame_size)},
                                {"rotated", false},
                                {"trimmed", false},
                                {"spriteSourceSize", rectangle({}, sheet.frame_size)},
                                {"sourceSize", JsonObject{{"w", sheet.frame_size.x}, {"h", sheet.frame_size.y}}},
                                {"duration", std::round(frame->get(props::duration))}});
  }
  JsonArray tags;
  JsonArray slices;
  for (const Record* part : art.children) {
    if (const RecordId whole = part->get(props::slice_of)) {
      JsonArray keys;
      keys.push_back(JsonObject{{"frame", sheet.index_of(whole, 0)},
                                {"bounds", rectangle(part->get(props::frame_at), part->get(props::frame_size))}});
      slices.push_back(JsonObject{{"name", part->title()}, {"keys", std::move(keys)}});
    }
    const RecordId first = part->get(props::first_frame);
    if (!part->is("animation") || (first && sheet.index_of(first, sheet.frames.size()) == sheet.frames.size()))
      continue;
    JsonObject tag{{"name", part->title()},
                   {"from", sheet.index_of(first, 0)},
                   {"to", sheet.index_of(part->get(props::last_frame), sheet.frames.size() - 1)},
                   {"direction", part->get(props::direction)}};
    if (const double loops = part->get(props::loops); loops > 0) tag["repeat"] = fmt::format("{}", loops);
    tags.push_back(std::move(tag));
  }
  return canonical(JsonObject{{"frames", std::move(frames)},
                              {"meta", JsonObject{{"app", "Troupe"},
                                                  {"image", image.filename().string()},
                                                  {"format", "RGBA8888"},
                                                  {"size", JsonObject{{"w", sheet.size.x}, {"h", sheet.size.y}}},
                                                  {"scale", "1"},
                                                  {"frameTags", std::move(tags)},
                                                  {"slices", std::move(slices)}}}});
}

Result<Bytes> text_of(const Model& model, const Record& art, const ImageSource& images) {
  if (art.is("vectorart")) {
    const auto artwork = ArtShelf().picture(model, art.id).art;
    return svg::svg_text(art,
                         [&](const RecordId& id) { return artwork != nullptr ? artwork->fill(id, images) : nullptr; });
  }
  std::vector<art::NamedColor> colors;
  for (const Record* swatch : art::PixelArt(art).swatches)
    colors.push_back({swatch->get(props::swatch_color), std::string(swatch->get(props::name))});
  return art::gpl_text(art.title(), colors);
}

/// With several frames the sheet gets an id of its own, and the art's id goes to what shows as the art did.
void bake(const Record& art, const Sheet& sheet, const std::string& hash, JsonObject& records) {
  const RecordId id = sheet.frames.size() > 1 ? RecordId(art.id.text() + "-sheet") : art.id;
  JsonObject texture = art.values;
  texture["kind"] = "texture";
  texture[props::file.key] = hash;
  texture[props::texture_size.key] = to_json(sheet.size);
  if (art.is("vectorart")) texture[props::filter.key] = "smooth";
  walk(art, [&](const Record& part, std::size_t) { return records.erase(part.id.text()), true; });
  records[id.text()] = std::move(texture);
  if (sheet.frames.empty()) return;
  std::string order;
  const auto add = [&](const RecordId& own, JsonObject values) {
    values["place"] = Place{id, order = order_between(order, {}), id}.json();
    records[own.text()] = std::move(values);
  };
  const auto placed = [&](JsonObject values, Vec2 corner) {
    values[props::frame_at.key] = to_json(corner);
    values[props::frame_size.key] = to_json(sheet.frame_size);
    return values;
  };
  for (const auto& [frame, corner] : sheet.frames) add(frame->id, placed(frame->values, corner));
  const Json last(sheet.frames.back().first->id.text());
  for (const Record* part : art.children) {
    JsonObject values = part->values;
    // One that runs through slices goes on to the last of those.
    const bool of_frames =
        sheet.index_of(part->get(props::first_frame), SIZE_MAX) != SIZE_MAX || !part->get(props::first_frame);
    if (part->is("animation") && of_frames) values.emplace(props::last_frame.key, last);
    const RecordId whole = part->get(props::slice_of);
    if (whole)
      values[props::frame_at.key] = to_json(part->get(props::frame_at) + sheet.frames[sheet.index_of(whole, 0)].second);
    values.erase(props::slice_of.key);
    if (whole || part->is("animation")) add(part->id, std::move(values));
  }
  if (id == art.id) return;
  const bool plays = !std::ranges::contains(art.children, "animation", &Record::kind_name);
  add(art.id,
      plays ? JsonObject{{"kind", "animation"}, {props::last_frame.key, last}} : placed({{"kind", "frame"}}, {}));
}

}  // namespace

Result<std::vector<fs::path>> export_art(const Model& model, const Record& art, const fs::path& path,
                                         const ImageSource& images) {
  if (!is_drawn_art(art))
    return fail("{} is a {}, not pixel art or vector art.", in_quotes(art.title()), printable(art.kind_name(), 40));
  const std::string extension = lowered(path.extension().string());
  const Text other = art.is("vectorart") ? ".svg" : ".gpl";
  if (extension != ".png" && extension != other)
    return fail("{} is written as .png or {}, so end the file's name with one of those.", art.kind->label, other);
  std::vector written{path};
  if (extension == other) {
    const auto text = text_of(model, art, images);
    TROUPE_TRY(text);
    TROUPE_TRY(write_file(path, *text));
    return written;
  }
  const auto sheet = sheet_of(model, art, images);
  TROUPE_TRY(sheet);
  TROUPE_TRY(write_file(path, sheet->png));
  if (!sheet->frames.empty() && std::ranges::count(art.children, "frame", &Record::kind_name) > 1)
    TROUPE_TRY(write_file(written.emplace_back(fs::path(path).replace_extension(".json")),
                          to_text(sheet_json(art, *sheet, path)) + '\n'));
  return written;
}

Result<std::optional<BakedProject>> bake_art(const Model& model, const FileSource& files) {
  std::vector<const Record*> drawn = model.listed(Family::asset);
  std::erase_if(drawn, [](const Record* asset) { return !is_drawn_art(*asset); });
  if (drawn.empty()) return std::nullopt;
  std::map<std::string, std::shared_ptr<const Image>, std::less<>> fills;
  Result<> fetched;
  const ImageSource images = [&](std::string_view hash) {
    const auto [entry, fresh] = fills.try_emplace(std::string(hash));
    if (!fresh) return entry->second;
    const auto bytes = files(hash);
    if (!bytes) fetched = std::unexpected(bytes.error());
    if (auto image = decode_image(bytes.value_or(std::nullopt).value_or(Bytes())))
      entry->second = std::make_shared<const Image>(*std::move(image));
    return entry->second;
  };
  JsonObject records = model.live_json();
  std::map<std::string, Bytes, std::less<>> made;
  for (const Record* art : drawn) {
    const auto sheet = sheet_of(model, *art, images);
    TROUPE_TRY(sheet);
    TROUPE_TRY(fetched);
    bake(*art, *sheet, made.emplace(sha256(sheet->png), sheet->png).first->first, records);
  }
  return BakedProject{Model::from_json(records), std::move(made)};
}

}  // namespace troupe
