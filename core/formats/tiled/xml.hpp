// Rewrites Tiled's XML in the shape of its JSON, so that one importer reads both.
#pragma once

#include "core/base/json.hpp"

namespace troupe::tiled {

/// The root element's name becomes "type". Attributes stay text; only properties get their types here.
/// A class property's value is a list of properties, since its members have types.
/// "unknown elements" lists the names of some that Tiled does not have.
Result<Json> json_from_xml(std::string_view text);

/// A finite number, with nothing but spaces around it.
std::optional<double> parse_number(std::string_view text);

}  // namespace troupe::tiled
