// An import's textures and the files that they name.
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import_state.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_file_bytes = 1024 * limits::mebibyte;
constexpr Vec2 placeholder_size{64, 64};

Vec2 size_of(const Image& image) { return {static_cast<double>(image.width), static_cast<double>(image.height)}; }

}  // namespace

ImportedTexture ImportBuilder::State::reuse(const RecordId& id, Vec2 size, std::string_view name) {
  if (holders.try_emplace(id, id, "").second) import.textures.push_back(id);
  return {id, size, std::string(name)};
}

Result<ImportedTexture> ImportBuilder::State::add_texture(ImportBuilder& builder, std::string_view name, Bytes file,
                                                          const Source& source, JsonObject values, bool takes_loose) {
  const std::string hash = sha256(file);
  const std::string identity = source.file.empty() ? hash : key_of(source);
  if (const auto made = textures.find(identity); made != textures.end()) return made->second;
  const auto image = decode_image(file);
  TROUPE_TRY(image);
  // Also for a known texture: sending the file again heals a project that lacks it.
  TROUPE_TRY(add_file(hash, std::move(file)));
  const auto& reusable = source.file.empty() ? target.textures : earlier->loose_textures;
  const bool may_reuse = source.file.empty() || (takes_loose && !earlier->tops.contains(identity));
  if (const auto known = reusable.find(hash); may_reuse && known != reusable.end())
    return textures[identity] = reuse(known->second, size_of(*image), name);
  values["file"] = hash;
  values["size"] = to_json(size_of(*image));
  return textures[identity] = {add_top(builder, "texture", name, std::move(values), source), size_of(*image),
                               std::string(name)};
}

Result<> ImportBuilder::State::add_file(const std::string& hash, Bytes file) {
  if (import.files.contains(hash)) return {};
  if (file.size() > limits::file_bytes)
    return fail("It is over the limit of {} MiB for a file.", limits::file_bytes / limits::mebibyte);
  if (file_bytes + file.size() > most_file_bytes) return fail("The import's images pass the limit of 1 GiB.");
  file_bytes += file.size();
  import.files.emplace(hash, std::move(file));
  return {};
}

Result<ImportedTexture> ImportBuilder::State::add_image(ImportBuilder& builder, const std::string& name, Bytes file,
                                                        const Source& source, const std::optional<Color>& key) {
  const bool native = aseprite::is_native(file);
  if (!native && !key) return add_texture(builder, name, std::move(file), source, {}, true);
  auto image = native ? aseprite::read_image(file) : decode_image(file);
  TROUPE_TRY(image);
  if (key) std::ranges::replace(image->pixels, Color{key->r, key->g, key->b}, Color{0, 0, 0, 0});
  auto made = encode_png(*image);
  TROUPE_TRY(made);
  JsonObject values;
  if (!native) {
    const std::string original = sha256(file);
    values[source_keys::color_key] = {{"color", key->text()}, {"original", original}, {"keyed", sha256(*made)}};
    TROUPE_TRY(add_file(original, std::move(file)));
  }
  return add_texture(builder, name, std::move(*made), source, std::move(values));
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, Bytes file, const Source& source) {
  return state_->add_texture(*this, name, std::move(file), source);
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, const Image& image, const Source& source) {
  auto file = encode_png(image);
  TROUPE_TRY(file);
  return add_texture(name, std::move(*file), source);
}

ImportedTexture ImportBuilder::add_empty_texture(std::string_view name, Vec2 size, const Source& source) {
  if (!(std::min(size.x, size.y) >= 1) || !props::texture_size.range.contains(std::max(size.x, size.y)))
    size = placeholder_size;
  ImportedTexture texture{{}, size, std::string(name), true};
  // The picture that an earlier import brought is better than none.
  const bool known = !source.file.empty() && (imported_before(source) || has(id_for(source)));
  texture.id = known ? state_->reuse(id_for(source), size, name).id
                     : state_->add_top(*this, "texture", name, {{"size", to_json(size)}}, source);
  return texture;
}

ImportedTexture ImportBuilder::add_image_file(const fs::path& path, const ImageUse& use) {
  const std::string key = use.color_key ? ' ' + use.color_key->text() : "";
  const auto [entry, added] = state_->image_files.try_emplace({state_->origins.of(path).file, key});
  if (!added) return entry->second;
  const std::string name = as_utf8(path.stem().string());
  auto file = read_file(path, limits::file_bytes);
  const bool converted = use.color_key || (file && aseprite::is_native(*file));
  const Source source{path, converted ? std::string(image_part) + key : ""};
  std::string fault = file ? "" : file.error().message;
  if (file) {
    const auto texture = state_->add_image(*this, name, std::move(*file), source, use.color_key);
    if (texture) return entry->second = *texture;
    fault = fail_in(path, texture.error().message).error().message;
  }
  warn(fault + " What uses this image shows a placeholder.");
  return entry->second = add_empty_texture(name, use.size, source);
}

Result<std::string> ImportBuilder::add_file(Bytes file) {
  std::string hash = sha256(file);
  TROUPE_TRY(state_->add_file(hash, std::move(file)));
  return hash;
}

}  // namespace troupe
