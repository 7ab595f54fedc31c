#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

using protocol::Activity;

constexpr std::size_t differences_shown = 600;
/// A larger Change is read only when it is asked for by itself.
constexpr std::size_t small_change = std::size_t{32} * 1024;

JsonObject heading(const Activity& change) {
  JsonObject json{{"change", change.number}, {"time", change.time}, {"author", change.author}};
  if (change.agent) json["agentFor"] = change.works_for;
  if (!change.accepted_by.empty()) json["acceptedBy"] = change.accepted_by;
  json["label"] = change.label;
  if (change.reverted) json["reverted"] = true;
  return json;
}

std::vector<Difference> differences_in(const Model& model, const std::map<std::int64_t, std::string>& texts,
                                       std::int64_t number) {
  if (!texts.contains(number)) return {};
  return differences(model, parse_json(texts.at(number)).and_then(Change::from_json).value_or(Change()));
}

Result<JsonObject> one_change(const ToolCall& call, const Model& model) {
  const std::int64_t number = call.count("change");
  const std::optional<Activity> change = store::find_activity(call.sql, call.project(), number);
  if (!change) return fail("\"change\" names {}, which is not the number of a listed change.", number);
  const auto found = differences_in(
      model, store::read_changes(call.sql, call.project(), std::span(&number, 1), limits::document_bytes), number);
  JsonObject answer = heading(*change);
  add_page(answer, call, "differences", found.size(), [&](std::size_t index) { return json_of(found[index]); });
  return answer;
}

JsonObject line_of(const Model& model, const Activity& change, const std::map<std::int64_t, std::string>& texts) {
  JsonObject json = heading(change);
  const auto found = differences_in(model, texts, change.number);
  JsonArray listed;
  fill(listed, 0, found.size(), differences_shown, [&](std::size_t index) { return json_of(found[index]); });
  const std::size_t all = texts.contains(change.number) ? found.size() : change.record_count;
  if (listed.size() < all) json["moreDifferences"] = all - listed.size();
  if (!listed.empty()) json["differences"] = std::move(listed);
  return json;
}

Result<JsonObject> changes_since(ToolCall& call) {
  const auto mirror = call.mirror();
  TROUPE_TRY(mirror);
  const Model& model = (*mirror)->model();
  if (call.argument("change") != nullptr) return one_change(call, model);
  if (call.argument(offset_argument.name) != nullptr)
    return fail(R"("offset" pages one "change". To go on in the list, pass `cursor` as "since".)");

  const std::int64_t latest = (*mirror)->replica.sequence;
  const bool onward = call.argument("since") != nullptr;
  if (call.count("since") > latest)
    return fail("\"since\" is {}, but the latest change is {}.", call.count("since"), latest);
  const std::int64_t limit = call.count(limit_argument.name, onward ? 50 : 10);
  const auto changes =
      store::activity_of(call.sql, call.project(),
                         {.after = call.count("since"),
                          .before = latest + 1,
                          .except_agent = flag_at(call.arguments, "othersOnly") ? call.agent().id : protocol::AgentId(),
                          .limit = limit + 1,
                          .oldest_first = onward});
  const auto numbers = std::ranges::to<std::vector>(changes | std::views::transform(&Activity::number));
  const auto texts = store::read_changes(call.sql, call.project(), numbers, small_change);
  const bool labels_only = flag_at(call.arguments, "labelsOnly");
  JsonArray listed;
  const std::size_t count = fill(
      listed, 0, std::min(changes.size(), static_cast<std::size_t>(limit)),
      call.argument(limit_argument.name) != nullptr ? largest_answer : usual_answer,
      [&](std::size_t index) { return labels_only ? heading(changes[index]) : line_of(model, changes[index], texts); });
  if (!onward) std::ranges::reverse(listed);
  const bool more = onward && count < changes.size();
  return JsonObject{
      {"changes", std::move(listed)}, {"cursor", more ? changes[count - 1].number : latest}, {"more", more}};
}

}  // namespace

Tool changes_since_tool() {
  return {"changes_since",
          "See what has changed",
          "Lists what people and agents have changed, comments included, oldest first, with who, when and the values "
          "before "
          "and after. Pass the answer's `cursor` as `since` next time, and again at once while `more` is true.",
          {{"since", Takes::count, false,
            "A `cursor`, an edit's `change`, or get_view's `latestChange`. Without it, the last 10."},
           {"othersOnly", Takes::flag, false, "Leaves out your own changes."},
           {"labelsOnly", Takes::flag, false, "Leaves out the differences."},
           {"change", Takes::count, false, "Only this change, with all of its differences."},
           offset_argument,
           limit_argument},
          changes_since,
          "Catching up"};
}

}  // namespace troupe::server
