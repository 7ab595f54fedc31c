#include "core/commands/command.hpp"
#include "core/commands/graphs/keys.hpp"

namespace troupe {
namespace {

Result<std::string> mark_deleted(Step& step) {
  const auto records = step.top_records("ids");
  TROUPE_TRY(records);
  for (const Record* record : *records) step.draft().set(*record, "deleted", Json(true));
  graphs::drop_transitions(step, *records);
  return "Delete " + subject(*records);
}

}  // namespace

Command delete_command() {
  return {"delete",
          "Marks records as deleted, which hides them and all that is under them.",
          {{"ids", Takes::ids, true, "The records."}},
          R"([{"command": "delete", "ids": ["$copy"]}])",
          mark_deleted};
}

}  // namespace troupe
