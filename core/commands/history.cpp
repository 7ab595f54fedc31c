#include "core/commands/history.hpp"

namespace troupe {
namespace {

constexpr std::size_t remembered_steps = 1000;

Result<Reverted> take_back(std::string_view verb, std::deque<Change>& from, std::deque<Change>& to, Document& document,
                           const History::Commit& commit) {
  if (from.empty()) return fail("There is nothing to {}.", verb == "Undo" ? "undo" : "redo");
  Reverted reverted = try_revert(document, from.back(), fmt::format("{}: {}", verb, from.back().label));
  if (!reverted.change.empty()) {
    TROUPE_TRY(commit(reverted.change));
    to.push_back({from.back().label, reverted.change.records});
  }
  from.pop_back();
  return reverted;
}

}  // namespace

void History::record(Change change) {
  if (change.empty()) return;
  undo_.push_back(std::move(change));
  if (undo_.size() > remembered_steps) undo_.pop_front();
  redo_.clear();
}

Result<Reverted> History::undo(Document& document, const Commit& commit) {
  return take_back("Undo", undo_, redo_, document, commit);
}

Result<Reverted> History::redo(Document& document, const Commit& commit) {
  return take_back("Redo", redo_, undo_, document, commit);
}

}  // namespace troupe
