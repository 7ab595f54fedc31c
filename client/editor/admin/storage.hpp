// How much of a quota is used, and by which projects.
#pragma once

#include "core/base/result.hpp"
#include "protocol/keeping.hpp"

namespace troupe::editor {

/// Reads what `protocol::size_text` writes, such as "1.5 GB", in either case. The unit is needed.
Result<std::int64_t> parse_size(std::string_view typed);

/// A bar and its figures, on one line.
void quota_meter(const protocol::Quota& quota, float bar_width);
/// From 90% on, says so and what to do. `own` speaks to the account itself.
void quota_warning(const protocol::Quota& quota, bool own);
/// The bar, the warning and a table of the projects, which scrolls past `height` pixels.
void draw_usage(const protocol::Usage& usage, bool own, float height);

}  // namespace troupe::editor
