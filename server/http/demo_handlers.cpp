// Offering a project to guests, and what they can read with no token.
#include "core/base/text.hpp"
#include "core/commands/versions.hpp"
#include "server/agents/mirror.hpp"
#include "server/http/project_handlers.hpp"
#include "server/store/demos.hpp"
#include "server/store/files.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

/// In base 62, a little over 128 bits.
constexpr std::size_t link_letters = 22;

/// The routes are an owner's, so that the project is looked up, and hidden from strangers, as everywhere else.
Outcome<> check_admin(const Call& call) {
  if (call.caller.admin) return {};
  return problem(Status::forbidden, "Only an administrator may offer or withdraw a demo.");
}

Outcome<Version> content_of(Call& call) {
  const Result<Mirrors::Loan> mirror = call.services.mirrors.borrow(call.sql(), call.project.id);
  if (!mirror) return problem(Status::unavailable, "{}", mirror.error().message);
  const Json records = version_of((**mirror).model());
  return Version{.sequence = (**mirror).replica.sequence,
                 .record_count = std::ssize(records.get_object()),
                 .files = files_named_by(records.get_object()),
                 .records = to_text(records)};
}

Outcome<Response> offer_demo(Call& call) {
  TROUPE_TRY(check_admin(call));
  const Outcome<Version> content = content_of(call);
  TROUPE_TRY(content);
  // Anyone may ask for it, so its size bounds what a stranger's request costs.
  if (const std::size_t limit = call.services.settings.body_bytes; content->records.size() > limit) {
    return problem(Status::too_large, "A demo's records may have at most {} bytes, and this project's have {}.", limit,
                   content->records.size());
  }

  Transaction transaction(call.sql());
  store::lock_quota(call.sql(), call.project.keeper);
  const std::optional<std::string> earlier = store::drop_demo(call.sql(), call.project.id);
  TROUPE_TRY(call.check_room(call.project.keeper, std::ssize(content->records), "This demo"));
  store::add_demo(call.sql(), call.project.id, earlier.value_or(random_text(link_letters)), *content,
                  call.caller.account);
  call.audit("demo.offer", fmt::format("Offered the project {} as a demo", in_quotes(call.project.name)));
  transaction.commit();
  return project_response(call);
}

Outcome<Response> withdraw_demo(Call& call) {
  TROUPE_TRY(check_admin(call));
  Transaction transaction(call.sql());
  if (store::drop_demo(call.sql(), call.project.id)) {
    call.audit("demo.withdraw", fmt::format("Withdrew the demo of the project {}", in_quotes(call.project.name)));
  }
  transaction.commit();
  return project_response(call);
}

Outcome<Response> list_demos(Call& call) {
  JsonArray demos;
  for (const Demo& demo : store::all_demos(call.sql())) {
    demos.push_back(JsonObject{{"link", demo.link}, {"name", demo.name}, {"offeredAt", demo.offered_at}});
  }
  return json_response({{"demos", std::move(demos)}});
}

Outcome<Response> show_demo(Call& call) {
  const std::optional<std::string> records = store::demo_records(call.sql(), call.parameters.at("link"));
  if (!records) return problem(Status::not_found, "There is no such demo. It may have been withdrawn.");
  return for_guest(call, {.body = R"({"records":)" + *records + "}", .cache_control = "public, max-age=60"});
}

Outcome<Response> get_demo_file(Call& call) {
  const std::string hash = lowered(call.parameters.at("sha256"));
  const std::optional<ProjectId> project = store::demo_naming(call.sql(), call.parameters.at("link"), hash);
  std::optional<Bytes> bytes = project ? store::read_file(call.sql(), *project, hash) : std::nullopt;
  if (!bytes) return problem(Status::not_found, "There is no such demo, or it has no file {}.", in_quotes(hash));
  return for_guest(
      call,
      {.body = std::move(*bytes), .content_type = "application/octet-stream", .cache_control = "public, max-age=3600"});
}

}  // namespace

Outcome<Response> for_guest(const Call& call, Response response) {
  const std::size_t bytes = response.body.size();
  const auto& waiting = call.services.guest_bytes;
  const bool fits = (*waiting += bytes) <= 2 * call.services.settings.file_bytes + call.services.settings.body_bytes;
  response.held = {nullptr, [waiting, bytes](const void* /*nothing*/) { *waiting -= bytes; }};
  if (!fits) return problem(Status::unavailable, "Too many guests are downloading just now. Try again.");
  return response;
}

std::vector<Route> demo_routes() {
  return {
      {"PUT", "api/v1/projects/{id}/demo", Access::owner, offer_demo, Callers::people, Work::slow},
      {"DELETE", "api/v1/projects/{id}/demo", Access::owner, withdraw_demo},
      {"GET", "api/v1/demos", Access::anyone, list_demos},
      // Off the workers, so that a crowd of guests delays nobody's sign-in, socket or upload.
      {"GET", "api/v1/demos/{link}", Access::anyone, show_demo, Callers::people, Work::slow},
      {"GET", "api/v1/demos/{link}/files/{sha256}", Access::anyone, get_demo_file, Callers::people, Work::slow},
  };
}

}  // namespace troupe::server
