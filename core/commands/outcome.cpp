#include "core/commands/outcome.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/document/applies.hpp"

namespace troupe {
namespace {

JsonObject values_after(const Model& model, const RecordChange& change) {
  const Record* record = model.find(change.id);
  JsonObject values = record != nullptr ? record->values : JsonObject();
  for (const KeyChange& key : change.keys) {
    if (key.after) {
      values[key.key] = *key.after;
    } else {
      values.erase(key.key);
    }
  }
  return values;
}

/// Why a new record shows nothing; empty if it does, or is not meant to.
std::string_view why_blank(const Record& record) {
  if (record.is("sprite") && !record.get(props::texture)) return R"(it has no "texture")";
  if (record.is("text") && record.get(props::text).empty()) return R"(it has no "text")";
  if (!record.is("shape") || !applies(*record.kind->field(props::points.key), record)) return {};
  const bool line = record.get(props::shape) == "line";
  if (record.get(props::points).size() < (line ? 2U : 3U)) return R"(it has too few "points")";
  return line && record.get(props::stroke_width) == 0 ? R"(its "strokeWidth" is 0)" : "";
}

}  // namespace

void lay(Draft& draft, const Change& change) {
  std::vector<Model::Write> writes;
  for (const RecordChange& record : change.records) writes.push_back({record.id, values_after(draft.model(), record)});
  draft.replace(std::move(writes));
  for (const RecordChange& entry : change.records) {
    const Record* record = entry.cells != nullptr ? draft.model().find(entry.id) : nullptr;
    if (record != nullptr) draft.paint(*record, *entry.cells);
  }
}

std::vector<std::string> idle_writes(const Model& model, const Change& change, std::size_t most) {
  std::vector<std::string> sentences;
  for (const RecordChange& entry : change.records) {
    Record record{.values = values_after(model, entry)};
    record.kind = find_kind(record.kind_name());
    if (record.kind == nullptr) continue;
    if (const std::string_view why = entry.created ? why_blank(record) : ""; !why.empty() && sentences.size() < most) {
      sentences.push_back(fmt::format("{} will not be drawn, since {}.", in_quotes(record.title()), why));
    }
    for (const KeyChange& key : entry.keys) {
      const Field* field = key.after ? record.kind->field(key.key) : nullptr;
      if (field == nullptr || applies(*field, record)) continue;
      if (sentences.size() == most) return sentences;
      sentences.push_back(fmt::format("\"{}\" has no effect on {}: it applies only when \"{}\" is {}.", field->key,
                                      in_quotes(record.title()), field->only_for.key,
                                      fmt::join(field->only_for.values, " or ")));
    }
  }
  return sentences;
}

}  // namespace troupe
