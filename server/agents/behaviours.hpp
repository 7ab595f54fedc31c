// What the tools tell agents about behaviours: the short form, the node kinds and the built-in library.
#pragma once

#include "core/document/model.hpp"

namespace troupe::server {

/// Enough of the grammar to write a behaviour.
extern const std::string_view short_form_guide;

std::vector<std::string_view> node_categories();
/// For a node kind or a category, each kind's signature and help; for "all", every signature.
Result<std::vector<Json>> node_entries(std::string_view name);

std::vector<std::string_view> library_shelves();
/// For a shelf, each of its items; for an item, that one in full.
Result<std::vector<Json>> library_entries(std::string_view name);

/// What a behaviour runs, and its exposed variables by name with the values that they have there.
void add_behaviour(JsonObject& json, const Model& model, const Record& behaviour);

}  // namespace troupe::server
