// The records that agents have just changed, which light up for a moment.
#pragma once

#include <chrono>
#include <deque>

#include "client/editor/project/presence.hpp"

namespace troupe::editor {

/// An agent's state names its last change however old that is, and may come before or after the edit. So a change
/// lights up once its state and an edit of its records have both arrived, close together.
class Highlights {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds duration{1500};

  struct Highlight {
    std::string agent;
    Color color;
    std::vector<RecordId> records;
    Clock::time_point since;

    /// From 1 down to 0.
    float strength(Clock::time_point now) const;
  };

  /// Others' edits have just taken the Model on from `revision_before`.
  void note_edit(std::uint64_t revision_before, Clock::time_point now);
  /// After the agents' states or the Model changed.
  void follow(std::span<const PresentAgent> agents, const Model& model, Clock::time_point now);

  /// Forgets those that have faded.
  void expire(Clock::time_point now);
  /// Oldest first.
  const std::deque<Highlight>& lit() const { return lit_; }
  /// How many there have ever been.
  std::size_t total() const { return total_; }

 private:
  struct Edit {
    std::uint64_t revision_before;
    Clock::time_point at;
  };
  std::deque<Edit> edits_;
  std::map<protocol::AgentId, std::int64_t> known_changes_;
  /// Heard of, and waiting for their edits.
  std::vector<Highlight> announced_;
  std::deque<Highlight> lit_;
  std::size_t total_ = 0;
};

}  // namespace troupe::editor
