#include "core/base/text.hpp"
#include "core/base/utc.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"

namespace troupe {
namespace {

constexpr std::size_t longest_text = 8000;

/// Makes a signed record with the step's text.
Result<const Record*> write(Step& step, std::string_view kind, const Record* parent) {
  const std::string_view text = step.argument("text")->get_string();
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) return fail("\"text\" is empty.");
  if (text.size() > longest_text)
    return fail("\"text\" has {} bytes, over the limit of {}.", text.size(), longest_text);
  JsonObject values{{"kind", kind},
                    {"place", place_before(step.draft(), parent, nullptr).json()},
                    {props::author.key, step.signature().name},
                    {props::written_at.key, utc_text(utc_now())}};
  if (step.signature().agent) values[props::by_agent.key] = true;
  const Record& record = step.draft().create(step.new_id(), values);
  TROUPE_TRY(step.assign(record, JsonObject{{props::remark.key, text}}));
  TROUPE_TRY(step.made(record));
  return &record;
}

Result<std::string> comment(Step& step) {
  const auto target = step.record("on");
  TROUPE_TRY(target);
  const auto record = write(step, "comment", nullptr);
  TROUPE_TRY(record);
  JsonObject pin{{props::pinned_to.key, (*target)->id.text()}};
  if (const Json* at = step.argument("at")) pin[props::pinned_at.key] = *at;
  TROUPE_TRY(step.assign(**record, pin));
  return "Comment on " + subject({*target});
}

Result<std::string> reply(Step& step) {
  const auto named = step.record("to");
  TROUPE_TRY(named);
  const Record* thread = (*named)->is("reply") ? (*named)->parent : *named;
  if (thread == nullptr || !thread->is("comment")) {
    return fail("\"to\" must be the id of a comment, but {} is a {}.", in_quotes((*named)->title()),
                printable((*named)->kind_name(), 40));
  }
  TROUPE_TRY(write(step, "reply", thread));
  return "Reply to " + subject({thread});
}

}  // namespace

Command comment_command() {
  return {"comment",
          "Starts a thread, pinned to an object or to a point of a scene. To close it, `set` its `resolved`.",
          {{"on", Takes::id, true, "The object, scene or asset that it is about."},
           {"at", Takes::vector, false, "Where its pin stands, in the coordinates of `on`."},
           {"text", Takes::text, true, "What it says."},
           {"as", Takes::alias, false, "A name for the comment."}},
          R"([{"command": "comment", "as": "$question", "on": "$crate", "text": "Should this break?"}])",
          comment};
}

Command reply_command() {
  return {"reply",
          "Answers a comment.",
          {{"to", Takes::id, true, "The comment."},
           {"text", Takes::text, true, "What it says."},
           {"as", Takes::alias, false, "A name for the reply."}},
          R"([{"command": "reply", "to": "$question", "text": "Yes, on the second hit."}])",
          reply};
}

}  // namespace troupe
