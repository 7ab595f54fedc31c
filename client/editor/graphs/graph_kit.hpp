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

  /// Has the name of a variable, a field or a port typed where it is listed.
  void rename(const RecordId& declared) {
    renaming = declared;
    typed_name.reset();
  }
  RecordId renaming;
  /// Nothing until its field has been drawn.
  std::optional<std::string> typed_name;
};

/// The kinds of node that a graph of this asset may hold.
const graphs::NodeTable& node_table_for(const Record& asset);

/// By name, what the running game has in the variables of a `variables` asset, or in those that a graph sees on the
/// object that is watched.
JsonObject live_variables(Desk& desk, const Record& asset);
std::string live_text(const Json& value);

}  // namespace troupe::editor
