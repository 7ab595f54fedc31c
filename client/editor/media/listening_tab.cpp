#include "client/editor/media/listening_tab.hpp"

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

ListeningTab::~ListeningTab() { ListeningTab::leave(); }

void ListeningTab::leave() {
  if (!std::exchange(in_front_, false)) return;
  media_->hush();
  media_->repeat = false;
  media_->layers_heard.clear();
}

double ListeningTab::start(const Record& asset) {
  const auto voice = runtime::voice_of(workspace.model(), heard(asset));
  const double within = cursor_ - offset(asset);
  return voice && within > 0 && within < voice->length ? within : 0;
}

bool ListeningTab::take_keys(const Record& asset) {
  if (!ImGui::IsKeyChordPressed(ImGuiKey_Space)) return false;
  toggle_audition(desk, heard(asset), start(asset));
  return true;
}

float ListeningTab::begin_bar(const Record& asset) {
  in_front_ = true;
  ImGui::SetCursorPos({0, 0});
  const float height = begin_toolbar();
  audition_button(desk, heard(asset), "Space", start(asset));
  ImGui::SameLine(0, 0);
  if (icon_button(icon::repeat, "Repeat while listening", {.color = media_->repeat ? shade::accent : shade::muted}))
    media_->repeat = !media_->repeat;
  ImGui::SameLine(0, px(8));
  return height;
}

void ListeningTab::end_bar(std::string_view remark) {
  ImGui::SameLine(0, px(12));
  const std::string text = fmt::format("{}{}", remark, media_->deaf() ? "  ·  No sound device was found" : "");
  paint_text(ImGui::GetCursorScreenPos() + px(0, 5), text, shade::faint, ImGui::GetContentRegionAvail().x - px(44));
  align_right(ImGui::GetFrameHeight() + px(6));
  if (icon_button(icon::move_horizontal, "Fit the sound")) axis.fit();
}

void ListeningTab::listen_from(const Record& asset, double time) {
  cursor_ = time;
  if (media_->auditioned() != nullptr) media_->audition(heard(asset), start(asset));
}

void ListeningTab::draw_ruler(const Record& asset, float left, float right, float bottom, double seconds) {
  const float top = ImGui::GetCursorScreenPos().y;
  axis.place(left, right, seconds);
  axis.paint_ruler(top, bottom);
  ImGui::SetCursorScreenPos({left, top});
  ImGui::InvisibleButton("ruler", {axis.right() - left, TimeAxis::ruler_height()});
  name_item("Sound ruler");
  tooltip("Click where to listen from. The wheel zooms.");
  if (ImGui::IsItemClicked()) listen_from(asset, axis.pointer_time());
}

void ListeningTab::paint_cursors(const Record& asset, float top, float bottom) {
  axis.paint_playhead(cursor_, top, bottom, shade::muted);
  const runtime::Voice* voice = media_->auditioned();
  const Record* playing = voice != nullptr ? workspace.model().find(voice->sound) : nullptr;
  if (playing != nullptr && playing->within(asset))
    axis.paint_playhead(runtime::excerpt_of(*playing).start + voice->position, top, bottom, shade::good);
}

}  // namespace troupe::editor
