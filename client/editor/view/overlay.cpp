#include "client/editor/view/overlay.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/project/gesture.hpp"
#include "client/editor/view/marks.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

/// With more marks than this in view, each is a dot.
constexpr std::size_t most_icons = 150;

std::array<ImVec2, 4> window_corners(const Camera& camera, const Transform& world, const Box& local) {
  std::array<ImVec2, 4> corners;
  std::ranges::transform(local.corners(), corners.begin(),
                         [&](Vec2 corner) { return im(camera.to_window(world.point(corner))); });
  return corners;
}

void paint_presence(Workspace& workspace, const Presence& presence, std::string_view name, ImU32 color) {
  if (workspace.front() == nullptr || presence.scene != workspace.front()->id) return;
  // Someone with one tile layer selected is painting, and a frame around the whole layer would say nothing.
  const Record* only = presence.selection.size() == 1 ? workspace.model().find(presence.selection.front()) : nullptr;
  if (only == nullptr || !only->is("tilelayer")) paint_outlines(workspace, presence.selection, color);
  for (const auto& [id, keys] : presence.previews) {
    const Json* sketch = keys.if_contains(sketch_key);
    if (sketch == nullptr) continue;
    paint_path(workspace.camera, Path::from_sketch(*sketch), color);
    name_area(fmt::format("sketch:{}", name), im(workspace.camera.area.min), im(workspace.camera.area.max));
  }
  if (presence.pointer) paint_pointer(im(workspace.camera.to_window(*presence.pointer)), name, color);
}

std::string agent_tag(std::string_view name) { return fmt::format("{} {}", icon::bot, name); }

void paint_highlight(Workspace& workspace, const Highlights::Highlight& highlight, bool tagged) {
  const Camera& camera = workspace.camera;
  const ImU32 color = ImGui::GetColorU32(shade::of(highlight.color));
  Box all;
  for (const RecordId& id : highlight.records) {
    const Item* item = workspace.stage().find(id);
    if (item == nullptr || item->parent == nullptr) continue;
    Box box = workspace.stage().bounds(*item);
    box.add(box.empty() ? Box{item->world.origin, item->world.origin} : box);
    if (!box.overlaps(camera.seen())) continue;
    all.add(box);
    if (!item->draws) {
      paint_outline(workspace, *item, color);
      continue;
    }
    paint_edged_box(camera, item->world, item->local, color);
    const auto corners = window_corners(camera, item->world, item->local);
    ImGui::GetWindowDrawList()->AddConvexPolyFilled(corners.data(), 4,
                                                    ImGui::GetColorU32(shade::of(highlight.color), 0.3F));
    name_area(fmt::format("lit:{}", item->record->title()), corners[0], corners[2]);
  }
  if (all.empty() || !tagged) return;
  const ImVec2 corner = ImMax(im(camera.to_window(all.min)) - px(0, 26), im(camera.area.min) + px(4, 4));
  paint_tag(corner, agent_tag(highlight.agent), shade::of(highlight.color), shade::window);
}

}  // namespace

void paint_box(const Camera& camera, const Transform& world, const Box& local, ImU32 color) {
  const auto corners = window_corners(camera, world, local);
  ImGui::GetWindowDrawList()->AddPolyline(corners.data(), 4, color, px(2), ImDrawFlags_Closed);
}

void paint_edged_box(const Camera& camera, const Transform& world, const Box& local, ImU32 color) {
  const auto corners = window_corners(camera, world, local);
  ImGui::GetWindowDrawList()->AddPolyline(corners.data(), 4, ImGui::GetColorU32(shade::window, 0.8F), px(4),
                                          ImDrawFlags_Closed);
  paint_box(camera, world, local, color);
}

void paint_outline(Workspace& workspace, const Item& item, ImU32 color) {
  const Camera& camera = workspace.camera;
  if (item.parent == nullptr) return;
  if (!item.bounds.empty()) {
    paint_box(camera, item.world, item.local, color);
  } else if (const auto frame = frame_around(workspace.stage(), std::array{&item})) {
    paint_box(camera, frame->world, frame->local, color);
  }
  if (has_mark(workspace.stage(), item)) {
    ImGui::GetWindowDrawList()->AddCircle(im(camera.to_window(item.world.origin)), px(mark_radius + 2), color, 0,
                                          px(2));
  }
}

void paint_outlines(Workspace& workspace, std::span<const RecordId> ids, ImU32 color) {
  const Box seen = workspace.camera.seen();
  std::size_t painted = 0;
  for (const RecordId& id : ids) {
    const Item* item = workspace.stage().find(id);
    if (item == nullptr || (!item->bounds.empty() && !item->bounds.overlaps(seen))) continue;
    if (++painted > most_outlines) return;
    paint_outline(workspace, *item, color);
  }
}

void paint_tag(ImVec2 top_left, std::string_view text, ImU32 plate, ImU32 ink) {
  const std::string line = printable(text, 40);
  const ImVec2 size{text_width(line) + px(12), ImGui::GetFontSize() + px(4)};
  ImGui::GetWindowDrawList()->AddRectFilled(top_left - px(1, 1), top_left + size + px(1, 1),
                                            ImGui::GetColorU32(shade::window), px(6));
  ImGui::GetWindowDrawList()->AddRectFilled(top_left, top_left + size, ImGui::GetColorU32(plate), px(5));
  paint_text(top_left + px(6, 2), line, ink);
}

void paint_pointer(ImVec2 tip, std::string_view name, ImU32 color) {
  const ImVec2 arrow[] = {tip, tip + px(15, 7), tip + px(8, 9), tip + px(5, 16)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddConcavePolyFilled(arrow, 4, color);
  list.AddPolyline(arrow, 4, shade::window, kit().scale, ImDrawFlags_Closed);
  paint_tag(tip + px(12, 15), name, color, shade::window);
}

void paint_path(const Camera& camera, const Path& path, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < path.edges(); ++i) {
    Box edge{path.at(i), path.at(i)};
    edge.add(path.at(i + 1));
    if (!edge.overlaps(camera.seen())) continue;
    list.AddLine(im(camera.to_window(path.at(i))), im(camera.to_window(path.at(i + 1))), color, px(2));
  }
}

void paint_marquee(const Camera& camera, Vec2 from) {
  Box marquee;
  marquee.add(camera.to_window(from));
  marquee.add(vec(ImGui::GetMousePos()));
  ImGui::GetWindowDrawList()->AddRectFilled(im(marquee.min), im(marquee.max), shade::selected);
  ImGui::GetWindowDrawList()->AddRect(im(marquee.min), im(marquee.max), shade::accent);
}

void paint_marks(Workspace& workspace) {
  const Camera& camera = workspace.camera;
  const Box seen = camera.seen().grown(px(mark_radius) / camera.zoom);
  std::vector<const Item*> marked;
  const Stage& stage = workspace.stage();
  for (const Item* item : stage.blanks()) {
    if (seen.contains(item->world.origin) && has_mark(stage, *item)) marked.push_back(item);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (marked.size() <= most_icons) std::ranges::sort(marked, {}, &Item::index);
  ImGui::PushFont(nullptr, 13);
  for (const Item* item : marked) {
    const ImVec2 at = im(camera.to_window(item->world.origin));
    if (marked.size() > most_icons) {
      list.AddRectFilled(at - px(2, 2), at + px(2, 2), shade::muted);
      continue;
    }
    list.AddCircleFilled(at, px(mark_radius + 1), shade::with_alpha(shade::window, 200));
    paint_centered(at, kind_icon(*item->record), shade::text);
  }
  ImGui::PopFont();
}

void paint_teammates(Workspace& workspace) {
  for (const Teammate& teammate : workspace.teammates()) {
    paint_presence(workspace, teammate.presence, teammate.name, shade::of(teammate.color));
  }
  for (const PresentAgent& agent : workspace.agents()) {
    Presence presence = agent.presence;
    // The tag of a highlight names it already.
    if (std::ranges::contains(workspace.highlights.lit(), agent.name, &Highlights::Highlight::agent))
      presence.pointer.reset();
    paint_presence(workspace, presence, agent_tag(agent.name), shade::of(agent.color));
  }
}

void paint_highlights(Workspace& workspace) {
  std::set<std::string_view> tagged;
  for (const Highlights::Highlight& highlight : workspace.highlights.lit() | std::views::reverse) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, highlight.strength(Highlights::Clock::now()));
    paint_highlight(workspace, highlight, tagged.insert(highlight.agent).second);
    ImGui::PopStyleVar();
  }
}

}  // namespace troupe::editor
