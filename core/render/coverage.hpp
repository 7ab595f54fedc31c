// Counts what shows of each object in a picture, and what is in front of the rest.
#pragma once

#include "core/render/claims.hpp"
#include "core/render/screenshot.hpp"
#include "core/scene/sight.hpp"

namespace troupe {

class CoverageCounter {
 public:
  /// `owners` are those of `claims`. Both are of a picture of `stage` in `view`, with `hidden` left out,
  /// as `camera` sees it.
  CoverageCounter(const Stage& stage, const Viewport& view, std::span<const RecordId> hidden, const Claims& claims,
                  std::span<const std::uint32_t> owners, const RecordId& camera);

  /// Every item that draws in the picture, each without what is under it, by `pixels`, most first. An instance
  /// stands for all that it shows.
  std::vector<Coverage> each_item();
  /// `subject` together with what is under it.
  Coverage subtree(const Item& subject);

 private:
  using ClaimRange = std::ranges::subrange<std::deque<Claim>::const_iterator>;
  Coverage count(const Item& item, std::size_t end, const ClaimRange& claims);
  void tally(std::uint32_t strip, std::uint64_t pixels);
  std::string_view absence(const Item& subject) const;

  const Stage& stage_;
  Viewport view_;
  Sight sight_;
  const Claims& claims_;
  std::span<const std::uint32_t> owners_;
  /// For each item, whether the picture leaves it out.
  std::vector<bool> hidden_;
  /// For each strip, the pixels whose owner differs from that of the next, and those counted so far.
  std::vector<std::uint64_t> run_ends_;
  std::vector<std::uint64_t> counted_;
  /// For each item, how many of the counted pixels it owns; and those that own any.
  std::vector<std::uint32_t> shares_;
  std::vector<std::uint32_t> sharers_;
  std::size_t sharer_count_ = 0;
};

}  // namespace troupe
