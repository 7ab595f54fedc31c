// A request and its answer as plain data, with no Beast in them.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"

namespace troupe::server {

struct Request {
  std::string method;
  /// The path and the query, as they were sent.
  std::string target;
  /// Percent-decoded, so a segment may hold any bytes.
  std::vector<std::string> path;
  std::map<std::string, std::string, std::less<>> query;
  /// With names in lower case, and without the token's.
  std::map<std::string, std::string, std::less<>> headers;
  /// The client's IP address; behind a trusted proxy, the one that the proxy reports.
  std::string address;
  std::string token;
  Bytes body;
  /// Another server passed it on to this one.
  bool forwarded = false;
  /// When this one first tried to pass it on.
  std::optional<std::chrono::steady_clock::time_point> first_forwarded;
};

struct Response {
  unsigned status = 200;
  Bytes body;
  std::string content_type = "application/json";
  std::string cache_control = "no-store";
  std::vector<std::pair<std::string, std::string>> headers;
  /// Kept until the body has been sent.
  std::shared_ptr<const void> held;
};
/// To be called once, from any thread.
using Respond = std::move_only_function<void(Response)>;

enum class Status : unsigned {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  too_large = 413,
  misdirected = 421,
  invalid = 422,
  too_many = 429,
  internal = 500,
  unavailable = 503,
};

struct Problem {
  Status status;
  std::string message;
  /// Further keys of the error, such as the figures of a quota. `retryAfterSeconds` also sets that header.
  JsonObject details;
};
template <class T = void>
using Outcome = std::expected<T, Problem>;

template <class... Args>
std::unexpected<Problem> problem(Status status, fmt::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Problem{status, fmt::format(format, std::forward<Args>(args)...)});
}

Response json_response(JsonObject body);
Response error_response(const Problem& problem);
inline Response response_of(Outcome<Response> outcome) {
  return outcome ? std::move(*outcome) : error_response(outcome.error());
}

}  // namespace troupe::server
