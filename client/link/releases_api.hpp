// The routes for releases, and a released game's link. Every call blocks, as those of Api do.
#pragma once

#include "client/link/api.hpp"
#include "protocol/releases.hpp"

namespace troupe::client {

/// Oldest first.
ApiResult<std::vector<protocol::Release>> list_releases(const Api& api, const ProjectId& project);
/// For owners, as are the next two. It is of what the server has stored. With no `name` it takes the project's.
ApiResult<protocol::Release> create_release(const Api& api, const ProjectId& project, std::string_view name = {});
/// Keeps the link, and with no `name` the name.
ApiResult<protocol::Release> update_release(const Api& api, const ProjectId& project, const protocol::ReleaseId& id,
                                            std::string_view name = {});
ApiResult<> withdraw_release(const Api& api, const ProjectId& project, const protocol::ReleaseId& id);

/// Such as "https://studio.lan:7420/play/CODE#sha256=HEX".
struct GameLink {
  /// With the certificate to pin.
  Address server;
  std::string code;

  /// Whether `text` is meant as a link rather than a path, even if `parse` refuses it.
  static bool is_link(std::string_view text) { return text.contains("://"); }
  static Result<GameLink> parse(std::string_view text);
};

/// See `protocol::game_text`. These two need no token.
ApiResult<Bytes> fetch_game(const GameLink& link, const std::stop_token& stop);
/// Fails unless the bytes have that hash.
ApiResult<Bytes> fetch_game_file(const GameLink& link, std::string_view hash, const std::stop_token& stop);

}  // namespace troupe::client
