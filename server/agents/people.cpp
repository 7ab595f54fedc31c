#include "server/agents/people.hpp"

#include "core/base/text.hpp"
#include "core/schema/property.hpp"

namespace troupe::server {
namespace {

std::optional<Vec2> scene_point(const Json* value) {
  const auto point = as_vec2(value);
  return point && Range{}.contains(point->x) && Range{}.contains(point->y) ? point : std::nullopt;
}

}  // namespace

std::vector<Person> people_in(std::span<const Json> states, std::string_view first) {
  std::vector<Person> people;
  for (const Json& state : states) {
    const Json* user = member(state, "user");
    if (user == nullptr || member(*user, "agent") != nullptr) continue;
    Person& person = people.emplace_back(std::string(text_at(*user, "name")), RecordId(text_at(state, "scene")));
    for (const Json& corner : array_at(state, "view")) {
      if (const auto point = scene_point(&corner)) person.view.add(*point);
    }
    person.pointer = scene_point(member(state, "pointer"));
    for (const Json& id : array_at(state, "selection")) {
      if (id.is_string()) person.selection.emplace_back(id.get_string());
    }
    person.dragging = !object_at(state, "previews").empty();
  }
  std::ranges::sort(people, {}, [&](const Person& person) {
    return std::tuple(person.name != first, std::string_view(person.name), !person.pointer, person.view.empty());
  });
  return people;
}

Result<const Person*> find_person(const std::vector<Person>& people, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Person& person : people) {
    if (lowered(person.name) == lowered(name)) return &person;
    names.push_back(person.name);
  }
  if (names.empty()) return fail("\"person\" names {}, but nobody has the project open now.", in_quotes(name));
  return fail("\"person\" names {}, who is not here now. The nearest name of those who are is {}.", in_quotes(name),
              in_quotes(nearest(name, names)));
}

}  // namespace troupe::server
