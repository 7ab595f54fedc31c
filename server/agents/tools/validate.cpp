#include "core/commands/validate.hpp"

#include "server/agents/answers.hpp"
#include "server/store/files.hpp"

namespace troupe::server {
namespace {

Result<JsonObject> find_problems(ToolCall& call) {
  const auto mirror = call.mirror();
  TROUPE_TRY(mirror);
  std::set<std::string, std::less<>> held;
  for (StoredFile& file : store::files_of(call.sql, call.project())) held.insert(std::move(file.sha256));
  const auto problems = validate((*mirror)->model(), [&](std::string_view hash) { return held.contains(hash); });
  JsonObject answer;
  add_page(answer, call, "problems", problems.size(), [&](std::size_t index) {
    return JsonObject{{"record", problems[index].record.text()}, {"message", problems[index].message}};
  });
  return answer;
}

}  // namespace

Tool validate_tool() {
  return {
      "validate",
      "Find problems",
      "Lists what is wrong in the project: missing textures and files, wrong values, and records that have lost their "
      "place in the tree.",
      {offset_argument, limit_argument},
      find_problems,
      "Checking the project"};
}

}  // namespace troupe::server
