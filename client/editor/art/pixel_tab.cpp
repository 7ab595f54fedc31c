// The tab of pixel art: a row of tools, the canvas, and the strip of frames.
#include <imgui_internal.h>

#include "client/editor/art/dialogs.hpp"
#include "client/editor/art/pixel_tools.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "core/base/text.hpp"
#include "core/commands/assets/slicing.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

struct ToolRow {
  PixelTool tool;
  std::string_view title;
  std::string_view glyph;
  ImGuiKey key;
  std::string_view advice;
};
constexpr ToolRow tools[] = {
    {PixelTool::pencil, "Pencil", icon::pencil, ImGuiKey_B, "Shift+click draws a line. Right-click picks a colour."},
    {PixelTool::eraser, "Eraser", icon::eraser, ImGuiKey_E, "Shift+click erases a line."},
    {PixelTool::line, "Line", icon::slash, ImGuiKey_L, "Shift keeps it straight or diagonal."},
    {PixelTool::rectangle, "Rectangle", icon::square, ImGuiKey_R, "Shift makes a square."},
    {PixelTool::ellipse, "Ellipse", icon::circle, ImGuiKey_O, "Shift makes a circle."},
    {PixelTool::fill, "Fill", icon::paint_bucket, ImGuiKey_G, "Fills like pixels of this layer."},
    {PixelTool::pick, "Pick a colour", icon::pipette, ImGuiKey_I, "Or right-click with any tool."},
    {PixelTool::select, "Select and move", icon::square_dashed, ImGuiKey_M,
     "Ctrl+drag copies. Shift+H and Shift+V flip."},
    {PixelTool::pivot, "Pivot", icon::crosshair, ImGuiKey_P, "Click where sprites stand and turn."}};

constexpr double least_grid_zoom = 8;

/// A neighbouring frame, mostly in one colour.
class OnionSkin {
 public:
  explicit OnionSkin(Color color) : color_(color) {}

  const std::shared_ptr<const Image>& of(const std::shared_ptr<const Image>& frame) {
    if (frame == nullptr || std::exchange(source_, frame) == frame) return skin_;
    Image skin = *frame;
    const auto mixed = [](int own, int tint) { return static_cast<std::uint8_t>((own + 3 * tint) / 4); };
    for (Color& pixel : skin.pixels)
      pixel = {mixed(pixel.r, color_.r), mixed(pixel.g, color_.g), mixed(pixel.b, color_.b),
               multiplied(pixel.a, color_.a)};
    return skin_ = std::make_shared<const Image>(std::move(skin));
  }

 private:
  Color color_;
  std::shared_ptr<const Image> source_;
  std::shared_ptr<const Image> skin_;
};

class PixelTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& record) override {
    if (std::exchange(model_, &workspace.model()) != &workspace.model()) shelf_ = {};
    const float top = begin_toolbar();
    draw_toolbar();
    dialogs_.draw(desk, record);
    const ImVec2 size = ImGui::GetWindowSize();
    const float strip = px(62);
    ImGui::SetCursorPos({0, top});
    if (workspace.front() != &record) return ImGui::Dummy({0, 0});
    {
      const art::PixelArt before(record);
      advance(before);
      const Box whole{{}, before.size()};
      canvas_.begin("Pixel view", {size.x, size.y - top - strip},
                    kit_.options.tiled ? Box{-whole.max, whole.max * 2} : whole);
      tools_.update(before, kit_.place_in(workspace, before));
    }
    const art::PixelArt art(record, workspace.shown_keys());
    const PixelPlace place = kit_.place_in(workspace, art);
    workspace.inside = place.frame != nullptr ? place.frame->id : RecordId();
    paint(art, place);
    canvas_.end();
    ImGui::SetCursorPos({0, size.y - strip});
    draw_strip(art, place, strip);
  }

  bool take_keys(const Record& record) override {
    const art::PixelArt art(record);
    const PixelPlace place = kit_.place_in(workspace, art);
    if (tools_.take_keys(art, place)) return true;
    const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyChordPressed(key, ImGuiInputFlags_Repeat); };
    const auto* row = std::ranges::find_if(tools, [](const ToolRow& one) { return ImGui::IsKeyChordPressed(one.key); });
    if (row != std::end(tools)) {
      kit_.options.tool = row->tool;
    } else if (pressed(ImGuiKey_LeftBracket) || pressed(ImGuiKey_RightBracket)) {
      kit_.options.tip =
          std::clamp(kit_.options.tip + (ImGui::IsKeyDown(ImGuiKey_LeftBracket) ? -1 : 1), 1, PixelOptions::widest_tip);
    } else if ((pressed(ImGuiKey_Comma) || pressed(ImGuiKey_Period)) && place.frame != nullptr) {
      const auto count = std::ssize(art.frames);
      const auto at = std::ranges::find(art.frames, place.frame) - art.frames.begin();
      show_frame(
          *art.frames[static_cast<std::size_t>((at + (ImGui::IsKeyDown(ImGuiKey_Comma) ? count - 1 : 1)) % count)]);
    } else if (ImGui::IsKeyChordPressed(ImGuiKey_Enter)) {
      toggle_playing();
    } else {
      return false;
    }
    return true;
  }

  bool take_files(const Record& record, const std::vector<std::filesystem::path>& paths) override {
    const std::string extension = lowered(paths.front().extension().string());
    if (paths.size() != 1 || (extension != ".gpl" && extension != ".hex")) return false;
    load_palette(workspace, record.id, paths.front(), false);
    return true;
  }

  void leave() override {
    tools_.cancel();
    playing_since_.reset();
  }

 private:
  void toggle_playing() { playing_since_ = playing_since_ ? std::nullopt : std::optional(ImGui::GetTime()); }

  void show_frame(const Record& frame) {
    playing_since_.reset();
    kit_.go_to(frame);
    scroll_ = true;
  }

  /// Plays the selected animation, or else all the frames. Someone who is followed takes this person along.
  void advance(const art::PixelArt& art) {
    const Teammate* leader = workspace.followed();
    if (const Record* frame = leader != nullptr ? workspace.model().find_live(leader->presence.inside) : nullptr)
      kit_.go_to(*frame);
    if (tools_.busy() || art.frames.size() < 2) playing_since_.reset();
    const Record* chosen =
        workspace.selection.empty() ? nullptr : workspace.model().find_live(workspace.selection.ids().back());
    Reel reel = chosen != nullptr && chosen->is("animation") && chosen->parent == &art.record
                    ? reel_of(workspace.model(), chosen->id)
                    : Reel();
    run_ = reel.frames;
    if (!playing_since_) return;
    if (!reel.animated()) {
      reel.pictures.resize(art.frames.size());
      for (const Record* frame : art.frames) {
        reel.frames.push_back(frame->id);
        reel.ends.push_back((reel.ends.empty() ? 0 : reel.ends.back()) + frame->get(props::duration));
      }
    }
    reel.stops_at = Reel().stops_at;
    const double now = (ImGui::GetTime() - *playing_since_) * 1000;
    kit_.go_to(*workspace.model().find(reel.frames[reel.index_at(now)]));
    redraw_in(std::max(1.0 / 60, (reel.next_change(now) - now) / 1000));
  }

  void draw_options() {
    PixelOptions& options = kit_.options;
    ImGui::SetNextItemWidth(px(46));
    ImGui::DragInt("##tip", &options.tip, 0.1F, 1, PixelOptions::widest_tip, "%d px", ImGuiSliderFlags_AlwaysClamp);
    name_item("Tip size");
    tooltip("Tip size", "[ and ]");
    ImGui::SameLine(0, px(2));
    const auto toggle = [](std::string_view glyph, std::string_view title, bool& on) {
      on = on != tool_button(glyph, title, on);
    };
    const bool figure = options.tool == PixelTool::rectangle || options.tool == PixelTool::ellipse;
    figure ? toggle(icon::contrast, "Filled", options.filled)
           : toggle(icon::activity, "Pixel-perfect", options.pixel_perfect);
    toggle(icon::flip_vertical_2, "Mirror left and right", options.mirror_x);
    toggle(icon::flip_horizontal_2, "Mirror top and bottom", options.mirror_y);
  }

  void draw_toolbar() {
    PixelOptions& options = kit_.options;
    for (const ToolRow& row : tools) {
      if (tool_button(row.glyph, row.title, row.tool == options.tool, ImGui::GetKeyName(row.key)))
        options.tool = row.tool;
    }
    const float width = ImGui::GetWindowWidth();
    const bool narrow = width < px(480);
    if (!narrow) {
      ImGui::SameLine(0, px(8));
      draw_options();
    }
    ImGui::SameLine(0, px(narrow ? 2 : 8));
    if (begin_menu_below("more", icon_button(icon::ellipsis, "More for pixel art"))) {
      if (narrow) draw_options(), ImGui::NewLine();
      if (width < px(620) && menu_item("Fit the image", {icon::expand, "Home"})) canvas_.fit();
      if (menu_item("Pixel grid", {.checked = kit_.pixel_grid})) kit_.pixel_grid = !kit_.pixel_grid;
      if (menu_item("Tile preview", {.checked = options.tiled})) options.tiled = !options.tiled, canvas_.fit();
      ImGui::Separator();
      action_items(desk, "Edit/Pixel art");
      action_item(desk, action_named("Export the art…"));
      ImGui::EndPopup();
    }
    if (width < px(620)) return;
    align_right(ImageCanvas::zoom_controls_width() + px(6));
    canvas_.zoom_controls();
  }

  std::shared_ptr<const Image> image_of(const art::PixelArt& art, const Record& frame) {
    const auto artwork = shelf_.pixels(art, frame.id, workspace.shown_keys());
    return artwork != nullptr ? artwork->image({}) : nullptr;
  }

  void paint(const art::PixelArt& art, const PixelPlace& place) {
    const Box whole{{}, art.size()};
    const int around = kit_.options.tiled ? 1 : 0;
    canvas_.paint_plate({whole.max * -around, whole.max * (1 + around)});
    if (place.frame != nullptr) {
      const auto at = std::ranges::find(art.frames, place.frame);
      if (kit_.onion_skin && !playing_since_) {
        if (at != art.frames.begin()) canvas_.paint_image(before_.of(image_of(art, **(at - 1))), whole, whole);
        if (at + 1 != art.frames.end()) canvas_.paint_image(after_.of(image_of(art, **(at + 1))), whole, whole);
      }
      const auto image = image_of(art, **at);
      for (int y = -around; y <= around; ++y) {
        for (int x = -around; x <= around; ++x) {
          const Vec2 corner = whole.max * Vec2{1.0 * x, 1.0 * y};
          canvas_.paint_image(image, whole, {corner, corner + whole.max});
        }
      }
    }
    paint_marks(art, place);
    tools_.paint(art);
    std::string status = fmt::format("{} × {}", art.width, art.height);
    if (canvas_.hovered() && whole.contains(canvas_.pointer()))
      status += fmt::format("  ·  {:.0f}, {:.0f}", std::floor(canvas_.pointer().x), std::floor(canvas_.pointer().y));
    paint_status(workspace.camera,
                 fmt::format("{}  ·  {}", status, std::ranges::find(tools, kit_.options.tool, &ToolRow::tool)->advice));
  }

  void paint_marks(const art::PixelArt& art, const PixelPlace& place) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 size = art.size();
    const auto line = [&](Vec2 from, Vec2 to, ImU32 color) {
      list.AddRectFilled(canvas_.to_window(from), canvas_.to_window(to) + ImVec2(1, 1), color);
    };
    if (const Box seen = workspace.camera.seen(); kit_.pixel_grid && workspace.camera.zoom >= least_grid_zoom) {
      const auto first = [](double at) { return static_cast<int>(std::clamp(at, 1.0, 1e6)); };
      constexpr ImU32 faint = IM_COL32(128, 128, 128, 48);
      for (int x = first(seen.min.x); x < std::min(size.x, seen.max.x); ++x)
        line({1.0 * x, 0}, {1.0 * x, size.y}, faint);
      for (int y = first(seen.min.y); y < std::min(size.y, seen.max.y); ++y)
        line({0, 1.0 * y}, {size.x, 1.0 * y}, faint);
    }
    for (const Record* tileset :
         kit_.pixel_grid ? workspace.model().listed(Family::asset) : std::vector<const Record*>()) {
      const Vec2 pitch = tileset->get(props::tile_size) + Vec2{1, 1} * tileset->get(props::spacing);
      if (!tileset->is("tileset") || tileset->get(props::sheet) != art.record.id ||
          std::min(pitch.x, pitch.y) * workspace.camera.zoom < 8)
        continue;
      const double margin = tileset->get(props::margin);
      constexpr ImU32 seam = shade::with_alpha(shade::accent, 130);
      for (int x = 1; margin + x * pitch.x < size.x; ++x)
        line({margin + x * pitch.x, 0}, {margin + x * pitch.x, size.y}, seam);
      for (int y = 1; margin + y * pitch.y < size.y; ++y)
        line({0, margin + y * pitch.y}, {size.x, margin + y * pitch.y}, seam);
      break;
    }
    list.AddRect(canvas_.to_window({}) - ImVec2(1, 1), canvas_.to_window(size) + ImVec2(1, 1), shade::faint);
    if (kit_.options.mirror_x) line({size.x / 2, 0}, {size.x / 2, size.y}, shade::accent);
    if (kit_.options.mirror_y) line({0, size.y / 2}, {size.x, size.y / 2}, shade::accent);
    for (const RecordId& id : workspace.selection.ids()) {
      const Record* slice = workspace.model().find_live(id);
      if (slice != nullptr && slice->parent == &art.record && slice->get(props::slice_of))
        list.AddRect(canvas_.to_window(area_of_frame(*slice).min), canvas_.to_window(area_of_frame(*slice).max),
                     shade::accent, 0, px(2));
    }
    if (kit_.options.tool != PixelTool::pivot || place.frame == nullptr) return;
    const ImVec2 pivot = canvas_.to_window(picture_of(workspace.model(), place.frame->id).pivot * size);
    list.AddCircleFilled(pivot, px(6), shade::window);
    list.AddCircleFilled(pivot, px(4), shade::warning);
  }

  void draw_strip(const art::PixelArt& art, const PixelPlace& place, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
    ImGui::SetCursorScreenPos(corner + px(6, 4));
    if (icon_button(playing_since_ ? icon::pause : icon::play, "Play the frames",
                    {.shortcut = "Enter", .enabled = art.frames.size() > 1}))
      toggle_playing();
    ImGui::SameLine(0, px(2));
    if (tool_button(icon::layers_2, "Onion skin", kit_.onion_skin)) kit_.onion_skin = !kit_.onion_skin;
    ImGui::NewLine();
    ImGui::SetCursorScreenPos(corner + px(6, 32));
    action_button(desk, "Add a frame");
    ImGui::SameLine(0, px(2));
    action_button(desk, "Copy the frame");
    ImGui::SetCursorScreenPos(corner + px(70, 0));
    const float side = px(50);
    ImGui::SetNextWindowContentSize({side * static_cast<float>(art.frames.size()), side});
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, px(8));
    ImGui::BeginChild("frames", {0, height}, 0, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    const float current = side * static_cast<float>(std::ranges::find(art.frames, place.frame) - art.frames.begin());
    const bool unseen = current < ImGui::GetScrollX() || current + side > ImGui::GetScrollX() + ImGui::GetWindowWidth();
    if ((std::exchange(scroll_, false) || std::exchange(frame_count_, art.frames.size()) != art.frames.size()) &&
        unseen) {
      ImGui::SetScrollX(current - ImGui::GetWindowWidth() / 2);
      redraw_in(0);
    }
    const auto first = static_cast<std::size_t>(ImGui::GetScrollX() / side);
    for (std::size_t index = first;
         index < std::min(art.frames.size(), first + 2 + static_cast<std::size_t>(ImGui::GetWindowWidth() / side));
         ++index) {
      ImGui::SetCursorPos({side * static_cast<float>(index), px(4)});
      draw_frame(art, index, art.frames[index] == place.frame, side - px(2));
    }
    ImGui::EndChild();
  }

  void draw_frame(const art::PixelArt& art, std::size_t index, bool current, float side) {
    const Record& frame = *art.frames[index];
    const WithId id(frame.id.text());
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::InvisibleButton("frame", {side, side});
    const bool asked = ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    name_item(std::to_string(index + 1), "frame:");
    if (current) name_item(std::to_string(index + 1), "shown:");
    reorder_by_dragging(workspace, frame, true);
    tooltip(fmt::format("{}, {} ms", frame.title(), frame.get(props::duration)), ", and . step");
    if (clicked || asked) {
      const bool adds = clicked && (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
      adds ? workspace.selection.toggle(frame.id) : workspace.selection.set({frame.id});
      show_frame(frame);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + ImVec2(side, side),
                       workspace.selection.contains(frame.id) || std::ranges::contains(run_, frame.id) ? shade::selected
                                                                                                       : shade::raised,
                       px(4));
    const ImVec2 drawn = im(art.size() * ((side - px(6)) / std::max(art.width, art.height)));
    const ImVec2 corner = ImFloor(at + (ImVec2(side, side) - drawn) / 2);
    paint_pixels(desk, image_of(art, frame), {{}, art.size()}, corner, corner + drawn);
    paint_text(at + px(3, 0), std::to_string(index + 1), shade::muted);
    if (current) list.AddRect(at, at + ImVec2(side, side), shade::accent, px(4), px(2));
    for (float x = side - px(7); const Teammate& teammate : workspace.teammates()) {
      if (teammate.presence.inside == frame.id)
        list.AddCircleFilled(at + ImVec2(std::exchange(x, x - px(9)), px(7)), px(4), shade::of(teammate.color));
    }
    if (asked) ImGui::OpenPopup("context");
    if (!begin_menu("context")) return;
    for (const char* title : {"Add a frame", "Copy the frame", "Delete"}) action_item(desk, action_named(title));
    ImGui::EndPopup();
  }

  ArtKit& kit_ = *desk.art;
  ImageCanvas canvas_{desk, workspace.camera};
  PixelTools tools_{desk, canvas_};
  ArtDialogs dialogs_;
  OnionSkin before_{{255, 80, 80, 110}};
  OnionSkin after_{{70, 150, 255, 110}};
  /// The frames of the selected animation.
  std::vector<RecordId> run_;
  ArtShelf shelf_;
  const Model* model_ = nullptr;
  std::optional<double> playing_since_;
  bool scroll_ = false;
  std::size_t frame_count_ = 0;
};

}  // namespace

std::unique_ptr<AssetTab> pixel_tab(Desk& desk) { return std::make_unique<PixelTab>(desk); }

}  // namespace troupe::editor
