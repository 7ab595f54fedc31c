#include "client/editor/media/media_kit.hpp"

#include <imgui_internal.h>

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t most_waveforms = 32;
/// For a layer that is switched in the music's tab.
constexpr double switch_seconds = 0.4;

}  // namespace

std::shared_ptr<MediaKit> make_media_kit(Desk& desk) { return std::make_shared<MediaKit>(desk); }

MediaKit::MediaKit(Desk& desk)
    : workspace_(desk.workspace), output_({.wake = desk.shell.tasks.wake()}), errands_(desk.shell.tasks) {}

MediaKit::~MediaKit() {
  if (hook_ != 0) ImGui::RemoveContextHook(ImGui::GetCurrentContext(), hook_);
}

/// Returns whether it is decoded, or never will be.
bool MediaKit::fetch(const std::string& file) {
  if (file.empty() || output_.samples(file) != nullptr || !output_.failure(file).empty()) {
    if (offered_.erase(file) > 0) workspace_.session.release_file(file);
    return true;
  }
  if (auto bytes = workspace_.session.file(file)) {
    output_.offer(file, std::move(bytes));
    offered_.insert(file);
    redraw_in(0.03);
  }
  return false;
}

std::shared_ptr<const Waveform> MediaKit::waveform(const std::string& file) {
  if (const auto found = waveforms_.find(file); found != waveforms_.end()) return found->second;
  const auto samples = fetch(file) ? output_.samples(file) : nullptr;
  if (samples == nullptr) return nullptr;
  if (waveforms_.size() >= most_waveforms) waveforms_.clear();
  waveforms_[file] = nullptr;
  errands_.run([samples](const std::stop_token&) { return std::make_shared<const Waveform>(*samples); },
               [this, file](std::shared_ptr<const Waveform> made) { waveforms_[file] = std::move(made); });
  return nullptr;
}

void MediaKit::audition(const RecordId& sound, double from) {
  voice_ = runtime::Voice{.id = static_cast<runtime::VoiceId>(++voices_made_), .sound = sound, .position = from};
  moved_at_ = ImGui::GetTime();
  auditioned();
  if (hook_ != 0) return;
  // What has gone out of sight has no button left to stop it.
  ImGuiContextHook hook;
  hook.Type = ImGuiContextHookType_EndFramePost;
  hook.UserData = this;
  hook.Callback = [](ImGuiContext*, ImGuiContextHook* own) {
    MediaKit& media = *static_cast<MediaKit*>(own->UserData);
    if (media.moved_at_ != ImGui::GetTime()) media.hush();
  };
  hook_ = ImGui::AddContextHook(ImGui::GetCurrentContext(), &hook);
}

void MediaKit::hush() {
  if (std::exchange(voice_, std::nullopt)) output_.silence();
}

const runtime::Voice* MediaKit::auditioned() {
  auto now = voice_ ? runtime::voice_of(workspace_.model(), voice_->sound) : std::nullopt;
  if (!now) return hush(), nullptr;
  const double elapsed = ImGui::GetTime() - std::exchange(moved_at_, ImGui::GetTime());
  bool loaded = true;
  for (std::size_t i = 0; i < now->layers.size(); ++i) {
    runtime::VoiceLayer& layer = now->layers[i];
    loaded = fetch(layer.excerpt.file) && loaded;
    const auto switched = layers_heard.find(layer.name);
    const double wanted = (switched != layers_heard.end() ? switched->second : layer.on) ? layer.gain : 0;
    const double was = i < voice_->layers.size() ? voice_->layers[i].gain : wanted;
    layer.gain = std::clamp(wanted, was - elapsed / switch_seconds, was + elapsed / switch_seconds);
  }
  now->id = voice_->id;
  now->loop = repeat;
  now->paused = !loaded;
  now->position = voice_->position + (loaded && !voice_->paused ? elapsed : 0);
  if (now->position >= now->length && repeat && now->length > 0) now->position = std::fmod(now->position, now->length);
  const double past_end = now->position - now->length;
  if (past_end < 0.1) output_.follow(std::span(&*now, 1));
  if (past_end >= 0) return hush(), nullptr;
  voice_ = std::move(now);
  redraw_in(1.0 / 60);
  return &*voice_;
}

KeysOver everyones_previews(Workspace& workspace) {
  return [&workspace](const RecordId& id) -> const JsonObject* {
    if (workspace.looking_back()) return nullptr;
    if (const auto own = workspace.previews().find(id); own != workspace.previews().end()) return &own->second;
    for (const Teammate& teammate : workspace.teammates()) {
      const auto found = teammate.presence.previews.find(id);
      if (found != teammate.presence.previews.end()) return &found->second;
    }
    return nullptr;
  };
}

float begin_toolbar() {
  const float height = ImGui::GetFrameHeight() + px(8);
  const ImVec2 corner{ImGui::GetWindowPos().x, ImGui::GetCursorScreenPos().y};
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
  ImGui::SetCursorScreenPos(corner + px(6, 4));
  return height;
}

void toggle_audition(Desk& desk, const RecordId& sound, double from) {
  const runtime::Voice* voice = desk.media->auditioned();
  voice != nullptr && voice->sound == sound ? desk.media->hush() : desk.media->audition(sound, from);
}

void audition_button(Desk& desk, const RecordId& sound, std::string_view shortcut, double from) {
  const runtime::Voice* voice = desk.media->auditioned();
  const bool playing = voice != nullptr && voice->sound == sound;
  if (icon_button(playing ? icon::square : icon::play, playing ? "Stop listening" : "Listen",
                  {shortcut, playing ? shade::accent : shade::text}))
    toggle_audition(desk, sound, from);
}

std::string duration_text(double seconds) {
  if (seconds < 60) return fmt::format("{:.2f} s", seconds);
  const auto tenths = std::llround(seconds * 10);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

void property_control(Desk& desk, const Record& record, std::string_view key, float width) {
  const WithId id(key);
  const Field& field = *record.kind->field(key);
  ImGui::BeginDisabled(!desk.workspace.editable());
  if (const auto edit = field_control(desk, field, {shown_value(desk, record, key)}, width))
    preview_keys(desk, {{record.id, {{key, edit->value}}}});
  ImGui::EndDisabled();
  if (field.type != ValueType::reference) tooltip(fmt::format("{}: {}", field.label, field.help));
}

JsonObject creation(const Record* parent, std::string_view kind, std::string_view name, JsonObject values) {
  JsonObject step{{"command", "create"}, {"kind", kind}, {"values", std::move(values)}};
  if (parent != nullptr) step["parent"] = parent->id.text();
  if (!name.empty()) step["name"] = name;
  return step;
}

}  // namespace troupe::editor
