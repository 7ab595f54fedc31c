#include "core/document/copy.hpp"

#include "core/document/document.hpp"

namespace troupe {

Result<Bytes> fresh_document(const JsonObject& records, std::size_t size_limit) {
  Change change = records.contains(settings_id().text()) ? Change() : founding_change();
  for (const auto& [id, values] : records) {
    if (values.is_object()) change.records.push_back(RecordChange::creation(RecordId(id), values.get_object()));
  }
  // `commit` goes by a generous estimate, which would refuse a project that is near the limit but within it.
  Result<Bytes> update = Document({.size_limit = size_limit * 8}).commit(change);
  if (update && update->size() > size_limit) {
    return fail("The copy's document would pass the limit of {} bytes.", size_limit);
  }
  return update;
}

}  // namespace troupe
