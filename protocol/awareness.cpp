#include "protocol/awareness.hpp"

#include "protocol/lib0.hpp"

namespace troupe::protocol {

Bytes encode_awareness(std::span<const AwarenessState> states) {
  Writer writer;
  writer.number(states.size());
  for (const AwarenessState& state : states) writer.number(state.client).number(state.clock).block(state.json);
  return writer.take();
}

Result<std::vector<AwarenessState>> decode_awareness(ByteView states) {
  Reader reader(states);
  std::vector<AwarenessState> decoded;
  for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) {
    decoded.push_back({.client = reader.number(), .clock = reader.number(), .json = std::string(reader.text())});
  }
  TROUPE_TRY(reader.finish("The presence message"));
  return decoded;
}

}  // namespace troupe::protocol
