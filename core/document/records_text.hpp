// Records as the text of `{id: {key: value}}`, written with no copy of them made first.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

class RecordsText {
 public:
  /// Adds it as `Record::shown` gives it.
  void add(const Record& record);
  std::string finish() &&;

 private:
  std::string text_ = "{";
};

/// The text of `Model::live_json`.
std::string live_text(const Model& model);

}  // namespace troupe
