// What the pointer and the keys do.
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr PointerHelp selecting[] = {
    {"Select", "Click"},
    {"Add to the selection", "Shift+click"},
    {"Select an area", "Drag from empty space"},
    {"… from anywhere", "Ctrl+drag"},
    {"Open a prefab, edit points", "Double-click"},
    {"Move", "Drag"},
    {"Move a copy", "Alt+drag"},
    {"Move without snapping", "Hold Ctrl"},
    {"Keep to an axis, angle or ratio", "Hold Shift"},
    {"Scale about the centre", "Hold Alt"},
    {"Nudge by 1, or by 10", "Arrows, Shift+arrows"},
    {"Cancel a drag", "Esc"},
    {"Scrub a number", "Drag it sideways"},
};
constexpr PointerHelp looking[] = {
    {"Pan", "Right or middle drag"}, {"… with the left button", "Space+drag"}, {"Zoom", "Wheel"}};
constexpr PointerHelp shaping[] = {
    {"Add a point while drawing", "Click"},
    {"Take the last one back", "Backspace"},
    {"Finish drawing", "Enter, double-click"},
    {"Keep to 45°", "Hold Shift"},
    {"Move points", "Drag"},
    {"Add a point to an edge", "Drag the edge"},
    {"Remove a point", "Double-click"},
};

struct Line {
  std::string what;
  std::string how;
};
struct Section {
  std::string_view title;
  std::vector<Line> lines;
};

class Shortcuts : public Dialog {
 public:
  explicit Shortcuts(Desk& desk) : desk_(desk) {}

  void draw() override {
    if (!desk_.shortcuts) query_.clear();
    if (!begin_dialog("Keyboard and mouse", desk_.shortcuts, 1180)) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    text_field("Find a shortcut", query_, "Search by what it does, or by key");
    ImGui::BeginChild("sheet", {0, std::min(px(720), ImGui::GetIO().DisplaySize.y - px(160))});
    const std::vector<Section> found = sections();
    found.empty() ? empty_state(icon::search, "Nothing matches", "The command palette has what has no key.")
                  : draw_columns(found);
    ImGui::EndChild();
    ImGui::EndPopup();
  }

 private:
  std::vector<Section> sections() const {
    std::vector<Section> all;
    const std::string query = lowered(query_);
    const auto add = [&](std::string_view title, std::string_view what, std::string_view how) {
      if (!lowered(fmt::format("{} {} {}", title, what, how)).contains(query)) return;
      auto section = std::ranges::find(all, title, &Section::title);
      if (section == all.end()) section = all.insert(all.end(), Section{title});
      section->lines.push_back({std::string(what), std::string(how)});
    };
    for (const auto& [what, how] : selecting) add("Objects", what, how);
    for (const auto& [what, how] : shaping) add("Polygons and paths", what, how);
    for (const Action& action : all_actions()) {
      if (action.keys.empty() || !action.offered(desk_)) continue;
      const bool arranges = action.menu == "Edit/Order" || action.menu == "Edit/Align";
      add(arranges ? "Arrange" : action.menu.substr(0, action.menu.find('/')), action.title, action.shortcut());
    }
    for (const auto& [what, how] : looking) add("View", what, how);
    for (const auto& [what, how] : tile_pointer_help()) add("Painting with the pointer", what, how);
    for (const auto& [what, how] : graph_pointer_help()) add("Graphs", what, how);
    return all;
  }

  /// Each section goes under the column that is shortest so far.
  static void draw_columns(const std::vector<Section>& sections) {
    const float room = ImGui::GetContentRegionAvail().x;
    const auto columns = static_cast<std::size_t>(std::clamp(room / px(350), 1.F, 3.F));
    const float width = room / static_cast<float>(columns);
    const float line_height = ImGui::GetFontSize() + px(6);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    std::vector<float> bottoms(columns, px(6));
    for (const Section& section : sections) {
      const auto shortest = std::ranges::min_element(bottoms);
      ImVec2 at = corner + ImVec2(std::floor(width * static_cast<float>(shortest - bottoms.begin())), *shortest);
      {
        const Strong strong;
        paint_text(at, section.title, shade::accent);
      }
      for (const Line& line : section.lines) {
        at.y += line_height;
        const float keys = width - px(24) - text_width(line.how);
        paint_text(at, line.what, shade::text, keys - px(8));
        paint_text(at + ImVec2(std::floor(keys), 0), line.how, shade::muted);
        name_area("shortcut:" + line.what, at, at + ImVec2(width, line_height));
      }
      *shortest = at.y - corner.y + line_height + px(14);
    }
    ImGui::Dummy({1, std::ranges::max(bottoms)});
  }

  Desk& desk_;
  std::string query_;
};

}  // namespace

std::unique_ptr<Dialog> shortcuts_dialog(Desk& desk) { return std::make_unique<Shortcuts>(desk); }

}  // namespace troupe::editor
