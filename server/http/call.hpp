// What a route's handler is given: a request whose caller has been checked, and ways to read it.
#pragma once

#include <map>

#include "server/agents/edit.hpp"
#include "server/http/exchange.hpp"
#include "server/http/services.hpp"
#include "server/store/projects.hpp"

namespace troupe::server {

/// One key that a JSON body may have.
struct BodyKey {
  enum class Type { text, flag, count };
  std::string_view name;
  Type type = Type::text;
  bool required = false;
};

class Call {
 public:
  Call(Services& all_services, Request sent) : services(all_services), request(std::move(sent)) {}

  Services& services;
  Request request;
  /// What stands in the path for `{name}` and the like. Always storable text.
  std::map<std::string_view, std::string> parameters;
  /// Set unless the route is open to anyone.
  Caller caller;
  /// Set on a project's routes.
  Project project;
  /// A handler that answers later takes this, and what it returns is then ignored.
  Respond respond;

  /// Borrowed on first use.
  Sql& sql();
  Outcome<Json> json() const;
  /// A JSON object with no keys but these, each of its type. If none is required, there need be no body.
  Outcome<Json> body(std::initializer_list<BodyKey> keys) const;

  /// A whole number from the path or else the query, or `fallback` if it is in neither.
  Outcome<std::int64_t> number(std::string_view name, std::int64_t fallback = 0) const;

  /// Submits the edit as the caller's, and answers with what `then` makes of it once it is stored. That runs on a
  /// worker.
  Outcome<Response> edit(Edit edit, std::move_only_function<Outcome<Response>(Database&, Edited)> then);

  /// Adds to the audit log, in the open transaction if there is one: see `AuditEntry`.
  void audit(std::string_view action, const std::string& sentence);
  /// Status 413 with the figures, unless `account` has room for `bytes` more. Call it in the transaction that adds
  /// them: others who ask then wait until it ends. `what` starts the sentence, as in "This file".
  Outcome<> check_room(AccountId account, std::int64_t bytes, std::string_view what);

  /// Runs `change` in a transaction while no other rights change, and then tells the open sockets of the account that
  /// it returns, on every server. A problem rolls it back.
  Outcome<> change_rights(const std::function<Outcome<AccountId>()>& change);

 private:
  Database::Loan sql_;
};

/// Status 413, with the figures.
std::unexpected<Problem> over_quota(const protocol::Shortfall& shortfall, std::string_view what);
/// Fails as `over_quota`, unless there is room for `bytes` more.
Outcome<> check_fit(const protocol::Quota& quota, std::int64_t bytes, std::string_view what);

/// `records` is the text of `{id: {key: value}}`.
Response records_response(std::string records);

/// Status 422 unless `text` is one line of 1 to `letters` characters. `what` is such as "A project's name".
Outcome<> check_line(std::string_view text, std::size_t letters, std::string_view what);

/// Runs `action`, turning any exception into a Problem. `what` names it in the log.
Outcome<Response> guarded(std::string_view what, const std::function<Outcome<Response>()>& action);

/// `result`, with its error as status 422.
template <class T>
Outcome<T> valid(Result<T> result) {
  return std::move(result).transform_error([](const Error& error) { return Problem{Status::invalid, error.message}; });
}

}  // namespace troupe::server
