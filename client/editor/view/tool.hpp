// A tool of the scene view: what the pointer does there, with a strip of options and marks of its own.
#pragma once

#include <memory>

namespace troupe::editor {

struct Desk;

/// The first tool that is `active` has the pointer; the select tool is the last, and always is. A tool's keys are
/// Actions. The view pans, zooms and places comments itself, and calls a tool only while a scene or a prefab is open.
class Tool {
 public:
  Tool() = default;
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool() = default;

  /// Asked first in each frame. A tool that loses the pointer while `busy` is cancelled.
  virtual bool active() = 0;
  /// Whether it has a strip of options now, which it may while not active.
  virtual bool has_strip() { return active(); }
  /// One line of widgets, each a frame high, beside the view's own. It fills a child window of its own.
  virtual void draw_strip() {}
  /// Once a frame while active, before the scene is drawn. `hovered` is whether the pointer is over the scene and free.
  virtual void update(bool hovered) = 0;
  /// Once a frame, active or not, over the scene and clipped to it.
  virtual void paint() = 0;

  /// Whether a stroke or a drag is under way. The view then neither pans nor opens a menu.
  virtual bool busy() const = 0;
  /// Drops what is under way. The view calls it on Escape while `busy`, and when the scene goes.
  virtual void cancel() = 0;
  /// Escape while active and not busy. Returns whether it took the key, which otherwise clears the selection.
  virtual bool escape() { return false; }
  /// While true of the active tool, the right button neither pans nor opens the context menu.
  virtual bool takes_right_button() const { return false; }
};

std::unique_ptr<Tool> tile_tool(Desk& desk);
/// Outlines colliders and joints, and drags the handles of the selected one.
std::unique_ptr<Tool> physics_tool(Desk& desk);

}  // namespace troupe::editor
