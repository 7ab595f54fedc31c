#include "client/editor/tabs/texture/sheet.hpp"

#include "core/schema/asset_properties.hpp"

namespace troupe::editor {

TextureSheet::TextureSheet(Workspace& workspace, const Record& shown)
    : texture(shown), image(workspace.images.get(shown.get(props::file))), workspace_(workspace) {
  for (const Record* part : texture.children) {
    if (part->is("frame")) frames.push_back(part);
    if (part->is("animation")) animations.push_back(part);
  }
  for (const RecordId& id : workspace.selection.ids()) {
    const Record* record = workspace.model().find_live(id);
    if (record != nullptr && record->is("frame") && record->parent == &texture) chosen.push_back(record);
  }
  subjects = chosen.empty() ? std::vector{&texture} : chosen;
}

template <class T>
auto TextureSheet::get(const Record& record, const Property<T>& property) const {
  const JsonObject* keys = workspace_.shown_keys()(record.id);
  const Json* value = keys != nullptr ? keys->if_contains(property.key) : nullptr;
  return value != nullptr ? read(value, property) : record.get(property);
}

Box TextureSheet::area(const Record& record) const {
  if (&record == &texture) {
    const Vec2 size = texture.get(props::texture_size);
    if (size.x > 0 && size.y > 0) return {{}, size};
    return {{}, image ? Vec2{1.0 * image->width, 1.0 * image->height} : missing_texture_size};
  }
  const Vec2 at = get(record, props::frame_at);
  return {at, at + get(record, props::frame_size)};
}

Box TextureSheet::extent(const Record& record) const {
  const Box box = area(record);
  return {box.min - get(record, props::trim_start), box.max + get(record, props::trim_end)};
}

Reel TextureSheet::reel(const Record& record) const {
  return reel_of(workspace_.model(), record.id, {}, workspace_.shown_keys());
}

std::vector<Vec2> TextureSheet::outline(const Record& record) const { return get(record, props::outline); }

const Record* TextureSheet::frame_at(Vec2 point) const {
  const auto rank = [&](const Record& frame) {
    const Vec2 size = area(frame).size();
    return std::pair(!workspace_.selection.contains(frame.id), size.x * size.y);
  };
  const Record* best = nullptr;
  for (const Record* frame : frames) {
    if (area(*frame).contains(point) && (best == nullptr || rank(*frame) < rank(*best))) best = frame;
  }
  return best;
}

}  // namespace troupe::editor
