// The properties that all the selected records have, and whether their values agree.
#pragma once

#include "client/editor/panels/field_control.hpp"
#include "client/editor/project/background.hpp"

namespace troupe::editor {

class SharedFields {
 public:
  struct Row {
    const Field* field;
    SharedValue shared;
    /// Some record has it at other than its default.
    bool changed = false;
  };

  /// Call it each frame. A large selection takes several, until `finished`, and waits for the end of a drag.
  void update(Workspace& workspace);
  bool finished() const { return read_ == records_.size(); }
  /// With nothing selected, the record of the tab in front.
  const std::vector<const Record*>& records() const { return records_; }
  /// Such as "3 objects", if there are several.
  const std::string& summary() const { return summary_; }
  /// Empty until a new selection has been read. After an edit, the earlier ones until then.
  const std::vector<Row>& rows() const { return rows_; }

 private:
  bool is_touched(Workspace& workspace);
  void start(const Model& model);
  void read(const Model& model, const Record& record);

  std::optional<std::tuple<std::uint64_t, const Record*>> chosen_;
  std::uint64_t tree_revision_ = 0;
  ChangeWatch watch_;
  std::vector<const Record*> records_;
  std::string summary_;
  std::vector<Row> rows_;
  /// What the first `read_` records make of the rows.
  std::vector<Row> reading_;
  std::size_t read_ = 0;
};

}  // namespace troupe::editor
