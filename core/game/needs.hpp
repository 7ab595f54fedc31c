// The files that a scene needs, so that a game can wait for them rather than show it half loaded.
#pragma once

#include "core/runtime/world.hpp"

namespace troupe::runtime {

struct NeededFile {
  std::string hash;
  /// Of the record that names it: "texture", "font" or "sound".
  std::string_view kind;
};

/// Whatever its objects lead to, through assets, prefabs and graphs, but not through other scenes.
std::vector<NeededFile> files_for(const Model& project, const RecordId& scene);

/// Tells a host when to hold back the next step. The game's clock stands meanwhile, so loading never changes a run.
class LoadingGate {
 public:
  /// `ready` starts loading a file, and says whether that is over, in success or not. It is also asked about the scenes
  /// that are coming, so that they load while a transition closes.
  bool may_step(const World& world, const std::function<bool(const NeededFile&)>& ready);

 private:
  std::map<RecordId, std::vector<NeededFile>> needs_;
};

}  // namespace troupe::runtime
