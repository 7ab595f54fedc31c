#include "core/runtime/system.hpp"

namespace troupe::runtime {

void StateHash::add(std::uint64_t bits) {
  state_ = (state_ ^ bits) * 0xff51afd7ed558ccd;
  state_ = (state_ ^ (state_ >> 29)) * 0xc4ceb9fe1a85ec53 + 1;
  state_ ^= state_ >> 32;
}

void StateHash::add_text(std::string_view text) {
  add(std::uint64_t{text.size()});
  for (const char letter : text) add(std::uint64_t{static_cast<unsigned char>(letter)});
}

void StateHash::add_json(const Json& value) { add_text(to_text(canonical(value))); }

std::string StateHash::text() const { return fmt::format("{:016x}", state_); }

}  // namespace troupe::runtime
