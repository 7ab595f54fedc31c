#include "server/http/route.hpp"

namespace troupe::server {
namespace {

Outcome<Response> report_health(Call& /*call*/) { return json_response({{"status", "ok"}}); }

Outcome<Response> report_readiness(Call& call) {
  call.sql();
  return report_health(call);
}

}  // namespace

std::vector<Route> operations_routes() {
  return {
      {"GET", "healthz", Access::anyone, report_health, Callers::both, Work::instant},
      {"GET", "readyz", Access::anyone, report_readiness, Callers::both},
  };
}

}  // namespace troupe::server
