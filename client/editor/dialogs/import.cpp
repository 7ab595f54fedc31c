// Chooses files to import.
#include "client/editor/dialogs/dialogs.hpp"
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

Result<Listing> list(const fs::path& path) {
  constexpr std::array<std::string_view, 7> importable{".png", ".jpg", ".jpeg", ".tmx", ".tmj", ".json", ".xml"};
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
    const std::string& last = desk_.shell.preferences.import_folder;
    if (desk_.import && !was_open_) {
      typed_ = last.empty() ? platform::home_folder().string() : last;
      focus_path_ = true;
      open(typed_);
    }
    was_open_ = desk_.import;
    if (!begin_dialog("Import", desk_.import, 600)) return;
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
    label("PNG and JPEG images, Tiled maps, or an exported project.json", shade::muted);
    const std::string title = chosen_.size() > 1 ? fmt::format("Import {} files", chosen_.size()) : "Import the file";
    align_right(button_width(title));
    if (button(title, {.tone = Tone::primary, .enabled = !chosen_.empty()})) import_chosen();
    ImGui::EndPopup();
  }

 private:
  void open(const fs::path& path) {
    errands_.cancel();
    errands_.run([path](const std::stop_token&) { return list(path); },
                 [this](Result<Listing> listing) {
                   focus_path_ = true;
                   error_ = listing ? "" : listing.error().message;
                   if (!listing) return;
                   if (!listing->file.empty()) return import({listing->file});
                   listing_ = std::move(*listing);
                   typed_ = listing_.folder.string();
                   chosen_.clear();
                   anchor_ = 0;
                 });
  }

  void import(const std::vector<fs::path>& paths) {
    desk_.importer.add(paths);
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
    if (listing_.entries.empty()) return empty_state(icon::folder, "Nothing here can be imported", "");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listing_.entries.size()), ImGui::GetFrameHeight() + px(1));
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const auto index = static_cast<std::size_t>(row);
        const auto& [name, folder] = listing_.entries[index];
        if (!menu_item(
                name,
                {.glyph = folder ? icon::folder : icon::file, .highlighted = chosen_.contains(index), .closes = false}))
          continue;
        folder ? open(listing_.folder / name) : choose(index);
      }
    }
  }

  void choose(std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2 && chosen_ == std::set{index}) return import_chosen();
    if (io.KeyCtrl && chosen_.erase(index) > 0) return;
    if (!io.KeyCtrl) chosen_.clear();
    if (!io.KeyShift) anchor_ = index;
    for (std::size_t i = std::min(anchor_, index); i <= std::max(anchor_, index); ++i) {
      if (!listing_.entries[i].second) chosen_.insert(i);
    }
  }

  Desk& desk_;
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
