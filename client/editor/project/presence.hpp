// What a person shows the others while working, and how that travels as a Yjs awareness state.
#pragma once

#include "client/link/status.hpp"
#include "core/scene/stage.hpp"
#include "protocol/teamwork.hpp"

namespace troupe::editor {

struct Presence {
  /// The scene or asset whose tab is in front.
  RecordId scene;
  /// In the scene; nothing while the pointer is elsewhere.
  std::optional<Vec2> pointer;
  /// The part of the scene that they see.
  Box view;
  bool following = false;
  /// The part of that asset which they have opened within its tab, such as a state of a machine.
  RecordId inside;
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

/// An agent that is at work in the project.
struct PresentAgent {
  protocol::AgentId id;
  std::string name;
  std::string works_for;
  Color color;
  /// A sentence; may be empty.
  std::string doing;
  /// Its last change, or zero, and the records of that.
  std::int64_t change = 0;
  std::vector<RecordId> changed;
  Presence presence;
};

/// A person and an agent may have the same name.
struct Identity {
  bool agent = false;
  std::string name;
  friend auto operator<=>(const Identity&, const Identity&) = default;
};

/// Everyone who is there gives each the same colour, and no two one colour while there are enough. People choose first,
/// and an agent never has the colour of the person with its name.
std::map<Identity, Color> colors_for(const std::set<Identity>& present);

/// Who is in the project beside the editor of `account`.
struct Company {
  std::vector<Teammate> people;
  /// By name, and each once, however many connections it has.
  std::vector<PresentAgent> agents;
  /// With that of `account`.
  std::map<Identity, Color> colors;

  static Company of(const client::Peers& peers, const std::string& account);
};

}  // namespace troupe::editor
