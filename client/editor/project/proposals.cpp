#include "client/editor/project/proposals.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using client::Api;
using client::ApiResult;
using protocol::Proposal;

void collect_words(const Json& value, std::unordered_set<std::string>& words) {
  if (const auto* text = value.if_string()) words.emplace(*text);
  if (const auto* list = value.if_array()) {
    for (const Json& element : *list) collect_words(element, words);
  }
  if (const auto* object = value.if_object()) {
    for (const auto& [key, inner] : *object) {
      words.emplace(key);
      collect_words(inner, words);
    }
  }
}

}  // namespace

std::optional<double> Proposals::update(double now) {
  if (news_seen_ != workspace_.proposal_news() && !listing_.busy()) refresh();
  if (chosen_ && workspace_.looking_back()) choose({});
  if (plan_.is_null() || tried_revision_ == workspace_.revision()) return std::nullopt;
  if (!tried_revision_) {
    try_chosen();
    review_.bring_into_view();
    return std::nullopt;
  }
  if (!retry_at_ && !edits_matter()) {
    tried_revision_ = workspace_.revision();
    return std::nullopt;
  }
  // However large the plan, trying it takes a small share of the time, and none out of this person's gesture.
  if (deciding() || !workspace_.previews().empty()) return std::nullopt;
  if (!retry_at_) retry_at_ = now + std::max(0.25, 20 * try_seconds_);
  if (now < *retry_at_) return *retry_at_ - now;
  try_chosen();
  return std::nullopt;
}

void Proposals::refresh() {
  news_seen_ = workspace_.proposal_news();
  listing_.cancel();
  listing_.ask([](const Api& api, const ProjectId& project) { return api.proposals(project); },
               [this](ApiResult<std::vector<Proposal>> list) {
                 error_ = list ? "" : list.error().message;
                 if (list) take_list(std::move(*list));
               });
}

void Proposals::take_list(std::vector<Proposal> list) {
  const Proposal* looked_at = chosen();
  if (looked_at != nullptr && !std::ranges::contains(list, chosen_, &Proposal::id)) {
    if (!deciding()) {
      workspace_.log.add(Level::info,
                         fmt::format("The proposal {} has been decided or withdrawn.", in_quotes(looked_at->label)));
    }
    choose({});
  }
  pending_ = std::move(list);
}

const Proposal* Proposals::chosen() const {
  const auto found = std::ranges::find(pending_, chosen_, &Proposal::id);
  return found != pending_.end() ? &*found : nullptr;
}

void Proposals::choose(const protocol::ProposalId& id) {
  if (chosen_) review_.show(nullptr);
  fetching_.cancel();
  chosen_ = id;
  plan_ = nullptr;
  words_.clear();
  new_ids_.clear();
  obstacle_.clear();
  tried_revision_.reset();
  if (!id) return;
  fetching_.ask([id](const Api& api, const ProjectId& project) { return api.proposal(project, id); },
                [this](ApiResult<Proposal> whole) {
                  if (whole) plan_ = std::move(whole->plan);
                  collect_words(plan_, words_);
                  if (!whole) obstacle_ = "Its plan could not be fetched. " + whole.error().message;
                });
}

/// Whether what was edited since the last try could change its outcome.
bool Proposals::edits_matter() {
  // A copy reads records that its plan does not name.
  if (ghost() == nullptr || workspace_.tree_revision() > *tried_revision_ || words_.contains("duplicate")) return true;
  const Model& model = workspace_.model();
  const auto changed = model.changed_since(model.revision() - (workspace_.revision() - *tried_revision_));
  return !changed || std::ranges::any_of(*changed, [&](const RecordId& id) {
    return words_.contains(id.text()) || ghost()->model().find(id) != nullptr;
  });
}

void Proposals::try_chosen() {
  const auto start = std::chrono::steady_clock::now();
  std::size_t used = 0;
  const auto new_id = [&] {
    if (used == new_ids_.size()) new_ids_.push_back(RecordId::random());
    return new_ids_[used++];
  };
  const auto planned = try_plan(workspace_.session.document(), plan_, new_id, {chosen()->author, true});
  review_.show(planned ? std::make_shared<Ghost>(workspace_.model(), planned->change) : nullptr);
  obstacle_ = planned ? "" : "It no longer fits the project. " + planned.error().message;
  tried_revision_ = workspace_.revision();
  retry_at_.reset();
  try_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Proposals::accept() {
  deciding_.ask([id = chosen_](const Api& api, const ProjectId& project) { return api.accept(project, id); },
                [this](const ApiResult<Proposal>& answer) { decided(answer); });
}

void Proposals::reject(std::string reason) {
  deciding_.ask([id = chosen_, reason = std::move(reason)](
                    const Api& api, const ProjectId& project) { return api.reject(project, id, reason); },
                [this](const ApiResult<Proposal>& answer) { decided(answer); });
}

void Proposals::decided(const ApiResult<Proposal>& answer) {
  refresh();
  if (!answer) return workspace_.log.add(Level::error, answer.error().message);
  workspace_.log.add(Level::info, answer->state == Proposal::State::accepted
                                      ? fmt::format("Accepted {}. Activity can revert it.", in_quotes(answer->label))
                                      : fmt::format("Rejected {}.", in_quotes(answer->label)));
  if (chosen_ == answer->id) choose({});
  std::erase_if(pending_, [&](const Proposal& proposal) { return proposal.id == answer->id; });
}

}  // namespace troupe::editor
