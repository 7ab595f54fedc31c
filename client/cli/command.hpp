// The commands of `troupe`. Each takes the parsed command line and returns what to print.
#pragma once

#include "client/link/profile.hpp"
#include "core/base/geometry.hpp"

namespace troupe::cli {

/// Every command's arguments; each reads its own.
struct Arguments {
  client::Profile profile = client::Profile::of_user();
  std::string url;
  /// Of an account, a new project, an agent or a tile layer.
  std::string name;
  bool password_from_input = false;
  bool admin = false;
  std::string role = "editor";
  std::string starter;
  std::string project;
  /// The plan, the project folder or the file to import.
  std::string path;
  std::string scene;
  std::optional<Box> area;
  std::vector<std::string> hidden;
  bool transparent = false;
  std::string output;
  /// Of an export.
  std::string format = "troupe";
  bool watch = false;
  bool pixel_art = false;
  /// For a command that prints as it goes.
  bool json = false;
  std::optional<std::chrono::seconds> lifetime;
  Moment since;
  /// Of a change.
  std::int64_t number = 0;
  client::ActivityQuery query{.limit = 20};
  std::string proposal;
  std::string reason;
};

struct Report {
  /// What `--json` prints; null if the command has written its own output.
  Json json = JsonObject();
  /// What is printed otherwise.
  std::vector<std::string> lines;
  /// For standard error, either way.
  std::vector<std::string> warnings;
  /// False when the command ran, and what it found is bad news.
  bool passed = true;

  /// Adds each line of `text`.
  void add_lines(std::string_view text);
};

struct Failure {
  static constexpr std::string_view usage_code = "usage";

  Failure(const Error& error, std::string_view error_code = "failed") : message(error.message), code(error_code) {}
  Failure(const client::ApiError& error);

  std::string message;
  /// The server's own, or "unreachable", "usage" or "failed".
  std::string code;
  /// The figures, if a quota is the reason.
  std::optional<protocol::Shortfall> shortfall;
};

template <class T = Report>
using Outcome = std::expected<T, Failure>;

inline std::unexpected<Failure> wrong_usage(std::string message) {
  return std::unexpected(Failure(Error{std::move(message)}, Failure::usage_code));
}

/// The remembered or overridden login, if it has a token.
Outcome<client::Login> signed_in(const Arguments& arguments);

// accounts.cpp
Outcome<> log_in(const Arguments& arguments);
Outcome<> log_out(const Arguments& arguments);

// projects.cpp
Outcome<> create_project(const Arguments& arguments);
Outcome<> list_projects(const Arguments& arguments);
Outcome<> add_member(const Arguments& arguments);
Outcome<> remove_member(const Arguments& arguments);
Outcome<> list_members(const Arguments& arguments);

// agents.cpp
/// The agent with the id or name `arguments.name`. One that was revoked is looked for among the project's changes.
Outcome<protocol::AgentId> find_author(const client::Api& api, const Arguments& arguments);
Outcome<> create_agent(const Arguments& arguments);
Outcome<> list_agents(const Arguments& arguments);
Outcome<> pause_agent(const Arguments& arguments);
Outcome<> resume_agent(const Arguments& arguments);
Outcome<> set_agent_role(const Arguments& arguments);
Outcome<> revoke_agent(const Arguments& arguments);

// activity.cpp
Outcome<> list_activity(const Arguments& arguments);
Outcome<> revert_change(const Arguments& arguments);
Outcome<> revert_agent(const Arguments& arguments);

// proposals.cpp
Outcome<> list_proposals(const Arguments& arguments);
Outcome<> show_proposal(const Arguments& arguments);
Outcome<> accept_proposal(const Arguments& arguments);
Outcome<> reject_proposal(const Arguments& arguments);

// bridge.cpp
Outcome<> bridge_mcp(const Arguments& arguments);

// writing.cpp
Outcome<> edit_project(const Arguments& arguments);
Outcome<> import_path(const Arguments& arguments);

// reading.cpp
Outcome<> validate_project(const Arguments& arguments);
Outcome<> render_scene(const Arguments& arguments);
Outcome<> export_project(const Arguments& arguments);
Outcome<> export_one_art(const Arguments& arguments);
Outcome<> print_tiles(const Arguments& arguments);

}  // namespace troupe::cli
