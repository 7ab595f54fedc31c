#include "core/base/id.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace troupe {

std::string random_text(std::size_t length) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("The system has no source of random numbers.");
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  std::string text;
  while (text.size() < length) {
    std::array<unsigned char, 32> noise{};
    randombytes_buf(noise.data(), noise.size());
    for (const unsigned char byte : noise) {
      // Bytes past the last whole multiple would favour the first digits.
      if (byte < 4 * digits.size() && text.size() < length) text += digits[byte % digits.size()];
    }
  }
  return text;
}

}  // namespace troupe
