#include "core/base/text.hpp"
#include "core/commands/threads.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

constexpr std::array<std::string_view, 3> states{"open", "resolved", "all"};

/// Text past `bytes` is cut, and marked so.
JsonObject message_of(const Record& record, std::size_t bytes) {
  JsonObject json{{"id", record.id.text()}, {"author", printable(record.get(props::author), 80)}};
  if (record.get(props::by_agent)) json["byAgent"] = true;
  json["time"] = printable(record.get(props::written_at), 40);
  const Text text = record.get(props::remark);
  json["text"] = text.size() <= bytes ? std::string(text) : printable(text, bytes / 3);
  if (text.size() > bytes) json["cut"] = true;
  return json;
}

void add_pin(JsonObject& json, const Thread& thread) {
  json["resolved"] = thread.comment->get(props::resolved);
  if (thread.target == nullptr) return;
  JsonObject target = mention(*thread.target);
  if (!thread.target->live()) target["deleted"] = true;
  json["on"] = std::move(target);
  if (thread.scene == nullptr) return;
  json["scene"] = thread.scene->id.text();
  json["pin"] = rounded(thread.pin);
}

JsonObject summary(const Thread& thread) {
  constexpr std::size_t last_replies = 3;
  JsonObject json = message_of(*thread.comment, 1500);
  add_pin(json, thread);
  const std::size_t skipped = thread.replies.size() - std::min(thread.replies.size(), last_replies);
  if (skipped > 0) json["earlierReplies"] = skipped;
  JsonArray& replies = json["replies"].emplace_array();
  for (const Record* reply : thread.replies | std::views::drop(skipped)) replies.push_back(message_of(*reply, 900));
  return json;
}

Result<JsonObject> whole_thread(const ToolCall& call, const Model& model, const Record& comment) {
  if (!comment.is("comment"))
    return fail("\"thread\" must be the id of a comment, and {} is not one.", in_quotes(comment.title()));
  const Thread thread = thread_of(model, comment);
  JsonObject answer;
  add_pin(answer, thread);
  add_page(answer, call, "messages", thread.replies.size() + 1,
           [&](std::size_t index) { return message_of(index == 0 ? comment : *thread.replies[index - 1], 8000); });
  return answer;
}

Result<JsonObject> comments(ToolCall& call) {
  const auto one = call.record("thread");
  TROUPE_TRY(one);
  const Model& model = call.mirror().value()->model();
  if (*one != nullptr) return whole_thread(call, model, **one);
  const auto within = call.record("on");
  TROUPE_TRY(within);
  const std::string_view state = text_at(call.arguments, "state", states.front());
  std::vector<Thread> threads = threads_of(model);
  std::erase_if(threads, [&](const Thread& thread) {
    if (*within != nullptr && (thread.target == nullptr || !thread.target->within(**within))) return true;
    return state != "all" && thread.comment->get(props::resolved) != (state == "resolved");
  });
  JsonObject answer;
  add_page(answer, call, "threads", threads.size(), [&](std::size_t index) { return summary(threads[index]); });
  return answer;
}

}  // namespace

Tool comments_tool() {
  return {
      "comments",
      "Read comments",
      "Lists comment threads, oldest first, each with its last replies, what it is `on`, and its `pin` in the scene. "
      "People leave requests and feedback here. Answer with \"comment\".",
      {{"state", Takes::choice, false, "By default the open ones.", states},
       {"on", Takes::id, false, "Only those on this scene or object, or on something under it."},
       {"thread", Takes::id, false, "One comment with all its replies, uncut."},
       offset_argument,
       limit_argument},
      comments,
      "Reading comments"};
}

}  // namespace troupe::server
