// One scene, flattened and resolved, and kept up to date at the cost of what changed.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "core/base/image.hpp"
#include "core/document/model.hpp"
#include "core/scene/item.hpp"

namespace troupe {

/// Keys laid over the stored ones while a gesture is in flight; null stands for the default. Any content is safe: a
/// value of the wrong shape reads as the default, and a preview cannot change a record's kind or place.
using Previews = std::unordered_map<RecordId, JsonObject>;

/// For all the instances of one Stage together.
inline constexpr std::size_t most_inner_items = 100'000;

/// The size of the game's screen, which anchors go by.
Vec2 screen_of(const Model& model);

/// Items point into the Model, so call `update` after the Model changes (or a Draft was open) and before using them.
class Stage {
 public:
  Stage();
  Stage(Stage&&) noexcept;
  Stage& operator=(Stage&&) noexcept;
  ~Stage();

  /// Shows `root`, a scene, a prefab or any other record, with what is under it; nothing if it is not live. Returns
  /// whether anything on the stage may have changed. Assign a fresh Stage when the Model is replaced by another. A text
  /// whose font `fonts` has not given is set in the built-in one, until an update in which it does.
  bool update(const Model& model, const RecordId& root, const Previews& previews = {}, const FontSource& fonts = {});

  /// Applies parallax for a view with this centre, or with none takes it away, until the next call. It moves the items
  /// themselves, so drawing, picking and handles agree. Returns whether any moved.
  bool look_from(std::optional<Vec2> center);

  /// Moves these records by `change` in the scene until the next call, at a fraction of the cost of a preview for
  /// each. None of them may be under another.
  void carry(std::span<const RecordId> ids, const Transform& change);
  /// The same for those of the last call.
  void carry_on(const Transform& change);

  /// The items with these indexes have moved that far in the scene.
  struct Slide {
    std::size_t first;
    std::size_t end;
    Vec2 way;
  };
  /// Grows for as long as a drag is all that changes the stage, and leaves its order alone. Then it is another list.
  std::shared_ptr<const std::vector<Slide>> slides() const;

  struct Posed {
    const RecordId* id;
    Pose pose;
  };
  /// Gives records these poses in place of their own, for a running game. Call it again after each `update`.
  void pose(std::span<const Posed> poses);

  /// In the tree's order, parents first, hidden ones too. The first is the root. What an instance shows comes directly
  /// after it, before any children of its own.
  std::span<const Item* const> items() const;
  /// The same items from back to front, by `z` and `sortY`.
  std::span<const Item* const> drawing_order() const;
  /// `item` and everything under it.
  std::span<const Item* const> subtree(const Item& item) const {
    return items().subspan(item.index, item.end - item.index);
  }
  /// An inner item has the id `INSTANCE.PATH`.
  const Item* find(const RecordId& id) const;
  /// The items that draw nothing themselves, but for inner ones, in no order, found without reading the others.
  const std::unordered_set<const Item*>& blanks() const;

  /// Whether instances show less than their prefabs hold, since they would pass `most_inner_items` or the limits
  /// of one `expand`.
  bool cut_short() const;

  Color background() const;
  /// Around `item` and what is under it, in the scene. Hidden items count only if `item` is hidden too. Clip areas
  /// among them limit their children, and a repeating sprite counts once.
  Box bounds(const Item& item) const;
  /// Around every visible item, cameras too.
  Box bounds() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
