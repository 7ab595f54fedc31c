// Everyone's changes as sentences, newest first, each with a way to revert it.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/byline.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using protocol::Activity;

/// People, agents or both; with a name, just that one.
struct Filter {
  std::optional<bool> agent;
  std::string name;
  friend bool operator==(const Filter&, const Filter&) = default;

  bool passes(const Activity& change) const {
    return (!agent || *agent == static_cast<bool>(change.agent)) && (name.empty() || name == change.author);
  }
  std::string title() const {
    return !name.empty() ? name : !agent ? "Everyone" : *agent ? "Agents only" : "People only";
  }
  std::string_view glyph() const { return !agent ? icon::users : *agent ? icon::bot : icon::user; }
};

/// What stands under a row's byline.
struct Sentence {
  std::string text;
  float wrap;
  float height;

  Sentence(const Activity& change, float row_width)
      : text(printable(change.label)),
        wrap(std::max(px(40), row_width - px(12 + byline_indent))),
        height(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap).y) {}
};

float height_of(const Activity& change, const Sentence& sentence) {
  return sentence.height + px(change.accepted_by.empty() ? 35 : 54);
}

class ActivityList : public Panel {
 public:
  using Panel::Panel;

  bool has_tab() const override { return !workspace.guest(); }

  void draw() override {
    draw_filter();
    draw_notices();
    ImGui::BeginChild("changes");
    ActivityFeed::Sight sight = draw_rows();
    ImGui::EndChild();
    if (const auto wait = feed_.watch(sight, ImGui::GetTime())) redraw_in(*wait);
  }

 private:
  struct Row {
    std::int64_t number;
    float top;
  };

  void draw_filter() {
    if (!begin_dropdown("Whose changes", filter_.title(), ImGui::GetContentRegionAvail().x)) return;
    std::set<Identity> authors;
    for (const auto& [number, entry] : feed_.entries()) authors.insert({bool(entry.change.agent), entry.change.author});
    const auto offer = [&](const Filter& filter) {
      const WithId id(filter.glyph());
      if (menu_item(filter.title(), {.glyph = filter.glyph(), .highlighted = filter == filter_})) filter_ = filter;
    };
    for (const Filter& filter : {Filter{}, Filter{false}, Filter{true}}) offer(filter);
    if (!authors.empty()) ImGui::Separator();
    for (const Identity& author : authors) offer({author.agent, author.name});
    ImGui::EndPopup();
  }

  void draw_notices() {
    if (!workspace.online()) {
      if (!feed_.entries().empty()) paragraph("Offline. This list may be out of date.", shade::warning);
    } else if (!feed_.error().empty()) {
      paragraph(feed_.error(), shade::error);
      if (button("Try again")) feed_.refresh();
    }
    if (feed_.left.empty()) return;
    label("Left as it is", shade::warning);
    name_item("Left as it is");
    align_right(ImGui::GetFrameHeight());
    const bool dismissed = icon_button(icon::x, "Dismiss");
    constexpr std::size_t most_sentences = 200;
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::min(px(160), ImGui::GetContentRegionAvail().y / 2)});
    ImGui::BeginChild("left", {0, 0}, ImGuiChildFlags_AutoResizeY);
    for (const std::string& sentence : feed_.left | std::views::take(most_sentences)) paragraph(sentence);
    if (feed_.left.size() > most_sentences) paragraph(fmt::format("And {} more.", feed_.left.size() - most_sentences));
    ImGui::EndChild();
    ImGui::Separator();
    if (dismissed) feed_.left.clear();
  }

  std::vector<Row>::const_iterator first_in_sight() const {
    const auto below = std::ranges::upper_bound(rows_, ImGui::GetScrollY(), {}, &Row::top);
    return below == rows_.begin() ? below : below - 1;
  }

  /// New rows do not push away what is being read further down.
  void lay_out() {
    const bool same_filter = laid_out_for_ && std::get<Filter>(*laid_out_for_) == filter_;
    const std::tuple inputs{feed_.version(), filter_, kit().scale, ImGui::GetContentRegionAvail().x};
    if (std::exchange(laid_out_for_, inputs) == inputs) return;
    const bool reading = same_filter && ImGui::GetScrollY() > 0 && !rows_.empty();
    const Row kept = reading ? *first_in_sight() : Row{};
    if (!same_filter) ImGui::SetScrollY(0);
    rows_.clear();
    height_ = 0;
    for (const auto& [number, entry] : feed_.entries()) {
      if (!filter_.passes(entry.change)) continue;
      if (number == kept.number && height_ != kept.top) ImGui::SetScrollY(ImGui::GetScrollY() + height_ - kept.top);
      rows_.push_back({number, height_});
      height_ += height_of(entry.change, Sentence(entry.change, ImGui::GetContentRegionAvail().x));
    }
    redraw_in(0);
  }

  ActivityFeed::Sight draw_rows() {
    // Nor do they put another change under a pointer that is about to revert one.
    if (!std::exchange(aiming_, false)) lay_out();
    const float bottom = ImGui::GetScrollY() + ImGui::GetWindowHeight();
    ActivityFeed::Sight sight{.end = bottom + px(200) > height_};
    if (rows_.empty()) {
      draw_empty();
      return sight;
    }
    for (auto row = first_in_sight(); row != rows_.end() && row->top < bottom; ++row) {
      const auto entry = feed_.entries().find(row->number);
      if (entry == feed_.entries().end()) continue;
      sight.numbers.push_back(row->number);
      ImGui::SetCursorPos({0, row->top});
      draw_row(entry->second.change);
    }
    ImGui::SetCursorPos({0, height_});
    feed_.complete() || !workspace.online() ? ImGui::Dummy({0, 0}) : label("Fetching older changes…", shade::faint);
    return sight;
  }

  void draw_empty() {
    if (!workspace.online() && feed_.entries().empty()) {
      empty_state(icon::cloud_off, "Activity is on the server", "It shows when the server is in reach.");
    } else if (!feed_.complete() && workspace.online()) {
      if (feed_.error().empty()) label("Asking the server…", shade::muted);
    } else if (filter_ == Filter{}) {
      empty_state(icon::scroll_text, "No changes yet",
                  "What people and agents change shows here, and can be reverted.");
    } else {
      empty_state(icon::search, "No changes by them", "Choose Everyone above to see all.");
    }
  }

  void draw_row(const Activity& change) {
    const WithId id(std::to_string(change.number));
    const Sentence sentence(change, ImGui::GetContentRegionAvail().x);
    const ListRow row = list_row(change.reverted ? "reverted:" : "change:", change.label, height_of(change, sentence));
    if (row.clicked) workspace.go_to(change.records);
    Byline byline{change.author, static_cast<bool>(change.agent), change.works_for, change.time};
    if (row.hovered) row_tooltip(byline.description());
    // The mark or the buttons take the place of the time.
    const bool offers = !change.reverted && row.hovered && workspace.editable();
    if (offers || change.reverted) byline.time = {};
    float right = row.at.x + row.size.x - px(6);
    if (offers) right = draw_buttons(change, {right + px(4), row.at.y + px(2)});
    if (change.reverted) {
      right -= text_width("Reverted");
      paint_text({right, row.at.y + px(7)}, "Reverted", shade::warning);
    }
    paint_byline(workspace, byline, row.at + px(6, 7), right - row.at.x - px(6));
    const ImVec2 at = row.at + px(6 + byline_indent, 28);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, change.reverted ? shade::faint : shade::text,
                                        sentence.text.c_str(), nullptr, sentence.wrap);
    if (change.accepted_by.empty()) return;
    paint_text(at + ImVec2(0, sentence.height + px(2)), "accepted by " + change.accepted_by, shade::muted,
               sentence.wrap);
  }

  /// Returns where the byline has to end.
  float draw_buttons(const Activity& change, ImVec2 at) {
    const auto next_button = [&](std::string_view glyph, const std::string& name, bool possible) {
      at.x -= ImGui::GetFrameHeight();
      ImGui::SetCursorScreenPos(at);
      const bool pressed = icon_button(glyph, name, {.enabled = possible && feed_.can_revert()});
      aiming_ |= ImGui::IsItemHovered() && !pressed;
      // The second half of a double click may land on another row.
      return pressed && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] < 2;
    };
    const char* name = !workspace.online() ? "Reverting needs the server"
                       : change.revertible ? "Revert this change"
                                           : "An edit by a plain Yjs program cannot be reverted";
    if (next_button(icon::undo_2, name, change.revertible)) feed_.revert(change);
    if (change.agent &&
        next_button(icon::history, fmt::format("Revert all of {}'s changes since this one", change.author), true)) {
      desk.reverting = {change.agent, change.author, parse_utc(change.time)};
    }
    return at.x;
  }

  ActivityFeed& feed_ = desk.activity;
  Filter filter_;
  std::vector<Row> rows_;
  float height_ = 0;
  std::optional<std::tuple<std::uint64_t, Filter, float, float>> laid_out_for_;
  bool aiming_ = false;
};

}  // namespace

std::unique_ptr<Panel> activity_panel(Desk& desk) { return std::make_unique<ActivityList>(desk); }

}  // namespace troupe::editor
