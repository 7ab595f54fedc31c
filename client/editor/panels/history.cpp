// The project's snapshots, and for the open one its comparison and the ways to restore from it.
#include "client/editor/admin/asker.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/difference_list.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using protocol::Snapshot;

std::string_view glyph_of(const Snapshot& snapshot) { return snapshot.automatic ? icon::history : icon::bookmark; }

std::string details_of(const Snapshot& snapshot) {
  return fmt::format("{} · {} · {}", relative_time(snapshot.time),
                     snapshot.author.empty() ? "the server" : snapshot.author, protocol::size_text(snapshot.bytes));
}

std::string description_of(const Snapshot& snapshot) {
  return fmt::format("{}\n\nTaken {}{}\n{}, {}{}", printable(snapshot.name), local_time(snapshot.time),
                     snapshot.author.empty() ? "" : " by " + snapshot.author,
                     counted(static_cast<std::size_t>(snapshot.record_count), "record"),
                     protocol::size_text(snapshot.bytes),
                     snapshot.automatic ? "\nAutomatic snapshots are thinned out with age. Rename it to keep it." : "");
}

class HistoryList : public Panel {
 public:
  using Panel::Panel;

  bool has_tab() const override { return !workspace.guest(); }

  void draw() override {
    if (std::exchange(drawn_in_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) snapshots_.refresh();
    if (const auto opened = lookback_.opened()) {
      draw_opened(*opened);
    } else {
      draw_list();
    }
    asker_.draw();
    if (const auto wait = snapshots_.watch(ImGui::GetTime())) redraw_in(*wait);
  }

 private:
  void draw_list() {
    if (workspace.editable()) draw_taking();
    const auto& list = snapshots_.list();
    if (!workspace.in_reach()) {
      return empty_state(icon::cloud_off, "History is on the server", "It shows when the server is in reach.");
    }
    if (!snapshots_.error().empty()) {
      paragraph(snapshots_.error(), shade::error);
      if (button("Try again")) snapshots_.refresh();
    }
    if (!list) return label(snapshots_.error().empty() ? "Asking the server…" : "", shade::muted);
    if (list->empty()) {
      return empty_state(icon::history, "No snapshots yet",
                         "A snapshot keeps the project as it is, to look at, compare and restore later.");
    }
    for (const bool named : {false, true}) {
      if (named) ImGui::SameLine(0, px(2));
      if (button(named ? "Named" : "All", {named == named_only_ ? Tone::plain : Tone::quiet})) named_only_ = named;
    }
    ImGui::BeginChild("snapshots");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const Snapshot& snapshot : *list) {
      if (named_only_ && snapshot.automatic) continue;
      const bool needed = renaming_ == snapshot.id || ImGui::IsRectVisible({1, px(48)});
      needed ? draw_row(snapshot) : ImGui::Dummy({0, px(48)});
    }
    ImGui::PopStyleVar();
    if (named_only_ && std::ranges::all_of(*list, &Snapshot::automatic)) {
      empty_state(icon::bookmark, "No named snapshots", "Take one above, or rename an automatic one.");
    }
    ImGui::EndChild();
  }

  void draw_taking() {
    const std::string_view caption = snapshots_.taking() ? "Taking…" : "Take";
    ImGui::SetNextItemWidth(-button_width(caption, true) - px(4));
    if (std::exchange(desk.naming_snapshot, false)) ImGui::SetKeyboardFocusHere();
    const bool entered = text_field("Snapshot name", name_, "Name a snapshot", ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine(0, px(4));
    const bool pressed = button(caption, {Tone::primary, icon::camera, 0, snapshots_.can_take()});
    tooltip(workspace.online() ? "Keep the project as it is now" : "A snapshot needs all edits to be on the server");
    if (!(pressed || entered) || !snapshots_.can_take()) return;
    snapshots_.take(name_.empty() ? local_time(utc_text(utc_now())) : name_);
    name_.clear();
  }

  void draw_row(const Snapshot& snapshot) {
    const WithId id(snapshot.id.text());
    const ListRow row = list_row("snapshot:", snapshot.name, px(48));
    if (row.hovered && !renaming_) row_tooltip(description_of(snapshot));
    paint_text(row.at + px(6, 6), glyph_of(snapshot), snapshot.automatic ? shade::faint : shade::accent);
    paint_text(row.at + px(30, 26), details_of(snapshot), shade::faint, row.size.x - px(34));
    if (renaming_ == snapshot.id) {
      draw_name_field(snapshot, row.at + px(24, 2));
    } else {
      const float right = row.at.x + row.size.x - px(2);
      const float end = row.hovered && workspace.editable() ? draw_buttons(snapshot, {right, row.at.y + px(2)}) : right;
      paint_text(row.at + px(30, 6), snapshot.name, snapshot.automatic ? shade::muted : shade::text,
                 end - row.at.x - px(30));
      if (row.clicked) lookback_.open(snapshot);
    }
    ImGui::SetCursorScreenPos(row.at);
    ImGui::Dummy({0, row.size.y});
  }

  /// Returns where the name has to end.
  float draw_buttons(const Snapshot& snapshot, ImVec2 at) {
    const auto next_button = [&](std::string_view glyph, std::string_view name) {
      at.x -= ImGui::GetFrameHeight();
      ImGui::SetCursorScreenPos(at);
      return icon_button(glyph, name);
    };
    if (workspace.owns() && next_button(icon::trash_2, "Delete this snapshot")) {
      asker_.warn("Delete a snapshot", fmt::format("Delete the snapshot {} for everyone?", in_quotes(snapshot.name)),
                  "Delete it", [this, snapshot] { snapshots_.remove(snapshot); });
    }
    if (next_button(icon::pencil, "Rename this snapshot")) {
      renaming_ = snapshot.id;
      new_name_ = snapshot.name;
      focus_name_ = true;
    }
    return at.x;
  }

  void draw_name_field(const Snapshot& snapshot, ImVec2 at) {
    ImGui::SetCursorScreenPos(at);
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(6, 4));
    const bool entered = text_field("New snapshot name", new_name_, "",
                                    ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemDeactivated()) return;
    renaming_ = {};
    if (!new_name_.empty() && (entered || new_name_ != snapshot.name)) snapshots_.rename(snapshot.id, new_name_);
  }

  void draw_opened(const Snapshot& snapshot) {
    if (button("All snapshots", {Tone::quiet, icon::arrow_left})) return lookback_.close();
    ImGui::Indent(px(6));
    {
      const Strong strong;
      paragraph(printable(snapshot.name), shade::text);
    }
    paragraph(details_of(snapshot));
    tooltip(description_of(snapshot));
    gap(0);
    const float width = std::max(px(40), ImGui::GetContentRegionAvail().x - px(6));
    if (workspace.session.editable()) draw_restoring(width);
    draw_comparing(snapshot, width);
    if (lookback_.compared()) {
      draw_comparison();
    } else if (workspace.session.editable()) {
      gap(0);
      paragraph("Look around as usual. To restore one object, select it first.", shade::faint);
    }
    ImGui::Unindent(px(6));
  }

  void draw_restoring(float width) {
    const bool pressed = button("Restore…", {Tone::primary, icon::archive_restore, width, lookback_.can_restore()});
    if (!begin_menu_below("restore", pressed)) return;
    restore_items(desk);
    ImGui::EndPopup();
  }

  void draw_comparing(const Snapshot& opened, float width) {
    const auto other = lookback_.compared();
    const bool swaps = other && other->id;
    const std::string caption = !other ? "Compare with…" : "Compared with " + (swaps ? in_quotes(other->name) : "now");
    if (begin_dropdown("Compare with", caption, swaps ? width - ImGui::GetFrameHeight() : width)) {
      if (other && menu_item("Stop comparing", {icon::x})) lookback_.compare_with(std::nullopt);
      if (menu_item("Now", {icon::circle_dot})) lookback_.compare_with(Snapshot{});
      if (snapshots_.list()) offer_others(opened, *snapshots_.list());
      ImGui::EndPopup();
    }
    if (!swaps) return;
    ImGui::SameLine(0, 0);
    if (!icon_button(icon::arrow_right_left, "Swap the two")) return;
    lookback_.open(*other);
    lookback_.compare_with(opened);
  }

  void offer_others(const Snapshot& opened, std::span<const Snapshot> all) {
    for (const Snapshot& snapshot : all) {
      const WithId id(snapshot.id.text());
      if (snapshot.id != opened.id && menu_item(snapshot.name, {glyph_of(snapshot), relative_time(snapshot.time)})) {
        lookback_.compare_with(snapshot);
      }
    }
  }

  void draw_comparison() {
    const Ghost* ghost = lookback_.shown() ? desk.review.ghost() : nullptr;
    if (!lookback_.comparison_error().empty()) {
      paragraph(lookback_.comparison_error(), shade::error);
      if (button("Try again")) return lookback_.compare_with(lookback_.compared());
    } else if (ghost == nullptr) {
      label("Comparing…", shade::muted);
    }
    if (ghost == nullptr) return;
    const std::size_t count = ghost->differences().size();
    const std::string summary = count == 0 ? "No differences" : counted(count, "difference");
    label(summary, shade::muted);
    name_item(summary);
    const Difference* clicked = draw_differences(*ghost);
    if (clicked == nullptr) return;
    desk.review.go_to(*clicked);
    // What is selected can be inspected as it was, and restored.
    if (desk.review.visited_scene()) return;
    const bool was_there = workspace.model().find_live(clicked->id) != nullptr;
    workspace.selection.set(was_there ? std::vector{clicked->id} : std::vector<RecordId>{});
  }

  Snapshots& snapshots_ = desk.snapshots;
  Lookback& lookback_ = desk.lookback;
  int drawn_in_ = 0;
  std::string name_;
  bool named_only_ = false;
  protocol::SnapshotId renaming_;
  std::string new_name_;
  bool focus_name_ = false;
  Asker asker_{Caller{desk.shell.tasks, desk.user.login}};
};

}  // namespace

std::unique_ptr<Panel> history_panel(Desk& desk) { return std::make_unique<HistoryList>(desk); }

}  // namespace troupe::editor
