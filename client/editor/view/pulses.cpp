#include "client/editor/view/pulses.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/project/ghost.hpp"
#include "core/commands/arranging/lining_up.hpp"
#include "core/tiles/layout.hpp"

namespace troupe::editor {
namespace {

constexpr double seconds = 0.28;
/// An edit of more records than this needs no pointing out, and measuring what it removed would take a while.
constexpr std::size_t most_records = 200;

bool is_small(const Record& top) {
  std::size_t count = 0;
  walk(top, [&](const Record& record, std::size_t) {
    count += 1 + (record.grid != nullptr ? record.grid->chunks().size() : 0);
    return count <= most_records;
  });
  return count <= most_records;
}

Box box_of_cells(const Record& layer, const RecordChange& change) {
  Box box;
  for (const auto& cells : {change.cells, change.cells_before}) {
    const CellBox filled = cells != nullptr ? cells->bounds() : CellBox{};
    if (!filled.empty()) box.add(layer.world().around(Layout::of(layer).around(filled)));
  }
  return box;
}

}  // namespace

void Pulses::note(const Model& model, const Change& change, bool from_history) {
  std::erase_if(pulses_, [](const Pulse& pulse) { return ImGui::GetTime() - pulse.since > seconds; });
  if (change.records.size() > most_records) return;
  std::unordered_set<RecordId> touched;
  for (const RecordChange& changed : change.records) touched.insert(changed.id);
  Change restoring;
  for (const RecordChange& changed : change.records) {
    const Record* record = model.find(changed.id);
    if (record == nullptr || record->parent == nullptr || record->home() == nullptr || !changed.edits()) continue;
    if (!record->is(Family::object)) continue;
    const auto deletion = std::ranges::find(changed.keys, "deleted", &KeyChange::key);
    if (deletion != changed.keys.end() && deletion->after) {
      if (is_small(*record)) restoring.records.push_back({changed.id, false, {{"deleted", deletion->after, {}}}});
      continue;
    }
    const bool placed = changed.created || deletion != changed.keys.end();
    if ((!placed && !from_history) || touched.contains(record->parent->id)) continue;
    pulses_.push_back({placed ? What::placed : What::changed, changed.id, record->home()->id,
                       placed ? Box{} : box_of_cells(*record, changed), ImGui::GetTime()});
  }
  if (!restoring.empty()) note_removed(model, restoring);
}

// What is deleted is on no stage, so it is measured on one where it is back.
void Pulses::note_removed(const Model& model, const Change& restoring) {
  Ghost ghost(model, restoring, Ghost::Reach::touched);
  for (const RecordChange& changed : restoring.records) {
    const RecordId& scene = model.find(changed.id)->home()->id;
    const Stage& stage = ghost.stage(scene);
    const Item* item = stage.find(changed.id);
    if (item == nullptr || ghost.shows(item->parent->index)) continue;
    pulses_.push_back({What::removed, changed.id, scene, drawn_bounds(stage, *item), ImGui::GetTime()});
  }
}

void Pulses::paint(Workspace& workspace) {
  std::erase_if(pulses_, [&](const Pulse& pulse) {
    return ImGui::GetTime() - pulse.since > seconds || pulse.scene != workspace.scene()->id;
  });
  const Camera& camera = workspace.camera;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Pulse& pulse : pulses_) {
    const Item* item = workspace.stage().find(pulse.id);
    const Box scene_box = pulse.box.empty() && item != nullptr ? drawn_bounds(workspace.stage(), *item) : pulse.box;
    if (!scene_box.overlaps(camera.seen())) continue;
    const double left = 1 - (ImGui::GetTime() - pulse.since) / seconds;
    const double eased = 1 - left * left;
    Box box{camera.to_window(scene_box.min), camera.to_window(scene_box.max)};
    if (pulse.what == What::removed) {
      const Vec2 half = box.grown(px(4)).size() * (0.5 - 0.3 * eased);
      box = {box.center() - half, box.center() + half};
    } else {
      box = box.grown(px(2) + px(12) * (pulse.what == What::placed ? eased : 1 - eased));
    }
    const ImU32 color = pulse.what == What::removed  ? shade::error
                        : pulse.what == What::placed ? shade::text
                                                     : shade::warning;
    list.AddRectFilled(im(box.min), im(box.max), shade::with_alpha(color, static_cast<unsigned>(70 * left)), px(4));
    list.AddRect(im(box.min), im(box.max), shade::with_alpha(color, static_cast<unsigned>(255 * left)), px(4), px(2));
    name_area("pulse", im(box.min), im(box.max));
    redraw_in(1.0 / 60);
  }
}

}  // namespace troupe::editor
