// The cells of a Tiled tile layer, in each of its encodings.
#pragma once

#include <span>

#include "core/formats/import_builder.hpp"

namespace troupe::tiled {

/// Gives the text of the tile with a global id, flags included; empty where it has none.
using TileNamer = std::function<std::string(std::uint32_t gid)>;

/// `layer` is as `read_source` gives it. An error names the layer, and reads well after the file's name and a colon.
Result<Grid> read_cells(const Json& layer, const Json& map, const TileNamer& name_tile, ImportBuilder& builder);

/// Whitespace and missing padding are forgiven.
std::optional<Bytes> from_loose_base64(std::string_view text);

/// Base64 where `encoding` says so, else CSV with a line for each row.
std::string cells_text(std::span<const std::uint32_t> gids, std::size_t width, std::string_view encoding,
                       std::string_view compression);

}  // namespace troupe::tiled
