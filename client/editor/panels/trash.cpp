// The records that were deleted, each with what it held, where it was, and a way to bring it back.
#include "client/editor/admin/asker.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/commands/versions.hpp"

namespace troupe::editor {
namespace {

/// By its own name or kind, or by the name of anything that it holds.
bool matches(const Record& top, const std::string& query) {
  bool found = lowered(top.kind_name()) == query;
  walk(top, [&](const Record& record, std::size_t) {
    found = found || lowered(record.title()).contains(query);
    return !found;
  });
  return found;
}

/// "Group with 5 objects: Crate, Barrel, Lamp, …"
std::string contents_of(const Record& top) {
  constexpr std::size_t most_names = 3;
  std::size_t count = 0;
  std::string names;
  walk(top, [&](const Record& record, std::size_t depth) {
    if (depth > 0 && ++count <= most_names) names += (count > 1 ? ", " : "") + printable(record.title(), 30);
    return !top.is(Family::folder) || record.is(Family::folder);
  });
  std::string kind = capitalized(top.kind_name());
  if (count == 0) return kind;
  const std::string_view noun = top.holds_objects() ? "object" : top.is(Family::folder) ? "item" : "part";
  return fmt::format("{} with {}: {}{}", kind, counted(count, noun), names, count > most_names ? ", …" : "");
}

/// "in Level › Holder"
std::string place_of(const Record& record) {
  if (record.parent == nullptr) {
    return record.is(Family::asset) || record.is(Family::folder) ? "in Assets" : "in the project";
  }
  const Record* home = record.parent->home();
  const bool nested = home != nullptr && home != record.parent;
  return fmt::format("in {}{}", nested ? printable(home->title(), 40) + " › " : "",
                     printable(record.parent->title(), 40));
}

class Trash : public Panel {
 public:
  using Panel::Panel;

  bool has_tab() const override { return !workspace.looking_back(); }

  void draw() override {
    gather();
    if (total_ > 0) draw_header();
    if (total_ == 0) {
      empty_state(icon::trash_2, "The trash is empty", "Whatever anyone deletes waits here, to be restored.");
    } else if (rows_.empty()) {
      empty_state(icon::search, "Nothing matches", "Search by name or by kind.");
    } else {
      draw_rows();
    }
    asker_.draw();
  }

 private:
  struct Row {
    const Record* record;
    /// Worked out when the row is first seen.
    std::string contents;
  };

  void gather() {
    const std::pair inputs{workspace.tree_revision(), query_};
    if (std::exchange(gathered_from_, inputs) == inputs) return;
    const std::vector<const Record*> all = trash_of(workspace.model());
    const std::string query = lowered(query_);
    total_ = all.size();
    rows_.clear();
    for (const Record* record : all) {
      if (query.empty() || matches(*record, query)) rows_.push_back({record});
    }
  }

  void draw_header() {
    const bool empties = workspace.owns();
    const bool roomy = ImGui::GetContentRegionAvail().x > px(320);
    const float taken = !empties ? 0 : roomy ? button_width("Empty the trash…", true) : ImGui::GetFrameHeight();
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - taken - px(6), px(40), px(260)));
    if (text_field("Search the trash", query_, "Search", ImGuiInputTextFlags_EscapeClearsAll)) gather();
    if (!empties) return;
    align_right(taken);
    const bool possible = desk.storage.can_free();
    const bool pressed = roomy ? button("Empty the trash…", {Tone::plain, icon::trash_2, 0, possible})
                               : icon_button(icon::trash_2, "Empty the trash…", {.enabled = possible});
    if (roomy && !workspace.in_reach()) tooltip("Emptying the trash needs the server");
    if (!pressed) return;
    asker_.warn(
        "Empty the trash",
        fmt::format("Remove {} for everyone? Snapshots keep their own copies.", counted(total_, "deleted item")),
        "Remove for good", [this] { desk.storage.free({.trash = true}); });
  }

  void draw_rows() {
    RecordId chosen;
    ImGui::BeginChild("deleted");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    // In a side dock the details go under the name.
    const bool wide = ImGui::GetWindowWidth() > px(520);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), px(wide ? 30 : 46));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        Row& row = rows_[static_cast<std::size_t>(i)];
        if (draw_row(row, wide)) chosen = row.record->id;
      }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (chosen && workspace.run(plan_of({{"command", "restore"}, {"ids", JsonArray(1, Json(chosen.text()))}}))) {
      workspace.go_to(chosen);
    }
  }

  /// Returns whether it is to be restored.
  bool draw_row(Row& entry, bool wide) {
    const Record& record = *entry.record;
    const WithId id(record.id.text());
    if (entry.contents.empty()) entry.contents = contents_of(record);
    const std::string place = place_of(record);
    const ListRow row = list_row("deleted:", record.title(), px(wide ? 30 : 46));
    if (row.hovered) row_tooltip(fmt::format("{}\n{}\nIt was {}.", printable(record.title()), entry.contents, place));
    const float room = row.size.x - px(36) - (workspace.editable() ? button_width("Restore") : 0);
    const ImVec2 at = row.at + px(30, 6);
    paint_text(row.at + px(6, 6), kind_icon(record), shade::muted);
    paint_text(at, record.title(), shade::text, wide ? room * 0.26F : room);
    if (wide) {
      paint_text(at + ImVec2(room * 0.28F, 0), entry.contents, shade::muted, room * 0.42F);
      paint_text(at + ImVec2(room * 0.72F, 0), place, shade::faint, room * 0.28F);
    } else {
      paint_text(at + px(0, 18), fmt::format("{} · {}", place, entry.contents), shade::muted, room);
    }
    if (!workspace.editable()) return false;
    ImGui::SetCursorScreenPos(row.at + ImVec2(row.size.x - button_width("Restore") - px(1),
                                              std::floor((row.size.y - ImGui::GetFrameHeight()) / 2)));
    const bool pressed = button("Restore", {row.hovered ? Tone::primary : Tone::quiet});
    name_item(record.title(), "restore:");
    ImGui::SetCursorScreenPos(row.at);
    ImGui::Dummy({0, row.size.y});
    // The second half of a double click would land on the next row.
    return pressed && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] < 2;
  }

  std::string query_;
  std::vector<Row> rows_;
  std::size_t total_ = 0;
  std::optional<std::pair<std::uint64_t, std::string>> gathered_from_;
  Asker asker_{Caller{desk.shell.tasks, desk.user.login}};
};

}  // namespace

std::unique_ptr<Panel> trash_panel(Desk& desk) { return std::make_unique<Trash>(desk); }

}  // namespace troupe::editor
