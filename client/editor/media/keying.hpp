// A timeline as it is being edited on one object: what it would look like, and the plans that add keys.
#pragma once

#include "client/editor/media/media_kit.hpp"
#include "core/runtime/animation/timeline.hpp"

namespace troupe::editor {

/// A value that is being dragged or typed for the playhead. It becomes a key once it is let go.
struct HeldValue {
  std::string path;
  std::string property;
  Json value;
};

/// Good for one frame of the editor.
class Keying {
 public:
  Keying(Desk& desk, const Record& asset);

  /// Null where there is no subject, or it has no such object.
  const Record* target(std::string_view path);
  /// The field of a track's property on its target, or failing that on any kind that has one. Null if none has.
  const Field* field(const Track& track);
  const Track* track(std::string_view path, std::string_view property) const;
  /// What a key would hold that left the object as it is stored.
  Json rest(std::string_view path, std::string_view property);
  /// What a key would hold that left the timeline as it is at that time.
  Json value_at(std::string_view path, std::string_view property, double time);

  /// Shows a value as if it were a key at the playhead.
  void lay_over(const HeldValue& held);
  /// The objects as they are at the playhead.
  Previews posed();

  /// A property that had no keys also gets one at the start, so that it moves from there.
  JsonObject key_step(std::string_view path, std::string_view property, double time, const Json& value);
  /// Stores one key, and selects it.
  void set_key(std::string_view path, std::string_view property, double time, const Json& value);
  /// Sets a key at the playhead from the value that the object has in its scene.
  void key_from_scene(std::string_view path, std::string_view property);
  /// A menu item for each property of the object at `path`, which does `key_from_scene`.
  void property_items(std::string_view path);

  Desk& desk;
  Workspace& workspace;
  const Record& asset;
  Cue& cue;
  Timeline timeline;
  /// The object or prefab that it is shown on; null if none is chosen.
  const Record* subject;
  TrackTargets targets;

 private:
  bool relative(std::string_view path, std::string_view property) const;
};

/// The live animators that play this timeline, in the order of the tree.
std::vector<const Record*> animators_of(const Model& model, const RecordId& timeline);

/// Opens a timeline's tab, shown on `subject`.
void open_timeline(Desk& desk, const RecordId& timeline, const RecordId& subject);

/// "Back in out" for "back_in_out".
std::string easing_title(std::string_view preset);
/// Its line from corner to corner, and beyond where it overshoots.
void paint_easing(const Easing& easing, ImVec2 min, ImVec2 max, ImU32 color);

}  // namespace troupe::editor
