// Any bytes from a WebSocket client: they must read the same whether they come at once or one by one.
#include "server/http/frames.hpp"

#include "tests/fuzz/fuzzing.hpp"

namespace {

using troupe::server::frames::Reader;

constexpr std::size_t limit = 200;

auto events_in(troupe::ByteView bytes, std::size_t piece_size) {
  std::vector<std::pair<Reader::Event::Type, troupe::Bytes>> events;
  Reader reader(limit);
  for (std::size_t start = 0; start < bytes.size(); start += piece_size) {
    for (troupe::ByteView piece = bytes.substr(start, piece_size); !piece.empty();) {
      auto event = reader.next(piece);
      if (!event) continue;
      troupe::test::demand(event->payload.size() <= limit, "no message passes the limit");
      events.emplace_back(event->type, std::move(event->payload));
    }
  }
  return events;
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const troupe::ByteView bytes = troupe::test::view_of(data, size);
  troupe::test::demand(events_in(bytes, size) == events_in(bytes, 1), "how the bytes arrive does not matter");
  return 0;
}
