// A plan is a list of commands that becomes one Change, or nothing.
#pragma once

#include <map>

#include "core/document/document.hpp"

namespace troupe {

struct Planned {
  /// Empty when the plan changes nothing.
  Change change;
  /// The ids behind the plan's aliases, such as "$crate".
  std::map<std::string, RecordId> aliases;
  /// The top records that its steps made, in order: what an editor selects afterwards.
  std::vector<RecordId> made;
  /// Of the records that its steps copied.
  std::size_t copied_bytes = 0;
};

/// Makes the ids of new records. Only a seeded test needs its own.
using IdSource = std::function<RecordId()>;

/// Who signs a plan's comments.
struct Signature {
  std::string name;
  bool agent = false;
};

/// Tries `{"label", "steps": [...]}` on the document and leaves it as it was: pass the Change to `commit`.
/// An error names the step, the key and what would be right.
Result<Planned> try_plan(Document& document, const Json& plan, const IdSource& new_id = RecordId::random,
                         const Signature& signature = {});

/// The plan of one step. With no label, the command's own sentence is used.
Json plan_of(JsonObject step, std::string_view label = {});

}  // namespace troupe
