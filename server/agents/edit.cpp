#include "server/agents/edit.hpp"

#include "core/base/text.hpp"
#include "core/commands/library.hpp"
#include "core/document/named_files.hpp"
#include "core/library/content.hpp"
#include "server/accounts/credentials.hpp"
#include "server/store/files.hpp"
#include "server/store/usage.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

bool names_a_file(std::string_view key) {
  return std::ranges::any_of(all_kinds(), [&](const Kind& kind) {
    const Field* field = kind.field(key);
    return field != nullptr && field->type == ValueType::file;
  });
}

/// Lets editors light up what an agent has just changed, and go there.
void show_change(Room& room, const Model& model, const protocol::AgentId& agent, JsonObject keys) {
  for (const Json& id : array_at(keys.at("changed"), "records")) {
    const Record* record = model.find(RecordId(id.get_string()));
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (home == nullptr || !home->is(Family::scene)) continue;
    const Vec2 where = record->world().origin;
    keys["scene"] = home->id.text();
    keys["pointer"] = record != home && std::isfinite(length(where)) ? to_json(tidy(where)) : Json();
    if (record != home) break;
  }
  room.update_agent(agent, keys);
}

class EditOperation final : public Operation {
 public:
  EditOperation(Rooms& rooms, Edit edit, std::move_only_function<void(Edited)> done)
      : rooms_(rooms), edit_(std::move(edit)), done_(std::move(done)) {}

  Result<Change> prepare(Document& document) override {
    number_ = 0;
    // Reading the document into its Model happens once for all, and is not this edit's doing.
    document.model();
    started_ = Clock::now();
    Result<Prepared> prepared = edit_.prepare(document);
    held_ = Clock::now() - started_;
    TROUPE_TRY(prepared);
    answer_ = std::move(prepared->answer);
    edit_.listing.reverts = std::move(prepared->reverts);
    label_ = printable(prepared->change.label);
    constexpr std::size_t most_lit = 500;
    if (edit_.listing.agent) touched_ = touched_by(prepared->change, most_lit).first;
    return std::move(prepared->change);
  }

  protocol::AgentId sender() const override {
    return edit_.listing.proposal ? protocol::AgentId() : edit_.listing.agent;
  }

  Listing listing(std::int64_t sequence) override {
    number_ = sequence;
    held_ = Clock::now() - started_;
    Listing listing = edit_.listing;
    if (listing.proposal || !listing.request.key.empty()) listing.answer = to_text(answer_);
    return listing;
  }

  void resume() override { started_ = Clock::now() - held_; }
  void lacks_room(const protocol::Shortfall& shortfall) override { shortfall_ = shortfall; }

  void finish(Outcome outcome, const std::string& message) override {
    if (outcome == Outcome::stored && number_ != 0 && edit_.listing.agent) show();
    done_({outcome, message, number_, std::move(answer_), held_, shortfall_});
  }

 private:
  void show() {
    JsonArray ids;
    for (const RecordId& id : touched_) ids.emplace_back(id.text());
    JsonObject keys{{"doing", label_}, {"changed", JsonObject{{"number", number_}, {"records", std::move(ids)}}}};
    rooms_.visit(edit_.project,
                 [agent = edit_.listing.agent, keys = std::move(keys)](const auto& room, const auto& /*strand*/) {
                   room->read([&shown_in = *room, agent, keys](const Result<Document*>& document) {
                     if (document) show_change(shown_in, (*document)->model(), agent, keys);
                   });
                 });
  }

  Rooms& rooms_;
  Edit edit_;
  std::move_only_function<void(Edited)> done_;
  std::int64_t number_ = 0;
  JsonObject answer_;
  Time started_;
  Duration held_{};
  std::optional<protocol::Shortfall> shortfall_;
  std::string label_;
  std::vector<RecordId> touched_;
};

}  // namespace

void submit(Rooms& rooms, Edit edit, std::move_only_function<void(Edited)> done) {
  const ProjectId project = edit.project;
  const AccountId author = edit.author;
  auto operation = std::make_unique<EditOperation>(rooms, std::move(edit), std::move(done));
  rooms.visit(project, [author, operation = std::move(operation)](const auto& room, const auto& /*strand*/) mutable {
    room->submit(author, std::move(operation));
  });
}

std::future<Edited> submit(Rooms& rooms, Edit edit) {
  std::promise<Edited> promise;
  auto future = promise.get_future();
  submit(rooms, std::move(edit),
         [promise = std::move(promise)](Edited edited) mutable { promise.set_value(std::move(edited)); });
  return future;
}

Result<Caller> check_agent(Sql& sql, std::string_view token, protocol::AgentRole needed, std::string_view tool) {
  std::optional<Caller> found = identify(sql, token);
  if (!found || !found->agent || found->agent->expired()) return fail("Your token has been revoked, or has expired.");
  if (found->agent->paused) {
    return fail(
        "A person has paused you, so nothing was done. Stop, and tell whoever you work for: an owner of the "
        "project can resume you.");
  }
  if (found->agent->role < needed) {
    return fail("You are a {} of this project, so you cannot use \"{}\". An owner can change your role.",
                name_of(found->agent->role), tool);
  }
  return *std::move(found);
}

void show_agent(Rooms& rooms, const Caller& agent, std::string_view doing) {
  rooms.visit(agent.agent.value().project,
              [agent, keys = JsonObject{{"doing", doing}}](const auto& room, const auto& /*strand*/) {
                room->show_agent(agent, keys);
              });
}

CheckedPlan::CheckedPlan(Sql& sql, const ProjectId& project, Json plan, Signature signature)
    : plan_(std::move(plan)), signature_(std::move(signature)) {
  for (const std::string& hash : library_files_for(plan_)) {
    const auto added = store::add_file(sql, project, hash, library_file(hash).value(), store::keeper_of(sql, project));
    if (!added) supplied_ = fail("The library's files do not fit the project's quota. Free some space first.");
  }
  collect_hashes(plan_, missing_);
  missing_ = store::missing_files(sql, project, std::move(missing_));
}

Result<Planned> CheckedPlan::attempt(Document& document) const {
  TROUPE_TRY(supplied_);
  Result<Planned> planned = try_plan(document, plan_, RecordId::random, signature_);
  if (!planned || missing_.empty()) return planned;
  for (const RecordChange& record : planned->change.records) {
    for (const KeyChange& key : record.keys) {
      if (!key.after || !key.after->is_string()) continue;
      const std::string hash(key.after->get_string());
      if (missing_.contains(hash) && names_a_file(key.key)) {
        return fail("The project holds no file {}. Upload it before a plan names it.", hash);
      }
    }
  }
  return planned;
}

Result<Prepared> CheckedPlan::operator()(Document& document) const {
  Result<Planned> planned = attempt(document);
  TROUPE_TRY(planned);
  return prepared_from(std::move(*planned));
}

Prepared prepared_from(Planned planned) {
  Prepared prepared{std::move(planned.change)};
  JsonObject& created = prepared.answer["created"].emplace_object();
  for (const auto& [alias, id] : planned.aliases) created[alias] = id.text();
  return prepared;
}

Signature signature_of(const Caller& caller) { return {caller.name, caller.agent.has_value()}; }

}  // namespace troupe::server
