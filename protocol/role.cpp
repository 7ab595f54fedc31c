#include "protocol/role.hpp"

namespace troupe::protocol {

std::string_view name_of(Role role) {
  if (role == Role::owner) return "owner";
  return role == Role::editor ? "editor" : "viewer";
}

std::optional<Role> parse_role(std::string_view name) {
  for (const Role role : {Role::viewer, Role::editor, Role::owner}) {
    if (name_of(role) == name) return role;
  }
  return std::nullopt;
}

}  // namespace troupe::protocol
