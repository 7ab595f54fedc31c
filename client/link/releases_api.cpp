#include "client/link/releases_api.hpp"

#include "client/link/network.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

using protocol::Release;

std::string path_of(const ProjectId& project, const protocol::ReleaseId& id = {}) {
  return fmt::format("projects/{}/releases{}{}", path_segment(project.text()), id ? "/" : "", path_segment(id.text()));
}

JsonObject named(std::string_view name) { return name.empty() ? JsonObject() : JsonObject{{"name", name}}; }

ApiResult<Bytes> fetch(const GameLink& link, std::string_view rest, const std::stop_token& stop) {
  return Api({.server = link.server}, stop).perform("GET", fmt::format("games/{}{}", link.code, rest), {}, {});
}

}  // namespace

ApiResult<std::vector<Release>> list_releases(const Api& api, const ProjectId& project) {
  return api.ask("GET", path_of(project), "releases").transform([](const Json& answer) {
    return std::ranges::to<std::vector>(array_at(answer, "releases") | std::views::transform(Release::from_json));
  });
}

ApiResult<Release> create_release(const Api& api, const ProjectId& project, std::string_view name) {
  return api.ask("POST", path_of(project), "link", named(name)).transform(Release::from_json);
}

ApiResult<Release> update_release(const Api& api, const ProjectId& project, const protocol::ReleaseId& id,
                                  std::string_view name) {
  return api.ask("PUT", path_of(project, id), "link", named(name)).transform(Release::from_json);
}

ApiResult<> withdraw_release(const Api& api, const ProjectId& project, const protocol::ReleaseId& id) {
  return api.ask("DELETE", path_of(project, id)).transform([](const Json& /*answer*/) {});
}

Result<GameLink> GameLink::parse(std::string_view text) {
  if (lowered(text).starts_with("troupe://")) {
    return fail("That is an invitation to a project, which opens in troupe-editor. A game's link has /play/ in it.");
  }
  Result<Address> server = Address::parse(text);
  const std::size_t mark = server ? server->prefix.rfind(protocol::play_path) : std::string::npos;
  if (!server && text.contains('#')) return std::unexpected(server.error());
  if (mark == std::string::npos) {
    return fail("{} is not a game's link. One looks like https://studio.lan:7420/play/CODE.", in_quotes(text));
  }
  std::string code = server->prefix.substr(mark + protocol::play_path.size());
  const auto plain = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; };
  if (code.size() < protocol::release_code_letters || !std::ranges::all_of(code, plain)) {
    return fail("This link is cut short or damaged. Copy all of it, on one line.");
  }
  server->prefix.resize(mark);
  return GameLink{*std::move(server), std::move(code)};
}

ApiResult<Bytes> fetch_game(const GameLink& link, const std::stop_token& stop) { return fetch(link, "", stop); }

ApiResult<Bytes> fetch_game_file(const GameLink& link, std::string_view hash, const std::stop_token& stop) {
  auto bytes = fetch(link, "/files/" + path_segment(hash), stop);
  if (bytes && sha256(*bytes) != hash) {
    return std::unexpected(
        ApiError{{fmt::format("The file {} arrived damaged.", printable(hash))}, ApiError::Cause::unreachable, 200});
  }
  return bytes;
}

}  // namespace troupe::client
