// The tab of a graph or a state machine: a toolbar over its Canvas, and what the running game does in it.
#include "client/editor/graphs/canvas.hpp"
#include "client/editor/graphs/controls.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/play/playing.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"

namespace troupe::editor {
namespace {

/// What a body or a sprite inside an instance is known by is that instance.
std::string user_title(const runtime::Object& object) {
  for (const runtime::Object* above = &object; above != nullptr; above = above->parent) {
    if (above->prefab) return std::string(above->record->title());
  }
  return std::string(object.record->title());
}

class GraphTab : public AssetTab {
 public:
  using AssetTab::AssetTab;
  GraphTab(const GraphTab&) = delete;
  GraphTab& operator=(const GraphTab&) = delete;
  ~GraphTab() override { withdraw(); }

  void draw(const Record& asset) override {
    Canvas& canvas = canvas_for(asset);
    if (!canvas.refresh()) return;
    const Liveness live = watch(asset);
    ImGui::SetCursorPos({0, 0});
    const float bar = begin_toolbar();
    draw_trail(asset);
    draw_tools();
    if (running_world(desk) != nullptr && !is_effect(asset)) draw_watching(asset, live);
    ImGui::SetCursorPos({0, bar});
    // Choosing another object to watch has dropped what `live` points at.
    canvas.draw(ImGui::GetContentRegionAvail(), watch(asset));
  }

  bool take_keys(const Record& asset) override { return canvas_for(asset).take_keys(); }

  void leave() override {
    if (canvas_) canvas_->cancel();
    withdraw();
  }

 private:
  Canvas& canvas_for(const Record& asset) {
    if (!canvas_) canvas_.emplace(desk, node_table_for(asset), asset.id);
    shared_->canvas = &*canvas_;
    return *canvas_;
  }

  void withdraw() {
    if (canvas_ && shared_->canvas == &*canvas_) shared_->canvas = nullptr;
  }

  Liveness watch(const Record& asset) {
    const runtime::World* world = running_world(desk);
    if (world == nullptr || workspace.looking_back() || is_effect(asset)) return {};
    runtime::Behaviours& behaviours = world->behaviours();
    const runtime::Object* wished = world->find(shared_->watched);
    behaviours.watch(asset.id, wished != nullptr ? wished->serial : runtime::Serial::none);
    const runtime::Watched& watched = behaviours.watched();
    Liveness live{&watched, world->steps()};
    if (asset.is("machine")) live.state = behaviours.state_of(asset.id, watched.object);
    if (watched.object == runtime::Serial::none && !live.state) live.watched = nullptr;
    if (const auto& halt = world->halted()) live.halt = &*halt;
    return live;
  }

  /// In a state, the way back to its machine.
  void draw_trail(const Record& asset) {
    const Record& holder = canvas_->diagram().holder();
    if (&holder == &asset) return;
    const bool back = button(printable(asset.title(), 24), {Tone::quiet, icon::arrow_left});
    name_item("Back to the states");
    tooltip("Back to the states", "Esc");
    ImGui::SameLine(0, px(4));
    const std::string title = fmt::format("{}  {}", kind_icon(holder), printable(holder.title(), 24));
    paint_text(ImGui::GetCursorScreenPos() + px(0, 5), title, shade::text);
    ImGui::Dummy({text_width(title), ImGui::GetFrameHeight()});
    name_item(holder.title(), "inside:");
    ImGui::SameLine(0, px(14));
    if (back) canvas_->enter({});
  }

  void draw_tools() {
    const Action& add = action_named(canvas_->diagram().is_machine() ? "Add a state" : "Add a node");
    if (button(add.title, {.glyph = icon::plus, .enabled = add.enabled(desk)})) add.run(desk);
    tooltip(add.title, add.shortcut());
    for (const char* title : {"Add a note", "Group", "Tidy the drawing"}) {
      ImGui::SameLine(0, px(4));
      action_button(desk, title);
    }
    ImGui::SameLine(0, px(4));
    action_button(desk, "Fit the scene", "Fit the drawing");
    ImGui::SameLine(0, px(4));
    const std::string zoom = fmt::format("{:.0f}%", 100 * workspace.camera.zoom / kit().scale);
    if (button(zoom, {.tone = Tone::quiet, .width = px(54)}))
      workspace.camera.look_at(workspace.camera.center, kit().scale);
    name_item("Graph zoom");
    tooltip("Zoom to 100%", "1");
  }

  void draw_watching(const Record& asset, const Liveness& live) {
    const runtime::World& world = *running_world(desk);
    const runtime::Object* object = live.watched != nullptr ? world.find(live.watched->object) : nullptr;
    ImGui::SameLine(0, px(8));
    const float width = std::clamp(ImGui::GetContentRegionAvail().x - px(8), px(60), px(220));
    align_right(width + px(6));
    if (object == nullptr) return label(live.state ? "Running" : "Nothing runs it now", shade::faint);
    if (!begin_dropdown("Watched object", "Watching " + user_title(*object), width))
      return tooltip("The object whose pulses and values are shown");
    const auto users = [&] {
      std::vector<GraphKit::Listed> all;
      for (const runtime::Object* user : world.behaviours().users_of(asset.id)) {
        const Vec2 at = user->world().origin;
        all.push_back({Json(user->id().text()), user_title(*user), fmt::format("{:.0f}, {:.0f}", at.x, at.y),
                       kind_icon(*user->record)});
      }
      return all;
    };
    if (const auto chosen = option_menu(desk, users, Json(object->id().text())))
      shared_->watched = RecordId(chosen->get_string());
    ImGui::EndPopup();
  }

  std::shared_ptr<GraphKit> shared_ = desk.graphs;
  std::optional<Canvas> canvas_;
};

}  // namespace

std::unique_ptr<AssetTab> graph_tab(Desk& desk) { return std::make_unique<GraphTab>(desk); }
std::unique_ptr<AssetTab> machine_tab(Desk& desk) { return graph_tab(desk); }

}  // namespace troupe::editor
