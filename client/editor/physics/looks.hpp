// The colours and glyphs of physics, the same in menus, in the scene view and over a running game.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {

using PhysicsRole = runtime::DebugLine::Role;

constexpr ImU32 color_of(PhysicsRole role) {
  constexpr std::array colors{IM_COL32(96, 230, 140, 255),  IM_COL32(110, 170, 255, 255), IM_COL32(255, 170, 70, 255),
                              IM_COL32(176, 180, 196, 255), IM_COL32(255, 232, 90, 255),  IM_COL32(90, 228, 235, 255),
                              IM_COL32(222, 150, 255, 255), IM_COL32(255, 90, 90, 255),   IM_COL32(255, 255, 255, 255)};
  return colors.at(std::to_underlying(role));
}

constexpr std::string_view joint_glyph(Text type) {
  constexpr std::array glyphs{icon::rotate_cw, icon::move_horizontal, icon::disc, icon::ruler, icon::link};
  return glyphs.at(static_cast<std::size_t>(std::ranges::find(props::joint_types, type) - props::joint_types.begin()));
}

/// Goes under a line, so that it shows on a scene of its own colour.
inline constexpr ImU32 physics_edge = shade::with_alpha(shade::window, 130);

}  // namespace troupe::editor
