#include "server/agents/tool.hpp"

#include <future>

#include "core/base/text.hpp"
#include "core/document/start_scene.hpp"
#include "server/store/files.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {

using protocol::AgentRole;

Result<> ToolCall::check_rights(AgentRole needed) {
  return check_agent(sql, token_, needed, tool_).transform([this](Caller found) { caller = std::move(found); });
}

Result<> ToolCall::begin(AgentRole needed, std::string_view doing) {
  const std::shared_lock lock(workplace.rights_mutex);
  TROUPE_TRY(check_rights(needed));
  show_agent(workplace.rooms, caller, doing);
  return {};
}

Result<> ToolCall::while_allowed(const std::function<void()>& action) {
  const std::shared_lock lock(workplace.rights_mutex);
  TROUPE_TRY(check_rights(agent().role));
  action();
  return {};
}

const Json* ToolCall::argument(std::string_view name) const {
  const Json* value = member(arguments, name);
  return value != nullptr && !value->is_null() ? value : nullptr;
}

std::int64_t ToolCall::count(std::string_view name, std::int64_t fallback) const {
  return static_cast<std::int64_t>(number_at(arguments, name, static_cast<double>(fallback)));
}

Result<Mirror*> ToolCall::mirror() {
  if (!mirror_) {
    Result<Mirrors::Loan> loan = workplace.mirrors.borrow(sql, project());
    TROUPE_TRY(loan);
    mirror_ = std::move(*loan);
  }
  return &**mirror_;
}

Result<const Record*> ToolCall::record(std::string_view name) {
  const auto found = mirror();
  TROUPE_TRY(found);
  if (argument(name) == nullptr) return nullptr;
  const std::string_view id = text_at(arguments, name);
  const Record* record = (*found)->model().find(RecordId(id));
  if (record == nullptr) return unknown_record((*found)->model(), name, id);
  if (!record->live()) return fail("\"{}\" names {}, which is deleted.", name, in_quotes(record->title()));
  return record;
}

Result<const Record*> ToolCall::scene() {
  const auto found = mirror();
  TROUPE_TRY(found);
  const Model& model = (*found)->model();
  if (argument("scene") == nullptr) {
    if (const Record* start = start_scene(model)) return start;
    return fail(R"(The project has no scene yet. Make one with "edit".)");
  }
  const std::string_view wanted = text_at(arguments, "scene");
  std::vector<const Record*> scenes = model.listed(Family::scene);
  // A scene comes before a prefab of the same name.
  const bool names_a_scene = std::ranges::contains(scenes, wanted, &Record::title);
  for (const Record* asset : names_a_scene ? std::vector<const Record*>() : model.listed(Family::asset)) {
    if (asset->holds_objects()) scenes.push_back(asset);
  }
  if (const auto by_id = std::ranges::find(scenes, RecordId(wanted), &Record::id); by_id != scenes.end()) return *by_id;
  std::erase_if(scenes, [&](const Record* other) { return other->title() != wanted; });
  if (scenes.size() == 1) return scenes.front();
  return fail(R"("scene" must be the id or name of a scene, and {} is {}. "list" with the kind "scene" shows them.)",
              in_quotes(wanted), scenes.empty() ? "not one" : "the name of several");
}

FontSource ToolCall::fonts() const {
  return [this](std::string_view hash) -> std::shared_ptr<const Bytes> {
    std::optional<Bytes> bytes = store::read_file(sql, project(), hash);
    return bytes ? std::make_shared<const Bytes>(std::move(*bytes)) : nullptr;
  };
}

std::vector<Json> ToolCall::present() const {
  std::promise<std::vector<std::string>> promise;
  auto future = promise.get_future();
  workplace.rooms.visit(project(), [promise = std::move(promise)](const auto& room, const auto& /*strand*/) mutable {
    promise.set_value(room->present());
  });
  std::vector<Json> states;
  for (const std::string& text : future.get()) states.push_back(parse_json(text).value_or(Json()));
  return states;
}

void ToolCall::show(JsonObject keys) const {
  workplace.rooms.visit(project(), [id = agent().id, keys = std::move(keys)](const auto& room, const auto& /*strand*/) {
    room->update_agent(id, keys);
  });
}

RequestKey ToolCall::request() const {
  const std::string_view key = text_at(arguments, request_key_argument.name);
  if (key.empty()) return {};
  Json rest = canonical(arguments);
  rest.get_object().erase("dryRun");
  // Hashed, so that a key may be any text of any length.
  return {sha256(key), sha256(fmt::format("{} {}", tool_, to_text(rest)))};
}

Result<std::optional<EarlierRequest>> ToolCall::earlier() const {
  const RequestKey key = request();
  if (key.key.empty()) return std::nullopt;
  std::optional<EarlierRequest> found = store::find_request(sql, agent().id, key.key);
  if (!found) return std::nullopt;
  if (found->sha256 != key.sha256) {
    return fail(
        "You have used the \"requestKey\" {} for a different call, which went through. Give this one a new key.",
        in_quotes(text_at(arguments, request_key_argument.name)));
  }
  if (JsonObject* answer = found->answer.if_object()) {
    if (found->number != 0) (*answer)["change"] = found->number;
    (*answer)["repeated"] = true;
  }
  return found;
}

Result<JsonObject> ToolCall::commit(Edit edit) {
  mirror_.reset();
  edit.project = project();
  edit.author = caller.account;
  edit.listing.agent = agent().id;
  edit.listing.request = request();
  std::future<Edited> future;
  TROUPE_TRY(while_allowed([&] { future = submit(workplace.rooms, std::move(edit)); }));
  Edited edited = future.get();
  workplace.gate.charge(token_, edited.held);
  if (edited.outcome != Operation::Outcome::stored) return fail("{}", edited.message);
  edited.answer["change"] = edited.number != 0 ? Json(edited.number) : Json();
  if (edited.number == 0) store::add_idle_request(sql, agent().id, request(), edited.answer);
  return std::move(edited.answer);
}

}  // namespace troupe::server
