// The default limits, which commands, importers and the server all enforce.
#pragma once

#include <cstddef>

namespace troupe::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

inline constexpr std::size_t document_bytes = 64 * mebibyte;
inline constexpr std::size_t message_bytes = document_bytes + mebibyte;
inline constexpr std::size_t body_bytes = 8 * mebibyte;
inline constexpr std::size_t file_bytes = 100 * mebibyte;
inline constexpr std::size_t image_pixels = 64'000'000;
inline constexpr std::size_t presence_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t nesting = 64;
/// Less than `nesting`, so that a value still fits once a plan, a Change or a file wraps it.
inline constexpr std::size_t value_nesting = 56;
inline constexpr std::size_t tree_depth = 256;
inline constexpr std::size_t plan_steps = 10'000;

}  // namespace troupe::limits
