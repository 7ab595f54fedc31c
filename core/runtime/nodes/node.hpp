// The words in which a kind of node is declared.
#pragma once

#include "core/base/text.hpp"
#include "core/graphs/shapes.hpp"
#include "core/runtime/behaviours/call.hpp"
#include "core/runtime/behaviours/things.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime::nodes {

using graphs::flow_out;
using graphs::Names;
using graphs::NodeKind;
using graphs::Port;
using Run = void (*)(Call&);

// A kind with no label takes its name in words, and its category is that of the source that lists it.
/// Adds the control output "then".
Definition event(Event when, NodeKind kind, Run run);
/// Adds a control input and the control output "then".
Definition action(NodeKind kind, Run run);
/// Adds a control input alone.
Definition flow(NodeKind kind, Run run);
/// Adds nothing: it is worked out whenever it is read.
Definition pure(NodeKind kind, Run run);
Definition remembering(Definition definition);

namespace port {

Port flag(std::string_view key, bool initial = false, std::string_view help = {});
Port number(std::string_view key, double initial = 0, std::string_view help = {});
Port vector(std::string_view key, Vec2 initial = {}, std::string_view help = {});
Port text(std::string_view key, std::string_view initial = {}, std::string_view help = {});
Port name(std::string_view key, Names names, std::string_view initial = {}, std::string_view help = {});
Port choice(std::string_view key, std::span<const std::string_view> choices, std::string_view help = {});
Port color(std::string_view key, Color initial = {});
Port object(std::string_view key = "object", std::string_view help = {});
Port asset(std::string_view key, std::string_view kind, std::string_view help = {});
Port any(std::string_view key, std::string_view help = {});
/// Its type follows what the node is given.
Port generic(std::string_view key, Json initial = nullptr, std::string_view help = {});
Port list_of(Port element);
Port required(Port port);
/// It takes no wire, and is required.
Port setting(Port port);

}  // namespace port

// Each is defined in the source of its name.
using Category = std::vector<Definition>;
Category event_nodes();
Category flow_nodes();
Category variable_nodes();
Category maths_nodes();
Category random_nodes();
Category vector_nodes();
Category logic_nodes();
Category text_nodes();
Category list_nodes();
Category input_nodes();
Category object_nodes();
Category physics_nodes();
Category tile_nodes();
Category game_nodes();
Category media_nodes();

}  // namespace troupe::runtime::nodes
