// The rows of the outliner: which records show, and how deep. It needs no window.
#pragma once

#include "client/editor/project/name_index.hpp"

namespace troupe::editor {

class Outline {
 public:
  struct Row {
    /// Null for the heading "Lost and found".
    const Record* record = nullptr;
    std::size_t depth = 0;
  };

  /// The scene or asset in front, and what is lost. With a query, the records whose name or kind holds it, and those
  /// above them. Built again only when something that it depends on has changed.
  const std::vector<Row>& rows(Workspace& workspace, const std::string& query);

  /// A tilemap starts open, since its layers are what one comes for.
  bool is_open(const Record& record) const {
    return record.is(Family::scene) || record.is(Family::asset) || record.is("tilemap") != toggled_.contains(record.id);
  }
  void set_open(const Record& record, bool open);
  /// Opens everything above `record`.
  void reveal(const Record& record);

 private:
  void add_scene(const Stage& stage);
  void add_open(const Record& root, std::size_t indent);
  void add_matches(std::span<const NameIndex::Entry> entries, std::size_t indent, const std::string& query);

  /// Those that are not as they start.
  std::unordered_set<RecordId> toggled_;
  NameIndex names_;
  std::vector<Row> rows_;
  std::optional<std::tuple<std::uint64_t, const Record*, std::string>> built_from_;
};

}  // namespace troupe::editor
