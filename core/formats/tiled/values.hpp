// The small things that reading and writing Tiled's files agree on: colours, tile ids, and the notes on a record.
#pragma once

#include <initializer_list>

#include "core/document/record.hpp"
#include "core/tiles/tile.hpp"

namespace troupe::tiled {

/// Holds what Tiled says about a record and Troupe has no key for, so that an export can say it again. Mostly these are
/// Tiled's own attributes.
inline constexpr std::string_view notes_key = "source/tiled";
/// An object, which is empty for a record that is not from Tiled.
const Json& notes_of(const JsonObject& values, std::string_view key = notes_key);
/// Copies those of `keys` that `from` has.
void copy_keys(JsonObject& to, const Json& from, std::initializer_list<std::string_view> keys);

/// From "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<Color> color_at(const Json& object, std::string_view key);
std::string color_text(Color color);
inline constexpr Color default_layer_color{160, 160, 164};

Vec2 vector_at(const Json& object, std::string_view x, std::string_view y, Vec2 fallback = {});
/// Kept within what 32 bits hold.
std::uint32_t whole(double number);

/// The flags in the top bits of a global tile id.
inline constexpr std::uint32_t gid_flags = 0xf0000000U;
/// Some exporters write the 32 bits as a signed number.
std::uint32_t gid_of(double stored);
void set_flags(Tile& tile, std::uint32_t gid);
std::uint32_t flags_of(const Tile& tile);

/// The tiles of an image collection stand in rows of this many, in the order of their ids.
inline constexpr std::uint32_t collection_columns = 8;

/// The point of a tile object's box that stands at its position, as a pivot.
Vec2 anchor_of(std::string_view alignment, bool isometric);
/// From the coordinates of objects to pixels on an isometric map that has `rows`.
Transform isometric_projection(Vec2 cell_size, double rows);
/// The corners of an object whose box is `size` large: "rectangle", "ellipse" or "capsule".
std::vector<Vec2> outline_of(std::string_view form, Vec2 size);
/// "polygon", "line", "point", or one of those three.
std::string_view form_of(const Json& object);
std::vector<Vec2> points_of(const Json& object);

}  // namespace troupe::tiled
