#include "server/http/call.hpp"

#include <charconv>
#include <cmath>

#include "core/base/text.hpp"
#include "protocol/lib0.hpp"
#include "server/agents/gate.hpp"
#include "server/base/log.hpp"
#include "server/cluster/bulletin.hpp"
#include "server/store/audit.hpp"
#include "server/store/migrations.hpp"
#include "server/store/usage.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

Outcome<> check_type(const BodyKey& key, const Json& value) {
  if (key.type == BodyKey::Type::text && !value.is_string())
    return problem(Status::invalid, "\"{}\" must be text.", key.name);
  if (key.type == BodyKey::Type::flag && !value.is_bool()) {
    return problem(Status::invalid, "\"{}\" must be true or false.", key.name);
  }
  const double number = as_number(&value).value_or(-1);
  const bool is_count =
      number >= 0 && number <= static_cast<double>(protocol::largest_number) && number == std::floor(number);
  if (key.type == BodyKey::Type::count && !is_count) {
    return problem(Status::invalid, "\"{}\" must be a whole number from 0 to {}.", key.name, protocol::largest_number);
  }
  return {};
}

}  // namespace

Sql& Call::sql() {
  if (!sql_) sql_ = services.database.borrow();
  return *sql_;
}

Outcome<Json> Call::json() const {
  if (request.body.empty()) return problem(Status::bad_request, "This request needs a JSON body.");
  Result<Json> parsed = parse_json(request.body);
  if (!parsed) return problem(Status::bad_request, "The body is not JSON. {}", parsed.error().message);
  return std::move(*parsed);
}

Outcome<Json> Call::body(std::initializer_list<BodyKey> keys) const {
  if (request.body.empty() && std::ranges::none_of(keys, &BodyKey::required)) return JsonObject();
  Outcome<Json> parsed = json();
  TROUPE_TRY(parsed);
  if (!parsed->is_object()) return problem(Status::invalid, "The body must be a JSON object.");
  std::vector<std::string_view> names;
  for (const BodyKey& key : keys) names.push_back(key.name);
  for (const auto& entry : parsed->get_object()) {
    const auto* const key = std::ranges::find(keys, std::string_view(entry.key()), &BodyKey::name);
    if (key == keys.end()) {
      return problem(Status::invalid, "{} is not a key of this request. The nearest is \"{}\".", in_quotes(entry.key()),
                     nearest(entry.key(), names));
    }
    TROUPE_TRY(check_type(*key, entry.value()));
  }
  for (const BodyKey& key : keys) {
    if (key.required && member(*parsed, key.name) == nullptr)
      return problem(Status::invalid, "\"{}\" is missing.", key.name);
  }
  return parsed;
}

Outcome<std::int64_t> Call::number(std::string_view name, std::int64_t fallback) const {
  const auto in_query = request.query.find(name);
  if (!parameters.contains(name) && in_query == request.query.end()) return fallback;
  const std::string_view text = parameters.contains(name) ? parameters.at(name) : in_query->second;
  std::uint64_t value = 0;
  const auto parsed = std::from_chars(text.begin(), text.end(), value);
  if (parsed.ec != std::errc() || parsed.ptr != text.end() || value > protocol::largest_number) {
    return problem(Status::invalid, "\"{}\" must be a whole number, not {}.", name, in_quotes(text));
  }
  return static_cast<std::int64_t>(value);
}

Outcome<Response> Call::edit(Edit edit, std::move_only_function<Outcome<Response>(Database&, Edited)> then) {
  edit.project = project.id;
  edit.author = caller.account;
  std::shared_lock lock(services.rights_mutex, std::defer_lock);
  if (caller.agent) {
    lock.lock();
    if (!check_agent(sql(), request.token, caller.agent->role, "edit")) {
      return problem(Status::forbidden, "This agent may no longer edit.");
    }
    edit.listing.agent = caller.agent->id;
    show_agent(services.rooms, caller, "Editing");
  }
  auto answer = [&database = services.database, then = std::move(then)](Edited edited) mutable -> Outcome<Response> {
    using enum Operation::Outcome;
    if (edited.outcome == stored) return guarded("An edit's answer", [&] { return then(database, std::move(edited)); });
    if (edited.shortfall) return over_quota(*edited.shortfall, "This edit");
    const Status refused = edited.outcome == too_large ? Status::too_large : Status::invalid;
    return problem(edited.outcome == unavailable ? Status::unavailable : refused, "{}", edited.message);
  };
  submit(services.rooms, std::move(edit),
         [&workers = services.workers, &gate = services.gate, agent = caller.agent ? request.token : "",
          answer = std::move(answer), reply = std::exchange(respond, nullptr)](Edited edited) mutable {
           if (!agent.empty()) gate.charge(agent, edited.held);
           workers.post([answer = std::move(answer), reply = std::move(reply), edited = std::move(edited)]() mutable {
             reply(response_of(answer(std::move(edited))));
           });
         });
  return {};
}

Outcome<Response> guarded(std::string_view what, const std::function<Outcome<Response>()>& action) {
  try {
    return action();
  } catch (const std::exception& fault) {
    const auto* from_database = dynamic_cast<const DatabaseError*>(&fault);
    if (from_database != nullptr && from_database->away) {
      return problem(Status::unavailable, "The database is away. Try again.");
    }
    log::error("{} failed: {}", what, fault.what());
    return problem(Status::internal, "The server failed. Its log says why.");
  }
}

void Call::audit(std::string_view action, const std::string& sentence) {
  store::add_audit(sql(), {caller.name, request.address, std::string(action), project.id, sentence});
  log::info("{}: {}", caller.name, sentence);
}

Outcome<> Call::check_room(AccountId account, std::int64_t bytes, std::string_view what) {
  return check_fit(store::lock_quota(sql(), account), bytes, what);
}

Outcome<> check_fit(const protocol::Quota& quota, std::int64_t bytes, std::string_view what) {
  const auto fits = quota.check(bytes);
  if (!fits) return over_quota(fits.error(), what);
  return {};
}

Response records_response(std::string records) { return {.body = R"({"records":)" + std::move(records) + "}"}; }

std::unexpected<Problem> over_quota(const protocol::Shortfall& shortfall, std::string_view what) {
  return std::unexpected(Problem{Status::too_large, shortfall.sentence(what), shortfall.json()});
}

Outcome<> check_line(std::string_view text, std::size_t letters, std::string_view what) {
  if (text.find_first_not_of(' ') != std::string_view::npos && printable(text, letters) == text) return {};
  return problem(Status::invalid, "{} is one line of 1 to {} characters.", what, letters);
}

Outcome<> Call::change_rights(const std::function<Outcome<AccountId>()>& change) {
  std::unique_lock lock(services.rights_mutex, std::defer_lock);
  Transaction transaction(sql());
  // First, so that no socket is kept from joining here while another server has the turn.
  store::lock_rights(sql());
  lock.lock();
  const Outcome<AccountId> account = change();
  TROUPE_TRY(account);
  const Rights rights = store::rights_of(sql(), *account);
  const auto unread = services.bulletin.post(sql(), {.account = *account});
  transaction.commit();
  services.rooms.revise(rights);
  lock.unlock();
  services.bulletin.await(sql(), *unread);
  return {};
}

}  // namespace troupe::server
