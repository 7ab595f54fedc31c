// The tab of a piece of music: its layers one above the other, to be heard together and switched while they play.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/listening_tab.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::editor {
namespace {

bool can_be_layer(const Record* record) {
  return record != nullptr && (record->is("sound") || record->is("soundclip"));
}

class MusicTab : public ListeningTab {
 public:
  using ListeningTab::ListeningTab;

  void draw(const Record& music) override {
    const double length = runtime::voice_of(workspace.model(), music.id).value_or(runtime::Voice{}).length;
    const float bar = begin_bar(music);
    const bool pressed =
        button("Add a layer", {music.children.empty() ? Tone::primary : Tone::plain, icon::plus, 0,
                               workspace.editable() && music.children.size() < runtime::most_music_layers});
    if (begin_menu_below("sounds", pressed)) {
      sound_items(music);
      ImGui::EndPopup();
    }
    end_bar(fmt::format("{}  ·  {}", duration_text(length), counted(music.children.size(), "layer")));
    ImGui::SetCursorPos({0, bar});
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end = ImGui::GetWindowPos() + ImGui::GetWindowSize();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, shade::window);
    if (!music.children.empty()) {
      const float left = corner.x + std::floor(std::min(px(230), (end.x - corner.x) / 2));
      ImGui::GetWindowDrawList()->AddRectFilled(corner, {left, end.y}, shade::panel);
      draw_ruler(music, left, end.x, end.y, length);
      axis.navigate(ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows),
                    ImGui::IsItemHovered() || ImGui::GetIO().KeyCtrl);
      ImGui::SetCursorScreenPos(corner + ImVec2(0, TimeAxis::ruler_height()));
    }
    ImGui::BeginChild("layers", {0, 0}, 0, ImGuiWindowFlags_NoBackground);
    if (music.children.empty())
      empty_state(
          icon::music, "This music has no layers yet",
          "Drag sounds here from the Assets panel. They play in step, and behaviours fade them in and out by name.");
    for (const Record* layer : std::vector(music.children.begin(), music.children.end())) {
      if (layer->is("musiclayer")) draw_layer(*layer, length);
    }
    ImGui::EndChild();
    name_item("Music layers");
    const auto is_sound = [&](const RecordId& id) { return can_be_layer(workspace.model().find_live(id)); };
    if (workspace.editable() && std::ranges::any_of(dragged_assets(), is_sound)) add_layers(music, dropped_assets());
    if (!music.children.empty()) paint_cursors(music, corner.y, end.y);
  }

 private:
  void sound_items(const Record& music) {
    bool any = false;
    for (const Record* sound : workspace.model().listed(Family::asset)) {
      if (!sound->is("sound")) continue;
      any = true;
      walk(*sound, [&](const Record& record, std::size_t depth) {
        const WithId id(record.id.text());
        if (menu_item(record.title(), {depth == 0 ? icon::audio_waveform : icon::scissors}))
          add_layers(music, {record.id});
        return true;
      });
    }
    if (!any && menu_item("Import a sound first…", {icon::file_up})) desk.import = true;
  }

  void add_layers(const Record& music, const std::vector<RecordId>& sounds) {
    FreeNames names(music.children);
    JsonArray steps;
    for (const RecordId& id : sounds) {
      const Record* sound = workspace.model().find_live(id);
      if (can_be_layer(sound) && music.children.size() + steps.size() < runtime::most_music_layers)
        steps.emplace_back(
            creation(&music, "musiclayer", names.take(sound->title()), {{props::layer_sound.key, id.text()}}));
    }
    if (!steps.empty())
      workspace.run(JsonObject{{"label", "Add " + counted(steps.size(), "layer")}, {"steps", std::move(steps)}});
  }

  void draw_layer(const Record& layer, double length) {
    const WithId id(layer.id.text());
    const float side = ImGui::GetFrameHeight();
    const float height = 2 * side + px(16);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float room = axis.left() - at.x;
    ImGui::SetNextItemAllowOverlap();
    if (ImGui::InvisibleButton("layer", {std::max(1.F, ImGui::GetContentRegionAvail().x), height}))
      workspace.selection.set({layer.id});
    name_area(fmt::format("layer:{}", layer.title()), at + ImVec2(side + px(8), 0), at + ImVec2(room, side));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (workspace.selection.contains(layer.id)) list.AddRectFilled(at, at + ImVec2(room, height), shade::selected);
    list.AddRectFilled({at.x, at.y + height - 1}, {axis.right(), at.y + height}, shade::field);

    auto& heard = desk.media->layers_heard;
    const auto switched = heard.find(layer.title());
    const bool on = switched != heard.end() ? switched->second : layer.get(props::layer_on);
    ImGui::SetCursorScreenPos(at + px(6, 6));
    if (icon_button(on ? icon::volume_2 : icon::volume_x,
                    on ? "Fade it out while listening" : "Fade it in while listening",
                    {.color = on ? shade::accent : shade::faint}))
      heard[std::string(layer.title())] = !on;
    name_item(layer.title(), "hear:");
    paint_text(at + ImVec2(side + px(10), px(11)), layer.title(), shade::text, room - side - px(16));
    ImGui::SetCursorScreenPos(at + ImVec2(px(10), side + px(10)));
    property_control(desk, layer, props::volume.key, px(56));
    ImGui::SameLine(0, px(10));
    property_control(desk, layer, props::layer_on.key, side);
    ImGui::SameLine(0, px(4));
    paint_text(ImGui::GetCursorScreenPos() + px(0, 5), props::layer_on.label, shade::muted,
               axis.left() - ImGui::GetCursorScreenPos().x);

    const Record* sound = workspace.model().find_live(layer.get(props::layer_sound));
    const runtime::Excerpt excerpt = can_be_layer(sound) ? runtime::excerpt_of(*sound) : runtime::Excerpt{};
    if (const auto waveform = excerpt.length() > 0 ? desk.media->waveform(excerpt.file) : nullptr) {
      const auto rounds = static_cast<int>(std::clamp(std::round(length / excerpt.length()), 1.0, 1000.0));
      list.PushClipRect({axis.left(), at.y}, {std::max(axis.left(), axis.x_of(length)), at.y + height}, true);
      for (int round = 0; round < rounds; ++round)
        waveform->paint(axis, excerpt, round * excerpt.length(), at.y + px(4), at.y + height - px(4),
                        shade::with_alpha(on ? shade::accent : shade::faint, round == 0 ? 255 : 130));
      list.PopClipRect();
    } else {
      const std::string failure = desk.media->failure(excerpt.file);
      paint_text({axis.left() + px(14), at.y + side - px(2)},
                 excerpt.file.empty() ? "Choose its sound in the inspector."
                 : failure.empty()    ? "Loading…"
                                      : failure,
                 shade::faint);
    }
    ImGui::SetCursorScreenPos({at.x, at.y + height - ImGui::GetStyle().ItemSpacing.y});
    ImGui::Dummy({0, 0});
  }
};

}  // namespace

std::unique_ptr<AssetTab> music_tab(Desk& desk) { return std::make_unique<MusicTab>(desk); }

}  // namespace troupe::editor
