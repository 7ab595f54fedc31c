#include "client/editor/project/comments.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

Json setting(const Record& record, std::string_view key, Json value, std::string_view label = {}) {
  return plan_of({{"command", "set"}, {"id", record.id.text()}, {"values", JsonObject{{key, std::move(value)}}}},
                 label);
}

}  // namespace

void Comments::update() {
  if (!workspace_.editable()) placing = false;
  if (std::exchange(revision_, workspace_.revision()) == workspace_.revision()) return;
  threads_ = threads_of(workspace_.model());
  unresolved_ = static_cast<std::size_t>(
      std::ranges::count(threads_, false, [](const Thread& thread) { return thread.comment->get(props::resolved); }));
}

void Comments::begin(Spot spot) {
  new_spot = std::move(spot);
  placing = false;
  workspace_.open_thread = {};
}

void Comments::begin_at(Vec2 point, const Item* item) {
  const auto inward = item != nullptr ? item->world.inverse() : std::nullopt;
  begin(inward ? Spot{item->record->id, inward->point(point)} : Spot{workspace_.scene()->id, point});
}

void Comments::begin_on(const RecordId& id) {
  const Item* item = workspace_.stage().find(id);
  if (item == nullptr) return begin({id, {}});
  const Vec2 middle = extent_of(workspace_.stage(), *item).center();
  workspace_.bring_into_view({middle, middle});
  begin_at(middle, item);
}

void Comments::post() {
  const Vec2 at{std::round(new_spot->at.x * 100) / 100, std::round(new_spot->at.y * 100) / 100};
  const auto planned = workspace_.store(
      plan_of({{"command", "comment"}, {"on", new_spot->on.text()}, {"at", to_json(at)}, {"text", new_text}}));
  if (!planned) return;
  workspace_.open_thread = planned->made.front();
  new_spot.reset();
  new_text.clear();
  pins_hidden = false;
}

bool Comments::reply(const Record& comment, std::string_view text) {
  return workspace_.store(plan_of({{"command", "reply"}, {"to", comment.id.text()}, {"text", text}})).has_value();
}

bool Comments::reword(const Record& message, std::string_view text) {
  return workspace_.store(setting(message, props::remark.key, Json(text))).has_value();
}

void Comments::set_resolved(const Record& comment, bool resolved) {
  const std::string label =
      fmt::format("{} the comment {}", resolved ? "Resolve" : "Reopen", in_quotes(comment.get(props::remark)));
  workspace_.store(setting(comment, props::resolved.key, resolved, label));
}

void Comments::remove(const Record& message) {
  workspace_.store(plan_of({{"command", "delete"}, {"ids", JsonArray(1, Json(message.id.text()))}}));
}

std::string whereabouts(const Record* target) {
  if (target == nullptr) return "on something that is gone";
  return fmt::format("{} {}{}", target->holds_objects() ? "in" : "on", in_quotes(target->title()),
                     target->live() ? "" : " (deleted)");
}

}  // namespace troupe::editor
