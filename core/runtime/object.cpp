#include "core/runtime/object.hpp"

namespace troupe::runtime {

Transform Object::world() const {
  Transform transform = Transform::of(pose);
  for (const Object* above = parent; above != nullptr && above->parent != nullptr; above = above->parent) {
    transform = Transform::of(above->pose) * transform;
  }
  transform.origin = transform.origin + anchor_offset;
  return transform;
}

bool Object::visible() const {
  for (const Object* object = this; object != nullptr; object = object->parent) {
    if (!object->get(props::visible)) return false;
  }
  return true;
}

Object* Object::nearest(std::string_view kind) {
  Object* object = this;
  while (object != nullptr && !object->is(kind)) object = object->parent;
  return object;
}

Object& mover_of(Object& object) {
  const auto body = std::ranges::find_if(object.children, [](const Object* child) { return child->is("body"); });
  return object.prefab && body != object.children.end() ? **body : object;
}

void for_each_under(Object& top, const std::function<void(Object&)>& visit) {
  visit(top);
  // The Population keeps trees within `limits::tree_depth`.
  for (Object* child : top.children) for_each_under(*child, visit);
}

}  // namespace troupe::runtime
