#include "core/formats/tiled/export_files.hpp"

#include <ranges>

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/source.hpp"
#include "core/formats/tiled/values.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 160;
constexpr std::size_t deepest_path = 20;
constexpr std::size_t most_warnings = 200;

/// One that every system takes, and that is neither hidden nor a way up.
std::string safe_name(std::string_view wanted) {
  std::string name;
  for (const char c : wanted) {
    const auto byte = static_cast<unsigned char>(c);
    if (name.size() >= longest_name && (byte & 0xC0) != 0x80) break;
    const bool unsafe = byte < ' ' || std::string_view(R"(/\:*?"<>|)").contains(c) || (c == '.' && name.empty());
    name += unsafe ? '_' : c;
  }
  return name.empty() ? "_" : name;
}

std::string safe_path(std::string wanted) {
  std::ranges::replace(wanted, '\\', '/');
  fs::path path;
  const fs::path whole(wanted);
  for (const fs::path& part : whole.parent_path().relative_path() | std::views::take(deepest_path)) {
    if (part != "." && part != "..") path /= safe_name(part.string());
  }
  const std::string extension = whole.extension().string();
  return (path / (safe_name(whole.stem().string()) + (extension.empty() ? "" : '.' + safe_name(extension.substr(1)))))
      .generic_string();
}

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, lowered(path.extension().string()));
}

/// A texture with a colour key goes back as the file that it was made from, until its image is replaced.
const Json* color_key_of(const Record& texture) {
  const Json& key = notes_of(texture.values, source_keys::color_key);
  return !texture.get(props::file).empty() && text_at(key, "keyed") == texture.get(props::file) ? &key : nullptr;
}

Text file_of(const Record& texture) {
  const Json* key = color_key_of(texture);
  return key != nullptr && is_sha256(text_at(*key, "original")) ? text_at(*key, "original") : texture.get(props::file);
}

/// Textures that have one file at one path share it.
std::string owner_of(const Record& texture) {
  const Text path = texture.get(source_keys::path);
  return path.empty() ? texture.id.text() : fmt::format("{} {}", file_of(texture), path);
}

Result<> check_links(const fs::path& folder, const std::string& path) {
  fs::path reached = folder;
  for (const fs::path& part : fs::path(path)) {
    if (std::error_code ignored; fs::is_symlink(reached /= part, ignored))
      return fail_in(reached, "An export does not write through a link. Nothing was exported.");
  }
  return {};
}

/// A name such as package.json could be anyone's.
Result<> check_replaceable(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return {};
  const auto is_tiled = [&] {
    const auto source = read_source(file);
    return source && kind_of(source->content) != FileKind::other;
  };
  if (fs::is_regular_file(file, ignored) && (!has_extension(file, {".json", ".xml"}) || is_tiled())) return {};
  return fail_in(file, "It is in the way, and is not a file of Tiled's. Nothing was exported.");
}

}  // namespace

ExportFiles::ExportFiles(const Model& model, const FileSource& source) : source_(source) {
  for (const Family family : {Family::scene, Family::asset}) {
    for (const Record* record : model.listed(family)) {
      fs::path path(record->get(source_keys::path));
      if (path.empty() || record->is("font")) continue;
      if (!record->is("texture")) {
        path_of(*record);
        continue;
      }
      if (!is_image_name(path) && !file_of(*record).empty()) path.replace_extension(".png");
      claim(owner_of(*record), path.string());
    }
  }
}

const std::string& ExportFiles::path_of(const Record& record) {
  const bool json = flag_at(notes_of(record.values), "json");
  std::string_view folder;
  std::string_view extension = json ? ".tmj" : ".tmx";
  if (!record.is(Family::scene)) {
    folder = record.is("tileset") ? "tilesets/" : "templates/";
    extension = record.is("tileset") ? (json ? ".tsj" : ".tsx") : (json ? ".tj" : ".tx");
  }
  std::string path(record.get(source_keys::path));
  if (path.empty()) path = fmt::format("{}{}{}", folder, safe_name(record.title()), extension);
  if (!has_extension(path, {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"})) path += extension;
  return claim(record.id.text(), path);
}

const std::string& ExportFiles::claim(const std::string& owner, std::string_view wanted) {
  const auto [entry, added] = paths_.try_emplace(owner);
  if (!added) return entry->second;
  const fs::path safe = entry->second = safe_path(std::string(wanted));
  for (int& number = numbers_[lowered(entry->second)]; !taken_.insert(lowered(entry->second)).second;) {
    const std::string name = fmt::format("{}-{}{}", safe.stem().string(), ++number + 1, safe.extension().string());
    entry->second = (safe.parent_path() / name).generic_string();
  }
  return entry->second;
}

const Bytes* ExportFiles::fetch(std::string_view hash, const Record& texture) {
  const auto [entry, added] = fetched_.try_emplace(std::string(hash));
  if (added && !hash.empty() && fetching_) {
    auto bytes = source_(hash);
    if (!bytes) fetching_ = std::unexpected(bytes.error());
    if (bytes && *bytes && !image_extension(**bytes).empty()) entry->second = std::move(*bytes);
  }
  if (entry->second) return &*entry->second;
  warn(fmt::format("The project has no image for {}, so none was written.", in_quotes(texture.title())));
  return nullptr;
}

const Image* ExportFiles::decoded(const Record& texture) {
  const std::string hash(texture.get(props::file));
  if (!decoded_.contains(hash) && decoded_pixels_ > limits::image_pixels) {
    decoded_.clear();
    decoded_pixels_ = 0;
  }
  const auto [entry, added] = decoded_.try_emplace(hash);
  if (const Bytes* bytes = added ? fetch(hash, texture) : nullptr) {
    auto image = decode_image(*bytes);
    if (!image)
      warn(fmt::format("The image of {} cannot be cut up. {}", in_quotes(texture.title()), image.error().message));
    if (image) decoded_pixels_ += entry->second.emplace(std::move(*image)).pixels.size();
  }
  return entry->second ? &*entry->second : nullptr;
}

JsonObject ExportFiles::image(const Record& texture) {
  const Bytes* bytes = fetch(file_of(texture), texture);
  const std::string& path = claim(owner_of(texture), fmt::format("images/{}.{}", safe_name(texture.title()),
                                                                 bytes != nullptr ? image_extension(*bytes) : "png"));
  if (bytes != nullptr) files_.try_emplace(path, *bytes);
  const Vec2 size = texture.get(props::texture_size);
  JsonObject keys{{"image", path}, {"imagewidth", std::round(size.x)}, {"imageheight", std::round(size.y)}};
  if (const Json* key = color_key_of(texture))
    keys["transparentcolor"] = color_text(Color::parse(text_at(*key, "color")).value_or(Color{}));
  return keys;
}

JsonObject ExportFiles::image(const Record& texture, const Picture& picture, Vec2 size) {
  size = {std::max(1.0, std::round(size.x)), std::max(1.0, std::round(size.y))};
  if (!picture.area && size == picture.size) return image(texture);
  const Image* whole_image = size.x * size.y <= static_cast<double>(limits::image_pixels) ? decoded(texture) : nullptr;
  if (whole_image == nullptr) return image(texture);
  const std::vector<PicturePart> parts = parts_of(picture, *whole_image, size);
  std::string owner = fmt::format("{} {} {}", texture.id, size.x, size.y);
  for (const auto& [area, box] : parts)
    owner += fmt::format(" {} {} {} {} {} {}", area.x, area.y, area.width, area.height, box.min.x, box.min.y);
  const PixelArea corner = picture.area.value_or(PixelArea{});
  const std::string& path = claim(
      owner, fmt::format("images/{}/{}-{}-{}x{}.png", safe_name(texture.title()), corner.x, corner.y, size.x, size.y));
  if (!files_.contains(path)) {
    Image cut = Image::filled(static_cast<int>(size.x), static_cast<int>(size.y));
    const auto edge = [](double at, int most) { return std::clamp(static_cast<int>(std::lround(at)), 0, most); };
    const auto sample = [](int at, double from, double to, int count) {
      return std::clamp(static_cast<int>((at + 0.5 - from) / (to - from) * count), 0, count - 1);
    };
    for (const auto& [area, box] : parts) {
      for (int y = edge(box.min.y, cut.height); y < edge(box.max.y, cut.height); ++y) {
        for (int x = edge(box.min.x, cut.width); x < edge(box.max.x, cut.width); ++x) {
          cut.at(x, y) = whole_image->at(area.x + sample(x, box.min.x, box.max.x, area.width),
                                         area.y + sample(y, box.min.y, box.max.y, area.height));
        }
      }
    }
    auto bytes = encode_png(cut);
    if (!bytes) fetching_ = std::unexpected(bytes.error());
    put(path, std::move(bytes).value_or(""));
  }
  return {{"image", path}, {"imagewidth", size.x}, {"imageheight", size.y}};
}

void ExportFiles::warn(std::string sentence) {
  if (warned_.insert(sentence).second && warned_.size() <= most_warnings) warnings_.push_back(std::move(sentence));
}

Result<ExportedMaps> ExportFiles::write(const fs::path& folder, std::vector<std::string> maps) && {
  TROUPE_TRY(fetching_);
  const std::string list_name(export_list_name);
  TROUPE_TRY(check_links(folder, list_name));
  const std::map<std::string, std::string> earlier = read_export_list(folder);
  const auto differs = [&](const std::string& path, const Bytes& bytes) {
    return read_file(folder / path, bytes.size()) != bytes;
  };
  std::vector<const std::pair<const std::string, Bytes>*> changed;
  JsonObject listed;
  for (const auto& file : files_) {
    const auto& [path, bytes] = file;
    TROUPE_TRY(check_links(folder, path));
    listed[path] = sha256(bytes);
    if (!differs(path, bytes)) continue;
    if (!earlier.contains(path)) TROUPE_TRY(check_replaceable(folder / path));
    changed.push_back(&file);
  }
  // A game that reloads a map when it changes should find what the map names.
  const std::set<std::string> map_paths(maps.begin(), maps.end());
  std::ranges::stable_partition(changed, [&](const auto* file) { return !map_paths.contains(file->first); });
  for (const auto* file : changed) TROUPE_TRY(write_file(folder / file->first, file->second));

  ExportedMaps exported{std::move(maps), files_.size(), changed.size(), std::move(warnings_)};
  for (const auto& [path, hash] : earlier) {
    // An image may have been there before any export was, and the game may have other uses for it.
    if (taken_.contains(lowered(path)) || is_image_name(path) || safe_path(path) != path || !check_links(folder, path))
      continue;
    std::error_code ignored;
    if (read_file(folder / path).transform(sha256) == hash && fs::remove(folder / path, ignored)) ++exported.changed;
  }
  if (const std::string list = to_pretty_text(JsonObject{{"files", listed}}); differs(list_name, list))
    TROUPE_TRY(write_file(folder / list_name, list));
  if (warned_.size() > most_warnings)
    exported.warnings.push_back(fmt::format("And {}.", counted(warned_.size() - most_warnings, "more warning")));
  return exported;
}

}  // namespace troupe::tiled
