// Reads what one record shows, with previews laid over it. Private to the Stage.
#pragma once

#include "core/scene/stage.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {

/// The one place where a record's keys are merged: a preview's, else its own, else the default.
class Values {
 public:
  Values(const Record& record, const Previews& previews) : record_(record) {
    if (const auto found = previews.find(record.id); found != previews.end()) preview_ = &found->second;
  }

  template <class T>
  auto get(const Property<T>& property) const {
    const Json* previewed = preview_ == nullptr ? nullptr : preview_->if_contains(property.key);
    return previewed == nullptr ? record_.get(property) : read(previewed, property);
  }

 private:
  const Record& record_;
  const JsonObject* preview_ = nullptr;
};

/// What a record sets for itself, before anything is inherited.
struct OwnStyle {
  Transform transform;
  Color tint;
  bool visible = true;
  bool locked = false;
  bool has_content = false;
};

class Resolver {
 public:
  /// Sets the item's `pose`, `local` and `look`.
  OwnStyle resolve(Item& item, const Model& model, const Previews& previews);

  /// Reads a texture again if a sprite has used it, and returns whether it changed.
  bool refresh_texture(const RecordId& id, const Model& model, const Previews& previews);
  bool refresh_textures(const Model& model, const Previews& previews);
  std::size_t texture_count() const { return textures_.size(); }
  /// Every sprite must be resolved again afterwards.
  void forget_textures() { textures_.clear(); }

 private:
  const Texture& texture(const RecordId& id, const Model& model, const Previews& previews);

  std::unordered_map<RecordId, Texture> textures_;
  Typesetter typesetter_;
};

/// Sets what follows from the item's parent: `world`, `bounds`, `tint`, `visible`, `locked` and `draws`.
/// `carry`, if given, then moves it in the scene.
void inherit(Item& item, const OwnStyle& own, const Transform* carry);

}  // namespace troupe
