// Updates, each after its length in two bytes, as a server takes them. Whatever the checker admits, y-crdt must apply
// without a crash, and the result must load again.
#include "core/commands/validate.hpp"
#include "core/document/document.hpp"
#include "protocol/merging.hpp"
#include "protocol/update.hpp"
#include "tests/fuzz/fuzzing.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace troupe;
  using Verdict = protocol::Ledger::Verdict;
  Document document({.client_id = 1});
  protocol::Ledger ledger;
  std::vector<ByteView> taken;
  for (ByteView rest = test::view_of(data, size); rest.size() > 2;) {
    const std::size_t length = static_cast<unsigned char>(rest[0]) + 256U * static_cast<unsigned char>(rest[1]);
    const ByteView update = rest.substr(2, length);
    rest.remove_prefix(2 + update.size());
    if (ledger.admit(update) != Verdict::admitted) continue;
    const bool applied = document.apply(update).has_value();
    test::demand(applied || !ledger.only_overwrites(update), "an update that the server may defer applies");
    // The server then drops the sender and reloads.
    if (!applied) return 0;
    document.model();
    taken.push_back(update);
  }
  if (const auto merged = protocol::merge_new(taken, ledger.size())) {
    test::demand(protocol::Ledger().admit(*merged) == Verdict::admitted, "merged updates pass the checker");
    test::demand(Document({.client_id = 1}).apply(*merged).has_value(), "merged updates apply");
  }
  validate(document.model(), [](std::string_view /*hash*/) { return true; });
  const Bytes state = document.encode();
  Document reloaded({.client_id = 1});
  test::demand(protocol::Ledger().admit(state) == Verdict::admitted, "a stored state passes the checker");
  test::demand(reloaded.apply(state).has_value(), "a stored state loads");
  return 0;
}
