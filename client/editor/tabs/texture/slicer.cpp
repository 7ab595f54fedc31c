#include "client/editor/tabs/texture/slicer.hpp"

#include "client/editor/assets/library.hpp"
#include "client/editor/kit/forms.hpp"
#include "core/base/text.hpp"
#include "core/scene/tracing.hpp"

namespace troupe::editor {

void whole_numbers(std::string_view title, std::initializer_list<std::pair<std::string_view, double*>> names,
                   double least) {
  label(title, shade::muted);
  ImGui::SameLine(px(80));
  const auto count = static_cast<float>(names.size());
  const float width = std::max(px(20), (ImGui::GetContentRegionAvail().x - px(4) * (count - 1)) / count);
  for (const auto& [name, value] : names) {
    const WithId id(name);
    if (name != names.begin()->first) ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(width);
    int number = static_cast<int>(*value);
    if (ImGui::InputInt("##number", &number, 0, 0)) *value = std::clamp<double>(number, least, 1e6);
    name_item(name);
  }
}

void Slicer::guess(const TextureSheet& sheet) {
  const Vec2 size = sheet.area(sheet.texture).size();
  const double side = std::max(1.0, std::floor(std::min(size.x, size.y)));
  const bool strip = size.x != size.y && std::fmod(std::max(size.x, size.y), side) == 0;
  if (sheet.frames.empty()) {
    if (!inputs_) grid_.measure = Vec2{1, 1} * (strip ? side : std::min(side, 16.0));
  } else if (!inputs_) {
    const Box first = sheet.area(*sheet.frames.front());
    grid_.measure = {std::round(first.size().x), std::round(first.size().y)};
    if (first.min.x == first.min.y && first.min.x < first.size().x) grid_.margin = std::round(first.min.x);
    const double apart = sheet.frames.size() > 1 ? sheet.area(*sheet.frames[1]).min.x - first.max.x : 0;
    if (apart > 0 && apart < first.size().x) grid_.spacing = std::round(apart);
  }
}

Result<Slicer::Cells> Slicer::cells_for(const Inputs& inputs) {
  auto all = slice_cells(inputs.size, inputs.grid);
  TROUPE_TRY(all);
  Cells cells;
  for (SliceCell& cell : *all) {
    if (inputs.image && is_clear(*inputs.image, cell.area)) {
      cells.skipped.emplace_back(cell.key);
    } else {
      cells.wanted.push_back(std::move(cell));
    }
  }
  if (cells.wanted.empty()) return fail("Every cell is empty.");
  return cells;
}

void Slicer::refresh(const TextureSheet& sheet) {
  const Inputs inputs{grid_, sheet.texture.get(props::texture_size), skip_empty_ ? sheet.image : nullptr};
  if (std::exchange(inputs_, inputs) == inputs) return;
  errands_.cancel();
  constexpr std::size_t quick_pixels = 1'000'000;
  if (!inputs.image || inputs.image->pixels.size() <= quick_pixels) {
    cells_ = cells_for(inputs);
    return;
  }
  errands_.run([inputs](const std::stop_token&) { return cells_for(inputs); },
               [this](Result<Cells> cells) { cells_ = std::move(cells); });
}

bool Slicer::draw_form(const TextureSheet& sheet) {
  constexpr std::array<std::string_view, 2> ways{"By cell size", "By columns and rows"};
  std::size_t way = grid_.by_count ? 1 : 0;
  if (choice("Slice by", ways, way, ImGui::GetContentRegionAvail().x) && (way == 1) != grid_.by_count) {
    // Each is about the image's size over the other.
    const Vec2 size = sheet.area(sheet.texture).size();
    grid_.measure = {std::max(1.0, std::floor(size.x / grid_.measure.x)),
                     std::max(1.0, std::floor(size.y / grid_.measure.y))};
    grid_.by_count = way == 1;
  }
  whole_numbers(grid_.by_count ? "Count" : "Cell size",
                {{grid_.by_count ? "Columns" : "Cell width", &grid_.measure.x},
                 {grid_.by_count ? "Rows" : "Cell height", &grid_.measure.y}},
                1);
  whole_numbers("Margin", {{"Margin", &grid_.margin}}, 0);
  whole_numbers("Spacing", {{"Spacing", &grid_.spacing}}, 0);
  switch_row("Skip empty cells", skip_empty_);
  if (!sheet.frames.empty()) switch_row("Keep other frames", keep_others_);
  refresh(sheet);
  if (!cells_) {
    refusal(cells_.error().message);
    return false;
  }
  FrameMatch match = match_frames(sheet.texture, cells_->wanted);
  if (keep_others_) match.others.clear();
  const auto fresh = static_cast<std::size_t>(std::ranges::count(match.kept, nullptr));
  if (!sheet.frames.empty()) {
    paragraph(fmt::format("{} new, {} kept, {} deleted.", fresh, sheet.frames.size() - match.others.size(),
                          match.others.size()),
              match.others.empty() ? shade::muted : shade::warning);
  }
  const bool ready = !errands_.busy() && desk_.workspace.editable() && (fresh > 0 || !match.others.empty());
  if (!button("Slice into " + counted(cells_->wanted.size(), "frame"),
              {Tone::primary, {}, ImGui::GetContentRegionAvail().x, ready})) {
    return false;
  }
  slice(sheet, match.others);
  return !desk_.library->question;
}

void Slicer::slice(const TextureSheet& sheet, const std::vector<const Record*>& doomed) {
  const JsonObject step{{"command", "slice"},
                        {"id", sheet.texture.id.text()},
                        {grid_.by_count ? "count" : "cell", to_json(grid_.measure)},
                        {"margin", grid_.margin},
                        {"spacing", grid_.spacing},
                        {"skip", cells_->skipped},
                        {"keepOthers", keep_others_}};
  ask_if_used(desk_, doomed, "Slice anyway", [&workspace = desk_.workspace, step] { workspace.land(plan_of(step)); });
}

void Slicer::paint(const TextureSheet& sheet, const ImageCanvas& canvas) const {
  if (!cells_) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Box seen = canvas.camera().seen();
  const FrameMatch match = match_frames(sheet.texture, cells_->wanted);
  const auto paint_cell = [&](const Box& area, ImU32 color) {
    if (!area.overlaps(seen)) return;
    list.AddRectFilled(canvas.to_window(area.min), canvas.to_window(area.max), shade::with_alpha(color, 30));
    list.AddRect(canvas.to_window(area.min), canvas.to_window(area.max) + ImVec2(1, 1), color);
  };
  for (const Record* frame : match.others) paint_cell(sheet.area(*frame), keep_others_ ? shade::muted : shade::error);
  for (std::size_t i = 0; i < match.kept.size(); ++i) {
    paint_cell(cells_->wanted[i].area, match.kept[i] != nullptr ? shade::text : shade::accent);
  }
}

}  // namespace troupe::editor
