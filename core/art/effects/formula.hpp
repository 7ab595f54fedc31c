// The graphs of particles and shaders: their kinds of node, and compiling one.
#pragma once

#include "core/art/effects/program.hpp"
#include "core/document/prefab.hpp"
#include "core/graphs/node_kind.hpp"

namespace troupe::art {

/// Reading a graph with one of these also puts on each node what keeps it from being compiled.
const graphs::NodeTable& particle_nodes();
const graphs::NodeTable& shader_nodes();

/// Of a `particles` or a `shader` asset. Nodes that its result does not need may be as wrong as they like.
Result<Formula> compile(const Model& model, const Record& asset, const KeysOver& over = {});

/// Gives a parameter the value that an object holds for it, unless that has the wrong shape.
void set_parameter(const Formula::Parameter& parameter, const Json& value, std::span<float> uniforms,
                   std::span<RecordId> textures);

}  // namespace troupe::art
