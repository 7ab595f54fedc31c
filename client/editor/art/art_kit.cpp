#include "client/editor/art/art_kit.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/play/state.hpp"
#include "core/art/pixels/palettes.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::editor {

std::shared_ptr<ArtKit> make_art_kit() { return std::make_shared<ArtKit>(); }

void ArtKit::go_to(const Record& part) {
  if (part.parent == nullptr || part.kind == nullptr) return;
  const RecordId whole = part.is("animation") ? part.get(props::first_frame) : part.get(props::slice_of);
  places_[{part.parent->id, whole ? "frame" : part.kind->name}] = whole ? whole : part.id;
  if (part.is("swatch")) loose_color.reset();
}

PixelPlace ArtKit::place_in(Workspace& workspace, const art::PixelArt& art) {
  if (std::exchange(seen_selection_, workspace.selection.version()) != workspace.selection.version() &&
      !workspace.selection.empty()) {
    const Record* chosen = workspace.model().find_live(workspace.selection.ids().back());
    if (chosen != nullptr && chosen->parent == &art.record) go_to(*chosen);
  }
  const auto among = [&](std::string_view kind, const std::vector<const Record*>& parts, bool last) -> const Record* {
    if (parts.empty()) return nullptr;
    // It is written down, so that a layer which someone else adds does not become the one that is drawn on.
    RecordId& id = places_[{art.record.id, kind}];
    const auto found = std::ranges::find(parts, id, &Record::id);
    const Record* part = found != parts.end() ? *found : last ? parts.back() : parts.front();
    id = part->id;
    return part;
  };
  return {among("pixellayer", art.layers, true), among("frame", art.frames, false),
          among("swatch", art.swatches, false)};
}

std::string ArtKit::ink(const art::PixelArt& art, const PixelPlace& place) const {
  return loose_color || place.swatch == nullptr ? art.value_of(loose_color.value_or(Color{0, 0, 0}))
                                                : art.value_of(*place.swatch);
}

const Record* front_art(Desk& desk, std::string_view kind) {
  const Record* front = desk.playing->in_front() ? nullptr : desk.workspace.front();
  return front != nullptr && front->is(kind) ? front : nullptr;
}

std::string own_preview_key(std::string_view prefix) {
  static const RecordId token = RecordId::random();
  return std::string(prefix) + token.text();
}

bool tool_button(std::string_view glyph, std::string_view title, bool on, std::string_view shortcut) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  if (on)
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(1, 1) * ImGui::GetFrameHeight(), shade::selected, px(5));
  const bool pressed = icon_button(glyph, title, {shortcut, on ? shade::text : shade::muted});
  name_item(title, "tool:");
  if (on) name_item(title, "on:");
  ImGui::SameLine(0, px(2));
  return pressed;
}

void list_heading(std::string_view title, int buttons) {
  {
    const Strong strong;
    paint_text(ImGui::GetCursorScreenPos() + px(4, 5), title, shade::muted);
  }
  ImGui::Dummy({1, ImGui::GetFrameHeight()});
  if (buttons > 0) align_right(static_cast<float>(buttons) * ImGui::GetFrameHeight());
}

void reorder_by_dragging(Workspace& workspace, const Record& part, bool sideways) {
  if (!workspace.editable()) return;
  const std::string type(part.kind_name());
  if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
    ImGui::SetDragDropPayload(type.c_str(), part.id.text().c_str(), part.id.text().size() + 1);
    ImGui::EndDragDropSource();
  }
  if (!ImGui::BeginDragDropTarget()) return;
  const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(type.c_str(), ImGuiDragDropFlags_AcceptPeekOnly);
  const Record* moved =
      payload != nullptr ? workspace.model().find_live(RecordId(static_cast<const char*>(payload->Data))) : nullptr;
  if (moved != nullptr && !part.within(*moved)) {
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const bool after =
        sideways ? ImGui::GetMousePos().x > box.GetCenter().x : ImGui::GetMousePos().y < box.GetCenter().y;
    const ImVec2 from = after == sideways ? (sideways ? box.GetTR() : box.GetBL()) : box.Min;
    ImGui::GetForegroundDrawList()->AddLine(
        from, from + (sideways ? ImVec2(0, box.GetHeight()) : ImVec2(box.GetWidth(), 0)), shade::accent, px(2));
    const Record* before = after ? next_sibling(workspace.model(), part) : &part;
    if (payload->IsDelivery() && before != moved) {
      JsonObject step{{"command", "move"}, {"id", moved->id.text()}, {"parent", part.parent->id.text()}};
      if (before != nullptr) step["before"] = before->id.text();
      workspace.run(plan_of(std::move(step)));
    }
  }
  ImGui::EndDragDropTarget();
}

bool layer_row(Desk& desk, const Record& part, std::string_view glyph, bool current, int depth) {
  Workspace& workspace = desk.workspace;
  const WithId id(part.id.text());
  const float side = ImGui::GetFrameHeight();
  const ListRow row = list_row("row:", part.title(), side, current);
  reorder_by_dragging(workspace, part, false);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && workspace.editable())
    desk.rename = part.id;
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (!workspace.selection.contains(part.id)) workspace.selection.set({part.id});
    ImGui::OpenPopup("context");
  }
  if (const Record* art = part.home(); art != nullptr && begin_menu("context")) {
    part_items(desk, *art);
    ImGui::EndPopup();
  }
  for (const Teammate& teammate : workspace.teammates()) {
    if (std::ranges::contains(teammate.presence.selection, part.id))
      ImGui::GetWindowDrawList()->AddRectFilled(row.at + px(0, 3), row.at + ImVec2(px(3), side - px(3)),
                                                shade::of(teammate.color), px(2));
  }
  const bool visible = part.get(props::art_visible);
  const bool locked = part.get(props::art_locked);
  const float indent = std::min(px(14) * static_cast<float>(depth), row.size.x / 3);
  paint_text(row.at + ImVec2(indent + px(6), px(5)), glyph, visible ? shade::muted : shade::faint);
  paint_text(row.at + ImVec2(indent + px(28), px(5)), part.title(), visible ? shade::text : shade::faint,
             row.size.x - indent - px(30) - 2 * side);
  const auto toggle = [&](float place, std::string_view mark, std::string_view verb, std::string_view key, bool value,
                          bool marked) {
    ImGui::SetCursorScreenPos(row.at + ImVec2(row.size.x - place * side, 0));
    const bool pressed =
        icon_button(mark, verb, {.color = marked ? shade::text : shade::faint, .enabled = workspace.editable()});
    name_item(part.title(), fmt::format("{}:", key));
    if (pressed) {
      workspace.run(plan_of({{"command", "set"}, {"id", part.id.text()}, {"values", JsonObject{{key, value}}}},
                            fmt::format("{} {}", verb, in_quotes(part.title()))));
    }
  };
  toggle(2, locked ? icon::lock : icon::lock_open, locked ? "Unlock" : "Lock", props::art_locked.key, !locked, locked);
  toggle(1, visible ? icon::eye : icon::eye_off, visible ? "Hide" : "Show", props::art_visible.key, !visible, !visible);
  return row.clicked;
}

void part_items(Desk& desk, const Record& art) {
  const auto items = [&](std::initializer_list<const char*> titles) {
    for (const char* title : titles) action_item(desk, action_named(title));
    ImGui::Separator();
  };
  if (art.is("vectorart")) {
    action_items(desk, "Edit/Vector art");
    items({"Group", "Ungroup"});
    items({"Bring to front", "Send to back"});
    items({"Cut", "Copy", "Paste"});
  } else {
    items({"Merge the layer down"});
  }
  for (const char* title : {"Rename", "Duplicate", "Delete"}) action_item(desk, action_named(title));
}

void paint_status(const Camera& camera, std::string_view text) {
  const ImVec2 at = im({camera.area.min.x, camera.area.max.y}) + px(0, -24);
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(text_width(text) + px(16), px(24)), shade::window);
  paint_text(at + px(8, 3), text, shade::faint);
}

void load_palette(Workspace& workspace, const RecordId& art, const std::filesystem::path& path, bool add) {
  const auto text = read_file(path, limits::mebibyte).transform([](const Bytes& bytes) { return as_utf8(bytes); });
  if (!text) return workspace.log.add(Level::error, text.error().message);
  if (const auto colors = art::read_palette(*text); !colors)
    return workspace.log.add(Level::error, fail_in(path, colors.error().message).error().message);
  workspace.run(plan_of({{"command", "set_palette"}, {"id", art.text()}, {"palette", *text}, {"add", add}}));
}

bool hides_art_row(const Record& record, const Field& field) {
  if (record.is("vectorshape")) return field.type == ValueType::points || field.key == props::form.key;
  if (record.is("pixelart")) return field.key == props::canvas_origin.key;
  if (record.is("pathpoint"))
    return field.key == props::contour.key || field.key == props::open_contour.key || field.key == props::name.key;
  if (!record.is("frame") || record.parent == nullptr) return false;
  if (!record.parent->is("pixelart")) return field.key == props::slice_of.key;
  const std::array of_slices{props::frame_at.key, props::frame_size.key, props::trim_start.key, props::trim_end.key,
                             props::slice_of.key};
  return !record.get(props::slice_of) && std::ranges::contains(of_slices, field.key);
}

}  // namespace troupe::editor
