#include "core/game/needs.hpp"

#include "core/commands/references.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime {

std::vector<NeededFile> files_for(const Model& project, const RecordId& scene) {
  std::vector<NeededFile> files;
  std::set<std::string, std::less<>> hashes;
  std::unordered_set<const Record*> seen;
  std::vector<const Record*> waiting;
  if (const Record* root = project.find_live(scene)) waiting.push_back(root);
  while (!waiting.empty()) {
    const Record* top = waiting.back();
    waiting.pop_back();
    walk(*top, [&](const Record& record, std::size_t) {
      const Text hash = record.is(Family::asset) ? record.get(props::file) : Text();
      if (!hash.empty() && hashes.emplace(hash).second) files.push_back({std::string(hash), record.kind->name});
      for_each_reference(record, [&](std::string_view, const RecordId& id) {
        const Record* used = project.find(id);
        const Record* asset = used != nullptr ? used->home() : nullptr;
        if (asset != nullptr && asset->is(Family::asset) && seen.insert(asset).second && asset->live())
          waiting.push_back(asset);
      });
      return true;
    });
  }
  return files;
}

bool LoadingGate::may_step(const World& world, const std::function<bool(const NeededFile&)>& ready) {
  const auto loaded = [&](const RecordId& scene) {
    const auto [entry, fresh] = needs_.try_emplace(scene);
    if (fresh) entry->second = files_for(world.project(), scene);
    std::erase_if(entry->second, ready);
    return entry->second.empty();
  };
  bool may = true;
  for (const auto& scene : world.scenes().running()) may &= loaded(scene->root->id());
  for (const RecordId& scene : world.scenes().coming()) may &= loaded(scene) || !world.scenes().swap_due();
  return may;
}

}  // namespace troupe::runtime
