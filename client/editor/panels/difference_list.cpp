#include "client/editor/panels/difference_list.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using What = Difference::What;

bool draw_difference(const Difference& difference, const Model& model) {
  const WithId id(difference.id.text());
  const ListRow row = list_row("difference:", difference.title, px(44));
  const std::string sentence = difference.sentence(model);
  if (row.hovered) row_tooltip(printable(sentence, 600));
  const bool changed = difference.what == What::changed;
  const auto glyph = changed ? icon::pencil : difference.what == What::removed ? icon::minus : icon::plus;
  paint_text(row.at + px(6, 4), glyph, difference_color(difference.what));
  paint_text(row.at + px(30, 4), difference.title, shade::text, row.size.x - px(34));
  // The sentence of a change starts with the title, which has a line of its own here.
  const std::string detail = changed ? sentence.substr(in_quotes(difference.title).size() + 2)
                                     : fmt::format("{} {}", difference.kind, name_of(difference.what));
  paint_text(row.at + px(30, 22), detail, shade::muted, row.size.x - px(34));
  return row.clicked;
}

}  // namespace

ImU32 difference_color(What what) {
  return what == What::changed ? shade::proposal : what == What::removed ? shade::error : shade::good;
}

const Difference* draw_differences(const Ghost& ghost) {
  const Difference* clicked = nullptr;
  ImGui::SetCursorPosX(0);
  ImGui::BeginChild("differences");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(ghost.differences().size()), px(44));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Difference& difference = ghost.differences()[static_cast<std::size_t>(i)];
      if (draw_difference(difference, ghost.model())) clicked = &difference;
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return clicked;
}

}  // namespace troupe::editor
