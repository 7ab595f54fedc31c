#include "client/editor/assets/library.hpp"

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/tabs/image_canvas.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/commands/assets/slicing.hpp"
#include "core/formats/image_file.hpp"

namespace troupe::editor {
namespace {

/// Ids, each followed by a NUL, which no id can hold.
constexpr const char* asset_payload = "assets";

struct Replacement {
  client::HashedFile file;
  Vec2 size;
};

Result<Replacement> read_replacement(const std::filesystem::path& path) {
  auto bytes = read_file(path, limits::file_bytes);
  TROUPE_TRY(bytes);
  const auto image = decode_image(*bytes);
  if (!image) return fail("{}: {}", printable(path.filename().string()), image.error().message);
  return Replacement{client::HashedFile(std::move(*bytes)), {1.0 * image->width, 1.0 * image->height}};
}

Result<> give_image(Workspace& workspace, const RecordId& id, Replacement replacement) {
  TROUPE_TRY(workspace.may_edit());
  const Record* texture = workspace.model().find_live(id);
  if (texture == nullptr) return fail("The texture was deleted before its new image was read.");
  const auto hash = workspace.session.add_file(std::move(replacement.file));
  TROUPE_TRY(hash);
  const std::string name = in_quotes(texture->title());
  if (*hash == texture->get(props::file)) {
    workspace.log.add(Level::info, fmt::format("{} already has that image.", name));
    return {};
  }
  const JsonObject values{{props::file.key, *hash}, {props::texture_size.key, to_json(replacement.size)}};
  if (!workspace.run(
          plan_of({{"command", "set"}, {"id", id.text()}, {"values", values}}, "Replace the image of " + name))) {
    return {};
  }
  const auto outside = static_cast<std::size_t>(std::ranges::count_if(texture->children, [&](const Record* part) {
    return part->is("frame") && !Box{{}, replacement.size}.contains(area_of_frame(*part).max);
  }));
  const std::string caveat =
      outside == 0 ? "" : fmt::format(" The new one is too small for {}.", counted(outside, "frame"));
  workspace.log.add(outside == 0 ? Level::info : Level::warning,
                    fmt::format("Replaced the image of {}.{}", name, caveat));
  return {};
}

}  // namespace

std::shared_ptr<Library> make_library(Desk& desk) { return std::make_shared<Library>(desk); }

std::vector<const Record*> chosen_assets(Workspace& workspace) {
  std::vector<const Record*> records;
  for (const RecordId& id : workspace.selection.ids()) {
    const Record* record = workspace.model().find_live(id);
    if (record == nullptr) continue;
    if (!is_filed(*record) && !record->is(Family::part)) return {};
    records.push_back(record);
  }
  return records;
}

std::string whereabouts(const Record& record) {
  std::string path;
  for (const Record* above = record.parent; above != nullptr; above = above->parent) {
    path = printable(above->title(), 40) + (path.empty() ? "" : " › ") + path;
    if (above == record.home()) break;
  }
  return path;
}

void show_in_assets(Desk& desk, const RecordId& id) {
  desk.workspace.selection.set({id});
  desk.library->reveal = true;
  desk.shell.preferences.reveal("Assets");
}

void pick_replacement(Desk& desk, const RecordId& texture) {
  desk.picking = {"Replace the image", "Replace",
                  [&desk, texture](const std::filesystem::path& path) { replace_image(desk, texture, path); }};
  desk.import = true;
}

void replace_image(Desk& desk, const RecordId& texture, const std::filesystem::path& path) {
  desk.library->errands.run([path](const std::stop_token&) { return read_replacement(path); },
                            [&workspace = desk.workspace, texture](Result<Replacement> read) {
                              const Result<> given = std::move(read).and_then(
                                  [&](Replacement ready) { return give_image(workspace, texture, std::move(ready)); });
                              if (!given) workspace.log.add(Level::error, given.error().message);
                            });
}

void drag_assets(Desk& desk, std::span<const RecordId> ids) {
  if (ids.empty() || !desk.workspace.editable() || !ImGui::BeginDragDropSource()) return;
  std::string payload;
  for (const RecordId& id : ids) payload.append(id.text()).push_back('\0');
  ImGui::SetDragDropPayload(asset_payload, payload.data(), payload.size(), ImGuiCond_Once);
  if (const Record* first = desk.workspace.model().find_live(ids.front())) {
    paint_thumbnail(desk, *first, ImGui::GetCursorScreenPos(), ImGui::GetFrameHeight());
    ImGui::Dummy({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string more = ids.size() > 1 ? fmt::format(" and {} more", ids.size() - 1) : "";
    ImGui::TextUnformatted((printable(first->title(), 40) + more).c_str());
  }
  ImGui::EndDragDropSource();
}

std::vector<RecordId> dragged_assets() {
  const ImGuiPayload* payload = ImGui::GetDragDropPayload();
  if (payload == nullptr || !payload->IsDataType(asset_payload)) return {};
  std::vector<RecordId> ids;
  const std::string_view text(static_cast<const char*>(payload->Data), static_cast<std::size_t>(payload->DataSize) - 1);
  for (const auto id : std::views::split(text, '\0')) ids.emplace_back(std::string_view(id));
  return ids;
}

std::vector<RecordId> dropped_assets(ImGuiDragDropFlags flags) {
  if (!ImGui::BeginDragDropTarget()) return {};
  std::vector<RecordId> ids;
  if (ImGui::AcceptDragDropPayload(asset_payload, flags) != nullptr) ids = dragged_assets();
  ImGui::EndDragDropTarget();
  return ids;
}

void paint_thumbnail(Desk& desk, const Record& record, ImVec2 top_left, float side) {
  const ImVec2 end = top_left + ImVec2(side, side);
  const ImVec2 center = (top_left + end) / 2;
  const bool folder = record.is(Family::folder);
  if (!folder) ImGui::GetWindowDrawList()->AddRectFilled(top_left, end, shade::line, std::min(px(5), side / 6));
  const auto image = ImGui::IsRectVisible(top_left, end) ? desk.library->thumbnails.get(record) : nullptr;
  if (!image) {
    ImGui::PushFont(nullptr, std::clamp(std::round(side / kit().scale * (folder ? 0.7F : 0.4F)), 13.F, 48.F));
    paint_centered(center, kind_icon(record), folder ? shade::muted : shade::faint);
    return ImGui::PopFont();
  }
  const Vec2 size{1.0 * image->width, 1.0 * image->height};
  double zoom = side * 0.92 / std::max(size.x, size.y);
  if (zoom > 1) zoom = std::floor(zoom);  // Pixel art stays even.
  const ImVec2 corner = im({std::round(center.x - size.x * zoom / 2), std::round(center.y - size.y * zoom / 2)});
  paint_pixels(desk, image, {{}, size}, corner, corner + im(size * zoom));
}

}  // namespace troupe::editor
