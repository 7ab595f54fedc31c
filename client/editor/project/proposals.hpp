// The plans that agents have proposed, and the one that this person is looking at.
#pragma once

#include "client/editor/project/requests.hpp"
#include "client/editor/project/review.hpp"

namespace troupe::editor {

class Proposals {
 public:
  Proposals(Workspace& workspace, Review& review, const Remote& remote)
      : workspace_(workspace), review_(review), listing_(remote), fetching_(remote), deciding_(remote) {}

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
  Ghost* ghost() const { return chosen_ ? review_.ghost() : nullptr; }
  /// Why the chosen plan cannot be accepted as the project is now.
  const std::string& obstacle() const { return obstacle_; }

  bool deciding() const { return deciding_.busy(); }
  void accept();
  void reject(std::string reason);

 private:
  void take_list(std::vector<protocol::Proposal> list);
  bool edits_matter();
  void try_chosen();
  void decided(const client::ApiResult<protocol::Proposal>& answer);

  Workspace& workspace_;
  Review& review_;
  std::vector<protocol::Proposal> pending_;
  std::string error_;
  std::uint64_t news_seen_ = 0;

  protocol::ProposalId chosen_;
  Json plan_;
  /// Every key and text in the plan, and so every id that it names.
  std::unordered_set<std::string> words_;
  /// The same in each try, so that what the plan makes keeps its identity.
  std::vector<RecordId> new_ids_;
  std::string obstacle_;
  /// Nothing before the first try.
  std::optional<std::uint64_t> tried_revision_;
  std::optional<double> retry_at_;
  double try_seconds_ = 0;

  Requests listing_;
  Requests fetching_;
  Requests deciding_;
};

}  // namespace troupe::editor
