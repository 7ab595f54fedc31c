// What the tabs of graphs, their actions and the inspector's rows share.
#pragma once

#include "client/editor/graphs/constants.hpp"
#include "client/editor/panels/desk.hpp"
#include "core/runtime/object.hpp"

namespace troupe::editor {

class Canvas;

class GraphKit {
 public:
  /// That of the tab which was drawn last, while that tab is in front.
  Canvas* canvas = nullptr;
  bool side_list = true;

  /// The object that graphs are watched on while the game runs. By its id it is found again in the next run.
  RecordId watched;

  /// The list that is open, made once when it opened.
  struct Listed {
    Json value;
    std::string title;
    std::string hint;
    std::string_view glyph;
  };
  std::vector<Listed> listed;
  std::size_t highlighted = 0;

  /// Asks for the list of graphs that the selection can be given.
  bool choosing_behaviour = false;
};

/// The kinds of node that a graph of this asset may hold.
const graphs::NodeTable& node_table_for(const Record& asset);

}  // namespace troupe::editor
