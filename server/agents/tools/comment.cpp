#include "core/base/text.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

Result<JsonArray> new_thread(const ToolCall& call) {
  if (call.argument("on") == nullptr || call.argument("text") == nullptr || call.argument("resolved") != nullptr) {
    return fail(R"(Give "on" and "text" to start a thread, or "thread" with "text" or "resolved" to answer one.)");
  }
  JsonObject step{{"command", "comment"}, {"as", "$new"}};
  for (const std::string_view key : {"on", "at", "text"}) {
    if (const Json* value = call.argument(key)) step[key] = *value;
  }
  return JsonArray{Json(std::move(step))};
}

Result<JsonArray> answer_to(const ToolCall& call, const Record& named) {
  const Record* thread = named.is("reply") ? named.parent : &named;
  if (thread == nullptr || !thread->is("comment")) {
    return fail("\"thread\" must be the id of a comment, and {} is not one.", in_quotes(named.title()));
  }
  if (call.argument("on") != nullptr || call.argument("at") != nullptr) {
    return fail(R"(A reply stays with its thread, so leave "on" and "at" out.)");
  }
  JsonArray steps;
  if (const Json* text = call.argument("text")) {
    steps.push_back(JsonObject{{"command", "reply"}, {"as", "$new"}, {"to", thread->id.text()}, {"text", *text}});
  }
  if (const Json* resolved = call.argument("resolved")) {
    steps.push_back(JsonObject{
        {"command", "set"}, {"id", thread->id.text()}, {"values", JsonObject{{props::resolved.key, *resolved}}}});
  }
  if (steps.empty()) return fail(R"(With "thread", give "text" to reply, "resolved" to close or reopen it, or both.)");
  return steps;
}

Result<JsonObject> comment(ToolCall& call) {
  const auto earlier = call.earlier();
  TROUPE_TRY(earlier);
  if (*earlier) return (*earlier)->answer.as_object();
  const auto thread = call.record("thread");
  TROUPE_TRY(thread);
  Result<JsonArray> steps = *thread != nullptr ? answer_to(call, **thread) : new_thread(call);
  TROUPE_TRY(steps);
  JsonObject plan{{"steps", std::move(*steps)}};
  if (plan["steps"].get_array().size() > 1) {
    plan["label"] =
        fmt::format("Reply to and {} the comment {}", flag_at(call.arguments, "resolved") ? "resolve" : "reopen",
                    in_quotes((*thread)->get(props::remark)));
  }
  auto prepare = [plan = Json(std::move(plan)),
                  signature = signature_of(call.caller)](Document& document) -> Result<Prepared> {
    Result<Planned> planned = try_plan(document, plan, RecordId::random, signature);
    // The caller wrote no steps, so the step's number would only puzzle it.
    if (!planned) return fail("{}", planned.error().message.substr(planned.error().message.find(": ") + 2));
    Prepared prepared{std::move(planned->change)};
    if (!planned->made.empty()) prepared.answer["id"] = planned->made.front().text();
    return prepared;
  };
  return call.commit({.listing = {.undoable = true}, .prepare = std::move(prepare)});
}

}  // namespace

Tool comment_tool() {
  return {"comment",
          "Write a comment",
          "Starts a thread pinned to an object or a point (`on`, `at`, `text`), or answers one (`thread`, with `text`, "
          "`resolved` or both). People see it at once, also from a proposer.",
          {{"text", Takes::text, false, "What to say."},
           {"on", Takes::id, false, "The object, scene or asset that a new thread is about."},
           {"at", Takes::vector, false,
            "Where its pin stands, in the coordinates of `on`. For a point, `on` is the scene."},
           {"thread", Takes::id, false, "The comment to answer."},
           {"resolved", Takes::flag, false, "Closes the thread, or with false reopens it."},
           request_key_argument},
          comment,
          "Writing a comment",
          Tool::Effect::adds,
          protocol::AgentRole::proposer};
}

}  // namespace troupe::server
