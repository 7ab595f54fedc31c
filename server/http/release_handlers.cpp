// Releasing a project as a game, and what a player reads with no token.
#include "core/base/text.hpp"
#include "server/http/account_routes.hpp"
#include "server/http/keeping_routes.hpp"
#include "server/http/permissions.hpp"
#include "server/http/project_handlers.hpp"
#include "server/store/files.hpp"
#include "server/store/releases.hpp"
#include "server/store/usage.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

using protocol::Release;
using protocol::ReleaseId;

constexpr std::size_t most_releases = 20;
constexpr std::size_t name_letters = 100;

std::unexpected<Problem> no_such_release(const ReleaseId& id) {
  return problem(Status::not_found, "This project has no release {}.", in_quotes(id.text()));
}

std::unexpected<Problem> no_such_game() {
  return problem(Status::not_found, "There is no game at this link. It may have been withdrawn.");
}

Outcome<std::string> link_to(const Call& call, std::string_view code) {
  const auto place = public_place(call);
  TROUPE_TRY(place);
  const auto& [address, tls] = *place;
  const std::string pin = tls ? call.services.settings.fingerprint : "";
  return fmt::format("{}://{}{}{}{}{}", tls ? "https" : "http", address, protocol::play_path, code,
                     pin.empty() ? "" : "#sha256=", pin);
}

Outcome<std::vector<Release>> releases_with_links(Call& call) {
  std::vector<Release> releases = store::releases_of(call.sql(), call.project.id);
  for (Release& release : releases) {
    const Outcome<std::string> link = link_to(call, release.link);
    TROUPE_TRY(link);
    release.link = *link;
  }
  return releases;
}

Outcome<Release> find_release(Call& call, const ReleaseId& id) {
  const auto releases = releases_with_links(call);
  TROUPE_TRY(releases);
  const auto found = std::ranges::find(*releases, id, &Release::id);
  if (found == releases->end()) return no_such_release(id);
  return *found;
}

Outcome<Response> list_releases(Call& call) {
  return releases_with_links(call).transform([](const auto& releases) { return list_response("releases", releases); });
}

/// The name in the body, or an empty one, once the caller is known to be allowed.
Outcome<std::string> asked_name(Call& call) {
  TROUPE_TRY(check_may_create(call, Creation::releases));
  const Outcome<Json> body = call.body({{"name"}});
  TROUPE_TRY(body);
  std::string name(text_at(*body, "name"));
  if (member(*body, "name") != nullptr) {
    TROUPE_TRY(check_line(name, name_letters, "A release's name"));
  }
  return name;
}

Outcome<Version> content_of(Call& call) {
  Outcome<Version> content = available(read_version(keeping_of(call), call.sql(), call.project.id));
  TROUPE_TRY(content);
  // Anyone with the link may ask for it, so its size bounds what a stranger's request costs.
  const Settings& settings = call.services.settings;
  if (const std::size_t limit = std::max(settings.file_bytes, settings.body_bytes); content->records.size() > limit) {
    return problem(Status::too_large, "A release's records may have at most {} bytes, and this project's have {}.",
                   limit, content->records.size());
  }
  return content;
}

/// In a transaction that holds the quota's lock, with the release empty.
Outcome<Release> fill(Call& call, const ReleaseId& id, std::string_view name, const Version& content) {
  TROUPE_TRY(call.check_room(call.project.keeper, std::ssize(content.records), "This release"));
  store::fill_release(call.sql(), id, name, content, call.caller.account);
  return find_release(call, id);
}

Outcome<Response> add_release(Call& call) {
  const Outcome<std::string> name = asked_name(call);
  TROUPE_TRY(name);
  const Outcome<Version> content = content_of(call);
  TROUPE_TRY(content);
  Transaction transaction(call.sql());
  store::lock_quota(call.sql(), call.project.keeper);
  if (store::releases_of(call.sql(), call.project.id).size() >= most_releases) {
    return problem(Status::conflict, "A project may have {} releases. Update one, or withdraw one first.",
                   most_releases);
  }
  const ReleaseId id = ReleaseId::random();
  store::add_release(call.sql(), call.project.id, id, random_text(protocol::release_code_letters));
  const Outcome<Release> release = fill(call, id, name->empty() ? call.project.name : *name, *content);
  TROUPE_TRY(release);
  call.audit("release.create",
             fmt::format("Released the project {} as {}", in_quotes(call.project.name), in_quotes(release->name)));
  transaction.commit();
  return json_response(release->json());
}

Outcome<Response> update_release(Call& call) {
  const Outcome<std::string> name = asked_name(call);
  TROUPE_TRY(name);
  const ReleaseId id(call.parameters.at("release"));
  const Outcome<Release> before = find_release(call, id);
  TROUPE_TRY(before);
  const Outcome<Version> content = content_of(call);
  TROUPE_TRY(content);
  Transaction transaction(call.sql());
  store::lock_quota(call.sql(), call.project.keeper);
  if (!store::empty_release(call.sql(), call.project.id, id)) return no_such_release(id);
  const Outcome<Release> release = fill(call, id, name->empty() ? before->name : *name, *content);
  TROUPE_TRY(release);
  call.audit("release.update", fmt::format("Updated the release {} of the project {} to version {}",
                                           in_quotes(release->name), in_quotes(call.project.name), release->version));
  transaction.commit();
  return json_response(release->json());
}

Outcome<Response> withdraw_release(Call& call) {
  const ReleaseId id(call.parameters.at("release"));
  Transaction transaction(call.sql());
  const std::optional<std::string> name = store::drop_release(call.sql(), call.project.id, id);
  if (!name) return no_such_release(id);
  call.audit("release.withdraw",
             fmt::format("Withdrew the release {} of the project {}", in_quotes(*name), in_quotes(call.project.name)));
  transaction.commit();
  call.services.rooms.visit(call.project.id, [](const auto& room, const auto& /*strand*/) { room->forget_quota(); });
  return json_response({});
}

/// For someone who opens the link in a browser.
Outcome<Response> explain_link(Call& call) {
  const std::string& code = call.parameters.at("code");
  if (!store::is_released(call.sql(), code)) return no_such_game();
  const Outcome<std::string> link = link_to(call, code);
  TROUPE_TRY(link);
  return Response{.body = fmt::format("This is a game made with Troupe. To play it, run:\n\ntroupe-player {}\n", *link),
                  .content_type = "text/plain; charset=utf-8"};
}

Outcome<Response> get_game(Call& call) {
  std::optional<std::string> game = store::released_game(call.sql(), call.parameters.at("code"));
  if (!game) return no_such_game();
  return for_guest(call, {.body = std::move(*game)});
}

Outcome<Response> get_game_file(Call& call) {
  const std::string hash = lowered(call.parameters.at("sha256"));
  const std::optional<ProjectId> project = store::release_naming(call.sql(), call.parameters.at("code"), hash);
  std::optional<Bytes> bytes = project ? store::read_file(call.sql(), *project, hash) : std::nullopt;
  if (!bytes)
    return problem(Status::not_found, "There is no game at this link, or it has no file {}.", in_quotes(hash));
  return for_guest(call, {.body = std::move(*bytes), .content_type = "application/octet-stream"});
}

}  // namespace

std::vector<Route> release_routes() {
  return {
      {"GET", "api/v1/projects/{id}/releases", Access::viewer, list_releases},
      {"POST", "api/v1/projects/{id}/releases", Access::owner, add_release, Callers::people, Work::slow},
      {"PUT", "api/v1/projects/{id}/releases/{release}", Access::owner, update_release, Callers::people, Work::slow},
      {"DELETE", "api/v1/projects/{id}/releases/{release}", Access::owner, withdraw_release},
      // Off the workers, so that a crowd of players delays nobody's sign-in, socket or upload.
      {"GET", "play/{code}", Access::anyone, explain_link, Callers::people, Work::slow},
      {"GET", "api/v1/games/{code}", Access::anyone, get_game, Callers::people, Work::slow},
      {"GET", "api/v1/games/{code}/files/{sha256}", Access::anyone, get_game_file, Callers::people, Work::slow},
  };
}

}  // namespace troupe::server
