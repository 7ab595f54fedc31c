#include "server/http/call.hpp"

#include <cmath>

#include "core/base/text.hpp"
#include "protocol/lib0.hpp"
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

Outcome<> Call::change_rights(const std::function<Outcome<AccountId>()>& change) {
  const std::unique_lock lock(services.rights_mutex);
  Transaction transaction(sql());
  const Outcome<AccountId> account = change();
  TROUPE_TRY(account);
  const Rights rights = store::rights_of(sql(), *account);
  transaction.commit();
  services.rooms.revise(rights);
  return {};
}

}  // namespace troupe::server
