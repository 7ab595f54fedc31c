#include <utility>

#include "core/base/text.hpp"
#include "core/document/records_text.hpp"
#include "server/agents/mirror.hpp"
#include "server/http/route.hpp"
#include "server/store/files.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

JsonObject json_of(const StoredFile& file) { return {{"sha256", file.sha256}, {"bytes", file.bytes}}; }

Outcome<std::string> hash_in_path(const Call& call) {
  const std::string& given = call.parameters.at("sha256");
  std::string hash = lowered(given);
  if (!is_sha256(hash)) return problem(Status::invalid, "{} is not a SHA-256 of 64 hex digits.", in_quotes(given));
  return hash;
}

Outcome<Response> show_records(Call& call) {
  if (call.caller.agent) {
    const Result<Mirrors::Loan> mirror = call.services.mirrors.borrow(call.sql(), call.project.id);
    if (!mirror) return problem(Status::unavailable, "{}", mirror.error().message);
    return records_response(live_text((**mirror).model()));
  }
  auto reader = [respond = std::exchange(call.respond, nullptr)](const Result<Document*>& document) mutable {
    respond(document ? records_response(live_text((*document)->model()))
                     : error_response({Status::unavailable, document.error().message}));
  };
  call.services.rooms.visit(call.project.id,
                            [reader = std::move(reader)](const auto& room, const auto& /*strand*/) mutable {
                              room->read(std::move(reader));
                            });
  return {};
}

Outcome<Response> apply_plan(Call& call) {
  Outcome<Json> plan = call.json();
  TROUPE_TRY(plan);
  return call.edit({.listing = {.undoable = call.caller.agent.has_value()},
                    .prepare = CheckedPlan(call.sql(), call.project.id, std::move(*plan), signature_of(call.caller))},
                   [](Database& /*database*/, Edited edited) { return json_response(std::move(edited.answer)); });
}

Outcome<Response> list_files(Call& call) {
  JsonArray files;
  for (const StoredFile& file : store::files_of(call.sql(), call.project.id)) files.push_back(json_of(file));
  return json_response({{"files", std::move(files)}});
}

Outcome<Response> put_file(Call& call) {
  const Outcome<std::string> hash = hash_in_path(call);
  TROUPE_TRY(hash);
  const Bytes& bytes = call.request.body;
  if (const std::string actual = sha256(bytes); actual != *hash) {
    return problem(Status::invalid, "The SHA-256 of these {} bytes is {}, not {}.", bytes.size(), actual, *hash);
  }
  const auto added = store::add_file(call.sql(), call.project.id, *hash, bytes, call.caller.account);
  if (!added) return over_quota(added.error(), "This file");
  return json_response(json_of({*hash, std::ssize(bytes)}));
}

Outcome<Response> get_file(Call& call) {
  const Outcome<std::string> hash = hash_in_path(call);
  TROUPE_TRY(hash);
  std::optional<Bytes> bytes = store::read_file(call.sql(), call.project.id, *hash);
  if (!bytes) return problem(Status::not_found, "The project holds no file {}.", *hash);
  return Response{.body = std::move(*bytes),
                  .content_type = "application/octet-stream",
                  .cache_control = "private, max-age=31536000, immutable"};
}

}  // namespace

std::vector<Route> content_routes() {
  return {
      {"GET", "api/v1/projects/{id}/records", Access::viewer, show_records, Callers::both},
      {"POST", "api/v1/projects/{id}/edits", Access::editor, apply_plan, Callers::both},
      {"GET", "api/v1/projects/{id}/files", Access::viewer, list_files, Callers::both},
      {"PUT", "api/v1/projects/{id}/files/{sha256}", Access::editor, put_file, Callers::both, Work::upload},
      {"GET", "api/v1/projects/{id}/files/{sha256}", Access::viewer, get_file, Callers::both, Work::download},
  };
}

}  // namespace troupe::server
