#include "server/agents/answers.hpp"

#include "core/base/text.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t name_letters = 80;

Json rounded(double value) { return std::isfinite(value * 100) ? Json(std::round(value * 100) / 100 + 0.0) : Json(); }

}  // namespace

std::size_t fill(JsonArray& list, std::size_t first, std::size_t end, std::size_t bytes,
                 const std::function<Json(std::size_t)>& item) {
  std::size_t used = 0;
  for (std::size_t index = first; index < end; ++index) {
    Json next = item(index);
    used += to_text(next).size() + 1;
    if (used > bytes && index > first) return index;
    list.push_back(std::move(next));
  }
  return std::max(first, end);
}

void add_page(JsonObject& answer, const ToolCall& call, std::string_view key, std::size_t total,
              const std::function<Json(std::size_t)>& item) {
  const auto first = static_cast<std::size_t>(call.count(offset_argument.name));
  const auto limit = static_cast<std::size_t>(call.count(limit_argument.name));
  const std::size_t bytes = limit != 0 ? largest_answer : usual_answer;
  JsonArray page;
  const std::size_t next = fill(page, first, limit != 0 ? std::min(total, first + limit) : total,
                                bytes - std::min(bytes, to_text(answer).size()), item);
  answer["total"] = total;
  answer[key] = std::move(page);
  if (next < total) answer["nextOffset"] = next;
}

Json brief(const Json& value, std::size_t bytes) {
  const std::string text = to_text(value);
  if (text.size() <= bytes) return value;
  return JsonObject{{"tooLong", text.size()},
                    {"start", printable(value.is_string() ? std::string_view(value.get_string()) : text, 40)}};
}

Json rounded(Vec2 point) { return JsonArray{rounded(point.x), rounded(point.y)}; }

Json area_json(const Box& box) {
  if (box.empty()) return {};
  return JsonArray{rounded(box.min.x), rounded(box.min.y), rounded(box.size().x), rounded(box.size().y)};
}

std::optional<Box> as_area(const Json* value) {
  if (value == nullptr) return std::nullopt;
  const auto at = [&](std::size_t index) { return as_number(&value->at(index)).value_or(0); };
  return Box{{at(0), at(1)}, {at(0) + at(2), at(1) + at(3)}};
}

Json area_json(const CellBox& cells) {
  return cells.empty() ? Json() : JsonArray{cells.min.x, cells.min.y, cells.width(), cells.height()};
}

const Stage* stage_around(const ToolCall& call, Mirror& mirror, const Record& record) {
  const Record* home = record.home();
  if (home == nullptr || !home->holds_objects() || !record.live()) return nullptr;
  return &mirror.photographer.stage(mirror.model(), home->id, call.fonts());
}

JsonObject mention(const Record& record) {
  JsonObject json{{"id", printable(record.id.text())}, {"kind", printable(record.kind_name(), name_letters)}};
  if (const Text name = record.get(props::name); !name.empty()) json["name"] = printable(name, name_letters);
  return json;
}

JsonObject json_of(const Difference& difference, bool with_id) {
  constexpr std::size_t most_keys = 16;
  const bool added = difference.what == Difference::What::added;
  JsonObject json{{"what", name_of(difference.what)}};
  if (with_id || !added) json["id"] = printable(difference.id.text());
  json["kind"] = printable(difference.kind, name_letters);
  json["name"] = printable(difference.title, name_letters);
  JsonObject keys;
  for (const auto& [key, before, after] : difference.keys | std::views::take(most_keys)) {
    if (added && (key == props::name.key || (key == "parent" && !with_id))) continue;
    if (key == cells_key && after.is_uint64()) {
      json["cellsPainted"] = after;
      continue;
    }
    keys[printable(key, name_letters)] =
        added ? brief(after, 120) : JsonObject{{"from", brief(before, 120)}, {"to", brief(after, 120)}};
  }
  if (!keys.empty()) json[added ? "values" : "keys"] = std::move(keys);
  if (difference.keys.size() > most_keys) json["moreKeys"] = difference.keys.size() - most_keys;
  return json;
}

void add_differences(JsonObject& answer, const Model& model, const Change& tried) {
  const std::vector<Difference> found = differences(model, tried);
  JsonArray listed;
  fill(listed, 0, found.size(), usual_answer - std::min(usual_answer, to_text(answer).size()),
       [&](std::size_t index) { return json_of(found[index], false); });
  if (listed.size() < found.size()) answer["moreDifferences"] = found.size() - listed.size();
  answer["differences"] = std::move(listed);
}

void trim_created(JsonObject& answer) {
  const Json* given = answer.if_contains("created");
  if (given == nullptr) return;
  JsonObject kept;
  std::size_t bytes = 0;
  for (const auto& [alias, id] : given->get_object()) {
    bytes += alias.size() + id.get_string().size() + 6;
    if (bytes > usual_answer - 2000) break;
    kept[alias] = id;
  }
  const std::size_t dropped = given->get_object().size() - kept.size();
  if (dropped == 0) return;
  answer["created"] = std::move(kept);
  answer["createdLeftOut"] =
      fmt::format(R"({} more. Find them with "list", or "changes_since" with this `change`.)", dropped);
}

}  // namespace troupe::server
