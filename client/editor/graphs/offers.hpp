// What the palette of a graph offers, and how it is searched. It needs no window.
#pragma once

#include "client/editor/graphs/diagram.hpp"

namespace troupe::editor {

/// A kind of node, perhaps with one of its settings made: "Get score" is `get_variable` with a variable.
struct Offer {
  const graphs::NodeKind* kind = nullptr;
  /// By the keys of its ports.
  JsonObject values;
  std::string title;
  std::string_view category;
  std::string help;
  Nature nature = Nature::action;
  /// It is listed only once something is typed.
  bool obscure = false;

  /// With a loose wire: the key of the port that takes it, and its `suitability`.
  std::string port;
  int fit = 0;
  /// The control output by which the work goes on, if it has one.
  std::string onward;
};

/// A port that a wire has been drawn from.
struct LoosePort {
  graphs::Port port;
  bool output = false;
};

/// By category, in the table's order. With a `loose` port, only those that can be wired to it.
std::vector<Offer> offers_for(const Model& model, const graphs::NodeTable& table, const Record& graph,
                              const std::optional<LoosePort>& loose = {});

/// The nodes that can be given `record`, each with it filled in: for what is dropped on a graph.
std::vector<Offer> offers_using(const Model& model, const graphs::NodeTable& table, const Record& graph,
                                const Record& record);

/// Those that have every word of `query`, best first. With no query, those that are not obscure, in their order.
std::vector<const Offer*> search(std::span<const Offer> offers, std::string_view query);

}  // namespace troupe::editor
