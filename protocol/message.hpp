// The messages on a sync socket: those of stock y-websocket, and Troupe's own for clients that add `?troupe=1`.
//
// A client sends Step1 on opening. The server sends a welcome Notice, its own Step1, everyone's Awareness and then the
// Step2 that answers. The client answers the server's Step1 with a Step2, whenever one comes.
#pragma once

#include <cstdint>
#include <variant>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"
#include "protocol/keeping.hpp"
#include "protocol/role.hpp"

namespace troupe::protocol {

/// "This is what I have: send me the rest."
struct Step1 {
  ByteView state_vector;
};
/// The answer to a Step1.
struct Step2 {
  ByteView update;
};
struct Update {
  ByteView update;
};
/// Presence; see awareness.hpp. The server sends one with no states to keep a quiet socket open.
struct Awareness {
  ByteView states;
};
/// Asks for everyone's presence.
struct QueryAwareness {};
/// How the server tells a stock client that its edit was refused.
struct Denied {
  std::string_view reason;
};

/// From a Troupe client: an Update together with its Change as JSON text.
struct Edit {
  ByteView update;
  std::string_view change;
};
/// The first `count` Step2, Update and Edit messages of this connection are stored, or needed no storing.
struct Receipt {
  std::uint64_t count = 0;
};
struct Notice {
  enum class Type {
    /// One that a later version added, to be ignored.
    unknown,
    /// The first message on a socket, with `name` and `role`.
    welcome,
    /// The member's `role` has changed.
    role,
    /// Edits wait unconfirmed until `database_back`.
    database_away,
    database_back,
    /// With `code` and `message`. The server takes no more updates on this connection, and sends receipts only for
    /// those before.
    refusal,
    /// A proposal was made or decided: read the list again.
    proposals,
  };
  Type type = Type::unknown;
  std::string name;
  Role role = Role::viewer;
  std::string code;
  std::string message;
  /// With the code `over_quota`.
  std::optional<Shortfall> shortfall;
};

/// The `code` of a refusal. After `read_only` and `over_quota` the socket stays open for reading; after the others it
/// is closed.
namespace refusal {
inline constexpr std::string_view read_only = "read_only";
/// The client keeps its edits, and joins again later to send them.
inline constexpr std::string_view over_quota = "over_quota";
inline constexpr std::string_view malformed = "malformed";
inline constexpr std::string_view too_large = "too_large";
}  // namespace refusal

/// Why the server closed a socket. The close frame's reason is a sentence.
enum class CloseCode : std::uint16_t {
  shutting_down = 1001,
  /// Join again at once, as after a refused viewer has been made an editor.
  rejoin = 1012,
  /// The client reads too slowly, or the project cannot be loaded now.
  try_later = 1013,
  malformed = 4400,
  bad_token = 4401,
  /// No such project, or the account is no member of it.
  no_access = 4403,
  too_large = 4413,
};
/// Whether reconnecting as before is pointless.
constexpr bool is_final(std::uint16_t close_code) { return close_code >= 4400 && close_code <= 4499; }

using Message = std::variant<Step1, Step2, Update, Awareness, QueryAwareness, Denied, Edit, Receipt, Notice>;

/// One binary WebSocket message.
Bytes encode(const Message& message);
/// Checks the envelope alone, not the update or states inside. Views point into `bytes`.
Result<Message> decode(ByteView bytes);

}  // namespace troupe::protocol
