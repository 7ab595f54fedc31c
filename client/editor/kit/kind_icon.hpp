// The icon that stands for a record wherever it is listed.
#pragma once

#include <icons.hpp>

#include "core/document/record.hpp"

namespace troupe::editor {

inline std::string_view kind_icon(std::string_view kind) {
  constexpr std::pair<std::string_view, std::string_view> icons[] = {{"settings", icon::settings},
                                                                     {"scene", icon::clapperboard},
                                                                     {"texture", icon::images},
                                                                     {"group", icon::group},
                                                                     {"sprite", icon::image},
                                                                     {"shape", icon::square},
                                                                     {"text", icon::type},
                                                                     {"camera", icon::video},
                                                                     {"rectangle", icon::square},
                                                                     {"ellipse", icon::circle},
                                                                     {"polygon", icon::triangle},
                                                                     {"line", icon::slash},
                                                                     {"folder", icon::folder},
                                                                     {"frame", icon::crop},
                                                                     {"animation", icon::film},
                                                                     {"font", icon::case_sensitive},
                                                                     {"prefab", icon::box},
                                                                     {"instance", icon::box},
                                                                     {"clip", icon::scan},
                                                                     {"tileset", icon::grid_2x2},
                                                                     {"terrainset", icon::mountain_snow},
                                                                     {"terrain", icon::mountain},
                                                                     {"tilemap", icon::grid_3x3},
                                                                     {"tilelayer", icon::layers},
                                                                     {"timeline", icon::film},
                                                                     {"track", icon::rows_3},
                                                                     {"keyframe", icon::diamond},
                                                                     {"animator", icon::clapperboard},
                                                                     {"curve", icon::spline},
                                                                     {"knot", icon::dot},
                                                                     {"sound", icon::audio_waveform},
                                                                     {"soundclip", icon::scissors},
                                                                     {"music", icon::music},
                                                                     {"musiclayer", icon::layers},
                                                                     {"bus", icon::sliders_vertical},
                                                                     {"speaker", icon::volume_2},
                                                                     {"listener", icon::ear},
                                                                     {"body", icon::weight},
                                                                     {"collider", icon::square_dashed},
                                                                     {"joint", icon::link},
                                                                     {"physicsmaterial", icon::layers_2},
                                                                     {"button", icon::mouse_pointer_click},
                                                                     {"action", icon::gamepad_2},
                                                                     {"graph", icon::workflow},
                                                                     {"behaviour", icon::zap},
                                                                     {"node", icon::square_function},
                                                                     {"machine", icon::git_fork},
                                                                     {"state", icon::circle_dot},
                                                                     {"transition", icon::arrow_right},
                                                                     {"variables", icon::variable},
                                                                     {"variable", icon::variable},
                                                                     {"struct", icon::braces},
                                                                     {"field", icon::dot},
                                                                     {"port", icon::plug},
                                                                     {"note", icon::sticky_note},
                                                                     {"node_group", icon::group},
                                                                     {"pixelart", icon::brush},
                                                                     {"pixellayer", icon::layers},
                                                                     {"cel", icon::grid_2x2},
                                                                     {"swatch", icon::palette},
                                                                     {"vectorart", icon::shapes},
                                                                     {"vectorshape", icon::shapes},
                                                                     {"pathpoint", icon::dot},
                                                                     {"path", icon::spline},
                                                                     {"union", icon::squares_unite},
                                                                     {"subtract", icon::squares_subtract},
                                                                     {"intersect", icon::squares_intersect},
                                                                     {"exclude", icon::squares_exclude},
                                                                     {"particles", icon::sparkles},
                                                                     {"emitter", icon::sparkles},
                                                                     {"shader", icon::wand},
                                                                     {"cameratexture", icon::tv}};
  for (const auto& [name, glyph] : icons) {
    if (name == kind) return glyph;
  }
  return icon::circle_question_mark;
}

inline std::string_view kind_icon(const Record& record) {
  return kind_icon(record.is("shape") ? record.get(props::shape) : record.kind != nullptr ? record.kind->name : "");
}

}  // namespace troupe::editor
