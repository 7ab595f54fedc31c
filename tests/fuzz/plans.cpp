// Any text as a plan: it fails and changes nothing, or it can be committed, passes the checker, and can be reverted.
#include "core/commands/history.hpp"
#include "core/commands/plan.hpp"
#include "protocol/update.hpp"
#include "tests/fuzz/fuzzing.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace troupe;
  using test::demand;
  const Result<Json> plan = parse_json(test::view_of(data, size));
  if (!plan) return 0;
  // A small document, so that copies reach its limit before the fuzzer's.
  Document document({.client_id = 1, .size_limit = 1'000'000});
  protocol::Ledger ledger;
  const auto commit = [&](const Change& change) {
    const Result<Bytes> update = document.commit(change);
    demand(update || update.error().message.contains("past its limit"), "what a plan makes can be stored");
    demand(!update || update->empty() || ledger.admit(*update) == protocol::Ledger::Verdict::admitted,
           "it passes the checker");
    return update.has_value();
  };
  commit(founding_change());
  int ids = 0;
  const auto next_id = [&] { return RecordId(fmt::format("id{}", ++ids)); };
  // The second time, it meets what the first made.
  for (int turn = 0; turn < 2; ++turn) {
    const std::string before = document.model().hash();
    const Result<Planned> planned = try_plan(document, *plan, next_id);
    demand(document.model().hash() == before, "trying a plan changes nothing");
    if (!planned || !commit(planned->change)) break;
    if (turn == 1) commit(try_revert_sparing(document, std::span(&planned->change, 1), {}, "Revert").change);
  }
  return 0;
}
