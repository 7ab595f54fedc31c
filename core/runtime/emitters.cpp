#include "core/runtime/emitters.hpp"

#include "core/runtime/world.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::runtime {

void Emitters::added(std::span<Object* const> objects) {
  for (const Object* object : objects) {
    if (object->is("emitter")) world_.show(*object, props::emitting_since.key, world_.time());
  }
}

void Emitters::changed(Object& object, std::string_view key) {
  if (key != props::emitting.key || !object.is("emitter")) return;
  world_.show(object, (object.get(props::emitting) ? props::emitting_since : props::emitted_until).key, world_.time());
}

}  // namespace troupe::runtime
