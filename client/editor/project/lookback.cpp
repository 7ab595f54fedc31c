#include "client/editor/project/lookback.hpp"

#include "client/link/keeping_api.hpp"
#include "core/base/text.hpp"
#include "core/commands/versions.hpp"

namespace troupe::editor {
namespace {

using client::Api;
using client::ApiResult;
using protocol::Snapshot;
using Clock = std::chrono::steady_clock;

/// With no id, the project as it is now. Copying the editor's own replica instead would hold up a frame.
ApiResult<std::shared_ptr<const Model>> fetch_model(const Api& api, const ProjectId& project,
                                                    const protocol::SnapshotId& id) {
  return (id ? snapshot_records(api, project, id) : api.records(project)).transform([](const JsonObject& records) {
    return std::make_shared<const Model>(Model::from_json(records));
  });
}

}  // namespace

std::optional<double> Lookback::update(double now) {
  taker_.update();
  if (restore_ && !taker_.busy()) finish_restore(*std::exchange(restore_, std::nullopt));
  // While one snapshot gives way to another, the first stays on show. A gesture is finished on what it began on.
  const bool ready = model_ != nullptr || !opened_;
  if (ready && workspace_.previews().empty()) show_model();
  return shown() && compared_ ? follow_comparison(now) : std::nullopt;
}

void Lookback::show_model() {
  std::shared_ptr<const Model> last = workspace_.looking_back();
  if (last == model_) return;
  review_.show(nullptr);
  workspace_.look_back(model_);
  // Freeing a large Model takes longer than a frame.
  discarding_.run(
      [last = std::move(last)](const std::stop_token&) mutable { return std::exchange(last, {}) != nullptr; },
      [](bool) {});
}

void Lookback::open(const Snapshot& snapshot) {
  close();
  opened_ = snapshot;
  fetching_.ask([id = snapshot.id](const Api& api, const ProjectId& project) { return fetch_model(api, project, id); },
                [this](ApiResult<std::shared_ptr<const Model>> model) {
                  if (model) {
                    model_ = std::move(*model);
                    return;
                  }
                  workspace_.log.add(Level::error, fmt::format("The snapshot {} could not be opened. {}",
                                                               in_quotes(opened_->name), model.error().message));
                  close();
                });
}

void Lookback::close() {
  compare_with(std::nullopt);
  fetching_.cancel();
  taker_.cancel();
  restore_.reset();
  opened_.reset();
  model_.reset();
}

void Lookback::compare_with(std::optional<Snapshot> other) {
  comparing_.cancel();
  if (compared_ && workspace_.looking_back()) review_.show(nullptr);
  compared_ = std::move(other);
  comparison_error_.clear();
  compared_at_.reset();
  compare_again_at_.reset();
}

std::optional<double> Lookback::follow_comparison(double now) {
  if (comparing_.busy() || workspace_.session.status().state == client::Status::State::saving) return std::nullopt;
  if (compared_at_) {
    if (compared_->id || compared_at_ == workspace_.present().revision()) return std::nullopt;
    // However large the project, comparing takes a small share of the time, the server's too.
    if (!compare_again_at_) compare_again_at_ = now + std::max(0.5, 10 * compare_seconds_);
    if (now < *compare_again_at_) return *compare_again_at_ - now;
  }
  fetch_comparison();
  return std::nullopt;
}

void Lookback::fetch_comparison() {
  const bool first = !compared_at_;
  compared_at_ = workspace_.present().revision();
  compare_again_at_.reset();
  comparing_.ask(
      [from = model_, id = compared_->id](const Api& api, const ProjectId& project) {
        return fetch_model(api, project, id).transform([&](const std::shared_ptr<const Model>& to) {
          return std::make_shared<Ghost>(*from, change_between(*from, *to));
        });
      },
      [this, first, start = Clock::now()](ApiResult<std::shared_ptr<Ghost>> ghost) {
        compare_seconds_ = std::chrono::duration<double>(Clock::now() - start).count();
        comparison_error_ = ghost ? "" : ghost.error().message;
        if (!ghost) return;
        review_.show(std::move(*ghost));
        if (first) review_.bring_into_view();
      });
}

void Lookback::restore(const RecordId& root) {
  const Record* record = model_->find(root);
  restore_ = {root, fmt::format("{} from {}", record != nullptr ? in_quotes(record->title()) : "the project",
                                in_quotes(opened_->name))};
  taker_.take_before("restoring " + restore_->what);
}

void Lookback::finish_restore(const Restore& restore) {
  auto change = workspace_.session.editable().and_then(
      [&] { return try_restore(workspace_.session.document(), *model_, restore.root, "Restore " + restore.what); });
  if (change && change->empty()) {
    return workspace_.log.add(Level::info, fmt::format("Restoring {} would change nothing.", restore.what));
  }
  const Result<> stored = change.and_then([&](const Change& made) { return workspace_.session.commit(made); });
  if (!stored) return workspace_.log.add(Level::error, stored.error().message);
  close();
  show_model();
  workspace_.record(*change);
  workspace_.log.add(Level::info, fmt::format("Restored {}. Ctrl+Z takes it back.", restore.what));
}

}  // namespace troupe::editor
