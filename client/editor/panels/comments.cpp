// Every thread of the project, newest first.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/byline.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

class CommentList : public Panel {
 public:
  using Panel::Panel;

  std::size_t badge() const override { return desk.comments.unresolved(); }
  bool has_tab() const override { return !workspace.looking_back(); }

  void draw() override {
    draw_filter();
    Comments& comments = desk.comments;
    const std::pair inputs{comments.version(), comments.showing_resolved};
    if (std::exchange(listed_for_, inputs) != inputs) {
      listed_.clear();
      for (const Thread& thread : comments.threads() | std::views::reverse) {
        if (thread.comment->get(props::resolved) == comments.showing_resolved) listed_.push_back(&thread);
      }
    }
    if (listed_.empty()) return draw_empty();
    ImGui::BeginChild("threads");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), px(72) + ImGui::GetStyle().ItemSpacing.y);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(*listed_[static_cast<std::size_t>(i)]);
    }
    ImGui::EndChild();
  }

 private:
  void draw_filter() {
    for (const bool resolved : {false, true}) {
      const Tone tone = resolved == desk.comments.showing_resolved ? Tone::plain : Tone::quiet;
      if (button(resolved ? "Resolved" : "Open", {tone})) desk.comments.showing_resolved = resolved;
      ImGui::SameLine(0, px(2));
    }
    align_right(2 * ImGui::GetFrameHeight());
    const Action& pins = action_named("Show comment pins");
    const bool hidden = desk.comments.pins_hidden;
    if (icon_button(hidden ? icon::eye_off : icon::eye, hidden ? "Show the pins" : "Hide the pins",
                    {pins.shortcut()})) {
      pins.run(desk);
    }
    ImGui::SameLine(0, 0);
    action_button(desk, "Add a comment");
  }

  void draw_empty() {
    if (desk.comments.showing_resolved) {
      return empty_state(icon::circle_check, "Nothing is resolved yet", "A thread moves here when it is resolved.");
    }
    empty_state(icon::message_circle, "No open comments",
                workspace.editable() ? "Press C, then click an object or a point. Agents read and answer comments too."
                                     : "What editors and agents write shows here.");
  }

  void draw_row(const Thread& thread) {
    const Record& comment = *thread.comment;
    const WithId id(comment.id.text());
    const Text text = comment.get(props::remark);
    const ListRow row = list_row("thread:", printable(text, 60), px(72), workspace.open_thread == comment.id);
    if (row.clicked) workspace.go_to(comment.id);
    const Byline byline = Byline::of(comment);
    if (row.hovered) row_tooltip(fmt::format("{}\n\n{}", printable(text, 400), byline.description()));
    const float width = row.size.x - px(12);
    paint_byline(workspace, byline, row.at + px(6, 7), width);
    const ImVec2 at = row.at + px(6 + byline_indent, 28);
    paint_text(at, text, shade::text, width - px(byline_indent));
    const std::size_t count = thread.replies.size();
    const std::string replies = count == 0 ? "" : fmt::format("{} {} · ", count, count == 1 ? "reply" : "replies");
    paint_text(at + px(0, 20), replies + whereabouts(thread.target), shade::faint, width - px(byline_indent));
  }

  std::vector<const Thread*> listed_;
  std::optional<std::pair<std::uint64_t, bool>> listed_for_;
};

}  // namespace

std::unique_ptr<Panel> comments_panel(Desk& desk) { return std::make_unique<CommentList>(desk); }

}  // namespace troupe::editor
