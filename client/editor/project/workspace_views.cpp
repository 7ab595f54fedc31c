// The part of Workspace that says which tab is in front, and what it looks at.
#include "client/editor/project/open_tabs.hpp"
#include "client/editor/project/workspace.hpp"
#include "core/commands/step.hpp"
#include "core/commands/threads.hpp"
#include "core/render/framing.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::editor {

Box extent_of(const Stage& stage, const Item& item) {
  const Box bounds = stage.bounds(item);
  return bounds.empty() ? Box{item.world.origin, item.world.origin}.grown(64) : bounds;
}

const Record* Workspace::scene() {
  const Record* shown = front();
  return shown != nullptr && shown->holds_objects() ? shown : nullptr;
}

std::vector<const Record*> Workspace::tabs() {
  Records records;
  for (const RecordId& id : tabs_->order()) {
    if (showable_in(model())(id)) records.push_back(model().find(id));
  }
  return records;
}

void Workspace::note_tab() {
  const Record* shown = front();
  if (shown == nullptr) return;
  OpenTabs::Memory& kept = tabs_->memory_of(front_);
  if (!needs_fit_) kept.view = {camera.center, camera.zoom};
  if (std::exchange(tabs_->noted_selection, selection.version()) == selection.version()) return;
  // What is chosen in the Assets panel belongs to no tab.
  const Record* first = selection.empty() ? shown : model().find(selection.ids().front());
  if (first == nullptr || (first->within(*shown) && (first != shown || selection.empty()))) {
    kept.selection = selection.ids();
  }
}

void Workspace::show_tab(const RecordId& id) {
  if (id == front_) return;
  note_tab();
  preview({});
  front_ = id;
  inside = {};
  needs_fit_ = true;
  unframed_ = {};
  if (!id) return;
  tabs_->bring_forward(id);
  const OpenTabs::Memory& kept = tabs_->memory_of(id);
  if (kept.view) camera.look_at(kept.view->center, kept.view->zoom);
  needs_fit_ = !kept.view;
  std::vector<RecordId> chosen = kept.selection;
  std::erase_if(chosen, [&](const RecordId& one) {
    const Record* record = model().find_live(one);
    return record == nullptr || record->home() != front();
  });
  selection.set(std::move(chosen));
}

bool Workspace::open(const RecordId& id) {
  const Record* record = model().find_live(id);
  const Record* home = record != nullptr ? record->home() : nullptr;
  if (home == nullptr || !has_tab(*home)) return false;
  if (home->id != front_) following_ = 0;
  ++openings_;
  show_tab(home->id);
  return true;
}

void Workspace::close_tab(const RecordId& id) {
  // `id` may be the tab's own, and go with it.
  const bool in_front = id == front_;
  tabs_->close(RecordId(id));
  if (!in_front) return;
  following_ = 0;
  note_tab();
  const RecordId next = tabs_->latest(showable_in(model()));
  show_tab(next);
  if (!next) selection.set({});
}

void Workspace::move_tab(const RecordId& id, const RecordId& before) { tabs_->move(id, before); }

void Workspace::step_tab(int steps) {
  const Records shown = tabs();
  if (shown.empty()) return;
  const auto count = std::ssize(shown);
  const auto at = std::ranges::find(shown, front()) - shown.begin();
  open(shown[static_cast<std::size_t>(((at + steps) % count + count) % count)]->id);
}

RecordId Workspace::last_closed() { return tabs_->last_closed(showable_in(model())); }

void Workspace::frame(std::span<const RecordId> ids, double closest) {
  Box box;
  for (const RecordId& id : ids) {
    if (const Item* item = stage().find(id)) box.add(extent_of(stage(), *item));
    const Record* part = model().find_live(id);
    if (part == nullptr || !part->is("frame") || part->parent != front() || !part->parent->is("texture")) continue;
    box.add(Box{part->get(props::frame_at), part->get(props::frame_at) + part->get(props::frame_size)});
  }
  frame(box, closest);
}

void Workspace::frame(const Box& box, double closest) {
  if (box.empty()) return;
  following_ = 0;
  needs_fit_ = false;
  unframed_ = camera.area.empty() ? box : Box{};
  if (unframed_.empty()) camera.fit(box.grown(std::max(box.size().x, box.size().y) / 4), closest);
}

void Workspace::bring_into_view(const Box& box) {
  if (box.empty() || camera.area.empty()) return frame(box);
  following_ = 0;
  if (needs_fit_) frame_scene();
  if (!camera.seen().contains(box.min) || !camera.seen().contains(box.max)) camera.fit(box, camera.zoom);
}

void Workspace::frame_scene() {
  following_ = 0;
  needs_fit_ = camera.area.empty() || scene() == nullptr;
  if (!needs_fit_) camera.fit(stage().bounds(), 4);
}

void Workspace::go_to(std::span<const RecordId> ids) {
  Records live;
  Records deleted;
  for (const RecordId& id : ids) {
    if (const Record* record = model().find(id)) (record->live() ? live : deleted).push_back(record);
  }
  if (live.empty()) {
    return log.add(Level::info, deleted.empty()
                                    ? "What that change touched is no longer in the project."
                                    : fmt::format("That change touched {}, now deleted.", subject(deleted)));
  }
  ++visits_;
  // Objects say most about a change, and comments least.
  const auto rank = [](const Record* record) { return is_object(*record) ? 0 : record->is(Family::comment) ? 2 : 1; };
  const Record& first = **std::ranges::min_element(live, {}, rank);
  if (first.is(Family::comment)) return go_to_thread(first);
  const Record* home = first.home();
  // An asset with no objects in it is shown in the Assets panel and the inspector.
  const bool opened = home != nullptr && (home != &first || home->holds_objects()) && open(home->id);
  if (opened && home == &first) return;
  std::vector<RecordId> chosen;
  for (const Record* record : live) {
    if (record == &first ||
        (record != home && !record->is(Family::comment) && record->home() == home && (opened || record->lost())))
      chosen.push_back(record->id);
  }
  selection.set(std::move(chosen));
  frame(selection.ids(), visiting_zoom());
}

void Workspace::go_to_thread(const Record& record) {
  const Thread thread = thread_of(model(), record.parent != nullptr ? *record.parent : record);
  open_thread = thread.comment->id;
  if (thread.scene == nullptr || !thread.target->live()) return;
  open(thread.scene->id);
  bring_into_view(Box{thread.pin, thread.pin}.grown(40 / camera.zoom));
}

void Workspace::place_view(const Box& area, const Box& content) {
  camera.area = area;
  frame(std::exchange(unframed_, {}));
  if (const Teammate* leader = followed()) {
    const Box& seen = leader->presence.view;
    if (leader->presence.scene == front_ && !seen.empty() && seen.size().x > 0 && seen.size().y > 0) {
      // Two people who follow each other, each fitting the other's view, would zoom out for ever.
      const double fitted = std::min(area.size().x / seen.size().x, area.size().y / seen.size().y);
      camera.look_at(seen.center(), leader->presence.following ? camera.zoom : fitted);
      needs_fit_ = false;
    }
  }
  if (!needs_fit_) return;
  needs_fit_ = false;
  if (scene() == nullptr) return camera.fit(content, front() != nullptr && front()->is("pixelart") ? 40 : 16);
  // A level that scrolls is too small to work on when all of it shows.
  const Item* first = first_camera(stage(), {});
  const bool scrolls = first != nullptr && first->record->get(props::follow);
  camera.fit(scrolls ? default_area(stage(), {}, 0) : stage().bounds(), 4);
}

Json Workspace::view() const {
  if (!front_ || needs_fit_) return JsonObject{{"scene", (front_ ? front_ : tabs_->latest()).text()}};
  return JsonObject{{"scene", front_.text()}, {"center", to_json(camera.center)}, {"zoom", camera.zoom}};
}

Json Workspace::memory() {
  note_tab();
  Json stored = view();
  stored.as_object()["tabs"] = tabs_->json();
  return stored;
}

}  // namespace troupe::editor
