#include "core/document/records_text.hpp"

namespace troupe {

void RecordsText::add(const Record& record) {
  if (text_.size() > 1) text_ += ',';
  append_quoted(text_, record.id.text());
  text_ += ':';
  const bool as_held = record.grid == nullptr && record.repair == Repair::none;
  as_held ? append_text(text_, record.values) : append_text(text_, record.shown());
}

std::string RecordsText::finish() && { return std::move(text_) + '}'; }

std::string live_text(const Model& model) {
  RecordsText text;
  model.walk_live([&](const Record& record) { text.add(record); });
  return std::move(text).finish();
}

}  // namespace troupe
