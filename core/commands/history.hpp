// One author's undo and redo.
#pragma once

#include <deque>

#include "core/base/packed.hpp"
#include "core/document/document.hpp"

namespace troupe {

struct Reverted {
  /// Commit it like any other edit. Empty when everything was left alone.
  Change change;
  /// A sentence for each thing that was left alone, and why.
  std::vector<std::string> left;
  /// Of several changes, the indices of those of which something was taken back.
  std::vector<std::size_t> taken;
};

/// The Change that takes `change` back. A key that no longer holds what `change` wrote is someone's later work, and is
/// left alone, as is whatever a command would now refuse.
Reverted try_revert(Document& document, const Change& change, std::string label);

/// What is known of the time after the changes that are taken back.
struct Since {
  /// Their author's later changes, oldest first, which do not count as others' work.
  std::vector<Change> own;
  /// Records that others have changed. Needed only where a change brought deleted records back.
  std::unordered_set<RecordId> by_others;
};

/// Takes back `changes`, newest first, for someone who may not have seen what happened since. It is more sparing than
/// `try_revert`: a record that they made or brought back is kept if others have since changed it or what is under it.
Reverted try_revert_sparing(Document& document, std::span<const Change> changes, const Since& since, std::string label);

class History {
 public:
  /// Commits a Change. If it fails, the history stays as it was.
  using Commit = std::function<Result<>(const Change&)>;

  /// Adds a committed edit as one undo step, and forgets what could be redone.
  void record(const Change& change);

  /// The sentence of the step that would be taken; null when there is none.
  const std::string* next_undo() const { return undo_.empty() ? nullptr : &undo_.back().label; }
  const std::string* next_redo() const { return redo_.empty() ? nullptr : &redo_.back().label; }

  Result<Reverted> undo(Document& document, const Commit& commit);
  Result<Reverted> redo(Document& document, const Commit& commit);

 private:
  /// A step of many records is kept as compressed text.
  struct Step {
    Step(std::string label, const Change& change);
    Result<Reverted> try_revert(Document& document, std::string_view verb) const;

    std::string label;
    std::size_t records;
    Change whole;
    std::vector<Packed> parts;
  };
  static Result<Reverted> take_back(std::string_view verb, std::deque<Step>& from, std::deque<Step>& to,
                                    Document& document, const Commit& commit);

  std::deque<Step> undo_;
  std::deque<Step> redo_;
};

}  // namespace troupe
