#include "client/editor/project/workspace.hpp"

#include "core/base/text.hpp"
#include "core/commands/step.hpp"
#include "core/commands/threads.hpp"
#include "core/document/start_scene.hpp"

namespace troupe::editor {
namespace {

/// The editor's plans are not the user's own writing, so "Step 1 (move): " would mean nothing to them.
std::string without_step(const std::string& message) {
  const std::size_t colon = message.find(": ");
  return message.starts_with("Step ") && colon != std::string::npos ? message.substr(colon + 2) : message;
}

}  // namespace

Box extent_of(const Stage& stage, const Item& item) {
  const Box bounds = stage.bounds(item);
  return bounds.empty() ? Box{item.world.origin, item.world.origin}.grown(64) : bounds;
}

Workspace::Workspace(const client::Session::Options& options, Tasks& tasks, Json view)
    : session(options), images(session, tasks, log), guest_(options.login.guest), remembered_view_(std::move(view)) {
  read_peers();
}

bool Workspace::poll() {
  const bool was_online = online();
  const std::uint64_t revision_before = present().revision();
  client::Session::News news = session.poll();
  if (news.replaced) {
    forget_model();
    history_ = {};
    highlights = {};
  }
  if (news.document && !news.replaced && !earlier_) report_losses();
  if (news.document || news.replaced) after_edit();
  if (news.peers || news.status) read_peers();
  // What arrives on joining is not news.
  if (news.document && was_online && !news.replaced) highlights.note_edit(revision_before, Highlights::Clock::now());
  if (news.document || news.peers) highlights.follow(agents(), present(), Highlights::Clock::now());
  if (news.document || news.status) ++activity_news_;
  if (news.proposals) ++proposal_news_;
  if (session.status().state != client::Status::State::saving) landing_.clear();
  for (const std::string& hash : news.files) images.arrived(hash);
  for (const client::Notice& notice : news.notices) log.add(notice.level, notice.message);
  if (!news.conflicts.empty()) {
    log.add(Level::warning, fmt::format("While you were offline, others also changed {} that you did. See Conflicts.",
                                        counted(news.conflicts.size(), "value")));
    conflicts.insert(conflicts.end(), news.conflicts.begin(), news.conflicts.end());
  }
  return static_cast<bool>(news) || news.replaced;
}

void Workspace::forget_model() {
  revision_base_ += std::uint64_t{1} << 40;
  stage_ = {};
  ++stage_version_;
  own_previews_.clear();
}

void Workspace::look_back(std::shared_ptr<const Model> earlier) {
  forget_model();
  earlier_ = std::move(earlier);
  following_ = 0;
  open_thread = {};
  after_edit();
}

Result<> Workspace::may_edit() const {
  if (earlier_) return fail("A snapshot cannot be edited. Go back to now first.");
  return session.editable();
}

void Workspace::publish() {
  if (earlier_) {
    // What this person points at in a snapshot would mislead those who see the project as it is.
    std::ignore = session.set_presence(presence_state({}, {}, {}));
    return;
  }
  const Presence own{scene_, pointer, camera.area.empty() ? Box{} : camera.seen(), followed() != nullptr};
  // Only an id of absurd length, from another program, could pass the limit. The earlier state then stands.
  std::ignore =
      session.set_presence(presence_state(own, selection.ids(), own_previews_.empty() ? landing_ : own_previews_));
}

bool Workspace::online() const { return session.status().connected(); }

bool Workspace::in_reach() const { return session.status().connected(); }

void Workspace::read_peers() {
  const auto previewing = [&] {
    const auto previews = [](const auto& other) { return !other.presence.previews.empty(); };
    return std::ranges::any_of(teammates(), previews) || std::ranges::any_of(agents(), previews);
  };
  stage_stale_ |= previewing();
  company_ = Company::of(session.peers(), session.account());
  stage_stale_ |= previewing();
}

std::optional<Color> Workspace::color_of(const Identity& who) const {
  const auto found = company_.colors.find(who);
  return found != company_.colors.end() ? std::optional(found->second) : std::nullopt;
}

const Teammate* Workspace::followed() const {
  const auto found = std::ranges::find(teammates(), following_, &Teammate::client);
  return following_ != 0 && found != teammates().end() ? &*found : nullptr;
}

void Workspace::report_losses() {
  Records lost;
  for (const RecordId& id : scene() == nullptr ? std::vector{scene_} : selection.ids()) {
    if (const Record* record = model().find(id); record != nullptr && !record->live()) lost.push_back(record);
  }
  if (!lost.empty()) log.add(Level::warning, fmt::format("Someone else deleted {}.", subject(lost)));
}

void Workspace::after_edit() {
  const Model& now = model();
  if (scene() == nullptr || !scene()->is(Family::scene)) {
    const Record* start = now.find_live(RecordId(text_at(remembered_view_, "scene")));
    if (start == nullptr || !start->is(Family::scene)) start = start_scene(now);
    const RecordId chosen = start != nullptr ? start->id : RecordId();
    show_scene(chosen);
  }
  std::vector<RecordId> kept = selection.ids();
  std::erase_if(kept, [&](const RecordId& id) { return now.find_live(id) == nullptr; });
  selection.set(std::move(kept));
}

std::optional<Planned> Workspace::store(const Json& plan) {
  auto planned =
      may_edit().and_then([&] { return try_plan(session.document(), plan, RecordId::random, {session.account()}); });
  const Result<> outcome = planned.and_then(
      [&](const Planned& made) { return made.change.empty() ? Result<>() : session.commit(made.change); });
  if (outcome) return std::move(*planned);
  log.add(Level::error, without_step(outcome.error().message));
  return std::nullopt;
}

bool Workspace::run(const Json& plan) {
  auto planned = store(plan);
  if (!planned) return false;
  if (!planned->made.empty()) {
    const Record& first = *model().find(planned->made.front());
    first.is(Family::scene) ? open_scene(first.id) : selection.set(std::move(planned->made));
  }
  record(std::move(planned->change));
  return true;
}

void Workspace::record(Change change) {
  history_.record(std::move(change));
  landing_.clear();
  after_edit();
}

void Workspace::undo() { take_step(true); }
void Workspace::redo() { take_step(false); }

void Workspace::take_step(bool back) {
  if (const Result<> allowed = may_edit(); !allowed) return log.add(Level::error, allowed.error().message);
  const auto commit = [&](const Change& change) { return session.commit(change); };
  const auto reverted = back ? history_.undo(session.document(), commit) : history_.redo(session.document(), commit);
  if (!reverted) return log.add(Level::error, reverted.error().message);
  if (!reverted->change.empty()) log.add(Level::info, reverted->change.label);
  // What an undo does should be in sight.
  std::set<RecordId> scenes;
  for (const RecordChange& changed : reverted->change.records) {
    const Record* record = model().find(changed.id);
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (home != nullptr && home->is(Family::scene) && home->live()) scenes.insert(home->id);
  }
  if (!scenes.empty() && !scenes.contains(scene_)) open_scene(*scenes.begin());
  if (const auto& left = reverted->left; !left.empty()) {
    const std::string more =
        left.size() > 1 ? fmt::format(" {} left alone too.", counted(left.size() - 1, "other")) : "";
    log.add(Level::warning, left.front() + more);
  }
  landing_.clear();
  after_edit();
}

void Workspace::preview(Previews previews) {
  if (previews == own_previews_) return;
  own_previews_ = std::move(previews);
  stage_stale_ = true;
}

void Workspace::carry(std::span<const RecordId> ids, const Transform& change) {
  const auto wanted = ids.empty() ? std::nullopt : std::optional(change);
  if (std::exchange(carried_by_, wanted) == wanted) return;
  stage_.carry(ids, change);
  ++stage_version_;
}

void Workspace::commit_previews(std::string_view verb) {
  Previews shown = std::exchange(own_previews_, {});
  stage_stale_ = true;
  JsonObject values;
  Records records;
  for (const auto& [id, keys] : shown) {
    const Record* record = model().find_live(id);
    if (record == nullptr) continue;
    values[id.text()] = keys;
    records.push_back(record);
  }
  if (records.empty()) return;
  const std::string label = verb.empty() ? "" : fmt::format("{} {}", verb, subject(records));
  const bool stored = run(plan_of({{"command", "set_each"}, {"values", std::move(values)}}, label));
  if (stored && session.status().state == client::Status::State::saving) landing_ = std::move(shown);
}

const Stage& Workspace::stage() {
  if (!stage_stale_ && staged_revision_ == revision()) return stage_;
  Previews all = own_previews_;
  for (const Teammate& teammate : teammates())
    all.insert(teammate.presence.previews.begin(), teammate.presence.previews.end());
  for (const PresentAgent& agent : agents()) all.insert(agent.presence.previews.begin(), agent.presence.previews.end());
  if (earlier_) all.clear();
  if (stage_.update(model(), scene_, all)) ++stage_version_;
  staged_revision_ = revision();
  stage_stale_ = false;
  return stage_;
}

void Workspace::show_scene(const RecordId& id) {
  if (id == scene_) return;
  if (!needs_fit_) scene_cameras_[scene_] = camera;
  scene_ = id;
  stage_stale_ = true;
  const auto known = scene_cameras_.find(id);
  const auto center = as_vec2(member(remembered_view_, "center"));
  needs_fit_ = false;
  if (id && known != scene_cameras_.end()) {
    camera.look_at(known->second.center, known->second.zoom);
  } else if (center && id.text() == text_at(remembered_view_, "scene")) {
    camera.look_at(*center, number_at(remembered_view_, "zoom", 1));
  } else {
    needs_fit_ = true;
  }
}

void Workspace::open_scene(const RecordId& id) {
  if (id == scene_) return;
  following_ = 0;
  selection.set({});
  show_scene(id);
}

void Workspace::frame(std::span<const RecordId> ids, double closest) {
  Box box;
  for (const RecordId& id : ids) {
    if (const Item* item = stage().find(id)) box.add(extent_of(stage(), *item));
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
  needs_fit_ = camera.area.empty();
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
  // Objects say most about a change, and comments least.
  const auto rank = [](const Record* record) { return is_object(*record) ? 0 : record->is(Family::comment) ? 2 : 1; };
  const Record& first = **std::ranges::min_element(live, {}, rank);
  if (first.is(Family::comment)) return go_to_thread(first);
  const Record* home = first.home();
  if (home != nullptr && home->is(Family::scene)) open_scene(home->id);
  if (first.is(Family::scene)) return;
  std::vector<RecordId> chosen;
  for (const Record* record : live) {
    if (record == &first || (is_object(*record) && record->home() == home)) chosen.push_back(record->id);
  }
  selection.set(std::move(chosen));
  frame(selection.ids(), visiting_zoom());
}

void Workspace::go_to_thread(const Record& record) {
  const Thread thread = thread_of(model(), record.parent != nullptr ? *record.parent : record);
  open_thread = thread.comment->id;
  if (thread.scene == nullptr || !thread.target->live()) return;
  open_scene(thread.scene->id);
  bring_into_view(Box{thread.pin, thread.pin}.grown(40 / camera.zoom));
}

void Workspace::place_view(const Box& area) {
  camera.area = area;
  frame(std::exchange(unframed_, {}));
  if (const Teammate* leader = followed()) {
    const Record* theirs = model().find_live(leader->presence.scene);
    if (theirs != nullptr && theirs->is(Family::scene)) show_scene(theirs->id);
    const Box& seen = leader->presence.view;
    if (!seen.empty() && seen.size().x > 0 && seen.size().y > 0) {
      // Two people who follow each other, each fitting the other's view, would zoom out for ever.
      const double fitted = std::min(area.size().x / seen.size().x, area.size().y / seen.size().y);
      camera.look_at(seen.center(), leader->presence.following ? camera.zoom : fitted);
      needs_fit_ = false;
    }
  }
  if (std::exchange(needs_fit_, false)) camera.fit(stage().bounds(), 4);
}

Json Workspace::view() const {
  if (!scene_ || needs_fit_) return remembered_view_;
  return JsonObject{{"scene", scene_.text()}, {"center", to_json(camera.center)}, {"zoom", camera.zoom}};
}

}  // namespace troupe::editor
