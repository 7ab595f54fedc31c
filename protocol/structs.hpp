// The parts of a Yjs v1 update, read for checking. Only the checker and merging need this header.
#pragma once

#include <map>
#include <memory_resource>
#include <optional>
#include <vector>

#include "protocol/lib0.hpp"

namespace troupe::protocol {

/// y-crdt subtracts clocks as signed 32-bit numbers.
inline constexpr std::uint32_t largest_clock = 0x7fff'ffff;

struct ItemId {
  std::uint64_t client = 0;
  std::uint32_t clock = 0;
};

/// One of an update's structs: an item, or a range of clocks that is collected or skipped.
struct Struct {
  /// `values` are in lib0's encoding; a `blob` is bytes or embedded JSON.
  enum class Content { collected, skipped, deleted, array, other_type, text, format, values, blob };
  Content content = Content::collected;
  std::uint32_t length = 0;
  std::optional<ItemId> origin;
  std::optional<ItemId> right_origin;
  /// An item with no origin names a root or a parent, and perhaps a key in it.
  std::optional<ItemId> parent;
  bool in_root = false;
  bool has_key = false;
  std::string_view text;
};
Struct read_struct(Reader& reader);

/// One client's structs, to be read one by one, so that checking needs no memory for each.
struct Section {
  /// Of the next struct.
  std::uint32_t clock = 0;
  std::size_t left = 0;
  Reader reader;
  /// Of all its structs.
  std::uint32_t clocks = 0;
  ByteView bytes;
};

struct ClockRange {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

struct Outline {
  explicit Outline(std::pmr::memory_resource* memory) : sections(memory), deletions(memory) {}

  std::pmr::map<std::uint64_t, Section> sections;
  /// For each client, sorted and apart.
  std::pmr::map<std::uint64_t, std::pmr::vector<ClockRange>> deletions;
};
/// Checks the whole structure of `update`. It and `memory` must outlive the result.
Result<Outline> read_outline(ByteView update, std::pmr::memory_resource* memory = std::pmr::get_default_resource());

}  // namespace troupe::protocol
