// What the people in a project are looking at, read from their presence.
#pragma once

#include <span>

#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::server {

/// One open editor. A client may put anything in its presence, so what is missing or wrong is left out.
struct Person {
  std::string name;
  RecordId scene;
  Box view;
  std::optional<Vec2> pointer;
  std::vector<RecordId> selection;
  bool dragging = false;
};

/// Those named `first`, then the others by name. Of one person's editors, the one under their pointer leads.
std::vector<Person> people_in(std::span<const Json> states, std::string_view first);

/// For the argument "person".
Result<const Person*> find_person(const std::vector<Person>& people, std::string_view name);

}  // namespace troupe::server
