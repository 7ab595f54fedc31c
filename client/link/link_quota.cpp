// The part of Link that waits for room when the project's keeper is over quota.
#include "client/link/keeping_api.hpp"
#include "client/link/link.hpp"

namespace troupe::client {
namespace {

constexpr std::chrono::seconds look_interval{2};
/// The figures do not show everything that makes room, such as a new keeper with as little.
constexpr unsigned looks_a_blind_try = 8;

}  // namespace

void Link::on_over_quota(std::string reason) {
  if (quota_.reason.empty() && !replica_.settled()) {
    tell(Level::warning, reason + " Your changes are kept, and are sent once there is room.");
  }
  if (!replica_.settled()) quota_.reason = reason;
  quota_.last_refusal = std::move(reason);
  // Without a folder a refusal is the end, so what was reported as refused is never sent again.
  if (options_.folder.empty()) return;
  if (!std::exchange(quota_.watching, true)) post([this] { look_for_room(); }, look_interval);
}

/// Asks over HTTP, since trying means a new socket and sending everything again.
void Link::look_for_room() {
  transfers_->call(options_.login, [this](const Api& api) {
    const auto usage = project_usage(api, options_.project);
    const auto room = usage ? std::optional(usage->quota.limit - usage->quota.used) : std::nullopt;
    post([this, room] { on_room_seen(room); });
  });
}

void Link::on_room_seen(std::optional<std::int64_t> room) {
  const bool grown = room && (quota_.room ? *room > *quota_.room : *room > 0);
  if (room) quota_.room = room;
  const bool blind_try = ++quota_.looks % looks_a_blind_try == 0 && !replica_.settled();
  if (!grown && !blind_try) {
    quota_.watching = replica_.stalled() || quota_.upload;
    if (quota_.watching) post([this] { look_for_room(); }, look_interval);
    return;
  }
  quota_.watching = false;
  if (quota_.upload) replica_.finish_upload(*std::exchange(quota_.upload, std::nullopt), false);
  if (!replica_.stalled()) return;
  // Neither the status nor the others' presence changes while the new socket joins.
  PeerChanges departures = presence_.disconnect();
  disconnect(replica_.settled() ? State::saved : State::over_quota, quota_.reason);
  quota_.reason = facts_.status.reason;
  departures_ = std::move(departures);
  connect();
}

/// Keeps `quota_.reason` set from the first edit that is held back until all are stored.
void Link::tend_quota() {
  if (replica_.settled()) {
    if (!std::exchange(quota_.reason, {}).empty())
      tell(Level::info, "There is room again, and your changes are saved.");
    if (!quota_.watching) quota_.room.reset();
    quota_.forwarded = 0;
    return;
  }
  if (replica_.stalled() && quota_.reason.empty()) on_over_quota(quota_.last_refusal);
  const bool held_back = replica_.stalled() || quota_.upload;
  if (held_back && replica_.joined() && !quota_.forwarding && !options_.folder.empty()) forward_deletions();
}

/// A deletion's update builds on those that wait before it, so it cannot pass them. A plan that only deletes needs no
/// room, so that goes ahead, and an owner can empty the trash. The entry stays, and later writes the same value again.
void Link::forward_deletions() {
  const std::uint64_t earlier = std::exchange(quota_.forwarded, replica_.last_entry());
  JsonArray ids;
  for (const RecordId& id : replica_.deleted_after(earlier)) ids.emplace_back(id.text());
  if (ids.empty()) return;
  quota_.forwarding = true;
  JsonObject plan;
  plan["steps"].emplace_array().push_back(JsonObject{{"command", "delete"}, {"ids", std::move(ids)}});
  transfers_->call(options_.login, [this, earlier, plan = std::move(plan)](const Api& api) {
    const bool stored = api.edit(options_.project, plan).has_value();
    const auto finish = [this, earlier, stored] {
      quota_.forwarding = false;
      if (!stored) quota_.forwarded = std::min(quota_.forwarded, earlier);
    };
    post(finish, stored ? std::chrono::seconds(0) : look_interval);
  });
}

}  // namespace troupe::client
