// The tab of particles or a shader: its graph, and beside that a live preview with sliders.
#include "client/editor/graphs/controls.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "core/art/effects/formula.hpp"
#include "core/graphs/shapes.hpp"
#include "core/render/specimen.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::editor {
namespace {

constexpr Color backdrop{24, 26, 34};
/// The time slider covers so many seconds, and then as many again.
constexpr double time_span = 10;

bool slider(std::string_view name, double& value, double least, double most, const char* format) {
  const WithId id(name);
  ImGui::SetNextItemWidth(-1);
  const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &least, &most, format);
  name_item(name, "try:");
  return changed && std::isfinite(value);
}

class EffectTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& asset) override {
    const ImVec2 size = ImGui::GetWindowSize();
    const float pane = std::min(px(240), std::floor(size.x * 0.4F));
    ImGui::SetCursorPos({0, 0});
    ImGui::BeginChild("graph", {size.x - pane, 0}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    graph_->draw(asset);
    ImGui::EndChild();
    ImGui::SetCursorPos({size.x - pane, 0});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetCursorScreenPos(), ImGui::GetWindowPos() + size, shade::panel);
    ImGui::SetCursorPos({size.x - pane + px(8), px(6)});
    ImGui::BeginChild("preview", {-px(6), -px(4)});
    if (asset.live()) draw_preview(asset);
    ImGui::EndChild();
  }

  bool take_keys(const Record& asset) override { return graph_->take_keys(asset); }
  void leave() override { graph_->leave(); }

 private:
  void draw_preview(const Record& asset) {
    if (std::exchange(model_, &workspace.model()) != &workspace.model()) specimen_ = std::make_unique<Specimen>();
    if (const std::tuple now{workspace.revision(), workspace.previews_version(), tried_};
        std::exchange(read_at_, now) != now) {
      specimen_->update(workspace.model(), asset, tried_, workspace.shown_keys());
      const bool sound = specimen_->emitter() != nullptr || specimen_->shader() != nullptr;
      const auto formula =
          sound ? Result<art::Formula>() : art::compile(workspace.model(), asset, workspace.shown_keys());
      fault_ = formula ? "" : formula.error().message;
    }
    const float width = ImGui::GetContentRegionAvail().x;
    draw_picture({width, std::clamp(ImGui::GetWindowHeight() / 2, px(80), std::max(width, px(80)))});
    if (!fault_.empty()) {
      paragraph(fault_, shade::error);
      name_item("Effect problem");
    }
    if (icon_button(playing_ ? icon::pause : icon::play, playing_ ? "Pause the preview" : "Play the preview"))
      playing_ = !playing_;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::skip_back, "Back to the start")) seconds_ = 0;
    ImGui::SameLine(0, px(4));
    const double start = std::floor(seconds_ / time_span) * time_span;
    if (slider("Time", seconds_, start, start + time_span - 0.01, "%.2f s")) playing_ = false;
    if (asset.is("shader")) {
      draw_row_name("Progress", "What the node Progress gives in a transition between scenes.");
      slider("Progress", progress_, 0, 1, "%.2f");
    }
    draw_values(asset);
  }

  void draw_picture(ImVec2 size) {
    if (playing_) seconds_ += std::min(0.1, static_cast<double>(ImGui::GetIO().DeltaTime));
    const double density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Vec2 pixels = vec(size) * density;
    const Box extent = specimen_->extent();
    double zoom = 0.9 * std::min(pixels.x / std::max(extent.size().x, 1.0), pixels.y / std::max(extent.size().y, 1.0));
    if (zoom > 1) zoom = std::floor(zoom);
    const Viewport view{extent.center() - pixels / zoom / 2, zoom, static_cast<int>(pixels.x),
                        static_cast<int>(pixels.y)};
    const double time = seconds_ * 1000;
    const DrawList& list =
        specimen_->paint(view, workspace.images.source(),
                         {.background = backdrop, .time = time, .interactive = true, .progress = progress_});
    if (playing_ && std::isfinite(list.changes_at)) redraw_in(std::max(1.0 / 60, (list.changes_at - time) / 1000));
    if (!renderer_) return paragraph(renderer_.error().message, shade::error);
    GlTexture picture = 0;
    desk.shell.meter.in_driver([&] {
      renderer_->free_unused();
      picture = renderer_->draw(list);
    });
    ImGui::Image(picture, size);
    name_item("Effect preview");
  }

  void draw_values(const Record& asset) {
    JsonObject kept;
    for (const graphs::Port& port : graphs::exposed_ports(asset)) {
      const WithId id(port.key);
      const std::string key = std::string(value_prefix) + port.key;
      const std::string name = capitalized(port.label());
      const Json* tried = tried_.if_contains(key);
      const Json value = tried != nullptr ? *tried : port.initial;
      if (tried != nullptr) kept[port.key] = JsonObject{{value_key, value}};
      const float width = draw_row_name(name, "Tries a value in this preview alone.", tried != nullptr);
      if (!port.type.is(graphs::Sort::number)) {
        if (auto edit = constant_control(desk, port, name, value, width + ImGui::GetFrameHeight(), &asset))
          tried_[key] = *std::move(edit);
        continue;
      }
      const double usual = as_number(&port.initial).value_or(0);
      const double reach = std::abs(usual) < 1 ? 1 : 4 * std::abs(usual);
      if (double number = as_number(&value).value_or(0);
          slider(name, number, usual < 0 ? -reach : 0, reach, reach > 20 ? "%.0f" : "%.2f"))
        tried_[key] = number;
    }
    if (kept.empty()) return;
    const bool keeps = button("Keep these values", {.enabled = workspace.editable()});
    tooltip("Makes them what its variables start with");
    ImGui::SameLine(0, px(4));
    if (icon_button(icon::rotate_ccw, "Back to its own values") ||
        (keeps && workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(kept)}},
                                        "Keep the values that were tried"))))
      tried_.clear();
  }

  std::unique_ptr<AssetTab> graph_ = graph_tab(desk);
  /// Its own, since the shell's keeps the scene's picture.
  Result<Renderer> renderer_ = Renderer::create();
  std::unique_ptr<Specimen> specimen_;
  const Model* model_ = nullptr;
  std::optional<std::tuple<std::uint64_t, std::uint64_t, JsonObject>> read_at_;
  std::string fault_;
  JsonObject tried_;
  bool playing_ = true;
  double seconds_ = 0;
  double progress_ = 0;
};

}  // namespace

std::unique_ptr<AssetTab> effect_tab(Desk& desk) { return std::make_unique<EffectTab>(desk); }

}  // namespace troupe::editor
