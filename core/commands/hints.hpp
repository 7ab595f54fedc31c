// Says what someone probably meant by a word that Troupe does not know.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// `Did you mean "color"?` if one of `known` is spelt much like `word` or is what other tools call it. Else it lists
/// them all, the nearest first, since a far-fetched guess would only mislead.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

/// `"colour" is not a key of a text. Did you mean "color"?`
std::unexpected<Error> unknown_word(std::string_view word, std::string_view what,
                                    std::span<const std::string_view> known);

/// Says that `text`, given for `key`, is no record's id. If it is a name or the start of an id, it gives the id.
std::unexpected<Error> unknown_record(const Model& model, std::string_view key, std::string_view text);

}  // namespace troupe
