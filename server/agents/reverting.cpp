#include "server/agents/reverting.hpp"

#include "core/base/text.hpp"
#include "core/commands/history.hpp"
#include "server/store/changes.hpp"

namespace troupe::server {
namespace {

using Numbers = std::vector<std::int64_t>;

/// Of the Changes that one revert reads, as JSON.
constexpr std::size_t most_bytes = 128 * limits::mebibyte;
constexpr std::size_t most_sentences = 20;

Result<std::vector<Change>> read(Sql& sql, const ProjectId& project, const Numbers& numbers) {
  const auto texts = store::read_changes(sql, project, numbers, most_bytes);
  std::vector<Change> changes;
  for (const std::int64_t number : numbers) {
    if (!texts.contains(number)) return fail("Change {} cannot be reverted: what it changed is not kept.", number);
    Result<Change> change = parse_json(texts.at(number)).and_then(Change::from_json);
    TROUPE_TRY(change);
    changes.push_back(std::move(*change));
  }
  return changes;
}

/// What the author did after making records. Past the bound, later work counts as someone else's, and is spared.
Result<std::vector<Change>> own_later(Sql& sql, const ProjectId& project, std::int64_t number) {
  constexpr std::int64_t most_changes = 2000;
  Numbers numbers;
  std::size_t bytes = 0;
  for (const KeptChange& later : store::later_changes_of_author(sql, project, number, most_changes)) {
    bytes += later.bytes;
    if (bytes > most_bytes / 4) break;
    numbers.push_back(later.number);
  }
  return read(sql, project, numbers);
}

bool brings_back(const Change& change) {
  return std::ranges::any_of(change.records, [](const RecordChange& record) {
    return std::ranges::any_of(record.keys, [](const KeyChange& key) { return key.key == "deleted" && !key.after; });
  });
}

/// What one revert is made from. `numbers` and `changes` are newest first.
struct Reverting {
  Numbers numbers;
  std::vector<Change> changes;
  std::string label;
  Since since;
  /// Said first among what was left alone, unless it is empty.
  std::string remark;

  Result<Prepared> operator()(Document& document) const {
    auto [change, left, taken] = try_revert_sparing(document, changes, since, label);
    if (!remark.empty()) left.insert(left.begin(), remark);
    if (const std::size_t all = left.size(); all > most_sentences) {
      left.resize(most_sentences);
      left.push_back(fmt::format("And {} like these.", counted(all - most_sentences, "more thing")));
    }
    Prepared prepared{std::move(change), {{"label", label}, {"left", JsonArray(left.begin(), left.end())}}};
    for (const std::size_t index : prepared.change.empty() ? std::vector<std::size_t>() : taken)
      prepared.reverts.push_back(numbers[index]);
    prepared.answer["takenBack"] = JsonArray(prepared.reverts.begin(), prepared.reverts.end());
    return prepared;
  }
};

Edit edit_for(Sql& sql, const ProjectId& project, Reverting reverting) {
  if (std::ranges::any_of(reverting.changes, brings_back)) {
    reverting.since.by_others = store::touched_by_others(sql, project, reverting.numbers.back());
  }
  return {.project = project, .listing = {.reverts = reverting.numbers}, .prepare = std::move(reverting)};
}

/// `chosen` is newest first.
Result<Edit> revert_all(Sql& sql, const ProjectId& project, const std::vector<KeptChange>& chosen,
                        std::string_view verb, std::string_view whose) {
  Numbers numbers;
  std::size_t bytes = 0;
  for (const KeptChange& change : chosen) {
    if (change.bytes != 0) numbers.push_back(change.number);
    bytes += change.bytes;
  }
  if (bytes > most_bytes) {
    return fail(
        "These changes are too many to take back at once ({} bytes, over the limit of {}). Take back the "
        "newest of them first.",
        bytes, most_bytes);
  }
  Result<std::vector<Change>> changes = read(sql, project, numbers);
  TROUPE_TRY(changes);
  std::string label = changes->size() == 1 ? fmt::format("{}: {}", verb, changes->front().label)
                                           : fmt::format("{} {}{}", verb, counted(changes->size(), "change"), whose);
  const std::size_t foreign = chosen.size() - numbers.size();
  std::string remark = foreign == 0 ? ""
                                    : fmt::format("{} came from another Yjs program, and cannot be reverted.",
                                                  counted(foreign, "change"));
  return edit_for(sql, project, {std::move(numbers), std::move(*changes), printable(label), {}, std::move(remark)});
}

}  // namespace

Result<Edit> revert_one(Sql& sql, const ProjectId& project, const protocol::Activity& change, std::string_view verb) {
  if (!change.revertible)
    return fail("Change {} came from another Yjs program, and cannot be reverted.", change.number);
  Result<std::vector<Change>> changes = read(sql, project, {change.number});
  TROUPE_TRY(changes);
  Result<std::vector<Change>> later;
  if (std::ranges::any_of(changes->front().records, &RecordChange::created))
    later = own_later(sql, project, change.number);
  TROUPE_TRY(later);
  return edit_for(sql, project,
                  {{change.number},
                   std::move(*changes),
                   printable(fmt::format("{}: {}", verb, change.label)),
                   {std::move(*later)}});
}

Result<Edit> revert_since(Sql& sql, const ProjectId& project, const protocol::Agent& agent, Moment since) {
  const std::vector<KeptChange> all = store::changes_of_agent(sql, agent.id, since);
  const auto reverted = store::reverted_after(sql, project, all.empty() ? 0 : all.back().number - 1);
  std::vector<KeptChange> chosen;
  std::set<std::int64_t> numbers;
  for (const KeptChange& change : all) {
    // What the agent undid comes back when that undo is taken back, and so must be taken back again.
    const auto reverter = reverted.find(change.number);
    if (reverter != reverted.end() && !numbers.contains(reverter->second)) continue;
    numbers.insert(change.number);
    chosen.push_back(change);
  }
  return revert_all(sql, project, chosen, "Revert", " by " + in_quotes(agent.name));
}

Result<Edit> undo_last(Sql& sql, const ProjectId& project, const protocol::AgentId& agent, std::size_t count) {
  std::vector<KeptChange> chosen = store::changes_of_agent(sql, agent, Moment());
  const auto reverted = store::reverted_after(sql, project, chosen.empty() ? 0 : chosen.back().number - 1);
  std::erase_if(chosen, [&](const KeptChange& change) {
    return !change.undoable || change.bytes == 0 || reverted.contains(change.number);
  });
  if (chosen.empty()) return fail("You have no edit left to undo. Only your own edits can be undone.");
  chosen.resize(std::min(count, chosen.size()));
  return revert_all(sql, project, chosen, "Undo", "");
}

}  // namespace troupe::server
