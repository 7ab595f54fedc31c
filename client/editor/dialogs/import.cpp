// Chooses files or a folder to import, or one file for whoever asked through `Desk::picking`.
#include "core/formats/import.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/dialogs/import_card.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/shell/platform.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

struct Listing {
  fs::path folder;
  /// Folders first, each in order of name. True for a folder.
  std::vector<std::pair<std::string, bool>> entries;
  /// Set when the path was that of a file.
  fs::path file;
};

constexpr std::array<std::string_view, 3> image_extensions{".png", ".jpg", ".jpeg"};

std::string_view glyph_of(const fs::path& file) {
  const std::string extension = lowered(file.extension().string());
  const auto among = [&](std::initializer_list<std::string_view> some) {
    return std::ranges::contains(some, extension);
  };
  if (std::ranges::contains(image_extensions, extension)) return icon::image;
  if (among({".aseprite", ".ase"})) return icon::film;
  if (among({".ttf", ".otf", ".fnt"})) return icon::type;
  return among({".tmx", ".tmj", ".ldtk", ".world", ".tiled-project"}) ? icon::map : icon::file;
}

Result<Listing> list(const fs::path& path, std::span<const std::string_view> importable) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return Listing{path.parent_path(), {}, path};
  Listing listing{fs::weakly_canonical(path, error)};
  for (fs::directory_iterator at(path, error); !error && at != fs::directory_iterator(); at.increment(error)) {
    std::error_code unreadable;
    const bool folder = at->is_directory(unreadable);
    const std::string name = at->path().filename().string();
    if (name.starts_with('.')) continue;
    if (folder || std::ranges::contains(importable, lowered(at->path().extension().string()))) {
      listing.entries.emplace_back(name, folder);
    }
  }
  if (error) return fail("Cannot open {}: {}.", printable(path.string()), lowered(error.message()));
  std::ranges::sort(listing.entries, {},
                    [](const auto& entry) { return std::pair(!entry.second, lowered(entry.first)); });
  return listing;
}

class ImportDialog : public Dialog {
 public:
  explicit ImportDialog(Desk& desk) : desk_(desk), errands_(desk.shell.tasks) {}

  void draw() override {
    card_.draw(desk_.importer);
    if (!desk_.import) desk_.picking.reset();
    const std::string& last = desk_.shell.preferences.import_folder;
    if (desk_.import && !was_open_) {
      typed_ = last.empty() ? platform::home_folder().string() : last;
      focus_path_ = true;
      listing_ = {};
      chosen_.clear();
      open(typed_);
    }
    was_open_ = desk_.import;
    if (desk_.import) title_ = desk_.picking ? desk_.picking->title : "Import";
    if (!begin_dialog(title_.c_str(), desk_.import, 600)) return;
    if (icon_button(icon::arrow_up, "Up one folder")) open(listing_.folder.parent_path());
    ImGui::SameLine();
    if (std::exchange(focus_path_, false) && !ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
    if (text_field("Path", typed_, "A folder or a file",
                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
      open(typed_.starts_with("~/") ? platform::home_folder() / typed_.substr(2) : listing_.folder / typed_);
    }
    ImGui::BeginChild("files", {0, std::min(px(330), ImGui::GetIO().DisplaySize.y / 2)}, ImGuiChildFlags_Borders);
    draw_entries();
    ImGui::EndChild();
    if (!error_.empty()) paragraph(error_, shade::error);
    desk_.picking ? draw_picking_foot() : draw_foot();
    ImGui::EndPopup();
  }

 private:
  void draw_foot() {
    paragraph("Tiled, LDtk and Aseprite files, PNG, JPEG and SVG images, fonts, sounds, or an exported project.");
    constexpr std::string_view whole = "Import this folder";
    const std::string title = chosen_.size() > 1 ? fmt::format("Import {} files", chosen_.size()) : "Import the file";
    ImGui::Dummy({0, 0});
    align_right(button_width(whole) + ImGui::GetStyle().ItemSpacing.x + button_width(title));
    if (button(whole, {.enabled = !listing_.entries.empty()})) import({listing_.folder});
    tooltip("All that can be imported here and in the folders below, as one step");
    ImGui::SameLine();
    if (button(title, {.tone = Tone::primary, .enabled = !chosen_.empty()})) import_chosen();
  }

  void draw_picking_foot() {
    const std::string verb = desk_.picking->verb;
    label(desk_.picking->wanted, shade::muted);
    align_right(button_width(verb));
    if (button(verb, {.tone = Tone::primary, .enabled = !chosen_.empty()})) import_chosen();
  }

  void open(const fs::path& path) {
    errands_.cancel();
    errands_.run([path, importable = desk_.picking ? desk_.picking->extensions
                                                   : std::ranges::to<std::vector>(importable_extensions())](
                     const std::stop_token&) { return list(path, importable); },
                 [this](Result<Listing> listing) {
                   focus_path_ = true;
                   error_ = listing ? "" : listing.error().message;
                   if (!listing || !desk_.import) return;
                   if (!listing->file.empty()) return import({listing->file});
                   listing_ = std::move(*listing);
                   typed_ = listing_.folder.string();
                   chosen_.clear();
                   anchor_ = 0;
                 });
  }

  void import(const std::vector<fs::path>& paths) {
    if (desk_.picking) {
      desk_.picking->take(paths.front());
    } else {
      desk_.importer.add(paths, {}, desk_.folder);
    }
    const std::string folder = paths.front().parent_path().string();
    if (is_storable_text(folder)) desk_.shell.preferences.import_folder = folder;
    desk_.import = false;
  }

  void import_chosen() {
    std::vector<fs::path> paths;
    paths.reserve(chosen_.size());
    for (const std::size_t index : chosen_) paths.push_back(listing_.folder / listing_.entries[index].first);
    import(paths);
  }

  void draw_entries() {
    if (listing_.entries.empty())
      return empty_state(icon::folder, desk_.picking ? "No such files here" : "Nothing here can be imported",
                         "Go up a folder, or type a path.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listing_.entries.size()), ImGui::GetFrameHeight() + px(1));
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const auto index = static_cast<std::size_t>(row);
        const auto& [name, folder] = listing_.entries[index];
        if (!menu_item(name, {.glyph = folder ? icon::folder : glyph_of(name),
                              .highlighted = chosen_.contains(index),
                              .closes = false}))
          continue;
        folder ? open(listing_.folder / name) : choose(index);
      }
    }
  }

  void choose(std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2 && chosen_ == std::set{index}) return import_chosen();
    if (desk_.picking) {
      chosen_ = {index};
      return;
    }
    if (io.KeyCtrl && chosen_.erase(index) > 0) return;
    if (!io.KeyCtrl) chosen_.clear();
    if (!io.KeyShift) anchor_ = index;
    for (std::size_t i = std::min(anchor_, index); i <= std::max(anchor_, index); ++i) {
      if (!listing_.entries[i].second) chosen_.insert(i);
    }
  }

  Desk& desk_;
  ImportCard card_;
  /// Outlasts `Desk::picking`, so that the dialog that was opened is the one that closes.
  std::string title_ = "Import";
  bool was_open_ = false;
  bool focus_path_ = false;
  Listing listing_;
  std::string typed_;
  std::string error_;
  std::set<std::size_t> chosen_;
  std::size_t anchor_ = 0;
  Errands errands_;
};

}  // namespace

std::unique_ptr<Dialog> import_dialog(Desk& desk) { return std::make_unique<ImportDialog>(desk); }

}  // namespace troupe::editor
