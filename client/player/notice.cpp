#include "client/player/notice.hpp"

#include "core/base/text.hpp"

namespace troupe::player {

DrawList paint_notice(Painter& painter, const Notice& notice, Vec2 size) {
  constexpr double column = 620;
  constexpr double bar = 320;
  JsonObject records{{"card", JsonObject{{"kind", "scene"}}}};
  const auto add = [&](std::string_view kind, Vec2 position, JsonObject values) {
    const std::string id = fmt::format("a{}", records.size());
    values["kind"] = kind;
    values["position"] = to_json(position);
    values["place"] = JsonObject{{"parent", "card"}, {"order", id}};
    records[id] = canonical(values);
  };
  const auto add_text = [&](std::string_view text, double y, double pivot, double font_size, std::string_view color) {
    add("text", {0, y},
        {{"text", printable(text, 600)},
         {"fontSize", font_size},
         {"bold", font_size > 20},
         {"color", color},
         {"align", "center"},
         {"wrapWidth", column},
         {"pivot", to_json(Vec2{0.5, pivot})}});
  };
  const auto add_bar = [&](double share, std::string_view color) {
    add("shape", {-bar / 2, -8},
        {{"size", to_json(Vec2{bar * share, 6})},
         {"pivot", to_json(Vec2{0, 0})},
         {"cornerRadius", 3},
         {"fill", color}});
  };
  add_text(notice.title, -32, 1, 26, notice.error ? "#ff7a7a" : "#e6e8ee");
  add_text(notice.text, notice.progress ? 14 : -14, 0, 16, "#a4aaba");
  add_text(notice.hint, 190, 1, 14, "#7c8293");
  if (notice.progress) add_bar(1, "#2b2e39");
  if (notice.progress > 0) add_bar(std::min(1.0, notice.progress.value_or(0)), "#708eff");

  const Model model = Model::from_json(records);
  Stage stage;
  stage.update(model, RecordId("card"));
  const double zoom = std::max(0.1, std::min(size.x / 760, size.y / 540));
  const Viewport viewport{size / (-2 * zoom), zoom, static_cast<int>(size.x), static_cast<int>(size.y)};
  return painter.paint(stage, viewport, [](std::string_view) { return nullptr; }, {.background = Color{19, 20, 25}});
}

}  // namespace troupe::player
