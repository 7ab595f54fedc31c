// The assets whose pictures are made from their records, and how to tell that one has changed.
#pragma once

#include "core/document/prefab.hpp"

namespace troupe {

inline bool is_drawn_art(const Record& record) { return record.is("pixelart") || record.is("vectorart"); }
inline bool is_effect(const Record& record) { return record.is("particles") || record.is("shader"); }
/// Whether it is an asset with pixels that are known before a scene is drawn.
inline bool is_image_asset(const Record& record) { return record.is("texture") || is_drawn_art(record); }

/// Differs, within one Model, whenever `asset`, anything under it or any of their previews does. Reads each record
/// once.
std::uint64_t stamp_of(const Record& asset, const KeysOver& over = {});

}  // namespace troupe
