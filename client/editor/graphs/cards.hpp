// The size of a node's card, and the places of its pins and constants.
#pragma once

#include "client/editor/graphs/diagram.hpp"

namespace troupe::editor {

/// Fills in a card whose `box` starts at its position, keeping which of its pins are `linked`. `over` has keys that
/// are previewed, or is null.
void lay_out_node(Card& card, const Model& model, const graphs::Node& node, const Measure& measure,
                  const JsonObject* over);

/// `text` on one line, with an ellipsis if it is wider than `width`.
std::string cut_to(std::string_view text, double width, const Measure& measure, bool title = false);

}  // namespace troupe::editor
