// A Game whose behaviours are written in the short form.
#pragma once

#include <fmt/ranges.h>

#include "core/runtime/behaviours/behaviours.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {

class Scripted : public Game {
 public:
  using Game::Game;

  /// Makes an asset with the alias `$NAME`.
  void write(std::string_view name, std::string_view text) {
    edit(fmt::format(R"({{"command": "write_graph", "as": "${0}", "name": "{0}", "text": {1}}})", name,
                     to_text(Json(text))));
  }
  void rewrite(std::string_view name, std::string_view text) {
    edit(fmt::format(R"({{"command": "write_graph", "id": "${}", "text": {}}})", name, to_text(Json(text))));
  }
  /// Makes a record with the alias `$NAME`, under the one with the alias `$PARENT`.
  void add(std::string_view kind, std::string_view name, std::string_view parent = "level",
           std::string_view values = "{}") {
    edit(fmt::format(R"({{"command": "create", "as": "${1}", "kind": "{0}", "name": "{1}", {2} "values": {3}}})", kind,
                     name, parent.empty() ? "" : fmt::format(R"("parent": "${}",)", parent), values));
  }
  void set(std::string_view name, std::string_view values) {
    edit(fmt::format(R"({{"command": "set", "id": "${}", "values": {}}})", name, values));
  }
  void remove(std::string_view name) { edit(fmt::format(R"({{"command": "delete", "ids": ["${}"]}})", name)); }
  /// The behaviour has the alias `$OWNER_GRAPH`.
  void attach(std::string_view graph, std::string_view owner) {
    add("behaviour", fmt::format("{}_{}", owner, graph), owner, fmt::format(R"({{"graph": "${}"}})", graph));
  }
  /// A group of this name, with a graph of the same name and "Graph".
  void actor(std::string_view name, std::string_view text, std::string_view parent = "level") {
    const std::string graph = fmt::format("{}Graph", name);
    add("group", name, parent);
    write(graph, text);
    attach(graph, name);
  }

  /// The log on one line, with each line as often as it was said.
  std::string said() {
    std::vector<std::string_view> lines;
    for (const runtime::LogLine& line : world().log()) lines.insert(lines.end(), line.count, line.text);
    return fmt::format("{}", fmt::join(lines, " | "));
  }
  /// As JSON text.
  std::string variable(const std::string& object, std::string_view name) {
    return to_text(world().behaviours().variable((*this)[object], name));
  }
  std::string kind_of(const RecordId& node) {
    const Record* record = model().find(node);
    return record != nullptr ? std::string(record->values.at("type").as_string()) : "no node";
  }
};

}  // namespace troupe::test
