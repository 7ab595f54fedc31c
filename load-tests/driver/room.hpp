// The driver's clients of one project: what they send, and what has reached each.
#pragma once

#include <chrono>
#include <deque>

#include "load-tests/driver/client.hpp"

namespace troupe::load {

using Clock = std::chrono::steady_clock;

/// For each project.
struct Plan {
  int port = 0;
  std::size_t clients = 2;
  /// The first so many clients each drag an object of their own, or else move their pointers.
  std::size_t senders = 1;
  bool pointers = false;
  /// Updates that are stored before the run.
  std::vector<Bytes> objects;
  std::size_t sends_each = 0;
};

/// Updates that make so many objects.
std::vector<Bytes> new_objects(std::size_t count);
/// Returns once the plan's are stored in that project.
void add_objects(const Plan& plan, std::string_view path);
/// Returns once it has been sent the whole project.
void join(const Plan& plan, std::string_view path);

class Room {
 public:
  /// Called when a sender's numbered message reaches another client.
  using Arrival = std::function<void(std::size_t sender, std::size_t number)>;

  /// Returns once every client has joined and the senders' objects are stored.
  Room(const Plan& plan, std::string_view path);

  int socket(std::size_t client) const { return members_[client].client.socket(); }
  void send(std::size_t sender, std::size_t number);
  void read(std::size_t client, const Arrival& arrived);
  /// Edits that some client has yet to get. A pointer's later state makes up for an earlier one.
  std::size_t missing() const { return missing_; }

 private:
  struct Member {
    Member(int port, std::string_view path) : client(port, path) {}
    Client client;
    /// For each sender, how many of its messages have arrived.
    std::vector<std::uint32_t> seen;
  };
  struct Sender {
    std::uint64_t id = 0;
    std::uint32_t first_clock = 0;
    std::vector<Bytes> updates;
  };
  /// How far one message brings one sender.
  struct Progress {
    std::size_t sender;
    std::uint32_t count;
  };

  void prepare(Client& client);
  void parse(ByteView message);

  const Plan& plan_;
  std::deque<Member> members_;
  std::vector<Sender> senders_;
  std::unordered_map<std::uint64_t, std::size_t> sender_of_;
  std::size_t missing_;
  /// All clients get the same messages, so each of the latest is parsed only once.
  std::deque<std::pair<Bytes, std::vector<Progress>>> parsed_;
};

}  // namespace troupe::load
