// The plans that agents have proposed, and the one that this person is looking at.
#pragma once

#include "client/editor/project/ghost.hpp"
#include "client/editor/project/requests.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

class Proposals {
 public:
  Proposals(Workspace& workspace, const Remote& remote)
      : workspace_(workspace), listing_(remote), fetching_(remote), deciding_(remote) {}

  /// At the start of a frame, since trying a plan stirs the Model. Returns in how many seconds it has more to do.
  std::optional<double> update(double now);

  /// Oldest first.
  const std::vector<protocol::Proposal>& pending() const { return pending_; }
  /// Why the list may be out of date.
  const std::string& error() const { return error_; }
  void refresh();

  const protocol::Proposal* chosen() const;
  /// Fetches its plan, and brings its ghost into view. The empty id puts the ghost away.
  void choose(const protocol::ProposalId& id);
  /// Null while the plan is on its way, and while there is an `obstacle`.
  Ghost* ghost() const { return ghost_.get(); }
  /// Changes whenever `ghost` does.
  std::uint64_t version() const { return version_; }
  /// Why the chosen plan cannot be accepted as the project is now.
  const std::string& obstacle() const { return obstacle_; }

  void go_to(const Difference& difference);
  /// A scene that exists only in the ghost, while the view shows that in place of the open one.
  const RecordId& visited_scene() const { return visited_; }
  void end_visit();

  bool deciding() const { return deciding_.busy(); }
  void accept();
  void reject(std::string reason);

 private:
  void take_list(std::vector<protocol::Proposal> list);
  bool edits_matter();
  void try_chosen();
  /// Opens or visits the first scene that any of them is in, and returns the area that they take there.
  Box open_scene_of(std::span<const Difference> differences);
  void decided(const client::ApiResult<protocol::Proposal>& answer);
  std::pair<const Record*, std::uint64_t> attention();

  Workspace& workspace_;
  std::vector<protocol::Proposal> pending_;
  std::string error_;
  std::uint64_t news_seen_ = 0;

  protocol::ProposalId chosen_;
  Json plan_;
  /// Every key and text in the plan, and so every id that it names.
  std::unordered_set<std::string> words_;
  /// The same in each try, so that what the plan makes keeps its identity.
  std::vector<RecordId> new_ids_;
  std::unique_ptr<Ghost> ghost_;
  std::string obstacle_;
  std::uint64_t version_ = 0;
  /// Nothing before the first try.
  std::optional<std::uint64_t> tried_revision_;
  std::optional<double> retry_at_;
  double try_seconds_ = 0;

  RecordId visited_;
  Camera camera_before_visit_;
  /// Opening a scene or selecting something ends a visit.
  std::pair<const Record*, std::uint64_t> attention_before_visit_;

  Requests listing_;
  Requests fetching_;
  Requests deciding_;
};

}  // namespace troupe::editor
