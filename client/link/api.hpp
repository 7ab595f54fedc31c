// The server's HTTP routes, as typed calls.
#pragma once

#include <chrono>
#include <map>
#include <stop_token>
#include <vector>

#include "client/link/address.hpp"
#include "core/base/bytes.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/utc.hpp"
#include "protocol/keeping.hpp"
#include "protocol/role.hpp"
#include "protocol/teamwork.hpp"

namespace troupe::client {

/// Converts to a plain Error, so TROUPE_TRY passes it up through a Result.
struct ApiError : Error {
  enum class Cause {
    /// No answer, or a server that cannot serve just now. Trying again may help.
    unreachable,
    /// The token, or the name and password, are not accepted.
    signed_out,
    /// The server understood, and said no.
    refused,
  };
  Cause cause = Cause::unreachable;
  /// The HTTP status and the server's error code; zero and empty when there was no answer.
  unsigned status = 0;
  std::string code;
  /// The figures, if it was refused for want of room in a quota. The same call may then pass later.
  std::optional<protocol::Shortfall> over_quota;
};

template <class T = void>
using ApiResult = std::expected<T, ApiError>;

struct Account {
  std::string name;
  bool admin = false;
  /// Outlasts a rename. Only `Api::me` gives it.
  std::string id;
};

struct ProjectInfo {
  ProjectId id;
  std::string name;
  /// The caller's own.
  protocol::Role role = protocol::Role::viewer;
  /// When it was last edited, such as "2026-03-01T09:30:00Z".
  std::string updated_at;
  /// The owner whose quota it counts against.
  std::string keeper;
  /// False where an administrator sees a project that they are no member of.
  bool member = true;
  /// The link under which guests open it, if it is offered as a demo.
  ProjectId demo;
  /// When it went to the trash, and when it will be deleted for good. Empty unless it is there.
  std::string trashed_at;
  std::string expires_at;

  static ProjectInfo from_json(const Json& json);
};

struct Member {
  std::string name;
  protocol::Role role = protocol::Role::viewer;
};

/// Who is signed in where.
struct Login {
  Address server;
  /// Empty when the token came from outside and the server has not yet said whose it is.
  std::string account;
  /// Empty when signed out.
  std::string token;
  /// Has no account. A Session then opens a private copy of a demo, which is saved nowhere.
  bool guest = false;
};

/// Which of a project's changes to list: the newest `limit` of those that match. Zero or empty sets no bound.
struct ActivityQuery {
  std::int64_t before = 0;
  std::int64_t after = 0;
  protocol::AgentId agent;
  std::size_t limit = 100;
};

struct Patience {
  std::chrono::milliseconds to_connect = std::chrono::seconds(10);
  /// The longest silence in the middle of a call. A large file may take as long as it needs.
  std::chrono::milliseconds to_answer = std::chrono::seconds(60);
};

/// Every call blocks, on a connection of its own, and any number of threads may call at once. It is cheap to copy.
class Api {
 public:
  /// Once `stop` is requested, calls under way and later ones fail at once as unreachable.
  explicit Api(Login login, std::stop_token stop = {}, Patience patience = {});

  /// Needs no token.
  ApiResult<Login> sign_in(std::string_view name, std::string_view password) const;
  /// Ends the token on the server.
  ApiResult<> sign_out() const;
  ApiResult<Account> me() const;
  ApiResult<std::vector<Account>> users() const;
  ApiResult<> create_user(const Account& account, std::string_view password) const;

  /// Last edited first.
  ApiResult<std::vector<ProjectInfo>> projects() const;
  ApiResult<ProjectInfo> project(const ProjectId& project) const;
  ApiResult<ProjectInfo> create_project(std::string_view name) const;

  ApiResult<std::vector<Member>> members(const ProjectId& project) const;
  /// Adds a member, or changes one's role.
  ApiResult<> set_member(const ProjectId& project, const Member& member) const;
  ApiResult<> remove_member(const ProjectId& project, std::string_view name) const;

  /// The live records, as `Model::from_json` takes them.
  ApiResult<JsonObject> records(const ProjectId& project) const;
  /// Returns the ids behind the plan's aliases, once the edit is stored.
  ApiResult<std::map<std::string, RecordId>> edit(const ProjectId& project, const Json& plan) const;

  ApiResult<> put_file(const ProjectId& project, std::string_view hash, ByteView bytes) const;
  /// Fails unless the bytes have that hash.
  ApiResult<Bytes> get_file(const ProjectId& project, std::string_view hash) const;
  /// The hashes of the files that the project holds.
  ApiResult<std::vector<std::string>> files(const ProjectId& project) const;

  /// Oldest first, without those that were revoked.
  ApiResult<std::vector<protocol::Agent>> agents(const ProjectId& project) const;
  /// The answer holds its token, which is never shown again. With no `lifetime` it does not expire.
  ApiResult<protocol::Agent> create_agent(const ProjectId& project, std::string_view name, protocol::AgentRole role,
                                          std::optional<std::chrono::seconds> lifetime = {}) const;
  ApiResult<protocol::Agent> pause_agent(const ProjectId& project, const protocol::AgentId& agent, bool paused) const;
  ApiResult<protocol::Agent> set_agent_role(const ProjectId& project, const protocol::AgentId& agent,
                                            protocol::AgentRole role) const;
  ApiResult<> revoke_agent(const ProjectId& project, const protocol::AgentId& agent) const;

  /// Newest first.
  ApiResult<std::vector<protocol::Activity>> activity(const ProjectId& project, const ActivityQuery& query = {}) const;
  ApiResult<protocol::Reversion> revert(const ProjectId& project, std::int64_t number) const;
  /// Takes back all that the agent changed at `since` or later.
  ApiResult<protocol::Reversion> revert_agent(const ProjectId& project, const protocol::AgentId& agent,
                                              Moment since) const;

  /// Those that wait for a decision, oldest first, without their plans.
  ApiResult<std::vector<protocol::Proposal>> proposals(const ProjectId& project) const;
  /// With its plan.
  ApiResult<protocol::Proposal> proposal(const ProjectId& project, const protocol::ProposalId& id) const;
  ApiResult<protocol::Proposal> accept(const ProjectId& project, const protocol::ProposalId& id) const;
  ApiResult<protocol::Proposal> reject(const ProjectId& project, const protocol::ProposalId& id,
                                       std::string_view reason) const;

  // For the calls in other headers. `path` is below /api/v1/.
  ApiResult<Bytes> perform(std::string_view method, std::string_view path, ByteView body, std::string_view type) const;
  /// Fails unless the answer is an object with the key `expected`, if one is given.
  ApiResult<Json> ask(std::string_view method, std::string_view path, std::string_view expected = {},
                      const Json& body = {}) const;

 private:
  Login login_;
  std::stop_token stop_;
  Patience patience_;
};

}  // namespace troupe::client
