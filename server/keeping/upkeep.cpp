#include "server/keeping/upkeep.hpp"

#include "server/store/documents.hpp"

namespace troupe::server {

void keep_up(const Keeping& keeping, const std::atomic<bool>& /*stopping*/) {
  store::forget_changes(*keeping.database.borrow(), keeping.settings.history_days);
}

}  // namespace troupe::server
