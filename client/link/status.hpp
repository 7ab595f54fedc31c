// What a Session tells its user: whether the work is safe, who else is there, and what happened meanwhile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "protocol/keeping.hpp"

namespace troupe::client {

struct Status {
  enum class State {
    /// Until the first attempt has an outcome. Later attempts show as `offline`.
    connecting,
    saved,
    saving,
    offline,
    /// Connected, but the server cannot store anything just now.
    database_away,
    /// The token is no longer accepted. Editing goes on as if offline; `Session::use_token` resumes.
    signed_out,
    refused,
    /// Connected, but the project's keeper has no room. Editing goes on, and is saved once there is.
    over_quota,
    /// A guest's private copy, which is saved nowhere.
    demo,
  };
  State state = State::connecting;
  /// The changes that the server has not yet confirmed.
  std::size_t unsent = 0;
  /// Why it is offline, signed out, refused or over quota, or what a demo is.
  std::string reason;
  /// Set while the journal cannot be written, when unsent changes would not survive closing.
  std::string disk_problem;
  /// The figures behind `over_quota`.
  std::optional<protocol::Shortfall> shortfall;

  /// Whether calls to the server can be expected to get through, as those that free space must.
  bool connected() const { return state == State::saved || state == State::saving || state == State::over_quota; }
  /// "Saved", "Offline with 3 changes", "Refused: ..." and so on.
  std::string text() const;
  friend bool operator==(const Status&, const Status&) = default;
};

/// A line for the console.
struct Notice {
  enum class Level { info, warning, error };
  Level level = Level::info;
  std::string message;
  /// After a refusal, the project folder that holds the local version, which the message names too.
  std::filesystem::path rescued;
};

/// A key that both this person and someone else changed while they were apart. The Model holds whichever value won.
struct Conflict {
  RecordId record;
  std::string key;
  /// Nothing where that side left the key out.
  std::optional<Json> mine;
  std::optional<Json> theirs;
};

struct Peer {
  /// The account, as the server stamped it.
  std::string name;
  /// An object, and otherwise whatever that client chose to send: read it with care.
  Json state;
  friend bool operator==(const Peer&, const Peer&) = default;
};

/// By client id.
using Peers = std::map<std::uint64_t, Peer>;

}  // namespace troupe::client
