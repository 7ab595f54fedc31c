#include "client/editor/art/dialogs.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/play/typed_path.hpp"
#include "client/editor/tabs/texture/slicer.hpp"
#include "client/editor/tabs/texture/tools.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art_export.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {

void ArtDialogs::draw(Desk& desk, const Record& art) {
  if (begin_dialog("Resize the canvas", desk.art->resizing, 320)) {
    draw_resize(desk, art);
    ImGui::EndPopup();
  }
  if (begin_dialog("Export the art", desk.art->exporting, 460)) {
    draw_export(desk, art);
    ImGui::EndPopup();
  }
}

void ArtDialogs::draw_resize(Desk& desk, const Record& art) {
  if (ImGui::IsWindowAppearing()) size_ = art.get(props::canvas_size);
  whole_numbers("Size", {{"Width", &size_.x}, {"Height", &size_.y}}, 1);
  paragraph("What stays where it is:");
  anchor_ = anchor_buttons(anchor_).value_or(anchor_);
  paragraph("Pixels that fall outside are kept, and show again when it grows.", shade::faint);
  const Result<> fits = art::check_extent(size_.x, size_.y, 1, art::PixelArt(art).frames.size());
  if (!fits) paragraph(fits.error().message, shade::error);
  const Answer answer = answer_buttons("Resize", {.tone = Tone::primary, .enabled = fits.has_value()});
  if (answer == Answer::none) return;
  desk.art->resizing = false;
  if (answer == Answer::yes && desk.workspace.run(plan_of({{"command", "resize_pixel_art"},
                                                           {"id", art.id.text()},
                                                           {"size", to_json(size_)},
                                                           {"anchor", to_json(anchor_)}})))
    desk.workspace.frame_scene();
}

void ArtDialogs::draw_export(Desk& desk, const Record& art) {
  const bool vectors = art.is("vectorart");
  if (ImGui::IsWindowAppearing()) {
    std::string name = printable(art.title(), 60);
    std::ranges::replace(name, '/', '-');
    if (path_.empty()) path_ = fmt::format("~/{}.{}", name, vectors ? "svg" : "png");
    error_.clear();
    ImGui::SetKeyboardFocusHere();
  }
  const bool entered = text_field("File", path_, "", ImGuiInputTextFlags_EnterReturnsTrue);
  paragraph(vectors
                ? "End it with .svg for the shapes, or .png for a picture."
                : "End it with .png for a sheet of all frames, with a .json beside it if there are several, or with "
                  ".gpl for the palette.");
  std::error_code ignored;
  const bool replaces = std::filesystem::exists(typed_path(path_), ignored);
  if (!error_.empty()) paragraph(error_, shade::error);
  const Answer answer = answer_buttons(replaces ? "Replace the file" : "Export", {Tone::primary});
  if (answer == Answer::no) desk.art->exporting = false;
  if (answer != Answer::yes && (!entered || replaces)) return;
  const auto written = export_art(desk.workspace.model(), art, typed_path(path_), desk.workspace.images.source());
  error_ = written ? "" : written.error().message;
  desk.art->exporting = !written;
  for (const std::filesystem::path& path : written.value_or(std::vector<std::filesystem::path>()))
    desk.workspace.log.add(Level::info, fmt::format("Wrote {}.", printable(path.string(), 300)));
}

}  // namespace troupe::editor
