// The live records' titles in one run of memory, so that a search need not visit each record.
#pragma once

#include "client/editor/project/background.hpp"

namespace troupe::editor {

class NameIndex {
 public:
  struct Entry {
    const Record* record;
    const Kind* kind;
    std::uint32_t depth;
    /// Where its title lies in the text.
    std::uint32_t start;
    std::uint32_t size;
  };

  /// Every live record, parents first and in drawing order. Read again only after the tree or a title has changed.
  std::span<const Entry> entries(Workspace& workspace);
  /// `root`, which must be live, and all that is under it.
  std::span<const Entry> subtree(Workspace& workspace, const Record& root);
  /// In lower case.
  std::string_view title(const Entry& entry) const { return std::string_view(text_).substr(entry.start, entry.size); }

 private:
  bool is_stale(Workspace& workspace);

  ChangeWatch watch_;
  std::uint64_t tree_revision_ = 0;
  std::vector<Entry> entries_;
  std::string text_;
};

}  // namespace troupe::editor
