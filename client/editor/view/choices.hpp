// What this person has chosen for the scene view: which marks and outlines show, and what a drag snaps to.
#pragma once

namespace troupe::editor {

struct Desk;

enum class Choice {
  grid,
  rulers,
  marks,
  camera_frames,
  clip_areas,
  collision_outlines,
  solid_tiles,
  sort_lines,
  comment_pins,
  teammates,
  parallax,
  animations,
  snap_to_grid,
  snap_to_objects,
  tilemap_grid,
};

/// Choices are kept with the preferences.
bool chosen(const Desk& desk, Choice choice);
void choose(Desk& desk, Choice choice, bool on);

inline constexpr double largest_grid = 4096;
/// The side of a square of the grid, where no tilemap gives its own.
double grid_size(const Desk& desk);
void set_grid_size(Desk& desk, double size);

/// Once a frame, whatever tab is in front.
void update_aids(Desk& desk);

}  // namespace troupe::editor
