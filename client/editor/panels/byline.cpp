#include "client/editor/panels/byline.hpp"

#include "client/editor/kit/moments.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

Byline Byline::of(const Record& message) {
  const Text name = message.get(props::author);
  return {name.empty() ? "Someone" : name, message.get(props::by_agent), "", message.get(props::written_at)};
}

std::string Byline::description() const {
  return fmt::format("{}{}{}{}\n{}", printable(name), agent ? ", an agent" : "",
                     works_for.empty() ? "" : " that works for ", works_for, local_time(time));
}

void paint_author(const Workspace& workspace, ImVec2 center, float radius, std::string_view name, bool agent) {
  const ImU32 color = workspace.color_of({agent, std::string(name)}).transform(shade::of).value_or(shade::muted);
  agent ? paint_agent_avatar(center, radius, color) : paint_avatar(center, radius, name, color);
}

void paint_byline(const Workspace& workspace, const Byline& byline, ImVec2 top_left, float width) {
  paint_author(workspace, top_left + px(11, 9), px(11), byline.name, byline.agent);
  const std::string when = relative_time(byline.time);
  const float right = top_left.x + width - text_width(when);
  paint_text({right, top_left.y}, when, shade::faint);
  ImVec2 at = top_left + px(byline_indent, 0);
  {
    const Strong strong;
    paint_text(at, byline.name, shade::text, right - at.x - px(6));
    at.x += text_width(printable(byline.name, 300)) + px(6);
  }
  if (!byline.agent || right - at.x < px(36)) return;
  paint_text(at, byline.works_for.empty() ? "agent" : fmt::format("for {}", byline.works_for), shade::muted,
             right - at.x - px(6));
}

}  // namespace troupe::editor
