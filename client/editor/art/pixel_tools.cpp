#include "client/editor/art/pixel_tools.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/tiles/stroke.hpp"
#include "core/art/pixels/figures.hpp"
#include "core/base/text.hpp"
#include "core/document/grid_json.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;

Vec2 point_of(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y}; }

void paint_cells(const ImageCanvas& canvas, const CellBox& cells, Cell origin) {
  const ImVec2 min = canvas.to_window(point_of(cells.min - origin));
  const ImVec2 max = canvas.to_window(point_of(cells.max - origin + Cell{1, 1}));
  ImGui::GetWindowDrawList()->AddRect(min - ImVec2(1, 1), max + ImVec2(1, 1), IM_COL32(0, 0, 0, 200));
  ImGui::GetWindowDrawList()->AddRect(min, max, IM_COL32_WHITE);
}

}  // namespace

Cell PixelTools::pointed(const art::PixelArt& art) const {
  // Far enough outside for any figure, and near enough that the way there is short.
  const auto near = [](double at, int side) {
    return static_cast<int>(std::clamp(std::floor(at), -side - 64.0, 2.0 * side + 64));
  };
  return art.origin + Cell{near(canvas_.pointer().x, art.width), near(canvas_.pointer().y, art.height)};
}

JsonObject PixelTools::step(std::string_view command) const {
  JsonObject step{{"command", command}, {"id", art_.text()}};
  if (layer_) step["layer"] = layer_.text();
  if (frame_) step["frame"] = frame_.text();
  return step;
}

bool PixelTools::take_layer(const art::PixelArt& art, const PixelPlace& place) {
  Result<> allowed = workspace_.may_edit();
  if (allowed && place.layer != nullptr &&
      (place.layer->get(props::art_locked) || !place.layer->get(props::art_visible)))
    allowed = fail("The layer {} is {}.", in_quotes(place.layer->title()),
                   place.layer->get(props::art_locked) ? "locked" : "hidden");
  if (!allowed) workspace_.log.add(Level::warning, allowed.error().message);
  art_ = art.record.id;
  layer_ = place.layer != nullptr ? place.layer->id : RecordId();
  frame_ = place.frame != nullptr ? place.frame->id : RecordId();
  return allowed.has_value();
}

void PixelTools::show(const Grid& patch, Cell focus) {
  const auto previews = [&](Json bytes) {
    JsonObject stroke{{"layer", layer_.text()}, {"frame", frame_.text()}};
    stroke["patch"] = std::move(bytes);
    Previews all;
    all[art_][own_preview_key(art::stroke_prefix)] = std::move(stroke);
    return all;
  };
  Json whole = patch_json(patch);
  const bool fits = text_at(whole, "$bytes").size() <= most_shared_bytes;
  workspace_.preview(previews(std::move(whole)),
                     fits ? std::nullopt : std::optional(previews(part_to_share(patch, focus))));
}

void PixelTools::land(const Grid& patch, std::string_view label) {
  if (patch.written() == 0) return workspace_.preview({});
  JsonObject drawing = step("draw_pixels");
  drawing["patch"] = patch_json(patch);
  JsonArray steps;
  // Someone may have deleted or merged the layer meanwhile, which must not cost the stroke.
  for (const RecordId& id : {layer_, frame_}) {
    if (const Record* part = workspace_.model().find(id); part != nullptr && part->deletion != Deletion::none)
      steps.emplace_back(JsonObject{{"command", "restore"}, {"ids", JsonArray{Json(id.text())}}});
  }
  steps.emplace_back(std::move(drawing));
  workspace_.land(JsonObject{{"label", label}, {"steps", std::move(steps)}});
}

void PixelTools::update(const art::PixelArt& art, const PixelPlace& place) {
  if (stroke_ || grab_) {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return cancel();
    if (ImGui::IsMousePosValid()) drag(art, pointed(art));
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) release();
  } else if (canvas_.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    press(art, place, pointed(art));
  } else if (canvas_.menu_asked()) {
    pick(art, place, pointed(art));
  }
}

void PixelTools::press(const art::PixelArt& art, const PixelPlace& place, Cell cell) {
  const PixelOptions& options = kit_.options;
  const ImGuiIO& io = ImGui::GetIO();
  if (options.tool == PixelTool::pick || io.KeyAlt) return pick(art, place, cell);
  if (options.tool == PixelTool::select) return press_to_select(art, place, cell);
  if (options.tool == PixelTool::pivot) {
    const Vec2 at{std::round(2 * canvas_.pointer().x) / 2 / art.width,
                  std::round(2 * canvas_.pointer().y) / 2 / art.height};
    const bool own = place.frame != nullptr && place.frame->values.contains(props::picture_pivot.key);
    workspace_.run(plan_of({{"command", "set"},
                            {"id", (own ? *place.frame : art.record).id.text()},
                            {"values", JsonObject{{props::picture_pivot.key, to_json(tidy(at))}}}},
                           "Move the pivot of " + in_quotes(art.record.title())));
    return;
  }
  if (!take_layer(art, place)) return;
  const std::string ink = options.tool == PixelTool::eraser ? "" : kit_.ink(art, place);
  if (options.tool == PixelTool::fill) {
    if (options.tiled) cell = wrapped_into(art.canvas(), cell);
    if (!art.canvas().contains(cell)) return;
    JsonObject fill = step("fill_pixels");
    const art::Pixel pixel = art::Pixel::read(ink);
    fill["at"] = to_json(point_of(cell - art.origin));
    fill["color"] = pixel.swatch.empty() ? pixel.color.text() : std::string(pixel.swatch);
    workspace_.run(plan_of(std::move(fill)));
    return;
  }
  const bool goes_on = io.KeyShift && last_end_ && options.tool <= PixelTool::eraser;
  PixelStroke& stroke = stroke_.emplace(options, ink, art.canvas(), goes_on ? *last_end_ : cell);
  stroke.reach(cell);
  show(stroke.patch(), cell);
}

Grid PixelTools::marked_pixels(const art::PixelArt& art, const PixelPlace& place) const {
  if (place.layer == nullptr || place.frame == nullptr) return {};
  return copy_cells(art.pixels(*place.layer, place.frame->id), marked_);
}

bool PixelTools::lift(const art::PixelArt& art, const PixelPlace& place, bool copies) {
  const std::pair before{layer_, frame_};
  if (!take_layer(art, place) || place.layer == nullptr || place.frame == nullptr) return false;
  Grid layer = art.pixels(*place.layer, place.frame->id);
  const bool still_there = resting_ && before == std::pair(layer_, frame_) && !changes(resting_->cells, layer);
  Grid cells = still_there ? resting_->cells : copy_cells(layer, marked_);
  Grid left = copies ? Grid() : still_there ? resting_->left : Grid().under(cells);
  floating_ = {std::move(layer), std::move(left), std::move(cells), {}, copies ? "Copy" : "Move"};
  return true;
}

void PixelTools::press_to_select(const art::PixelArt& art, const PixelPlace& place, Cell cell) {
  if (!marked_.contains(cell)) {
    marked_ = {};
    resting_.reset();
  } else if (!lift(art, place, ImGui::GetIO().KeyCtrl)) {
    return;
  }
  grab_ = cell;
}

Grid PixelTools::floating_patch() const {
  if (!floating_) return {};
  Grid patch = floating_->left;
  patch.overwrite(art::placed(floating_->cells, [shift = floating_->shift](Cell cell) { return cell + shift; }));
  return patch;
}

void PixelTools::drag(const art::PixelArt& art, Cell cell) {
  if (stroke_) {
    if (ImGui::GetIO().KeyShift && kit_.options.tool >= PixelTool::line)
      cell =
          kit_.options.tool == PixelTool::line ? straightened(stroke_->start(), cell) : squared(stroke_->start(), cell);
    if (stroke_->reach(cell)) show(stroke_->patch(), cell);
  } else if (grab_ && floating_ && cell != *grab_) {
    const Cell way = cell - *grab_;
    grab_ = cell;
    floating_->shift = floating_->shift + way;
    marked_ = {marked_.min + way, marked_.max + way};
    show(floating_patch(), cell);
  } else if (grab_ && !floating_ && (cell != *grab_ || !marked_.empty())) {
    const CellBox box = box_between(*grab_, cell);
    const CellBox all = art.canvas();
    marked_ = {{std::max(box.min.x, all.min.x), std::max(box.min.y, all.min.y)},
               {std::min(box.max.x, all.max.x), std::min(box.max.y, all.max.y)}};
  }
}

void PixelTools::release() {
  if (const auto stroke = std::exchange(stroke_, std::nullopt)) {
    last_end_ = stroke->end();
    land(stroke->patch());
  }
  grab_.reset();
  put_down();
}

void PixelTools::put_down() {
  if (!floating_) return;
  const Grid patch = floating_patch();
  Floating moved = *std::exchange(floating_, std::nullopt);
  if (moved.shift == Cell{} && moved.verb != "Paste") return workspace_.preview({});
  land(patch, fmt::format("{} {}", moved.verb, counted(moved.cells.written(), "pixel")));
  Grid landed = art::placed(moved.cells, [&](Cell cell) { return cell + moved.shift; });
  moved.layer.overwrite(moved.left);
  resting_ = {.left = moved.layer.under(landed), .cells = std::move(landed)};
}

void PixelTools::cancel() {
  if (busy()) workspace_.preview({});
  if (floating_) marked_ = {};
  stroke_.reset();
  grab_.reset();
  floating_.reset();
}

void PixelTools::pick(const art::PixelArt& art, const PixelPlace& place, Cell cell) {
  if (place.frame == nullptr) return;
  if (kit_.options.tiled) cell = wrapped_into(art.canvas(), cell);
  for (const auto& [layer, cel] : art.cels(place.frame->id) | std::views::reverse) {
    const std::string_view value = cel->grid->at(cell);
    if (value.empty() || !layer->get(props::art_visible)) continue;
    const Record* swatch = art.swatch_of(value);
    kit_.loose_color = art.color_of(value);
    if (swatch != nullptr) kit_.go_to(*swatch), workspace_.selection.set({swatch->id});
    if (kit_.options.tool == PixelTool::pick) kit_.options.tool = PixelTool::pencil;
    return;
  }
}

void PixelTools::paste(const art::PixelArt& art, const PixelPlace& place) {
  if (kit_.copied.filled() == 0) return workspace_.log.add(Level::info, "Select some pixels and copy them first.");
  if (!lift(art, place, true)) return;
  Grid cells = kit_.copied.repainted([&](std::string& value, Paint&) {
    if (art.swatch_of(value) == nullptr) value = art.value_of(art.color_of(value));
  });
  const CellBox bounds = cells.bounds();
  const Cell shift = art.canvas().contains(bounds.min) ? Cell{} : art.origin - bounds.min;
  marked_ = {bounds.min + shift, bounds.max + shift};
  floating_ = {std::move(floating_.value().layer), {}, std::move(cells), shift, "Paste"};
  kit_.options.tool = PixelTool::select;
  put_down();
}

bool PixelTools::take_keys(const art::PixelArt& art, const PixelPlace& place) {
  const auto pressed = [](ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord); };
  if (busy()) return true;
  if (pressed(ImGuiKey_Escape) && !marked_.empty()) {
    marked_ = {};
  } else if (pressed(ctrl | ImGuiKey_A)) {
    marked_ = art.canvas();
    resting_.reset();
    kit_.options.tool = PixelTool::select;
  } else if (pressed(ctrl | ImGuiKey_V)) {
    paste(art, place);
  } else if (marked_.empty()) {
    // Over the canvas these are meant for pixels, and must not take the layer or the swatch that was last clicked.
    return workspace_.pointer &&
           (pressed(ImGuiKey_Delete) || pressed(ImGuiKey_Backspace) || pressed(ctrl | ImGuiKey_X));
  } else {
    return take_selection_keys(art, place);
  }
  return true;
}

bool PixelTools::take_selection_keys(const art::PixelArt& art, const PixelPlace& place) {
  const auto pressed = [](ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord); };
  const auto repeats = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  const bool cuts = pressed(ctrl | ImGuiKey_X);
  if (cuts || pressed(ctrl | ImGuiKey_C)) {
    kit_.copied = marked_pixels(art, place);
    if (!cuts) return true;
  }
  if (cuts || pressed(ImGuiKey_Delete) || pressed(ImGuiKey_Backspace)) {
    if (take_layer(art, place)) land(Grid().under(marked_pixels(art, place)));
    return true;
  }
  const Cell way{repeats(ImGuiKey_RightArrow) - repeats(ImGuiKey_LeftArrow),
                 repeats(ImGuiKey_DownArrow) - repeats(ImGuiKey_UpArrow)};
  const Text flip = pressed(ImGuiMod_Shift | ImGuiKey_H) ? "x" : pressed(ImGuiMod_Shift | ImGuiKey_V) ? "y" : "";
  if (way != Cell{} && lift(art, place, false)) {
    floating_.value().shift = way;
    marked_ = {marked_.min + way, marked_.max + way};
    put_down();
  } else if (!flip.empty() && take_layer(art, place)) {
    const Cell corner = marked_.min - art.origin;
    JsonObject move = step("move_pixels");
    move["area"] = JsonArray{corner.x, corner.y, marked_.width(), marked_.height()};
    move["flip"] = flip;
    workspace_.run(plan_of(std::move(move)));
  }
  return way != Cell{} || !flip.empty();
}

void PixelTools::paint(const art::PixelArt& art) const {
  const PixelOptions& options = kit_.options;
  if (!marked_.empty()) {
    paint_cells(canvas_, marked_, art.origin);
    name_area("Selected pixels", canvas_.to_window(point_of(marked_.min - art.origin)),
              canvas_.to_window(point_of(marked_.max - art.origin + Cell{1, 1})));
  }
  if (!canvas_.hovered() || !ImGui::IsMousePosValid() || options.tool == PixelTool::pivot) return;
  if (options.tool == PixelTool::select && marked_.contains(pointed(art)))
    return ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  CellBox tip;
  for (const Cell offset : art::tip_cells(options.tool < PixelTool::fill ? options.tip : 1))
    tip.add(pointed(art) + offset);
  paint_cells(canvas_, tip, art.origin);
}

}  // namespace troupe::editor
