// A timeline's tab: the object that it is shown on above, and its keys below.
#include <imgui_internal.h>

#include "client/editor/assets/library.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/dope_sheet.hpp"
#include "client/editor/media/timeline_preview.hpp"
#include "client/editor/panels/field_control.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
constexpr std::size_t most_listed = 14;

class TimelineTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& asset) override {
    find_subject(asset);
    Keying keying(desk, asset);
    settle(keying);
    play_on(keying);
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::SetCursorPos({0, 0});
    const float bar = begin_toolbar();
    draw_subject_bar(keying);
    const float split = std::floor(std::max(bar + px(40), std::min(size.y * split_, size.y - bar - px(70))));
    ImGui::SetCursorPos({0, bar});
    // A button may have brought another tab forward, whose camera is not for this.
    if (workspace.front() != &asset) return ImGui::Dummy({0, 0});
    if (keying.subject != nullptr) {
      preview_.draw(keying, {size.x, split - bar}, held_);
    } else {
      ImGui::BeginChild("nothing", {size.x, split - bar}, 0, fixed);
      empty_state(icon::film, "Choose an object to show it on",
                  "A timeline can play on any object with the same parts.");
      ImGui::EndChild();
    }
    ImGui::SetCursorPos({0, split});
    begin_toolbar();
    draw_transport(keying);
    ImGui::SetCursorPos({0, split});
    ImGui::InvisibleButton("split", {std::max(size.x, 1.F), px(4)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive())
      split_ = std::clamp((ImGui::GetMousePos().y - ImGui::GetWindowPos().y) / size.y, 0.1F, 0.9F);
    ImGui::SetCursorPos({0, split + bar});
    ImGui::BeginChild("sheet", {0, 0}, 0, fixed);
    sheet_.draw(keying, held_, preview_.picked);
    ImGui::EndChild();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) held_.reset();
    if (held_ && holder_ == 0) holder_ = ImGui::GetActiveID();
    if (held_ || sheet_.scrubbing()) stop(keying);
  }

  bool take_keys(const Record& asset) override {
    const auto pressed = [](ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat); };
    constexpr std::array<ImGuiKeyChord, 9> keys{ImGuiKey_Escape,
                                                ImGuiKey_Space,
                                                ImGuiKey_K,
                                                ImGuiKey_LeftArrow,
                                                ImGuiKey_RightArrow,
                                                ImGuiMod_Shift | ImGuiKey_LeftArrow,
                                                ImGuiMod_Shift | ImGuiKey_RightArrow,
                                                ImGuiMod_Ctrl | ImGuiKey_D,
                                                ImGuiMod_Ctrl | ImGuiKey_A};
    const auto* found = std::ranges::find_if(keys, pressed);
    if (found == keys.end()) return false;
    Keying keying(desk, asset);
    const auto key = static_cast<ImGuiKey>(*found & ~ImGuiMod_Mask_);
    if (key == ImGuiKey_Escape) return sheet_.cancel(workspace) || held_.has_value();
    if (key == ImGuiKey_Space && ImGui::IsKeyPressed(key, false)) toggle(keying);
    if (key == ImGuiKey_K && workspace.editable()) key_all(keying);
    if (key == ImGuiKey_A) select_all(keying);
    if (key == ImGuiKey_D) {
      const Record* first =
          workspace.selection.empty() ? nullptr : workspace.model().find(workspace.selection.ids().front());
      if (first == nullptr || !first->is("keyframe")) return false;
      DopeSheet::copy_to_playhead(keying);
    }
    if (key == ImGuiKey_LeftArrow || key == ImGuiKey_RightArrow)
      step(keying, key == ImGuiKey_LeftArrow ? -1 : 1, *found != key);
    return true;
  }

  void leave() override {
    sheet_.cancel(workspace);
    preview_.leave();
    held_.reset();
    started_.reset();
  }

 private:
  /// With no subject it takes the first object that plays it. Finding that reads the whole project.
  void find_subject(const Record& asset) {
    Cue& cue = desk.media->cues[asset.id];
    if (workspace.model().find_live(cue.subject) != nullptr) return;
    if (std::exchange(looked_at_, workspace.revision()) == workspace.revision()) return;
    if (const auto animators = animators_of(workspace.model(), asset.id); !animators.empty())
      cue.subject = animators.front()->parent->id;
  }

  /// A held value is shown until its control is let go, and then stored.
  void settle(Keying& keying) {
    if (held_ && ImGui::IsKeyPressed(ImGuiKey_Escape)) held_.reset();
    if (held_) keying.lay_over(*held_);
    if (held_ && (holder_ == 0 || holder_ != ImGui::GetActiveID())) {
      keying.set_key(held_->path, held_->property, keying.cue.time, held_->value);
      keying.timeline = Timeline::of(workspace.model(), keying.asset);
      held_.reset();
    }
    if (!held_) holder_ = 0;
  }

  void toggle(Keying& keying) {
    if (started_ || keying.timeline.length <= 0) return stop(keying);
    started_ = ImGui::GetTime() - (keying.cue.time < keying.timeline.length - same_moment ? keying.cue.time : 0);
  }

  /// On a mark of the ruler, so that a key added there has a round time.
  void stop(Keying& keying) {
    if (std::exchange(started_, std::nullopt) && !sheet_.scrubbing() && !held_)
      keying.cue.time = sheet_.axis.snapped(keying.cue.time);
  }

  void play_on(Keying& keying) {
    if (!started_) return;
    const double elapsed = ImGui::GetTime() - *started_;
    keying.cue.time = keying.timeline.time_at(elapsed);
    if (keying.timeline.playback == Timeline::Playback::once && elapsed >= keying.timeline.length) started_.reset();
    redraw_in(1.0 / 60);
  }

  void step(Keying& keying, double way, bool to_key) {
    stop(keying);
    double& time = keying.cue.time;
    if (!to_key) {
      time = std::clamp(sheet_.axis.snapped(time + way * sheet_.axis.mark()), 0.0, props::seconds_range.max);
      return;
    }
    std::optional<double> nearest;
    for (const Track& track : keying.timeline.tracks) {
      for (const Keyframe& key : track.keys) {
        if ((key.time - time) * way > same_moment && (!nearest || key.time * way < *nearest * way)) nearest = key.time;
      }
    }
    time = nearest.value_or(way < 0 ? 0 : time);
  }

  void key_all(Keying& keying) {
    stop(keying);
    JsonArray steps;
    for (const Track& track : keying.timeline.tracks) {
      if (!track.muted && keying.field(track) != nullptr)
        steps.emplace_back(keying.key_step(track.path, track.property, keying.cue.time,
                                           keying.value_at(track.path, track.property, keying.cue.time)));
    }
    if (!steps.empty())
      workspace.run(JsonObject{{"label", "Add " + counted(steps.size(), "key")}, {"steps", std::move(steps)}});
  }

  void select_all(const Keying& keying) {
    std::vector<RecordId> ids;
    for (const Track& track : keying.timeline.tracks)
      ids.append_range(track.keys | std::views::transform(&Keyframe::id));
    workspace.selection.set(std::move(ids));
  }

  void draw_subject_bar(Keying& keying) {
    label("Shown on", shade::muted);
    ImGui::SameLine();
    const float width = std::clamp(ImGui::GetWindowWidth() * 0.3F, px(90), px(240));
    if (begin_dropdown("Shown on", keying.subject != nullptr ? keying.subject->title() : "Choose an object", width)) {
      subject_items(keying);
      ImGui::EndPopup();
    }
    if (keying.subject == nullptr) return;
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::locate, "Go to it in its scene")) workspace.go_to(keying.subject->id);
    const bool plays = std::ranges::any_of(keying.subject->children, [&](const Record* child) {
      return child->is("animator") && child->get(props::timeline) == keying.asset.id;
    });
    if (!plays && workspace.editable()) {
      ImGui::SameLine(0, px(6));
      if (button("Play it there", {.glyph = icon::clapperboard}))
        workspace.run(plan_of(creation(keying.subject, "animator", keying.asset.title(),
                                       {{props::timeline.key, keying.asset.id.text()}})));
      tooltip("Adds an animator, so that this object plays the timeline in the game");
    }
    align_right(ImageCanvas::zoom_controls_width() + px(6));
    preview_.canvas().zoom_controls();
  }

  void subject_items(Keying& keying) {
    std::string& query = kit().menu_text;
    if (ImGui::IsWindowAppearing()) {
      query.clear();
      players_.clear();
      for (const Record* animator : animators_of(workspace.model(), keying.asset.id))
        players_.push_back(animator->parent->id);
      ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(px(280));
    text_field("Find an object", query, "Search");
    const std::string wanted = lowered(query);
    std::vector<const Record*> found;
    const auto offer = [&](const Record* record) {
      if (found.size() < most_listed && record != nullptr && record->holds_objects() && !record->kind->bare &&
          record->home() != nullptr && lowered(record->title()).contains(wanted) &&
          !std::ranges::contains(found, record))
        found.push_back(record);
      return found.size() < most_listed;
    };
    for (const RecordId& id : players_) offer(workspace.model().find_live(id));
    for (const Record* top : workspace.model().top_level())
      walk(*top, [&](const Record& record, std::size_t) { return offer(&record); });
    for (const Record* record : found) {
      const WithId id(record->id.text());
      const std::string place = printable(whereabouts(*record), 30);
      if (menu_item(record->title(),
                    {.glyph = kind_icon(*record), .hint = place, .highlighted = record == keying.subject}))
        keying.cue.subject = record->id;
    }
    if (found.empty()) label("No object has such a name.", shade::faint);
  }

  void draw_transport(Keying& keying) {
    if (icon_button(icon::step_back, "To the key before", {"Shift+Left"})) step(keying, -1, true);
    ImGui::SameLine(0, 0);
    if (icon_button(started_ ? icon::pause : icon::play, started_ ? "Pause the preview" : "Play the preview",
                    {"Space", shade::text, keying.timeline.length > 0}))
      toggle(keying);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::step_forward, "To the next key", {"Shift+Right"})) step(keying, 1, true);
    ImGui::SameLine(0, px(4));
    const Field playhead{.type = ValueType::number, .label = "Playhead", .range = props::seconds_range, .step = 0.01};
    if (const auto edit = field_control(
            desk, playhead, {started_ ? std::round(keying.cue.time * 100) / 100 : keying.cue.time}, px(58))) {
      started_.reset();
      keying.cue.time = as_number(&edit->value).value_or(0);
    }
    tooltip("The playhead, in seconds", "Left, Right");
    ImGui::SameLine(0, px(12));
    const bool pressed = button("Add a track", {keying.timeline.tracks.empty() ? Tone::primary : Tone::plain,
                                                icon::plus, 0, workspace.editable() && keying.subject != nullptr});
    if (begin_menu_below("tracks", pressed)) {
      stop(keying);
      object_items(keying);
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::diamond_plus, "Key every track at the playhead",
                    {"K", shade::muted, workspace.editable() && !keying.timeline.tracks.empty()}))
      key_all(keying);
    if (ImGui::GetWindowWidth() < px(520)) return;
    align_right(px(172) + ImGui::GetFrameHeight());
    property_control(desk, keying.asset, props::timeline_length.key, px(56));
    ImGui::SameLine(0, px(4));
    property_control(desk, keying.asset, props::playback.key, px(104));
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::move_horizontal, "Fit the timeline")) sheet_.axis.fit();
  }

  /// A submenu of properties for each object, with the one that is picked first.
  void object_items(Keying& keying) {
    if (keying.subject == nullptr) return ImGui::CloseCurrentPopup();
    std::vector<const Record*> objects{keying.subject};
    for (std::size_t i = 0; i < objects.size() && objects.size() < 2 * most_listed; ++i)
      objects.append_range(keying.targets.children_of(*objects[i]));
    std::erase_if(objects, [&](const Record* object) {
      return object == keying.target(preview_.picked) ||
             (object->is("animator") && object->get(props::timeline) == keying.asset.id);
    });
    if (objects.empty()) return keying.property_items("");
    if (const Record* picked = keying.target(preview_.picked)) objects.insert(objects.begin(), picked);
    for (const Record* object : objects | std::views::take(2 * most_listed)) {
      const WithId id(object->id.text());
      const std::string path = path_between(*keying.subject, *object).value_or("");
      if (keying.target(path) != object ||
          !begin_submenu(path.empty() ? object->title() : Text(path), kind_icon(*object)))
        continue;
      keying.property_items(path);
      ImGui::EndMenu();
    }
  }

  TimelinePreview preview_{desk};
  DopeSheet sheet_;
  /// The share of the height that is above the keys.
  float split_ = 0.52F;
  std::optional<HeldValue> held_;
  ImGuiID holder_ = 0;
  /// While the preview plays: when, on ImGui's clock, it was at its start.
  std::optional<double> started_;
  /// The objects that play it, while their menu is open.
  std::vector<RecordId> players_;
  std::optional<std::uint64_t> looked_at_;
};

}  // namespace

std::unique_ptr<AssetTab> timeline_tab(Desk& desk) { return std::make_unique<TimelineTab>(desk); }

}  // namespace troupe::editor
