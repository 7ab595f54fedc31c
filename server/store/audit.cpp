#include "server/store/audit.hpp"

#include <limits>

#include "core/base/text.hpp"

namespace troupe::server::store {

void add_audit(Sql& sql, const AuditEntry& entry) {
  sql.query("INSERT INTO audit (actor, address, action, project, sentence) VALUES ($1, $2, $3, nullif($4, ''), $5)",
            {printable(entry.actor), printable(entry.address), entry.action, entry.project.text(),
             printable(entry.sentence, 1000)});
}

std::vector<protocol::AuditEvent> read_audit(Sql& sql, const protocol::AuditQuery& query) {
  std::vector<protocol::AuditEvent> events;
  const std::int64_t before = query.before > 0 ? query.before : std::numeric_limits<std::int64_t>::max();
  for (const Row& row :
       sql.query(R"(
      SELECT id, utc_text(happened_at), actor, address, action, project, sentence FROM audit
      WHERE id < $1 AND ($2 = '' OR lower(actor) = lower($2)) AND ($3 = '' OR starts_with(action || '.', $3 || '.'))
        AND ($4 = '' OR project = $4) AND strpos(lower(concat_ws(' ', actor, address, action, sentence) COLLATE "default"), lower($5)) > 0
        AND (happened_at >= nullif($6, '')::timestamptz) IS NOT FALSE
      ORDER BY id DESC LIMIT $7)",
                 {before, query.actor, query.action, query.project.text(), query.text, query.since, query.limit})) {
    events.push_back(
        {row.number(0), row.text(1), row.text(2), row.text(3), row.text(4), ProjectId(row.text(5)), row.text(6)});
  }
  return events;
}

}  // namespace troupe::server::store
