// The properties of behaviours: graphs and their nodes, variables, struct types and state machines.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe {

// Each of these is followed by the key of a port. For a port that stands for a record, such as a field of a struct or
// an exposed variable, that key is the record's id, so a new name changes nothing.
/// On a node, the constant of an input or a setting. On a behaviour, its value for an exposed variable.
inline constexpr std::string_view value_prefix = "value/";
/// On the node that reads a value: `[node, output]`.
inline constexpr std::string_view in_prefix = "in/";
/// On the node that passes control: `[node, input]`.
inline constexpr std::string_view next_prefix = "next/";
/// What a variable, a field or a port starts with, and what a transition compares with. It has any shape.
inline constexpr std::string_view value_key = "value";

}  // namespace troupe

namespace troupe::props {

inline constexpr Property<Text> about{.key = "about", .label = "About", .multiline = true, .help = "What it is for."};

// Nodes, groups, notes and states
inline constexpr Property<Text> node_type{
    .key = "type", .label = "Type", .derived = true, .help = "Its node kind, such as \"branch\"."};
inline constexpr Property<Vec2> graph_position{
    .key = "position", .label = "Position", .range = {-1e7, 1e7}, .help = "Its top left corner in the drawing."};
inline constexpr Property<Vec2> group_size{.key = "size",
                                           .label = "Size",
                                           .initial = {400, 240},
                                           .range = {16, 1e7},
                                           .help = "Width and height. The nodes that lie inside belong to it."};
inline constexpr Property<Color> group_color{
    .key = "color", .label = "Colour", .initial = {96, 125, 190}, .help = "The colour of its frame."};
inline constexpr Property<Vec2> note_size{
    .key = "size", .label = "Size", .initial = {240, 96}, .range = {16, 1e7}, .help = "Width and height."};
inline constexpr Property<Text> note_text{.key = "text", .label = "Text", .multiline = true, .help = "What it says."};

// Behaviours
inline constexpr Property<Reference> behaviour_graph{
    .key = "graph",
    .label = "Graph",
    .initial = {"graph"},
    .help = "The graph or state machine that it runs. `value/NAME` sets one of that graph's exposed variables."};
inline constexpr Property<bool> behaviour_enabled{
    .key = "enabled", .label = "Enabled", .initial = true, .help = "Whether it runs."};

// Variables, fields and ports
/// From "texture" on, each is the kind of record that the value names. Only a port can be "flow".
inline constexpr std::array<Text, 18> port_types{"flow",   "number", "flag",     "vector",  "text",      "color",
                                                 "object", "struct", "any",      "texture", "animation", "prefab",
                                                 "scene",  "sound",  "timeline", "curve",   "font",      "tileset"};
inline constexpr std::span<const Text> value_types = std::span(port_types).subspan(1);
inline constexpr std::span<const Text> asset_types = std::span(port_types).subspan(9);
inline constexpr Property<Text> value_type{.key = "type",
                                           .label = "Type",
                                           .initial = value_types[0],
                                           .choices = value_types,
                                           .help = "What it holds. The key `value` says what it starts with."};
inline constexpr Property<Text> port_type{.key = "type",
                                          .label = "Type",
                                          .initial = port_types[0],
                                          .choices = port_types,
                                          .help = "What passes through it: control (\"flow\") or a value."};
inline constexpr Property<Reference> struct_type{.key = "struct",
                                                 .label = "Struct",
                                                 .initial = {"struct"},
                                                 .only_for = {"type", std::span(port_types).subspan(7, 1)},
                                                 .help = "Which struct type."};
inline constexpr Property<bool> is_list{.key = "list", .label = "List", .help = "Makes it a list of such values."};
inline constexpr Property<bool> exposed{
    .key = "exposed",
    .label = "Exposed",
    .help = "In a graph or a state machine: each behaviour that runs it can give it a value of its own."};
inline constexpr Property<bool> saved{
    .key = "saved", .label = "Saved", .help = "In variables that live by run: it is kept when the game is closed."};
inline constexpr std::array<Text, 2> port_sides{"input", "output"};
inline constexpr Property<Text> port_side{.key = "side",
                                          .label = "Side",
                                          .initial = port_sides[0],
                                          .choices = port_sides,
                                          .help = "Whether it leads into the graph or out of it."};

inline constexpr std::array<Text, 3> scopes{"instance", "scene", "run"};
inline constexpr Property<Text> variables_scope{
    .key = "scope",
    .label = "Lives by",
    .initial = scopes[2],
    .choices = scopes,
    .help = "Whether there is one set for each object, for each running scene, or for the whole run."};

// State machines
inline constexpr Property<Text> machine_scope{
    .key = "scope",
    .label = "Lives by",
    .initial = scopes[0],
    .choices = scopes,
    .help = "Whether each behaviour has its own current state, or those of a scene or of the whole run share one."};
inline constexpr Property<Reference> start_state{
    .key = "start", .label = "Starts in", .initial = {"state"}, .help = "Its first state; with none, the topmost."};
inline constexpr Property<Reference> from_state{
    .key = "from", .label = "From", .initial = {"state"}, .help = "The state that it leaves; with none, any other."};
inline constexpr Property<Reference> to_state{
    .key = "to", .label = "To", .initial = {"state"}, .help = "The state that it enters."};
inline constexpr Property<Text> on_message{
    .key = "message", .label = "On message", .help = "It is taken only when a message of this name arrives."};
inline constexpr Property<double> after_seconds{.key = "after",
                                                .label = "After",
                                                .range = {0, 1e6},
                                                .step = 0.01,
                                                .help = "It is taken only after this many seconds in the state."};
inline constexpr Property<Reference> when_variable{.key = "variable",
                                                   .label = "When",
                                                   .initial = {"variable"},
                                                   .help = "It is taken only while this variable passes the test."};
inline constexpr std::array<Text, 6> tests{"==", "!=", "<", "<=", ">", ">="};
inline constexpr Property<Text> when_test{
    .key = "test",
    .label = "Test",
    .initial = tests[0],
    .choices = tests,
    .help = "How the variable is compared with `value`, which for a flag is true if left out."};

}  // namespace troupe::props
