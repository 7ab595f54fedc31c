// The built-in library, from which a click copies art, sounds, behaviours and prefabs into the project.
#include "core/commands/library.hpp"

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/tabs/image_canvas.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/formats/image_file.hpp"
#include "core/library/content.hpp"
#include "core/render/framing.hpp"
#include "core/render/rasterizer.hpp"
#include "core/render/specimen.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

using Pictures = std::map<const Record*, std::shared_ptr<const Image>>;

std::shared_ptr<const Image> library_image(std::string_view hash) {
  auto image = decode_image(library_file(hash).value_or(""));
  return image ? std::make_shared<const Image>(*std::move(image)) : nullptr;
}

std::shared_ptr<const Image> picture_of_item(const Record& item) {
  const Model& model = library_model();
  if (item.is("prefab")) {
    Stage stage;
    stage.update(model, item.id);
    const Box box = stage.bounds();
    if (box.empty() || length(box.size()) > 1000) return nullptr;
    const Viewport view{box.min, 1, static_cast<int>(std::ceil(box.size().x)),
                        static_cast<int>(std::ceil(box.size().y))};
    return std::make_shared<const Image>(
        rasterize(Painter().paint(stage, view, library_image, {.background = Color{0, 0, 0, 0}})));
  }
  if (is_drawn_art(item) || is_effect(item)) {
    Specimen specimen;
    specimen.update(model, item);
    return specimen.portrait(96, library_image);
  }
  const Record* shown = item.is("texture") ? &item : model.find(item.get(props::sheet));
  if (shown == nullptr) return nullptr;
  const Picture picture = picture_of(model, shown->children.empty() ? shown->id : (*shown->children.begin())->id);
  auto image = library_image(picture.file);
  if (image == nullptr || !picture.area) return image;
  return std::make_shared<const Image>(
      image->cropped(picture.area->x, picture.area->y, picture.area->width, picture.area->height));
}

class LibraryPanel : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    if (!std::exchange(asked_, true)) {
      errands_.run(
          [](const std::stop_token&) {
            Pictures pictures;
            for (const LibraryItem& item : library_items()) pictures[item.record] = picture_of_item(*item.record);
            return pictures;
          },
          [this](Pictures pictures) { pictures_ = std::move(pictures); });
    }
    if (pictures_.empty()) return empty_state(icon::library_big, "Opening the library", "");
    draw_shelves();
    ImGui::BeginChild("items");
    const std::string query = lowered(query_);
    const auto columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / px(250)));
    const float width = (ImGui::GetContentRegionAvail().x + px(4)) / static_cast<float>(columns) - px(4);
    int count = 0;
    for (const LibraryItem& item : library_items()) {
      const bool shown = query.empty()
                             ? item.record->parent == shelf_
                             : lowered(fmt::format("{} {}", item.record->title(), item.about)).contains(query);
      if (!shown) continue;
      if (count++ % columns != 0) ImGui::SameLine(0, px(4));
      draw_item(item, {width, px(46)});
    }
    if (count == 0) empty_state(icon::search, "Nothing found", "Try another word.");
    ImGui::EndChild();
  }

 private:
  void draw_shelves() {
    for (const Record* shelf : library_model().top_level()) {
      if (!shelf->is(Family::folder)) continue;
      if (shelf_ == nullptr) shelf_ = shelf;
      if (button(shelf->title(), {.tone = shelf == shelf_ && query_.empty() ? Tone::primary : Tone::plain})) {
        shelf_ = shelf;
        query_.clear();
      }
      ImGui::SameLine(0, px(4));
    }
    ImGui::SetNextItemWidth(std::min(px(200), ImGui::GetContentRegionAvail().x));
    text_field("Search the library", query_, "Search", ImGuiInputTextFlags_EscapeClearsAll);
  }

  void draw_item(const LibraryItem& item, ImVec2 size) {
    const Record& record = *item.record;
    const WithId id(record.id.text());
    const bool clicked = ImGui::InvisibleButton("item", size);
    name_item(record.title(), "library:");
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 at = ImGui::GetItemRectMin();
    const bool hovered = ImGui::IsItemHovered();
    // A drag copies it first, and is then that of the copy.
    const bool dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (ImGui::IsItemActivated()) taken_by_drag_ = false;
    if (dragged && !std::exchange(taken_by_drag_, true) && copy_in(workspace.model(), record) == nullptr) take(record);
    const Record* copy = copy_in(workspace.model(), record);
    if (copy != nullptr) drag_assets(desk, std::span(&copy->id, 1));
    if (hovered) ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, shade::with_alpha(shade::accent, 40), px(5));
    if (!dragged) {
      tooltip(fmt::format("{}\nDrag it into the scene, or click to {}.", item.about,
                          copy != nullptr ? "show the project's copy" : "copy it into the project"));
    }
    if (copy != nullptr) paint_text(at + ImVec2(size.x - px(22), px(5)), icon::check, shade::muted);
    paint_picture(record, at + px(3, 3), px(40));
    paint_text(at + px(50, 5), record.title(), shade::text, size.x - px(76));
    paint_text(at + px(50, 24), item.about, shade::faint, size.x - px(54));
    if (clicked && !taken_by_drag_) copy != nullptr ? show_in_assets(desk, copy->id) : take(record);
  }

  void paint_picture(const Record& record, ImVec2 at, float side) {
    const ImVec2 center = at + ImVec2(side, side) / 2;
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(side, side), shade::line, px(5));
    const auto& image = pictures_.at(&record);
    if (image == nullptr) return paint_centered(center, kind_icon(record), shade::muted);
    const Vec2 size{1.0 * image->width, 1.0 * image->height};
    const double fit = side * 0.92 / std::max(size.x, size.y);
    const Vec2 drawn = size * (fit > 1 ? std::floor(fit) : fit);
    const ImVec2 corner = im({std::round(center.x - drawn.x / 2), std::round(center.y - drawn.y / 2)});
    paint_pixels(desk, image, {{}, size}, corner, corner + im(drawn));
  }

  void take(const Record& record) {
    const Json plan = plan_of({{"command", "use_library"}, {"name", record.title()}});
    Result<> ready = workspace.may_edit();
    for (const std::string& hash : library_files_for(plan)) {
      if (ready)
        ready = workspace.session.add_file(Bytes(library_file(hash).value())).transform([](const std::string&) {});
    }
    if (!ready) return workspace.log.add(Level::error, ready.error().message);
    std::vector<RecordId> selected = workspace.selection.ids();
    if (!workspace.run(plan)) return;
    workspace.selection.set(std::move(selected));
    workspace.log.add(Level::info, fmt::format("{} is now in Assets, in the folder {}.", in_quotes(record.title()),
                                               in_quotes(record.parent->title())));
  }

  Errands errands_{desk.shell.tasks};
  bool asked_ = false;
  bool taken_by_drag_ = false;
  Pictures pictures_;
  const Record* shelf_ = nullptr;
  std::string query_;
};

}  // namespace

std::unique_ptr<Panel> library_panel(Desk& desk) { return std::make_unique<LibraryPanel>(desk); }

}  // namespace troupe::editor
