#include "client/link/status.hpp"

#include "core/base/text.hpp"

namespace troupe::client {

std::string Status::text() const {
  const auto waiting = unsent == 0 ? "" : " with " + counted(unsent, "change");
  switch (state) {
    case State::connecting:
      return "Connecting" + waiting;
    case State::saved:
      return "Saved";
    case State::saving:
      return "Saving";
    case State::offline:
      return "Offline" + waiting;
    case State::database_away:
      return "Waiting for the server's database" + waiting;
    case State::signed_out:
      return "Signed out" + waiting;
    case State::refused:
      return "Refused: " + reason;
    case State::over_quota:
      return "Out of space" + waiting;
    case State::demo:
      return "Demo, not saved";
  }
  std::unreachable();
}

}  // namespace troupe::client
