#include "core/formats/import_builder.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/order.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

constexpr std::size_t most_file_bytes = 1024 * limits::mebibyte;
constexpr std::size_t most_warnings = 200;

std::string claim_name(std::string_view wanted, std::set<std::string>& taken) {
  const std::string base = as_utf8(wanted);
  std::string name = base;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{} {}", base, number);
  return name;
}

bool is_storable(const Json& value, std::size_t depth) {
  if (depth >= limits::value_nesting) return false;
  if (const auto* list = value.if_array()) {
    return std::ranges::all_of(*list, [&](const Json& item) { return is_storable(item, depth + 1); });
  }
  if (const auto* object = value.if_object()) {
    return std::ranges::all_of(*object, [&](const auto& entry) {
      return is_storable_text(entry.key()) && is_storable(entry.value(), depth + 1);
    });
  }
  return value.is_string() ? is_storable_text(value.get_string()) : std::isfinite(as_number(&value).value_or(0));
}

}  // namespace

ImportBuilder::ImportBuilder(std::string label, ImportTarget into) : target_(std::move(into)) {
  import_.label = std::move(label);
  holders_[RecordId()].last_order = target_.last_order;
}

RecordId ImportBuilder::add_scene(std::string_view name, JsonObject values) {
  const ImportedScene scene{RecordId::random(), claim_name(name, target_.scene_names)};
  add(scene.id, {}, "scene", scene.name, std::move(values));
  import_.scenes.push_back(scene);
  return scene.id;
}

RecordId ImportBuilder::add_object(const RecordId& parent, std::string_view kind, std::string_view name,
                                   JsonObject values, RecordId id) {
  add(id, parent, kind, as_utf8(name), std::move(values));
  return id;
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, Bytes file) {
  const std::string hash = sha256(file);
  if (const auto made = textures_.find(hash); made != textures_.end()) return made->second;
  if (file_bytes_ + file.size() > most_file_bytes) return fail("The import's images pass the limit of 1 GiB.");
  const auto image = decode_image(file);
  TROUPE_TRY(image);
  ImportedTexture texture{
      {}, {static_cast<double>(image->width), static_cast<double>(image->height)}, std::string(name)};
  if (const auto known = target_.textures.find(hash); known != target_.textures.end()) {
    texture.id = known->second;
    import_.textures.push_back(texture.id);
  } else {
    texture.id = add_texture_record(name, {{"file", hash}, {"size", to_json(texture.size)}});
  }
  // Also for a known texture: sending the file again heals a project that lacks it.
  file_bytes_ += file.size();
  import_.files.emplace(hash, std::move(file));
  return textures_[hash] = texture;
}

Result<ImportedTexture> ImportBuilder::add_texture(std::string_view name, const Image& image) {
  auto file = encode_png(image);
  TROUPE_TRY(file);
  return add_texture(name, std::move(*file));
}

ImportedTexture ImportBuilder::add_empty_texture(std::string_view name, Vec2 size) {
  return {add_texture_record(name, {{"size", to_json(size)}}), size, std::string(name)};
}

void ImportBuilder::warn(std::string sentence) {
  if (warned_.insert(sentence).second && warned_.size() <= most_warnings)
    import_.warnings.push_back(std::move(sentence));
}

Import ImportBuilder::finish() && {
  if (warned_.size() > most_warnings) {
    import_.warnings.push_back(fmt::format("And {}.", counted(warned_.size() - most_warnings, "more warning")));
  }
  return std::move(import_);
}

void ImportBuilder::add(const RecordId& id, const RecordId& parent, std::string_view kind, std::string_view name,
                        JsonObject values) {
  Holder& holder = holders_.at(parent);
  holder.last_order = order_between(holder.last_order, {});
  JsonObject record{{"kind", kind}, {"place", Place{parent, holder.last_order, holder.home}.json()}};
  holders_[id].home = parent ? holder.home : id;

  values["name"] = name;
  for (auto& entry : values) {
    const Field* field = find_kind(kind)->field(entry.key());
    if (field != nullptr && canonical(entry.value()) == canonical(field->initial)) continue;
    if (field != nullptr && !field->accepts(entry.value())) {
      warn(fmt::format("The {} of {} was left out: it must be {}.", field->key, in_quotes(name), field->expectation()));
    } else if (!is_storable_text(entry.key()) || !is_storable(entry.value(), 0)) {
      warn(fmt::format("{} of {} was left out: it nests too deeply, or holds a NUL character.", in_quotes(entry.key()),
                       in_quotes(name)));
    } else {
      record[entry.key()] = std::move(entry.value());
    }
  }
  import_.records[id.text()] = std::move(record);
}

RecordId ImportBuilder::add_texture_record(std::string_view name, JsonObject values) {
  RecordId id = RecordId::random();
  add(id, {}, "texture", claim_name(name, target_.texture_names), std::move(values));
  import_.textures.push_back(id);
  return id;
}

}  // namespace troupe
