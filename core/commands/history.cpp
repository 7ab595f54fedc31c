#include "core/commands/history.hpp"

#include <ranges>

#include "core/document/change_text.hpp"

namespace troupe {
namespace {

constexpr std::size_t remembered_steps = 1000;
constexpr std::size_t records_in_part = 1000;

}  // namespace

History::Step::Step(std::string sentence, const Change& change)
    : label(std::move(sentence)), records(change.records.size()) {
  if (records <= records_in_part) {
    whole.records = change.records;
    return;
  }
  for (const std::span<const RecordChange> part : change.records | std::views::chunk(records_in_part)) {
    parts.push_back(Packed::of(change_text("", part)));
  }
}

Result<Reverted> History::Step::try_revert(Document& document, std::string_view verb) const {
  Change unpacked;
  if (!parts.empty()) unpacked.records.reserve(records);
  for (Bytes scratch; const Packed& text : parts) {
    Result<Change> part = parse_json(text.view(scratch)).and_then(Change::from_json);
    TROUPE_TRY(part);
    unpacked.records.append_range(part->records | std::views::as_rvalue);
  }
  return troupe::try_revert(document, parts.empty() ? whole : unpacked, fmt::format("{}: {}", verb, label));
}

Result<Reverted> History::take_back(std::string_view verb, std::deque<Step>& from, std::deque<Step>& to,
                                    Document& document, const Commit& commit) {
  if (from.empty()) return fail("There is nothing to {}.", verb == "Undo" ? "undo" : "redo");
  Result<Reverted> reverted = from.back().try_revert(document, verb);
  TROUPE_TRY(reverted);
  if (!reverted->change.empty()) {
    TROUPE_TRY(commit(reverted->change));
    to.emplace_back(from.back().label, reverted->change);
  }
  from.pop_back();
  return reverted;
}

void History::record(const Change& change) {
  if (change.empty()) return;
  undo_.emplace_back(change.label, change);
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
