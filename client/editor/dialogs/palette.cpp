// Finds an action, a scene or an object by a few letters of its name.
#include <imgui_internal.h>

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/project/name_index.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t most_records = 50;

/// Lower is better: the whole title, its start, the start of a word, anywhere, then its letters in order. Both are
/// in lower case.
std::optional<int> rank_of(std::string_view text, const std::string& query) {
  if (text.starts_with(query)) return text == query ? -1 : 0;
  if (text.contains(' ' + query)) return 1;
  if (text.contains(query)) return 2;
  std::size_t found = 0;
  for (const char c : text) found += found < query.size() && c == query[found] ? 1 : 0;
  return found == query.size() ? std::optional(3) : std::nullopt;
}

class Palette : public Dialog {
 public:
  explicit Palette(Desk& desk) : desk_(desk) {}

  void draw() override {
    if (std::exchange(desk_.palette, false)) {
      ImGui::OpenPopup("palette");
      query_.clear();
      search();
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, px(90)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(540), screen.x), 0});
    if (!begin_menu("palette")) return;
    keep_keys_here();
    const bool typed = text_field("Palette", query_, "Type a command, or the name of a scene or an object");
    if (typed) search();
    if (const std::optional<Match> chosen = draw_results(typed)) {
      ImGui::CloseCurrentPopup();
      if (chosen->action == nullptr) {
        desk_.workspace.go_to(chosen->record);
      } else if (chosen->action->enabled(desk_)) {
        chosen->action->run(desk_);
      }
    }
    ImGui::EndPopup();
  }

 private:
  struct Match {
    int rank;
    std::string title;
    std::string_view glyph;
    std::string hint;
    const Action* action = nullptr;
    RecordId record;
  };

  void search() {
    const std::string query = lowered(query_);
    results_.clear();
    current_ = 0;
    for (const Action& action : all_actions()) {
      const auto rank = rank_of(lowered(action.title), query);
      if (!rank || !action.offered(desk_) || !action.enabled(desk_) || action.title == "Command palette") continue;
      results_.push_back({*rank, action.title, action.glyph, action.shortcut(), &action});
    }
    if (!query.empty()) add_records(query);
    std::ranges::stable_sort(results_, {}, &Match::rank);
  }

  void add_records(const std::string& query) {
    const std::size_t most = results_.size() + most_records;
    for (const NameIndex::Entry& entry : names_.entries(desk_.workspace)) {
      if (!names_.title(entry).contains(query)) continue;
      const Record& record = *entry.record;
      if (record.is(Family::settings) || record.is(Family::comment)) continue;
      const std::string_view where = record.parent != nullptr ? record.parent->title() : record.kind_name();
      results_.push_back({*rank_of(names_.title(entry), query), std::string(record.title()), kind_icon(record),
                          printable(where, 24), nullptr, record.id});
      if (results_.size() == most) return;
    }
  }

  std::optional<Match> draw_results(bool typed) {
    if (results_.empty()) {
      label("  Nothing matches.", shade::muted);
      return std::nullopt;
    }
    const std::size_t before = current_;
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) current_ = (current_ + 1) % results_.size();
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) current_ = (current_ + results_.size() - 1) % results_.size();
    std::optional<Match> chosen;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)) chosen = results_[current_];
    const float rows = static_cast<float>(std::min<std::size_t>(results_.size(), 12));
    ImGui::BeginChild("results", {0, rows * (ImGui::GetFrameHeight() + px(1))});
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const WithId id(static_cast<int>(i));
      const Match& result = results_[i];
      if (menu_item(result.title, {result.glyph, result.hint, true, i == current_})) chosen = result;
      if (i == current_ && (typed || before != current_)) ImGui::ScrollToItem();
    }
    ImGui::EndChild();
    return chosen;
  }

  Desk& desk_;
  NameIndex names_;
  std::string query_;
  std::vector<Match> results_;
  std::size_t current_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> palette_dialog(Desk& desk) { return std::make_unique<Palette>(desk); }

}  // namespace troupe::editor
