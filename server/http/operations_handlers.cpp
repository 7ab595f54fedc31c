#include "server/base/metrics.hpp"
#include "server/http/route.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

Outcome<Response> report_health(Call& /*call*/) { return json_response({{"status", "ok"}}); }

Outcome<Response> report_readiness(Call& call) {
  call.sql();
  return report_health(call);
}

Outcome<Response> report_metrics(Call& call) {
  return Response{.body = call.services.metrics.text(call.services.rooms.count()),
                  .content_type = "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace

std::vector<Route> operations_routes() {
  return {
      {"GET", "healthz", Access::anyone, report_health, Callers::both, Work::instant},
      {"GET", "readyz", Access::anyone, report_readiness, Callers::both},
      {"GET", "metrics", Access::anyone, report_metrics, Callers::both, Work::instant},
  };
}

}  // namespace troupe::server
