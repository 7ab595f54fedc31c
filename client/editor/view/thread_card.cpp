#include "client/editor/view/thread_card.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/byline.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t replies_at_once = 50;

bool blank(std::string_view text) { return text.find_first_not_of(" \t\r\n") == std::string_view::npos; }

}  // namespace

void ThreadCard::draw(const Box& area, std::optional<Vec2> anchor) {
  const Record* comment = workspace_.model().find_live(workspace_.open_thread);
  // A thread that has a pin in another scene was left behind there.
  if (comment != nullptr && !anchor) {
    const Thread thread = thread_of(workspace_.model(), *comment);
    if (thread.scene != nullptr && thread.target->live() && thread.scene != workspace_.scene()) comment = nullptr;
  }
  if (comment == nullptr) workspace_.open_thread = shown_thread_ = {};
  if (comment != nullptr || !comments_.new_spot) shown_spot_.reset();
  if (comment == nullptr && !comments_.new_spot) return;

  const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false) && (typing_ || !desk_.keys_taken);
  position(area, anchor);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, shade::raised);
  ImGui::PushStyleColor(ImGuiCol_Border, shade::faint);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 8));
  ImGui::Begin("thread", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor(2);
  typing_ = false;
  comment != nullptr ? draw_thread(*comment, static_cast<float>(area.size().y)) : draw_new();
  // The window takes its height from the frame before.
  const Vec2 size{ImGui::GetWindowWidth(), ImGui::GetCursorPosY()};
  if (std::exchange(size_, size) != size) redraw_in(0);
  ImGui::End();
  if (escaped) close();
}

void ThreadCard::close() {
  if (!std::exchange(workspace_.open_thread, {})) comments_.new_spot.reset();
}

void ThreadCard::position(const Box& area, std::optional<Vec2> anchor) const {
  const double width = px(320);
  Vec2 at = anchor ? *anchor + vec(px(36, -30)) : Vec2{area.max.x, area.min.y};
  if (anchor && at.x + width > area.max.x) at.x = anchor->x - width - px(10);
  const Box room = area.grown(-px(8));
  at = {std::max(room.min.x, std::min(at.x, room.max.x - width)),
        std::max(room.min.y, std::min(at.y, room.max.y - size_.y))};
  ImGui::SetNextWindowPos(im(at));
  ImGui::SetNextWindowSize({static_cast<float>(width), 0});
}

bool ThreadCard::draw_writing(std::string_view name, std::string& text, std::string_view hint, bool focus) {
  if (focus) ImGui::SetKeyboardFocusHere();
  const bool entered = text_area(name, text, hint);
  typing_ |= ImGui::IsItemActive();
  return entered && !blank(text);
}

void ThreadCard::draw_new() {
  label("Comment " + whereabouts(workspace_.model().find(comments_.new_spot->on)), shade::muted);
  const bool fresh = std::exchange(shown_spot_, comments_.new_spot->at) != comments_.new_spot->at;
  const bool entered = draw_writing("New comment", comments_.new_text, "Enter sends, Shift+Enter starts a line", fresh);
  const Answer answer = answer_buttons("Comment", {.tone = Tone::primary, .enabled = !blank(comments_.new_text)});
  if (entered || answer == Answer::yes) {
    comments_.post();
  } else if (answer == Answer::no) {
    comments_.new_text.clear();
    comments_.new_spot.reset();
  }
}

void ThreadCard::draw_thread(const Record& comment, float room) {
  const WithId id(comment.id.text());
  const std::vector<const Record*> replies = thread_of(workspace_.model(), comment).replies;
  const bool fresh = std::exchange(shown_thread_, comment.id) != comment.id;
  if (fresh) {
    most_replies_ = replies_at_once;
    deleting_ = {};
  }
  if (std::exchange(shown_replies_, replies.size()) < replies.size() || fresh) scroll_frames_ = 3;
  draw_header(comment);

  ImGui::BeginChild("messages", {0, std::clamp(messages_height_, px(20), std::max(px(80), room - px(190)))});
  draw_message(comment);
  const std::size_t earlier = replies.size() - std::min(replies.size(), most_replies_);
  if (earlier > 0 && button(fmt::format("Show earlier replies ({})", earlier))) most_replies_ += replies_at_once;
  for (const Record* reply : std::span(replies).subspan(earlier)) draw_message(*reply);
  if (const float height = ImGui::GetCursorPosY(); std::exchange(messages_height_, height) != height) redraw_in(0);
  if (scroll_frames_ > 0) {
    --scroll_frames_;
    ImGui::SetScrollHereY(1);
    redraw_in(0);
  }
  ImGui::EndChild();
  if (!workspace_.editable()) return;

  std::string& text = replies_[comment.id];
  bool send = draw_writing("Reply", text, "Reply", std::exchange(focus_reply_, {}) == comment.id);
  if (!blank(text)) {
    const Answer answer = answer_buttons("Send", {Tone::primary}, "Discard");
    send |= answer == Answer::yes;
    if (answer == Answer::no) text.clear();
  }
  if (send && comments_.reply(comment, text)) {
    text.clear();
    focus_reply_ = comment.id;
  }
}

void ThreadCard::draw_header(const Record& comment) {
  const bool resolved = comment.get(props::resolved);
  const float buttons = ImGui::GetFrameHeight() * (workspace_.editable() ? 2 : 1);
  const std::string where = whereabouts(workspace_.model().find(comment.get(props::pinned_to)));
  paint_text(ImGui::GetCursorScreenPos() + px(0, 5), resolved ? "Resolved, " + where : capitalized(where),
             resolved ? shade::good : shade::muted, ImGui::GetContentRegionAvail().x - buttons);
  ImGui::Dummy({0, 0});
  align_right(buttons);
  if (workspace_.editable()) {
    if (icon_button(resolved ? icon::rotate_ccw : icon::circle_check, resolved ? "Reopen" : "Resolve")) {
      comments_.set_resolved(comment, !resolved);
      if (!resolved) close();
    }
    ImGui::SameLine(0, 0);
  }
  if (icon_button(icon::x, "Close the thread", {.shortcut = "Esc"})) close();
}

void ThreadCard::draw_message(const Record& message) {
  const WithId id(message.id.text());
  const Byline byline = Byline::of(message);
  const std::string name = printable(message.get(props::remark), 60);
  const bool own = workspace_.editable() && !byline.agent && byline.name == workspace_.session.account();
  const float width = ImGui::GetContentRegionAvail().x - (own ? 2 * ImGui::GetFrameHeight() + px(4) : 0);
  paint_byline(workspace_, byline, ImGui::GetCursorScreenPos() + px(0, 5), width);
  ImGui::InvisibleButton("byline", {std::max(1.F, width), ImGui::GetFrameHeight()});
  name_item(name, byline.agent ? "agent-message:" : "message:");
  tooltip(byline.description());
  if (own) {
    ImGui::SameLine(0, px(4));
    if (icon_button(icon::pencil, "Edit this", {.color = shade::faint})) {
      rewordings_.emplace(message.id, message.get(props::remark));
      focus_rewording_ = message.id;
    }
    name_item(name, "edit:");
    ImGui::SameLine(0, 0);
    if (icon_button(icon::trash, "Delete this", {.color = shade::faint})) deleting_ = message.id;
    name_item(name, "delete:");
  }
  if (own && rewordings_.contains(message.id)) return draw_rewording(message);
  ImGui::SetCursorPos(ImGui::GetCursorPos() + px(byline_indent, -6));
  paragraph(message.get(props::remark), shade::text);
  if (own && deleting_ == message.id) draw_deleting(message);
}

void ThreadCard::draw_rewording(const Record& message) {
  std::string& text = rewordings_.at(message.id);
  const bool focus = focus_rewording_ == message.id;
  if (focus) focus_rewording_ = {};
  const bool entered = draw_writing("New wording", text, "", focus);
  const Answer answer = answer_buttons("Save", {.tone = Tone::primary, .enabled = !blank(text)});
  if (answer == Answer::no || ((entered || answer == Answer::yes) && comments_.reword(message, text))) {
    rewordings_.erase(message.id);
  }
}

void ThreadCard::draw_deleting(const Record& message) {
  paragraph(message.children.empty() ? "Delete this?" : "Delete the whole thread, with its replies?", shade::warning);
  const Answer answer = answer_buttons("Delete", {Tone::danger}, "Keep");
  if (answer == Answer::yes) comments_.remove(message);
  if (answer != Answer::none) deleting_ = {};
}

}  // namespace troupe::editor
