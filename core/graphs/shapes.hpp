// Ready-made `NodeKind::shape` functions, for ports that follow from a node's settings.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::graphs {

/// Gives the ports `value` the type of the variable in the setting `variable`, and puts its name in the title.
void variable_ports(Shaping& node);
/// Gives the ports `value`, `from` and `to` the type of the property whose key is in the setting `property`. They stay
/// `any` for a key of the team's own, or one that has different types on different kinds of object.
void property_ports(Shaping& node);

// Each of these gives the ports `value` the type in the setting `struct`.
/// Adds an input for each field.
void make_struct_ports(Shaping& node);
/// Adds an output for each field.
void split_struct_ports(Shaping& node);
/// The struct is that of the `field` record in the setting `field`, and the ports `item` get that field's type.
void field_ports(Shaping& node);

/// Adds as many generic inputs as the setting `count` says, up to 64: "item1", "item2" and so on.
void list_ports(Shaping& node);

/// Adds the `port` records of the graph in the setting `graph`, and its exposed variables as settings. So such a node
/// may have several control inputs, or none.
void nested_ports(Shaping& node);
/// Adds the input ports of the graph that the node stands in, as outputs.
void inputs_ports(Shaping& node);
/// Adds that graph's output ports, as inputs.
void outputs_ports(Shaping& node);

/// The port that a `variable`, `field` or `port` record stands for.
Port port_of(const Record& declared);
/// The exposed variables of a graph or a state machine, as settings. A behaviour holds their values as `value/KEY`.
std::vector<Port> exposed_ports(const Record& graph);

}  // namespace troupe::graphs
