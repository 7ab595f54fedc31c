// Checks Yjs updates and state vectors from outside, since y-crdt aborts the process on some malformed ones.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"
#include "protocol/removals.hpp"

namespace troupe::protocol {

/// For each client id, the first clock that a replica does not have.
using StateVector = std::map<std::uint64_t, std::uint32_t>;

Result<StateVector> decode_state_vector(ByteView bytes);
Bytes encode_state_vector(const StateVector& vector);

/// The update that holds nothing.
inline constexpr ByteView empty_update{"\0\0", 2};

/// Checks the structure of a v1 update, which needs no knowledge of the document. That is enough for an update that a
/// server has accepted; one from anybody else goes through a Ledger.
Result<> check_update(ByteView update);

/// What a document holds, as far as checking needs it: the state vector, and where every item stands. Give
/// it each update that the document gets, in the same order.
class Ledger {
 public:
  enum class Verdict {
    /// Safe to apply, and now counted as held.
    admitted,
    /// Builds on something that the document lacks. Nothing was counted, and it must not be applied.
    gap,
  };
  /// Checks the structure too. After an error nothing was counted. What an admitted update deletes goes into
  /// `removals`.
  Result<Verdict> admit(ByteView update, Removals* removals = nullptr);

  /// How many clocks it holds.
  std::uint64_t size() const { return size_; }
  StateVector state_vector() const;
  /// Whether the update removes something that the document holds directly in a root, as purging a record does.
  bool removes_from_root(ByteView update) const;
  /// Whether an admitted update does nothing but replace plain values under keys, as a drag does. The checker has then
  /// looked at all that y-crdt could reject it for.
  bool only_overwrites(ByteView update) const;

 private:
  class Admission;
  /// What items stand in: under a key, in a nested Y.Array, or in any other sequence.
  enum class Container : std::uint8_t { sequence, key, array };
  /// What items hold. Deleted content may have been a type. A `second_half` is the second UTF-16 unit of one character.
  enum class Holds : std::uint8_t { value, array, other_type, second_half };
  /// Items with consecutive clocks that are alike, up to but not including `end`.
  struct Run {
    std::uint32_t end = 0;
    /// How many shared types stand above them, the root included; zero for collected items.
    std::uint8_t depth = 0;
    Container container = Container::sequence;
    Holds holds = Holds::value;
  };
  /// Most clients have few, and looking one up then waits for memory only once.
  using Runs = boost::container::small_vector<Run, 4>;
  using Clients = boost::unordered_flat_map<std::uint64_t, Runs>;
  /// Whether one of the runs that these clocks lie in passes `test`.
  bool any_run(std::uint64_t client, std::uint32_t start, std::uint32_t end, bool (*test)(const Run&)) const;

  Clients clients_;
  std::uint64_t size_ = 0;
};

}  // namespace troupe::protocol
