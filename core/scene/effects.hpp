// Shaders and particles as one object uses them: compiled, and with its own values for their exposed variables.
#pragma once

#include "core/art/effects/field.hpp"
#include "core/document/values.hpp"
#include "core/scene/pictures.hpp"

namespace troupe {

struct Effect {
  std::shared_ptr<const art::Formula> formula;
  std::vector<float> uniforms;
  /// One for each of the formula's textures; nothing where that is none.
  std::vector<std::optional<Reel>> textures;
  /// For a shader, in whole pixels.
  double padding = 0;
};

/// What an emitter shows.
struct Emitter {
  std::shared_ptr<const Effect> effect;
  art::Emission emission;
  /// About how far its particles go, in its own coordinates.
  Box reach;
  float seed = 0;
  double prewarm = 0;
  double pace = 1;
  /// When it was switched on and off, in the seconds of whatever shows it.
  double since = 0;
  double until = std::numeric_limits<double>::infinity();

  /// Its own time at that moment.
  double time_at(double seconds) const { return prewarm + (seconds - since) * pace; }
};

class EffectShelf {
 public:
  explicit EffectShelf(ArtShelf& art) : art_(art) {}

  /// Call when any asset, or a preview of one, may have changed.
  void look_again();
  /// Null unless `id` is a live shader that compiles. `user` holds the values, if there is one.
  std::shared_ptr<const Effect> shader(const Model& model, const RecordId& id, const Values* user,
                                       const KeysOver& over) {
    return effect(model, id, "shader", user, over);
  }
  /// The same for the particles that `user` names.
  std::shared_ptr<const Emitter> emitter(const Model& model, const Values& user, const KeysOver& over);

 private:
  struct Compiled {
    std::uint64_t stamp = 0;
    bool current = false;
    std::shared_ptr<const art::Formula> formula;
    /// By its uniforms and textures, so that objects with equal values share one.
    std::map<std::pair<std::vector<float>, std::vector<RecordId>>, std::weak_ptr<const Effect>> effects;
    std::size_t effects_when_swept = 0;
  };
  std::shared_ptr<const Effect> effect(const Model& model, const RecordId& id, std::string_view kind,
                                       const Values* user, const KeysOver& over);

  ArtShelf& art_;
  std::unordered_map<RecordId, Compiled> compiled_;
};

}  // namespace troupe
