#include "client/editor/graphs/in_place.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

constexpr const char* popup = "in place";

bool is_typed(Entry entry) {
  return entry == Entry::number || entry == Entry::vector || entry == Entry::text || entry == Entry::anything;
}

const Property<Text>& title_property(const Record& record) {
  return record.is("note") ? props::note_text : props::name;
}

}  // namespace

void InPlace::edit_constant(const PortName& port, std::size_t part) {
  const auto input = port.in(diagram_);
  if (!input || diagram_.pin(*input).entry == Entry::none) return;
  const Entry entry = diagram_.pin(*input).entry;
  const Json& value = diagram_.node(input->card).constant(input->port);
  if (entry == Entry::flag) return set_constant(desk_.workspace, diagram_, *input, value != true);
  const Vec2 pair = as_vec2(&value).value_or(Vec2{});
  text_ = first_text_ = entry == Entry::vector ? number_text(part == 0 ? pair.x : pair.y)
                                               : constant_text(diagram_.model(), diagram_.port(*input), value);
  subject_ = {port, part};
  opening_ = true;
}

void InPlace::edit_title(const RecordId& card) {
  const Record* record = desk_.workspace.model().find_live(card);
  if (record == nullptr || !desk_.workspace.editable()) return;
  text_ = first_text_ = record->get(title_property(*record));
  subject_ = {{card}};
  opening_ = true;
}

void InPlace::draw() {
  if (!subject_) return;
  const auto index = diagram_.find(subject_->port.node);
  const bool titled = subject_->port.key.empty();
  const auto input = titled ? std::nullopt : subject_->port.in(diagram_);
  if (!index || (!titled && (!input || diagram_.pin(*input).entry == Entry::none))) {
    // What it was for is gone, and a menu that is not drawn would keep the keys.
    if (ImGui::BeginPopup(popup)) {
      ImGui::CloseCurrentPopup();
      ImGui::EndPopup();
    }
    return close();
  }
  const Card& card = diagram_.cards()[*index];
  if (titled) {
    const bool note = card.form == Card::Form::note;
    const double top = card.form == Card::Form::node ? -metrics::header : 0;
    const Box line{card.box.min + Vec2{0, top},
                   {std::min(card.box.max.x, card.box.min.x + 320), card.box.min.y + top + metrics::header}};
    return draw_field(note ? card.box : line, note);
  }
  const Pin& pin = diagram_.pin(*input);
  if (!is_typed(pin.entry)) return draw_menu(*input);
  const Box part = pin.part(subject_->part);
  draw_field({card.box.min + part.min, card.box.min + part.max + Vec2{pin.entry == Entry::text ? 60.0 : 0.0, 0}},
             false);
}

void InPlace::draw_menu(Socket input) {
  const Card& card = diagram_.cards()[input.card];
  if (std::exchange(opening_, false)) {
    const Box& box = diagram_.pin(input).box;
    ImGui::OpenPopup(popup);
    GImGui->OpenPopupStack.back().OpenPopupPos =
        im(desk_.workspace.camera.to_window(card.box.min + Vec2{box.min.x, box.max.y + 3}));
  }
  if (!begin_menu(popup)) return close();
  const graphs::Port& port = diagram_.port(input);
  const std::string key = std::string(value_prefix) + port.key;
  const Previews& previews = desk_.workspace.previews();
  const auto keys = previews.find(card.id());
  const Json* previewed = keys != previews.end() ? keys->second.if_contains(key) : nullptr;
  const Json value = previewed != nullptr ? *previewed : diagram_.node(input.card).constant(input.port);
  const auto edit = constant_menu(desk_, port, value, &diagram_.holder());
  ImGui::EndPopup();
  if (!edit) return;
  diagram_.pin(input).entry == Entry::choice ? set_constant(desk_.workspace, diagram_, input, *edit)
                                             : preview_keys(desk_, {{card.id(), {{key, *edit}}}});
}

void InPlace::draw_field(const Box& box, bool lines) {
  const Camera& camera = desk_.workspace.camera;
  const ImVec2 covered = im(box.size() * camera.zoom);
  const ImVec2 size{std::max(covered.x, px(lines ? 200 : 72)),
                    lines ? std::max(covered.y, px(80)) : ImGui::GetFrameHeight()};
  const ImVec2 corner = im(camera.to_window(box.min)) + ImVec2(0, lines ? 0 : (covered.y - size.y) / 2);
  const bool opening = std::exchange(opening_, false);
  if (opening) ImGui::OpenPopup(popup);
  ImGui::SetNextWindowPos(ImFloor(ImMax({0, 0}, ImMin(corner, ImGui::GetIO().DisplaySize - size))));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const bool open = ImGui::BeginPopup(popup, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  bool done = !open;
  const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false);
  const bool onward = open && !opening && ImGui::IsKeyPressed(ImGuiKey_Tab, false);
  if (open) {
    if (opening) ImGui::SetKeyboardFocusHere();
    const ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
    if (lines) {
      done = ImGui::InputTextMultiline("##lines", &text_, size,
                                       flags | ImGuiInputTextFlags_WordWrap | ImGuiInputTextFlags_CtrlEnterForNewLine);
      name_item("Text in place");
    } else {
      ImGui::SetNextItemWidth(size.x);
      done = text_field("Text in place", text_, {}, flags);
    }
    if (done || escaped || onward) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (!done && !escaped && !onward) return;
  if (!escaped && text_ != first_text_) store_text();
  onward ? step_onward() : close();
}

void InPlace::store_text() {
  Workspace& workspace = desk_.workspace;
  const RecordId& id = subject_->port.node;
  if (subject_->port.key.empty()) {
    const Record& record = *workspace.model().find(id);
    workspace.land(
        plan_of({{"command", "set"}, {"id", id.text()}, {"values", JsonObject{{title_property(record).key, text_}}}},
                record.is("note") ? "Edit a note" : "Rename " + drawn_subject(diagram_, std::span(&id, 1))));
    return;
  }
  const Socket input = *subject_->port.in(diagram_);
  const Entry entry = diagram_.pin(input).entry;
  if (entry == Entry::text) return set_constant(workspace, diagram_, input, Json(text_));
  if (entry == Entry::anything) return set_constant(workspace, diagram_, input, typed_anything(text_));
  const Result<double> number = typed_number(text_);
  if (!number) return workspace.log.add(Level::warning, number.error().message);
  Vec2 pair = as_vec2(&diagram_.node(input.card).constant(input.port)).value_or(Vec2{});
  (subject_->part == 0 ? pair.x : pair.y) = *number;
  set_constant(workspace, diagram_, input, entry == Entry::vector ? to_json(pair) : Json(*number));
}

/// To the next of the node's constants that is typed.
void InPlace::step_onward() {
  const Subject last = *std::exchange(subject_, std::nullopt);
  auto input = last.port.key.empty() ? std::nullopt : last.port.in(diagram_);
  if (!input) return;
  if (diagram_.pin(*input).entry == Entry::vector && last.part == 0) return edit_constant(last.port, 1);
  while (++input->port < diagram_.cards()[input->card].inputs.size()) {
    if (is_typed(diagram_.pin(*input).entry)) return edit_constant(PortName::of(diagram_, *input), 0);
  }
}

}  // namespace troupe::editor
