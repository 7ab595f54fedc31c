#include "client/editor/graphs/node_palette.hpp"

#include <imgui_internal.h>

#include "client/editor/graphs/painter.hpp"
#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

constexpr float width = 340;
constexpr float height = 420;
constexpr float help_height = 62;

float row_height() { return px(26); }

}  // namespace

void NodePalette::open(std::vector<Offer> offers, Vec2 pixel, std::string hint) {
  offers_ = std::move(offers);
  hint_ = std::move(hint);
  opening_at_ = pixel;
  open_ = true;
  query_.clear();
  list();
}

void NodePalette::list() {
  rows_.clear();
  std::string_view category;
  for (const Offer* offer : search(offers_, query_)) {
    if (query_.empty() && std::exchange(category, offer->category) != offer->category)
      rows_.push_back({nullptr, category});
    rows_.push_back({offer});
  }
  current_ = rows_.size() > 1 && rows_[0].offer == nullptr ? 1 : 0;
}

void NodePalette::step(int by) {
  do {
    current_ = (current_ + rows_.size() + static_cast<std::size_t>(by)) % rows_.size();
  } while (rows_[current_].offer == nullptr);
}

std::optional<Offer> NodePalette::draw() {
  const ImVec2 size = ImMin(px(width, height), ImGui::GetIO().DisplaySize);
  if (const auto at = std::exchange(opening_at_, std::nullopt)) {
    ImGui::OpenPopup("nodes");
    ImGui::SetNextWindowPos(ImClamp(im(*at) + px(4, 4), {0, 0}, ImGui::GetIO().DisplaySize - size));
  }
  ImGui::SetNextWindowSize(size);
  open_ = begin_menu("nodes");
  if (!open_) return std::nullopt;
  keep_keys_here();
  bool moved = text_field("Find a node", query_, hint_);
  if (moved) list();
  const Offer* chosen = nullptr;
  if (rows_.empty()) {
    empty_state(icon::search, "No node matches", "Try another word.");
  } else {
    for (const auto& [key, by] : {std::pair{ImGuiKey_DownArrow, 1}, std::pair{ImGuiKey_UpArrow, -1}}) {
      if (!ImGui::IsKeyPressed(key)) continue;
      step(by);
      moved = true;
    }
    chosen = draw_rows(moved || ImGui::IsWindowAppearing());
    draw_help(*rows_[current_].offer);
    const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
    if (entered && !ImGui::IsWindowAppearing()) chosen = rows_[current_].offer;
  }
  if (chosen != nullptr) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  open_ = chosen == nullptr;
  return chosen != nullptr ? std::optional(*chosen) : std::nullopt;
}

const Offer* NodePalette::draw_rows(bool scroll) {
  const Offer* chosen = nullptr;
  const float room = ImGui::GetContentRegionAvail().y - px(help_height);
  ImGui::BeginChild("offers", {0, room});
  if (scroll) {
    const float top = row_height() * static_cast<float>(current_);
    ImGui::SetScrollY(
        std::clamp(ImGui::GetScrollY(), std::min(top + row_height() - room, top - row_height()), top - row_height()));
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), row_height()); clipper.Step();) {
    for (auto i = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(i, clipper.DisplayEnd); ++i) {
      const WithId id(static_cast<int>(i));
      const Offer* offer = rows_[i].offer;
      if (offer == nullptr) {
        const Strong strong(15);
        paint_text(ImGui::GetCursorScreenPos() + px(6, 7), rows_[i].heading, shade::faint);
        ImGui::Dummy({1, row_height()});
        continue;
      }
      const ListRow row = list_row("offer:", offer->title, row_height(), i == current_);
      if (row.hovered && ImGui::GetIO().MouseDelta != ImVec2() && !scroll) current_ = i;
      if (row.clicked) chosen = offer;
      const std::string_view category = query_.empty() ? "" : offer->category;
      const float right = row.size.x - text_width(category) - px(8);
      ImGui::GetWindowDrawList()->AddRectFilled(row.at + px(5, 3), row.at + px(25, 23),
                                                shade::of(nature_color(offer->nature)), px(5));
      ImGui::PushFont(nullptr, 15);
      paint_centered(row.at + px(15, 13), node_glyph(offer->nature, offer->category), IM_COL32_WHITE);
      ImGui::PopFont();
      paint_text(row.at + px(33, 4), offer->title, shade::text, right - px(40));
      paint_text(row.at + ImVec2(right, px(4)), category, shade::faint);
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return chosen;
}

void NodePalette::draw_help(const Offer& offer) const {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + ImVec2(room.x, px(1)), shade::line);
  const ImVec4 clip{at.x, at.y, at.x + room.x, at.y + room.y};
  list.AddText(nullptr, px(15), at + px(6, 7), shade::muted, offer.help.c_str(), nullptr, room.x - px(12), &clip);
}

}  // namespace troupe::editor
