// A sound's tab: its waveform, on which clips are drawn, trimmed and faded, above a lane for each clip.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/listening_tab.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::editor {
namespace {

using runtime::Excerpt;

constexpr double shortest_clip = 0.005;

class SoundTab : public ListeningTab {
 public:
  using ListeningTab::ListeningTab;

  void draw(const Record& sound) override {
    const Excerpt whole = runtime::excerpt_of(sound);
    const auto waveform = desk.media->waveform(whole.file);
    const float bar = begin_bar(sound);
    if (button("Add a clip", {.glyph = icon::scissors, .enabled = workspace.editable() && whole.end > 0}))
      add_clip(sound, 0, whole.end);
    tooltip("A part of the sound, with fades. Or drag across the waveform.");
    end_bar(waveform == nullptr
                ? duration_text(whole.end)
                : fmt::format("{}  ·  {}  ·  {:g} kHz", duration_text(whole.end),
                              waveform->channels() == 1 ? "Mono" : "Stereo", waveform->rate() / 1000.0));
    ImGui::SetCursorPos({0, bar});
    if (const std::string failure = desk.media->failure(whole.file); whole.file.empty() || !failure.empty())
      return empty_state(
          icon::volume_x, "This sound cannot be played",
          whole.file.empty() ? "It has no file. Drop a WAV, Ogg or FLAC file on this window to import one." : failure);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end = ImGui::GetWindowPos() + ImGui::GetWindowSize();
    const float lanes =
        std::min(static_cast<float>(std::max<std::size_t>(sound.children.size(), 1)) * lane_height() + px(12),
                 (end.y - corner.y) * 0.4F);
    const float top = corner.y + TimeAxis::ruler_height();
    const float bottom = std::max(top + px(20), std::floor(end.y - lanes));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, shade::window);
    draw_ruler(sound, corner.x, end.x, bottom, whole.end);
    const bool on_ruler = ImGui::IsItemHovered();
    ImGui::SetCursorScreenPos({corner.x, top});
    ImGui::InvisibleButton("waveform", {std::max(end.x - corner.x, 1.F), bottom - top});
    name_item("Waveform");
    axis.navigate(on_ruler || ImGui::IsItemHovered(), true);
    take_pointer(sound, top);
    paint_waveform(sound, waveform.get(), top, bottom);
    paint_cursors(sound, corner.y, bottom);
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, bottom}, end, shade::panel);
    ImGui::SetCursorScreenPos({corner.x, bottom + px(6)});
    ImGui::BeginChild("clips", {0, 0}, 0, ImGuiWindowFlags_NoBackground);
    draw_lanes(sound);
    ImGui::EndChild();
  }

  bool take_keys(const Record& sound) override {
    if (grip_ == Grip::none || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return ListeningTab::take_keys(sound);
    grip_ = Grip::none;
    workspace.preview({});
    return true;
  }

  void leave() override {
    grip_ = Grip::none;
    ListeningTab::leave();
  }

 private:
  enum class Grip : std::uint8_t { none, fade_in, fade_out, start, end, fresh };

  static float lane_height() { return ImGui::GetFrameHeight() + px(2); }

  const Record* chosen_clip(const Record& sound) {
    const Record* chosen =
        workspace.selection.empty() ? nullptr : workspace.model().find_live(workspace.selection.ids().back());
    return chosen != nullptr && chosen->parent == &sound && chosen->is("soundclip") ? chosen : nullptr;
  }
  RecordId heard(const Record& sound) override {
    return chosen_clip(sound) != nullptr ? chosen_clip(sound)->id : sound.id;
  }
  Excerpt shown(const Record& clip) { return runtime::excerpt_of(clip, everyones_previews(workspace)(clip.id)); }

  /// To the millisecond, since a sound pays no heed to the ruler's marks.
  double pointer_time(const Record& sound) const {
    return std::clamp(std::round(axis.time_at(ImGui::GetMousePos().x) * 1000) / 1000, 0.0,
                      sound.get(props::sound_length));
  }

  void add_clip(const Record& sound, double start, double end) {
    workspace.run(plan_of(creation(
        &sound, "soundclip", FreeNames(sound.children).take("Clip"),
        {{props::clip_start.key, start}, {props::clip_end.key, end < sound.get(props::sound_length) ? end : 0}})));
  }

  ImVec2 fade_handle(const Excerpt& clip, bool in, float top) const {
    return {axis.x_of(in ? clip.start + clip.fade_in : clip.end - clip.fade_out), top + px(10)};
  }

  Grip grip_at(const Record* record, float top) {
    if (record == nullptr) return Grip::fresh;
    const Excerpt clip = shown(*record);
    const ImVec2 pointer = ImGui::GetMousePos();
    for (const bool in : {true, false}) {
      if (ImLengthSqr(fade_handle(clip, in, top) - pointer) < px(9) * px(9)) return in ? Grip::fade_in : Grip::fade_out;
    }
    const float from_start = std::abs(axis.x_of(clip.start) - pointer.x);
    const float from_end = std::abs(axis.x_of(clip.end) - pointer.x);
    return std::min(from_start, from_end) > px(6) ? Grip::fresh : from_start < from_end ? Grip::start : Grip::end;
  }

  void take_pointer(const Record& sound, float top) {
    const Record* record = chosen_clip(sound);
    const Grip over = !ImGui::IsItemHovered() ? Grip::none : grip_at(workspace.editable() ? record : nullptr, top);
    if (ImGui::IsItemClicked()) {
      grip_ = over;
      pressed_at_ = pointer_time(sound);
    }
    if (const Grip which = grip_ != Grip::none ? grip_ : over; which != Grip::none && which != Grip::fresh)
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (grip_ == Grip::none) return;
    const double time = pointer_time(sound);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      const Grip grip = std::exchange(grip_, Grip::none);
      if (grip != Grip::fresh) return workspace.commit_previews(grip >= Grip::start ? "Trim" : "Fade");
      const bool wide =
          std::abs(axis.x_of(time) - axis.x_of(pressed_at_)) > px(6) && std::abs(time - pressed_at_) >= shortest_clip;
      if (wide && workspace.editable())
        return add_clip(sound, std::min(time, pressed_at_), std::max(time, pressed_at_));
      if (record != nullptr && (time < shown(*record).start || time > shown(*record).end)) workspace.selection.set({});
      return listen_from(sound, time);
    }
    if (grip_ == Grip::fresh || record == nullptr || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) return;
    const Excerpt clip = runtime::excerpt_of(*record);
    const double end = std::max(time, clip.start + shortest_clip);
    JsonObject keys;
    if (grip_ == Grip::start)
      keys[props::clip_start.key] = tidy(std::max(0.0, std::min(time, clip.end - shortest_clip)));
    if (grip_ == Grip::end) keys[props::clip_end.key] = end < sound.get(props::sound_length) ? tidy(end) : 0;
    if (grip_ == Grip::fade_in) keys[props::fade_in.key] = tidy(std::clamp(time - clip.start, 0.0, clip.length()));
    if (grip_ == Grip::fade_out) keys[props::fade_out.key] = tidy(std::clamp(clip.end - time, 0.0, clip.length()));
    workspace.preview({{record->id, std::move(keys)}});
  }

  void paint_waveform(const Record& sound, const Waveform* waveform, float top, float bottom) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Record* record = chosen_clip(sound);
    if (waveform == nullptr)
      return paint_centered({(axis.left() + axis.right()) / 2, (top + bottom) / 2}, "Loading…", shade::muted);
    name_area("Waveform drawn", {axis.left(), top}, {axis.right(), bottom});
    waveform->paint(axis, runtime::excerpt_of(sound), 0, top + px(16), bottom,
                    record != nullptr ? shade::line : shade::accent);
    if (grip_ == Grip::fresh && workspace.editable()) {
      const auto [left, right] = std::minmax({axis.x_of(pressed_at_), axis.x_of(pointer_time(sound))});
      list.AddRectFilled({left, top}, {right, bottom}, shade::selected);
    }
    if (record == nullptr) return;
    const Excerpt clip = shown(*record);
    list.AddRectFilled({axis.x_of(clip.start), top}, {axis.x_of(clip.end), bottom},
                       shade::with_alpha(shade::accent, 20));
    waveform->paint(axis, clip, clip.start, top + px(16), bottom, shade::accent);
    for (const bool in : {true, false}) {
      const float x = axis.x_of(in ? clip.start : clip.end);
      const ImVec2 middle{x, std::floor((top + bottom) / 2)};
      const ImVec2 handle = fade_handle(clip, in, top);
      list.AddRectFilled({x, top}, {x + px(1), bottom}, shade::text);
      list.AddRectFilled(middle - px(3, 14), middle + px(4, 14), shade::text, px(3));
      name_area(in ? "Clip start" : "Clip end", middle - px(2, 2), middle + px(2, 2));
      list.AddLine({x, bottom}, handle, shade::warning);
      list.AddCircleFilled(handle, px(5), shade::warning);
      name_area(in ? "Fade in handle" : "Fade out handle", handle - px(2, 2), handle + px(2, 2));
    }
  }

  void draw_lanes(const Record& sound) {
    if (sound.children.empty()) {
      ImGui::SetCursorPosX(px(14));
      label("Drag across the waveform to make a clip of that part.", shade::faint);
    }
    // A menu may delete one.
    for (const Record* record : std::vector(sound.children.begin(), sound.children.end())) {
      if (!record->is("soundclip")) continue;
      const WithId id(record->id.text());
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
      const ListRow row = list_row("clip:", record->title(), lane_height());
      ImGui::PopStyleVar();
      const bool asked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
      if (row.clicked || asked) workspace.selection.set({record->id});
      if (row.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) desk.media->audition(record->id);
      if (asked) ImGui::OpenPopup("clip");
      const Excerpt clip = shown(*record);
      const float left = axis.x_of(clip.start);
      const bool chosen = workspace.selection.contains(record->id);
      ImGui::GetWindowDrawList()->AddRectFilled(
          {left, row.at.y + px(2)}, {std::max(left + px(3), axis.x_of(clip.end)), row.at.y + row.size.y - px(2)},
          chosen ? shade::primary : shade::selected, px(4));
      const std::string title = fmt::format("{}  ·  {}", record->title(), duration_text(clip.length()));
      paint_text(
          {std::max(axis.left(), std::min(left, axis.right() - text_width(title) - px(24))) + px(8), row.at.y + px(6)},
          title, shade::text);
      if (begin_menu("clip")) {
        for (const std::string_view action : {"Rename", "Duplicate", "Delete"}) action_item(desk, action_named(action));
        ImGui::EndPopup();
      }
    }
  }

  Grip grip_ = Grip::none;
  double pressed_at_ = 0;
};

}  // namespace

std::unique_ptr<AssetTab> sound_tab(Desk& desk) {
  const Record* front = desk.workspace.front();
  return front != nullptr && front->is("music") ? music_tab(desk) : std::make_unique<SoundTab>(desk);
}

}  // namespace troupe::editor
