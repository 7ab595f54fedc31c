// What several events ask before they start.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/runtime/pointing.hpp"

namespace troupe::runtime::nodes {

/// Whether the frontmost thing under the pointer is the behaviour's object, or part of it.
inline bool pointer_is_over(Call& call) {
  return is_within(call.world().pointing().under_pointer(), call.things().whole(call.self()));
}

/// Notes a flag in the node's memory, and returns whether it has just become `wanted`.
inline bool becomes(Call& call, bool now, bool wanted) {
  return std::exchange(call.memory(), Value(now)).flag() != now && now == wanted;
}

inline Port with_port() {
  return port::text("with", "", "Only objects of this name, class, prefab or behaviour; with none, any.");
}

/// If the contact is in this phase and passes the input "with", gives "other", "mine" and "theirs".
inline bool hears_contact(Call& call, Contact::Phase phase) {
  const Contact& contact = *call.happening().contact;
  if (contact.phase != phase) return false;
  Object* other = call.world().find(contact.other.body);
  Object* theirs = call.world().find(contact.other.collider);
  const std::string with = call.text("with");
  const auto fits = [&](Object* object) { return object != nullptr && call.things().is_called(*object, with); };
  if (!with.empty() && !fits(other) && !fits(theirs)) return false;
  call.give("other", call.value_of(other));
  call.give("mine", call.value_of(call.world().find(contact.self.collider)));
  call.give("theirs", call.value_of(theirs));
  return true;
}

}  // namespace troupe::runtime::nodes
