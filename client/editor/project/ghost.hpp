// How a change that is not made yet would look: the records that it touches, as they would be, in a Model apart.
#pragma once

#include "core/commands/differences.hpp"
#include "core/document/grid.hpp"
#include "core/scene/stage.hpp"

namespace troupe::editor {

class Ghost {
 public:
  /// Whether it also shows the instances of a prefab that changes, which takes a look at every record.
  enum class Reach { instances, touched };

  /// Costs what `change` touches, with what is under that and the assets that it names. Keeps no pointer into `now`.
  Ghost(const Model& now, const Change& change, Reach reach = Reach::instances);
  Ghost(const Ghost&) = delete;
  Ghost& operator=(const Ghost&) = delete;

  const std::vector<Difference>& differences() const { return differences_; }
  /// Also holds what those records stand under and refer to.
  const Model& model() const { return model_; }
  /// Good until it is asked for another scene.
  const Stage& stage(const RecordId& scene, const FontSource& fonts = {});
  /// Whether an item of the last `stage` is part of the ghost, rather than just something that it stands under.
  bool shows(std::size_t item_index) const { return shown_[item_index]; }
  /// The cells that would be emptied, by layer.
  const std::map<RecordId, std::vector<Cell>>& erased() const { return erased_; }

 private:
  std::vector<Difference> differences_;
  /// The objects that would look different, each with all that is under it.
  std::unordered_set<RecordId> restyled_;
  Model model_;
  Stage stage_;
  std::map<RecordId, std::vector<Cell>> erased_;
  std::vector<bool> shown_;
};

}  // namespace troupe::editor
