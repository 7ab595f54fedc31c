// The project's textures, to drag into the scene.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"

namespace troupe::editor {
namespace {

constexpr const char* texture_payload = "texture";

ImVec2 tile_size() { return px(88, 100); }

class Assets : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    if (std::exchange(listed_at_, workspace.tree_revision()) != workspace.tree_revision()) {
      textures_ = workspace.model().listed(Family::asset);
    }
    if (textures_.empty()) {
      empty_state(icon::images, "No images yet", "Drop PNG or JPEG files on this window, or import them with Ctrl+I.");
      return;
    }
    // The first tile is the way to add more.
    const std::size_t tiles = textures_.size() + 1;
    const auto columns = static_cast<std::size_t>(std::max(1.F, ImGui::GetContentRegionAvail().x / tile_size().x));
    reveal_selection(columns);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>((tiles + columns - 1) / columns), tile_size().y + ImGui::GetStyle().ItemSpacing.y);
    while (clipper.Step()) {
      const std::size_t end = std::min(tiles, static_cast<std::size_t>(clipper.DisplayEnd) * columns);
      for (std::size_t i = static_cast<std::size_t>(clipper.DisplayStart) * columns; i < end; ++i) {
        if (i % columns != 0) ImGui::SameLine(0, 0);
        i == 0 ? draw_import_tile() : draw_tile(*textures_[i - 1]);
      }
    }
    if (std::exchange(open_menu_, false)) ImGui::OpenPopup("context");
    if (begin_menu("context")) {
      selection_items(desk);
      ImGui::EndPopup();
    }
  }

 private:
  /// Scrolls to a texture that was just imported or found.
  void reveal_selection(std::size_t columns) {
    const Selection& selection = workspace.selection;
    if (std::exchange(seen_selection_, selection.version()) == selection.version() || selection.empty()) return;
    const auto found = std::ranges::find(textures_, selection.ids().back(), &Record::id);
    if (found == textures_.end() || ImGui::IsWindowHovered()) return;
    const std::size_t row = static_cast<std::size_t>(found - textures_.begin() + 1) / columns;
    ImGui::SetScrollY(static_cast<float>(row) * (tile_size().y + ImGui::GetStyle().ItemSpacing.y));
    redraw_in(0);
  }

  static void paint_plate(std::string_view name, bool selected) {
    const ImVec2 at = ImGui::GetItemRectMin();
    if (selected || ImGui::IsItemHovered()) {
      ImGui::GetWindowDrawList()->AddRectFilled(at, at + tile_size(), selected ? shade::selected : shade::field, px(6));
    }
    const float room = tile_size().x - px(8);
    paint_text(at + px(4, 80) + ImVec2(std::max(0.F, room - text_width(name)) / 2, 0), name,
               selected ? shade::text : shade::muted, room);
  }

  void draw_import_tile() {
    ImGui::BeginDisabled(!workspace.editable());
    if (ImGui::InvisibleButton("import", tile_size())) desk.import = true;
    name_item("Import");
    paint_plate("Import", false);
    const ImVec2 at = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRect(at + px(8, 6), at + px(80, 78), shade::line, px(5));
    paint_centered(at + px(44, 42), icon::plus, shade::muted);
    ImGui::EndDisabled();
    tooltip("Import images or a Tiled map. You can also drop them on this window.", "Ctrl+I");
  }

  void draw_tile(const Record& texture) {
    const WithId id(texture.id.text());
    const bool clicked = ImGui::InvisibleButton("tile", tile_size());
    name_item(texture.title(), "asset:");
    paint_plate(texture.title(), workspace.selection.contains(texture.id));
    paint_texture(desk, texture, ImGui::GetItemRectMin() + px(8, 6), px(72));
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) {
      const Vec2 size = texture.get(props::texture_size);
      tooltip(fmt::format("{}, {} × {}. Drag it into the scene.", texture.title(), size.x, size.y));
    }
    if (clicked)
      ImGui::GetIO().KeyCtrl ? workspace.selection.toggle(texture.id) : workspace.selection.set({texture.id});
    if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
      if (!workspace.selection.contains(texture.id)) workspace.selection.set({texture.id});
      open_menu_ = true;
    }
    if (workspace.editable() && ImGui::BeginDragDropSource()) {
      ImGui::SetDragDropPayload(texture_payload, texture.id.text().data(), texture.id.text().size());
      paint_texture(desk, texture, ImGui::GetCursorScreenPos(), px(56));
      ImGui::Dummy(px(56, 56));
      ImGui::EndDragDropSource();
    }
  }

  std::vector<const Record*> textures_;
  std::uint64_t listed_at_ = 0;
  std::uint64_t seen_selection_ = 0;
  bool open_menu_ = false;
};

}  // namespace

RecordId dropped_texture(ImGuiDragDropFlags flags) {
  if (!ImGui::BeginDragDropTarget()) return {};
  RecordId texture;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(texture_payload, flags)) {
    texture = RecordId({static_cast<const char*>(payload->Data), static_cast<std::size_t>(payload->DataSize)});
  }
  ImGui::EndDragDropTarget();
  return texture;
}

void paint_texture(Desk& desk, const Record& texture, ImVec2 top_left, float side) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 center = top_left + ImVec2(side, side) / 2;
  list.AddRectFilled(top_left, top_left + ImVec2(side, side), shade::line, px(5));
  const auto image = desk.workspace.images.get(texture.get(props::file));
  if (!image) return paint_centered(center, icon::image, shade::faint);
  const ImVec2 size{static_cast<float>(image->width), static_cast<float>(image->height)};
  float zoom = side * 0.9F / std::max(size.x, size.y);
  if (zoom > 1) zoom = std::floor(zoom);  // Pixel art stays even.
  const ImVec2 corner = im({std::round(center.x - size.x * zoom / 2), std::round(center.y - size.y * zoom / 2)});
  const ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  if (zoom > 1) list.AddCallback(platform.DrawCallback_SetSamplerNearest, nullptr);
  list.AddImage(desk.shell.thumbnail(image, static_cast<int>(side * 2)), corner, corner + size * zoom);
  if (zoom > 1) list.AddCallback(platform.DrawCallback_SetSamplerLinear, nullptr);
}

std::unique_ptr<Panel> assets_panel(Desk& desk) { return std::make_unique<Assets>(desk); }

}  // namespace troupe::editor
