// Outlines and names on a picture, so that a reader can tell which object is which.
#pragma once

#include "core/render/overlay.hpp"
#include "core/render/painter.hpp"

namespace troupe {

struct Label {
  const Item* item;
  std::string text;
  /// In the picture's pixels.
  Box outline;
  Box plate;
};

/// Labels for the `subjects` that are in the view, or with none for what shows most by `owners`, where each name gets
/// a turn before any gets another. No plate touches another, or a box of `taken`.
std::vector<Label> place_labels(const Overlay& overlay, const Stage& stage, const Viewport& view,
                                std::span<const std::uint32_t> owners, std::span<const Item* const> subjects,
                                std::vector<Box> taken);

/// `picture` with rulers and labels.
Image labelled(Image picture, const Stage& stage, const Viewport& view, std::span<const std::uint32_t> owners,
               std::span<const Item* const> subjects);

}  // namespace troupe
