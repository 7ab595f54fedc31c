#include "server/http/exchange.hpp"

#include <utility>

namespace troupe::server {
namespace {

std::string_view code_of(Status status) {
  switch (status) {
    case Status::bad_request:
      return "bad_request";
    case Status::unauthorized:
      return "unauthorized";
    case Status::forbidden:
      return "forbidden";
    case Status::not_found:
      return "not_found";
    case Status::method_not_allowed:
      return "method_not_allowed";
    case Status::conflict:
      return "conflict";
    case Status::too_large:
      return "too_large";
    case Status::misdirected:
      return "misdirected";
    case Status::invalid:
      return "invalid";
    case Status::too_many:
      return "too_many_requests";
    case Status::unavailable:
      return "unavailable";
    case Status::internal:
      break;
  }
  return "internal";
}

}  // namespace

Response json_response(JsonObject body) { return {.body = to_text(Json(std::move(body)))}; }

Response error_response(const Problem& problem) {
  JsonObject error{{"code", code_of(problem.status)}, {"message", problem.message}};
  for (const auto& [key, value] : problem.details) error[key] = value;
  Response response = json_response({{"error", std::move(error)}});
  response.status = std::to_underlying(problem.status);
  if (problem.status == Status::unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (problem.status == Status::unavailable || problem.status == Status::too_many)
    response.headers.emplace_back("Retry-After", to_text(number_at(problem.details, "retryAfterSeconds", 1)));
  return response;
}

}  // namespace troupe::server
