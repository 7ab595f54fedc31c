// Whether a project's messages come so fast that they are better taken together, once a beat.
#pragma once

#include "server/base/settings.hpp"

namespace troupe::server {

/// Counts things in spans of 16 beats.
class Tally {
 public:
  /// Starts a new span if this one is over.
  void roll(Time now, Duration beat);
  bool is_empty() const { return count_ == 0; }
  void add(unsigned count) { count_ += count; }
  /// Of this span or the one before, whichever has more.
  unsigned recent() const { return std::max(count_, last_); }

 private:
  Time start_;
  unsigned count_ = 0;
  unsigned last_ = 0;
};

/// By the `recent` count of its messages, and of the server's projects that had any. Waiting for the beat saves nothing
/// unless something else shares the commit. Only the number of other projects counts, so no one of them slows another.
constexpr bool streams(unsigned messages, unsigned active_projects, bool streamed) {
  const unsigned least = active_projects >= 200 ? 1 : (active_projects >= 8 ? 5 : 32);
  return messages >= (streamed ? least - least / 4 : least);
}

/// With so many clients, nearly all that a beat costs is one write to each. Such projects keep a slower beat of their
/// own, on which their writes also delay no small project's.
constexpr bool is_crowd(std::size_t clients, bool was_crowd) { return clients >= (was_crowd ? 96U : 128U); }
constexpr Duration crowd_beat(Duration beat) { return beat + 3 * beat / 32; }

/// Many projects fill a commit soon, and each waits for the others' work. A quicker beat gives that time back.
constexpr Duration shared_beat(Duration beat, unsigned active_projects) {
  return active_projects >= 64 ? beat - beat / 8 : beat;
}

/// Both for one project.
class Pace {
 public:
  /// Whether the next message is the first of a span, for which the server's active projects are counted anew.
  bool begins_span(Time now, Duration beat);
  void note_active(unsigned projects) { active_projects_ = projects; }
  void count(unsigned messages, std::size_t clients);

  bool streams() const { return streams_; }
  bool is_crowd() const { return crowd_; }

 private:
  Tally messages_;
  unsigned active_projects_ = 0;
  bool streams_ = false;
  bool crowd_ = false;
};

}  // namespace troupe::server
