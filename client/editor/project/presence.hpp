// What a person shows the others while working, and how that travels as a Yjs awareness state.
#pragma once

#include "client/link/status.hpp"
#include "core/scene/stage.hpp"

namespace troupe::editor {

struct Presence {
  RecordId scene;
  /// In the scene; nothing while the pointer is elsewhere.
  std::optional<Vec2> pointer;
  /// The part of the scene that they see.
  Box view;
  bool following = false;
  std::vector<RecordId> selection;
  /// The gesture in flight.
  Previews previews;

  /// Reads any state: what is missing or wrong is left out.
  static Presence from_json(const Json& state);
};

/// The state for `presence`, with as much of `selection` and `previews` as fits the limit on its size.
JsonObject presence_state(const Presence& presence, std::span<const RecordId> selection, const Previews& previews);

struct Teammate {
  std::uint64_t client = 0;
  std::string name;
  Color color;
  Presence presence;
};

/// Everyone who is there gives each account the same colour, and no two accounts one colour while there are enough.
std::map<std::string, Color> colors_for(const std::set<std::string>& names);

}  // namespace troupe::editor
