#include "client/editor/project/workspace.hpp"

#include "client/editor/project/open_tabs.hpp"
#include "core/base/text.hpp"
#include "core/commands/step.hpp"
#include "core/document/start_scene.hpp"
#include "core/scene/artwork.hpp"

namespace troupe::editor {
namespace {

/// The editor's plans are not the user's own writing, so "Step 1 (move): " would mean nothing to them.
std::string without_step(const std::string& message) {
  const std::size_t colon = message.find(": ");
  return message.starts_with("Step ") && colon != std::string::npos ? message.substr(colon + 2) : message;
}

}  // namespace

struct Workspace::ArtImages {
  ArtShelf shelf;
  std::uint64_t revision = 0;
  std::unordered_map<RecordId, Picture> pictures;
};

Workspace::Workspace(const client::Session::Options& options, Tasks& tasks, const Json& memory)
    : session(options),
      images(session, tasks, log),
      guest_(options.login.guest),
      tabs_(std::make_unique<OpenTabs>(memory)) {
  read_peers();
}

Workspace::~Workspace() = default;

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
  if (news) follow(following_);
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
  carried_by_.reset();
  ++stage_version_;
  art_images_.reset();
  previews_stale_ = true;
  own_previews_.clear();
  shared_previews_.reset();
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
  note_tab();
  if (earlier_) {
    // What this person points at in a snapshot would mislead those who see the project as it is.
    std::ignore = session.set_presence(presence_state({}, {}, {}));
    return;
  }
  const Presence own{front_, pointer, camera.area.empty() ? Box{} : camera.seen(), followed() != nullptr, inside};
  // Only an id of absurd length, from another program, could pass the limit. The earlier state then stands.
  const Previews& shared = shared_previews_ ? *shared_previews_ : own_previews_;
  std::ignore = session.set_presence(presence_state(own, selection.ids(), shared.empty() ? landing_ : shared));
}

bool Workspace::online() const { return session.status().connected(); }

bool Workspace::in_reach() const { return session.status().connected(); }

void Workspace::read_peers() {
  const auto previewing = [&] {
    const auto previews = [](const auto& other) { return !other.presence.previews.empty(); };
    return std::ranges::any_of(teammates(), previews) || std::ranges::any_of(agents(), previews);
  };
  previews_stale_ |= previewing();
  company_ = Company::of(session.peers(), session.account());
  previews_stale_ |= previewing();
}

std::optional<Color> Workspace::color_of(const Identity& who) const {
  const auto found = company_.colors.find(who);
  return found != company_.colors.end() ? std::optional(found->second) : std::nullopt;
}

const Teammate* Workspace::followed() const {
  const auto found = std::ranges::find(teammates(), following_, &Teammate::client);
  return following_ != 0 && found != teammates().end() ? &*found : nullptr;
}

void Workspace::follow(std::uint64_t client) {
  following_ = client;
  const Teammate* leader = followed();
  if (leader != nullptr && showable_in(model())(leader->presence.scene)) show_tab(leader->presence.scene);
}

void Workspace::report_losses() {
  Records lost;
  for (const RecordId& id : front() == nullptr ? std::span<const RecordId>(&front_, 1) : selection.ids()) {
    if (const Record* record = model().find(id); record != nullptr && !record->live()) lost.push_back(record);
  }
  if (!lost.empty()) log.add(Level::warning, fmt::format("Someone else deleted {}.", subject(lost)));
}

void Workspace::after_edit() {
  const Model& now = model();
  const auto showable = showable_in(now);
  // A tab that a snapshot lacks is back when the look at it ends.
  if (session.loaded() && !earlier_) tabs_->keep_only(showable);
  if (session.loaded() && !showable(front_)) {
    RecordId next = tabs_->latest(showable);
    const Record* start = next || tabs_->all_closed() ? nullptr : start_scene(now);
    if (start != nullptr) next = start->id;
    show_tab(next);
  }
  std::vector<RecordId> kept = selection.ids();
  std::erase_if(kept, [&](const RecordId& id) { return now.find_live(id) == nullptr; });
  selection.set(std::move(kept));
}

std::optional<Planned> Workspace::store(const Json& plan) { return commit(attempt(plan)); }

Result<Planned> Workspace::attempt(const Json& plan) {
  return may_edit().and_then([&] { return try_plan(session.document(), plan, RecordId::random, {session.account()}); });
}

std::optional<Planned> Workspace::commit(Result<Planned> planned) {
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
    if (!first.is(Family::scene) || !open(first.id)) selection.set(std::move(planned->made));
  }
  record(planned->change);
  return true;
}

void Workspace::record(const Change& change) {
  if (on_edit && !change.empty()) on_edit(change, false);
  history_.record(change);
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
  if (on_edit && !reverted->change.empty()) on_edit(reverted->change, true);
  show_changed_tab(reverted->change);
  if (const auto& left = reverted->left; !left.empty()) {
    const std::string more =
        left.size() > 1 ? fmt::format(" {} left alone too.", counted(left.size() - 1, "other")) : "";
    log.add(Level::warning, left.front() + more);
  }
  landing_.clear();
  after_edit();
}

/// What an undo does should be in sight.
void Workspace::show_changed_tab(const Change& change) {
  const auto only_filed = [](const KeyChange& changed) { return changed.key == "place" || changed.key == "name"; };
  const Record* best = nullptr;
  for (const RecordChange& changed : change.records) {
    const Record* record = model().find(changed.id);
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (home == nullptr || !home->live() || !has_tab(*home)) continue;
    if (home->id == front_) return;
    if (record == home && std::ranges::all_of(changed.keys, only_filed)) continue;
    // The Assets panel and the inspector show an asset's own keys as well as its tab does.
    const bool in_sight = selection.contains(record->id) || (record == home && !tabs_->contains(home->id));
    if (!home->holds_objects() && in_sight) continue;
    if (best == nullptr || (home->is(Family::scene) && !best->is(Family::scene))) best = home;
  }
  if (best != nullptr) open(best->id);
}

void Workspace::preview(Previews previews, std::optional<Previews> shared) {
  shared_previews_ = std::move(shared);
  if (previews == own_previews_) return;
  own_previews_ = std::move(previews);
  previews_stale_ = true;
}

void Workspace::carry(std::span<const RecordId> ids, const Transform& change) {
  if (ids.empty() && !carrying()) return;
  carried_by_ = ids.empty() ? std::nullopt : std::optional(change);
  stage_.carry(ids, change);
  ++stage_version_;
}

void Workspace::carry_on(const Transform& change) {
  if (!carrying() || std::exchange(carried_by_, change) == change) return;
  stage_.carry_on(change);
  ++stage_version_;
}

void Workspace::commit_previews(std::string_view verb) {
  std::vector<std::pair<const Record*, const JsonObject*>> changed;
  for (const auto& [id, keys] : own_previews_) {
    if (const Record* record = model().find_live(id)) changed.emplace_back(record, &keys);
  }
  if (changed.empty()) return preview({});
  // Mostly the order in which they were made, which is the one in which y-crdt replaces their values quickest.
  std::ranges::sort(changed, SiblingOrder{}, [](const auto& entry) { return entry.first; });
  const auto records = std::ranges::to<Records>(changed | std::views::keys);
  JsonObject values(changed.size());
  for (const auto& [record, keys] : changed) values[record->id.text()] = *keys;
  const std::string label = verb.empty() ? "" : fmt::format("{} {}", verb, subject(records));
  JsonObject step{{"command", "set_each"}};
  step["values"] = std::move(values);
  land(plan_of(std::move(step), label));
}

bool Workspace::land(Json plan) {
  Previews shown = std::exchange(own_previews_, {});
  if (auto shared = std::exchange(shared_previews_, std::nullopt)) shown = std::move(*shared);
  // No preview takes fewer bytes of presence than this.
  constexpr std::size_t most_shown = limits::presence_bytes / 16;
  if (shown.size() > most_shown) shown = std::ranges::to<Previews>(shown | std::views::take(most_shown));
  previews_stale_ = true;
  Result<Planned> attempted = attempt(plan);
  // A large drag's plan would add half to what storing it takes.
  plan = nullptr;
  const std::optional<Planned> planned = commit(std::move(attempted));
  if (!planned) return false;
  record(planned->change);
  if (session.status().state == client::Status::State::saving) landing_ = std::move(shown);
  return true;
}

const Previews& Workspace::all_previews() {
  if (!std::exchange(previews_stale_, false)) return all_previews_;
  ++previews_version_;
  all_previews_ = own_previews_;
  const auto add = [&](const Presence& other) {
    for (const auto& [id, keys] : other.previews) all_previews_[id].insert(keys.begin(), keys.end());
  };
  for (const Teammate& teammate : teammates()) add(teammate.presence);
  for (const PresentAgent& agent : agents()) add(agent.presence);
  if (earlier_) all_previews_.clear();
  return all_previews_;
}

KeysOver Workspace::shown_keys() {
  return [this](const RecordId& id) {
    const auto found = all_previews().find(id);
    return found != all_previews_.end() ? &found->second : nullptr;
  };
}

std::shared_ptr<const Image> Workspace::image(std::string_view file, const RecordId& drawn) {
  if (!drawn) return file.empty() ? nullptr : images.get(file);
  if (!art_images_) art_images_ = std::make_unique<ArtImages>();
  if (std::exchange(art_images_->revision, revision()) != revision()) art_images_->pictures.clear();
  const auto [entry, fresh] = art_images_->pictures.try_emplace(drawn);
  if (fresh) entry->second = art_images_->shelf.picture(model(), drawn);
  return image_of(entry->second, images.source());
}

const Stage& Workspace::stage() {
  const std::uint64_t due = revision() + images.font_version() + previews_version();
  if (staged_revision_ == due && staged_front_ == front_) return stage_;
  if (stage_.update(model(), scene() != nullptr ? front_ : RecordId(), all_previews_, images.fonts())) ++stage_version_;
  staged_revision_ = due;
  staged_front_ = front_;
  return stage_;
}

void Workspace::look_from(std::optional<Vec2> center) {
  stage();
  if (stage_.look_from(center)) ++stage_version_;
}

}  // namespace troupe::editor
