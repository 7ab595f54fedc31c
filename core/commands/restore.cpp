#include "core/base/text.hpp"
#include "core/commands/command.hpp"

namespace troupe {
namespace {

Result<std::string> restore(Step& step) {
  Records records;
  for (const Json& id : step.argument("ids")->get_array()) {
    const Record* record = step.model().find(step.id_of(id.get_string()));
    if (record == nullptr) return unknown_record(step.model(), "ids", id.get_string());
    step.draft().set(*record, "deleted", std::nullopt);
    records.push_back(record);
  }
  for (const Record* record : records) {
    const Record* above = record;
    while (above != nullptr && above->deletion == Deletion::none) above = above->parent;
    if (above == nullptr) continue;
    return fail("{} is inside {}, which is deleted. Restore that too: its id is {}.", in_quotes(record->title()),
                in_quotes(above->title()), in_quotes(above->id.text()));
  }
  return "Restore " + subject(records);
}

}  // namespace

Command restore_command() {
  return {"restore",
          "Brings deleted records back from the trash, with all that was under them.",
          {{"ids", Takes::ids, true, "The records."}},
          R"([{"command": "restore", "ids": ["$copy"]}])",
          restore};
}

}  // namespace troupe
