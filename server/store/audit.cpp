#include "server/store/audit.hpp"

#include "core/base/text.hpp"

namespace troupe::server::store {

void add_audit(Sql& sql, const AuditEntry& entry) {
  sql.query("INSERT INTO audit (actor, address, action, project, sentence) VALUES ($1, $2, $3, nullif($4, ''), $5)",
            {printable(entry.actor), printable(entry.address), entry.action, entry.project.text(),
             printable(entry.sentence, 1000)});
}

}  // namespace troupe::server::store
