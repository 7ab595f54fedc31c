// The pieces that tools' answers share, and what keeps an answer short enough for a model to read.
#pragma once

#include "core/commands/differences.hpp"
#include "core/document/grid.hpp"
#include "server/agents/tool.hpp"

namespace troupe::server {

/// Bytes of JSON. Ids and numbers take about a token for two bytes, and a client may show an answer twice: as text,
/// and as structured content.
inline constexpr std::size_t usual_answer = 7000;
/// When the caller sets a `limit`.
inline constexpr std::size_t largest_answer = 22'000;

inline constexpr Argument offset_argument{"offset", Takes::count, false,
                                          "Where to go on: the last answer's `nextOffset`."};
inline constexpr Argument limit_argument{.name = "limit",
                                         .takes = Takes::count,
                                         .help = "The most to return. By default, what fits a short answer.",
                                         .range = {1, 500}};

/// Adds items to `list` while they fit `bytes`, and always the first. Returns the index after the last that it added.
std::size_t fill(JsonArray& list, std::size_t first, std::size_t end, std::size_t bytes,
                 const std::function<Json(std::size_t)>& item);

/// Adds to `answer` one page of `total` items under `key`, by the call's "offset" and "limit". If there are more, it
/// adds `nextOffset` too.
void add_page(JsonObject& answer, const ToolCall& call, std::string_view key, std::size_t total,
              const std::function<Json(std::size_t)>& item);

/// `value`, or in place of a long one `{"tooLong": bytes, "start": text}`.
Json brief(const Json& value, std::size_t bytes = 300);
/// To two decimals.
Json rounded(Vec2 point);
/// `[x, y, width, height]`
Json area_json(const Box& box);
std::optional<Box> as_area(const Json* value);

/// `[x, y, width, height]` in cells; null for none.
Json area_json(const CellBox& cells);
/// The stage of the scene or prefab that a live record is, or is in; null if there is none.
const Stage* stage_around(const ToolCall& call, Mirror& mirror, const Record& record);

/// `{"id", "kind", "name"}`
JsonObject mention(const Record& record);
/// Without `with_id`, an added record's id is left out: one that was only tried gets another when it is made.
JsonObject json_of(const Difference& difference, bool with_id = true);
/// Adds as many of the `differences` of a Change that was only tried as fit.
void add_differences(JsonObject& answer, const Model& model, const Change& tried);
/// Cuts an answer's `created` to what fits, and says so.
void trim_created(JsonObject& answer);

}  // namespace troupe::server
