// One client of a Room, and the socket behind it as far as a Room needs to know.
#pragma once

#include <limits>
#include <memory>

#include "protocol/message.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server {

/// An encoded message, shared by every socket that sends it.
using Frame = std::shared_ptr<const Bytes>;
Frame frame_of(const protocol::Message& message);

/// Presence may be dropped for a client that reads too slowly.
enum class Delivery { certain, droppable };

/// None of these calls back into the Room before it returns.
class Connection {
 public:
  virtual ~Connection() = default;
  virtual void send(Frame frame, Delivery delivery) = 0;
  /// After what is queued. The Room is told with `leave`.
  virtual void close(protocol::CloseCode code, std::string_view reason) = 0;
  /// The Room takes messages again, or no longer streams.
  virtual void resume() = 0;
};

/// About what the object behind a socket takes, for `prefetch`.
constexpr std::size_t socket_bytes = 800;

/// Who is behind a socket, by their token.
struct Member {
  Caller caller;
  protocol::Role role = protocol::Role::viewer;
  /// Has opted in to receipts and notices.
  bool troupe = false;
};

struct Peer {
  Member member;
  /// Null once it is closed or has left.
  std::shared_ptr<Connection> connection;

  /// Has been sent everyone's presence.
  bool greeted = false;
  /// Has been sent the document, and so is sent every update.
  bool synced = false;
  /// Is to be sent the server's step 1.
  bool owed_step1 = true;
  /// The state vector of a step 1 that is not answered yet.
  std::optional<Bytes> asked;

  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
  /// The number of its first update that is not taken.
  std::uint64_t first_refused = never;
  /// The number of an update that was dropped for a gap. Until a step 2 makes up for it, no later receipt can be true.
  std::uint64_t first_gap = never;
  /// Counts of its updates: those that came, those that are stored, and those that it has a receipt for.
  std::uint64_t received = 0;
  std::uint64_t stored = 0;
  std::uint64_t confirmed = 0;

  /// The size of the update that was refused for the quota, if one was.
  std::size_t wanted_bytes = 0;

  bool refused() const { return first_refused != never; }
  void send(const Frame& frame, Delivery delivery = Delivery::certain) const;
  void send(const protocol::Message& message) const;
  /// Only a Troupe client is sent notices.
  void notify(const protocol::Notice& notice) const;
  /// Takes no more of its updates, and says why. All but `read_only` and `over_quota` close it.
  void refuse(std::string_view code, const std::string& message, std::optional<protocol::Shortfall> shortfall = {});
  void close(protocol::CloseCode code, std::string_view reason);
};

}  // namespace troupe::server
