// What a member may do in a project.
#pragma once

#include <optional>
#include <string_view>

namespace troupe::protocol {

/// Each may do all that those before it may: a viewer reads, an editor writes, an owner chooses the members.
enum class Role { viewer, editor, owner };

std::string_view name_of(Role role);
std::optional<Role> parse_role(std::string_view name);
constexpr bool can_edit(Role role) { return role >= Role::editor; }

}  // namespace troupe::protocol
