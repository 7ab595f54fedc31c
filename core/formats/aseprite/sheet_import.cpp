// The JSON that Aseprite writes beside a sheet, which other packers write too.
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/aseprite/sheet.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::aseprite {
namespace {

namespace fs = std::filesystem;

constexpr Range pixels{0, 1e6};

std::optional<Vec2> pair_at(const Json& holder, std::string_view key, std::string_view first, std::string_view second) {
  const Json* pair = member(holder, key);
  if (pair == nullptr) return std::nullopt;
  const auto x = as_number(member(*pair, first));
  const auto y = as_number(member(*pair, second));
  if (!x || !y || !pixels.contains(std::abs(*x)) || !pixels.contains(std::abs(*y))) return std::nullopt;
  return Vec2{*x, *y};
}

std::optional<Box> box_at(const Json& holder, std::string_view key) {
  const auto corner = pair_at(holder, key, "x", "y");
  const auto size = pair_at(holder, key, "w", "h");
  return corner && size ? std::optional(Box{*corner, *corner + *size}) : std::nullopt;
}

std::optional<std::size_t> index_at(const Json& holder, std::string_view key) {
  const double index = number_at(holder, key, -1);
  return Range{0, 1e9}.contains(index) ? std::optional(static_cast<std::size_t>(index)) : std::nullopt;
}

/// Aseprite calls a frame "hero 3.aseprite".
std::string frame_name(std::string_view written) {
  for (const std::string_view ending : {".aseprite", ".ase"}) {
    if (written.ends_with(ending)) return as_utf8(written.substr(0, written.size() - ending.size()));
  }
  return as_utf8(written);
}

/// Tags count frames by their place, but tools that tidy JSON sort its keys, with "run 10" before "run 2". So frames
/// whose names differ only in one number go by that number.
std::vector<const JsonObject::value_type*> in_playing_order(const JsonObject& frames) {
  constexpr std::string_view digits = "0123456789";
  std::vector<const JsonObject::value_type*> listed;
  std::set<std::pair<std::string_view, std::string_view>> patterns;
  std::map<std::pair<std::size_t, std::string_view>, const JsonObject::value_type*> numbered;
  for (const auto& frame : frames) {
    listed.push_back(&frame);
    const std::string_view name = frame.key();
    const std::size_t end = name.find_last_of(digits) + 1;
    const std::size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
    patterns.emplace(name.substr(0, start), name.substr(end));
    numbered.emplace(std::pair(end - start, name.substr(start, end - start)), &frame);
  }
  return patterns.size() == 1 ? numbered | std::views::values | std::ranges::to<std::vector>() : listed;
}

/// The errors of its parts read well after the file's name and a colon.
class SheetReader {
 public:
  SheetReader(const fs::path& path, ImportBuilder& builder) : path_(path), builder_(builder) {}

  Result<Sheet> read(const Json& content, const Json& meta) && {
    for (const auto* frame : in_playing_order(object_at(content, "frames")))
      TROUPE_TRY(read_frame(frame->key(), frame->value()));
    for (const Json& frame : array_at(content, "frames")) TROUPE_TRY(read_frame(text_at(frame, "filename"), frame));
    for (const Json& tag : array_at(meta, "frameTags")) TROUPE_TRY(read_tag(tag));
    for (const Json& slice : array_at(meta, "slices")) TROUPE_TRY(read_slice(slice));
    for (const Json& layer : array_at(meta, "layers")) {
      if (member(layer, "data") != nullptr || !array_at(layer, "cels").empty())
        warn("Troupe leaves out the user data of layers and cels.");
    }
    return std::move(sheet_);
  }

 private:
  void warn(std::string_view sentence) {
    builder_.warn(fmt::format("{}: {}", printable(path_.filename().string()), sentence));
  }

  Result<> read_frame(std::string_view name, const Json& written) {
    const auto place = [&] { return fmt::format("Frame {} ({})", sheet_.frames.size() + 1, in_quotes(name)); };
    const auto area = box_at(written, "frame");
    if (!area || area->min.x < 0 || area->min.y < 0 || area->size().x < 1 || area->size().y < 1)
      return fail(R"({} needs a "frame" with "x" and "y" from 0, and "w" and "h" from 1.)", place());
    SheetFrame frame{.name = frame_name(name), .area = *area, .pivot = pair_at(written, "pivot", "x", "y")};
    if (const Json* duration = member(written, "duration")) {
      frame.duration_ms = as_number(duration);
      if (!Range{0, 1e7}.contains(frame.duration_ms.value_or(-1)))
        return fail(R"({} needs a "duration" from 0 to 10,000,000 milliseconds.)", place());
    }
    if (flag_at(written, "rotated")) {
      warn("Rotated frames show on their side. Pack the sheet without rotation.");
      frame.area.max = area->min + Vec2{area->size().y, area->size().x};
    } else if (const auto kept = box_at(written, "spriteSourceSize")) {
      // With inner padding, the area has a clear rim around what the sprite gave.
      const Vec2 rim = (area->size() - kept->size()) / 2;
      if (rim.x > 0 && rim.x == rim.y && has_pixels(*kept)) frame.area = area->grown(-rim.x);
      frame.inset = {std::max(kept->min.x, 0.0), std::max(kept->min.y, 0.0)};
      frame.canvas = pair_at(written, "sourceSize", "w", "h").value_or(Vec2{});
    }
    const Vec2 end = frame.inset + frame.area.size();
    frame.canvas = {std::max(frame.canvas.x, end.x), std::max(frame.canvas.y, end.y)};
    sheet_.frames.push_back(std::move(frame));
    return {};
  }

  static bool has_pixels(const Box& box) { return box.size().x >= 1 && box.size().y >= 1; }

  Result<> read_tag(const Json& written) {
    const std::string name = as_utf8(text_at(written, "name"));
    const auto from = index_at(written, "from");
    const auto to = index_at(written, "to");
    if (!from || !to) return fail(R"(The tag {} needs the frame numbers "from" and "to".)", in_quotes(name));
    // Aseprite writes this number as a text.
    const Json count = parse_json(text_at(written, "repeat")).value_or(Json());
    const double repeat = as_number(&count).value_or(number_at(written, "repeat"));
    sheet_.tags.push_back({name, *from, *to, lowered(text_at(written, "direction", props::direction.initial)),
                           static_cast<int>(std::clamp(repeat, 0.0, 65535.0)), as_utf8(text_at(written, "data"))});
    return {};
  }

  Result<> read_slice(const Json& written) {
    Slice slice{.name = as_utf8(text_at(written, "name")), .data = as_utf8(text_at(written, "data"))};
    for (const Json& key : array_at(written, "keys")) {
      const auto bounds = box_at(key, "bounds");
      if (!bounds) return fail(R"(The slice {} needs "bounds" with "x", "y", "w" and "h".)", in_quotes(slice.name));
      slice.keys.push_back(
          {index_at(key, "frame").value_or(0), *bounds, box_at(key, "center"), pair_at(key, "pivot", "x", "y")});
    }
    sheet_.slices.push_back(std::move(slice));
    return {};
  }

  const fs::path& path_;
  ImportBuilder& builder_;
  Sheet sheet_;
};

/// An image that cannot be read gives a warning and a placeholder.
ImportedTexture add_image(const Json& meta, const fs::path& path, ImportBuilder& builder) {
  const std::string name = as_utf8(path.stem().string());
  const std::string_view written = text_at(meta, "image");
  const fs::path image = builder.find_file(path.parent_path(), written.empty() ? name + ".png" : std::string(written));
  auto file = read_file(image, limits::file_bytes);
  std::string fault = file ? "" : file.error().message;
  if (file) {
    const auto texture = builder.add_texture(name, std::move(*file), Source{path});
    if (texture) return *texture;
    fault = fail_in(image, texture.error().message).error().message;
  }
  builder.warn(fault + " Its frames show a placeholder.");
  return builder.add_empty_texture(name, pair_at(meta, "size", "w", "h").value_or(Vec2{}), Source{path});
}

}  // namespace

bool is_sheet(const Json& content) {
  const Json* frames = member(content, "frames");
  if (frames == nullptr || !frames->is_structured()) return false;
  if (!object_at(content, "meta").empty()) return true;
  const auto has_area = [](const Json& frame) { return member(frame, "frame") != nullptr; };
  return std::ranges::any_of(array_at(content, "frames"), has_area) ||
         std::ranges::any_of(object_at(content, "frames"), [&](const auto& entry) { return has_area(entry.value()); });
}

Result<> import_sheet(const Json& content, const fs::path& path, ImportBuilder& builder) {
  const Json none;
  const Json* written_meta = member(content, "meta");
  const Json& meta = written_meta != nullptr ? *written_meta : none;
  const auto sheet = SheetReader(path, builder).read(content, meta);
  if (!sheet) return fail_in(path, sheet.error().message);
  TROUPE_TRY(builder.progress(0.2));
  return add_parts(*sheet, add_image(meta, path, builder), path, builder);
}

}  // namespace troupe::aseprite
