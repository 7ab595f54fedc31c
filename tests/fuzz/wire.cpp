// Any bytes as a sync message: the decoders must refuse them, or read something that can be written and read again.
#include "protocol/awareness.hpp"
#include "protocol/message.hpp"
#include "protocol/update.hpp"
#include "tests/fuzz/fuzzing.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace troupe::protocol;
  using troupe::test::demand;
  const auto message = decode(troupe::test::view_of(data, size));
  if (!message) return 0;
  const troupe::Bytes written = encode(*message);
  const auto again = decode(written);
  demand(again && encode(*again) == written, "a message reads back as it was written");
  if (const auto* awareness = std::get_if<Awareness>(&*message)) {
    const auto states = decode_awareness(awareness->states);
    demand(!states || decode_awareness(encode_awareness(*states)).value() == *states, "presence reads back");
  } else if (const auto* step1 = std::get_if<Step1>(&*message)) {
    const auto vector = decode_state_vector(step1->state_vector);
    demand(!vector || decode_state_vector(encode_state_vector(*vector)).value() == *vector,
           "a state vector reads back");
  }
  return 0;
}
