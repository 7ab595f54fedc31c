// The part of Link that comes before the socket: finding the account's work on disk, or fetching a guest's demo.
#include "client/link/link.hpp"
#include "client/link/projects_api.hpp"
#include "client/link/renamed_account.hpp"
#include "core/document/copy.hpp"

namespace troupe::client {

void Link::claim_account_folder() {
  account_id_ = account_id(options_.folder, options_.login, stop_.get_token());
  if (account_id_.empty()) return;
  if (const auto claimed = claim_folder(options_.folder, options_.login, account_id_, options_.project); !claimed) {
    tell(Level::warning, claimed.error().message);
  }
}

bool Link::is_same_account() const {
  return !account_id_.empty() && account_id({}, options_.login, stop_.get_token()) == account_id_;
}

void Link::open_demo() {
  const auto records = demo_records(Api(options_.login, stop_.get_token()), options_.project);
  if (!records && records.error().cause == ApiError::Cause::unreachable) {
    facts_.status = {.state = State::offline, .reason = records.error().message};
    return post([this] { open_demo(); }, std::chrono::seconds(2));
  }
  const Result<Bytes> state =
      records ? fresh_document(*records, limits::document_bytes) : std::unexpected(Error{records.error().message});
  if (!state) {
    facts_.status = {.state = State::refused, .reason = state.error().message};
    return tell(Level::error, state.error().message);
  }
  replica_ = Replica(Stored{.whole = true, .updates = {*state}});
  facts_.status = {.state = State::demo,
                   .reason = "This is your own copy of a demo. Closing it discards your changes."};
  transfers_->set_login(options_.login);
}

}  // namespace troupe::client
