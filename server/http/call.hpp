// What a route's handler is given: a request whose caller has been checked, and ways to read it.
#pragma once

#include <map>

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
  /// A JSON object with no keys but these, each of its type.
  Outcome<Json> body(std::initializer_list<BodyKey> keys) const;

  /// Runs `change` in a transaction while no other rights change, and then tells the open sockets of the account that
  /// it returns. A problem rolls it back.
  Outcome<> change_rights(const std::function<Outcome<AccountId>()>& change);

 private:
  Database::Loan sql_;
};

/// `result`, with its error as status 422.
template <class T>
Outcome<T> valid(Result<T> result) {
  return std::move(result).transform_error([](const Error& error) { return Problem{Status::invalid, error.message}; });
}

}  // namespace troupe::server
