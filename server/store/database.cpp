#include "server/store/database.hpp"

#include <libpq-fe.h>

#include <pqxx/pqxx>

#include "server/base/few.hpp"

namespace troupe::server {
namespace {

DatabaseError failure_of(std::string_view message, std::string_view code) {
  // The classes for connections, resources and an operator's intervention; a lost connection has no code at all.
  const std::string_view kind = code.substr(0, 2);
  return {std::string(message.substr(0, message.find('\n'))),
          kind.empty() || kind == "08" || kind == "53" || kind == "57"};
}

/// Turns libpqxx's exceptions into DatabaseError.
template <class Action>
auto translated(const Action& action) {
  try {
    return action();
  } catch (const pqxx::failure& failure) {
    throw failure_of(failure.what(), failure.sqlstate());
  }
}

/// Parameters as libpq takes them.
class RawParameters {
 public:
  explicit RawParameters(std::initializer_list<Parameter> parameters) {
    texts_.reserve(parameters.size());
    for (const Parameter& parameter : parameters) std::visit(*this, parameter);
  }

  void operator()(std::string_view text) { add(texts_.emplace_back(text), false); }
  void operator()(std::int64_t number) { add(texts_.emplace_back(std::to_string(number)), false); }
  void operator()(bool flag) { add(flag ? "t" : "f", false); }
  // libpq reads a null pointer as SQL's null.
  void operator()(Binary binary) { add(binary.bytes.empty() ? ByteView("") : binary.bytes, true); }

  PGresult* execute(PGconn* raw, const std::string& name, bool binary_result) const {
    return PQexecPrepared(raw, name.c_str(), static_cast<int>(values_.size()), values_.data(), sizes_.data(),
                          binary_.data(), binary_result ? 1 : 0);
  }

 private:
  void add(ByteView value, bool binary) {
    values_.push_back(value.begin());
    sizes_.push_back(static_cast<int>(value.size()));
    binary_.push_back(binary ? 1 : 0);
  }

  Few<std::string> texts_;
  Few<const char*> values_;
  Few<int> sizes_;
  Few<int> binary_;
};
using RawResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

std::vector<Row> rows_of(const RawResult& result) {
  std::vector<Row> rows;
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    std::vector<std::string>& columns = rows.emplace_back().columns;
    for (int column = 0; column < PQnfields(result.get()); ++column)
      columns.emplace_back(PQgetvalue(result.get(), row, column), PQgetlength(result.get(), row, column));
  }
  return rows;
}

PGconn* connect(const std::string& address) {
  // libpq's own complaint quotes the address, password and all.
  PQconninfoOption* options = PQconninfoParse(address.c_str(), nullptr);
  if (options == nullptr) {
    throw DatabaseError("its address is not like postgresql://USER@HOST/NAME or \"host=HOST dbname=NAME\".", false);
  }
  PQconninfoFree(options);
  return static_cast<PGconn*>(pqxx::connection(address).release_raw_connection());
}

[[noreturn]] void copy_failed(const PGconn* raw) {
  const std::string_view message = PQerrorMessage(raw);
  throw DatabaseError(std::string(message.substr(0, message.find('\n'))), PQstatus(raw) != CONNECTION_OK);
}

void expect(const PGconn* raw, PGresult* result, ExecStatusType wanted) {
  const ExecStatusType status = PQresultStatus(result);
  PQclear(result);
  if (status != wanted) copy_failed(raw);
}

void finish_copy(PGconn* raw) {
  expect(raw, PQgetResult(raw), PGRES_COMMAND_OK);
  PQclear(PQgetResult(raw));
}

}  // namespace

struct Sql::State {
  explicit State(const std::string& address)
      : raw(connect(address)), connection(pqxx::connection::seize_raw_connection(raw)) {}

  const std::string& name_of(const char* statement) {
    if (const auto found = prepared.find(statement); found != prepared.end()) return found->second;
    const std::string name = "troupe" + std::to_string(prepared.size());
    translated([&] { connection.prepare(name, statement); });
    return prepared.emplace(statement, name).first->second;
  }

  RawResult execute(const char* statement, std::initializer_list<Parameter> parameters, bool binary_result) {
    RawResult result(RawParameters(parameters).execute(raw, name_of(statement), binary_result), PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
      const char* code = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
      throw failure_of(PQerrorMessage(raw), code != nullptr ? code : "");
    }
    if (listens) translated([&] { connection.get_notifs(); });
    return result;
  }

  /// Owned by `connection`, which has no binary COPY or results, and costs more for each statement.
  PGconn* raw;
  pqxx::connection connection;
  std::unordered_map<const char*, std::string> prepared;
  std::optional<bool> can_flush;
  bool listens = false;
};

Sql::Sql(const std::string& address, std::string_view name)
    : state_(translated([&] { return std::make_unique<State>(address); })) {
  // A receipt promises that an edit is on disk, whatever the database's own default.
  script(R"(SET client_encoding = 'UTF8'; SET client_min_messages = 'error';
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off')");
  // Both spare others' commits: the default method keeps a core busy much longer with a large update, and written pages
  // that are left to pile up all go to disk at the next checkpoint.
  script(R"(SELECT set_config(name, value, false)
            FROM (VALUES ('default_toast_compression', 'lz4'), ('backend_flush_after', '256kB')) AS wanted (name, value)
              JOIN pg_settings USING (name)
            WHERE source = 'default' AND (enumvals IS NULL OR value = ANY(enumvals)))");
  query("SELECT set_config('application_name', $1, false)", {name});
}

Sql::~Sql() = default;

std::vector<Row> Sql::query(const char* statement, std::initializer_list<Parameter> parameters) {
  return rows_of(state_->execute(statement, parameters, false));
}

std::vector<Row> Sql::query_bytes(const char* statement, std::initializer_list<Parameter> parameters) {
  return rows_of(state_->execute(statement, parameters, true));
}

void Sql::script(std::string_view statements) {
  translated([&] { pqxx::nontransaction(state_->connection).exec(statements); });
}

void Sql::copy_out(const std::string& statement, const std::function<void(ByteView)>& take) {
  PGconn* raw = state_->raw;
  expect(raw, PQexec(raw, statement.c_str()), PGRES_COPY_OUT);
  char* row = nullptr;
  for (int size = PQgetCopyData(raw, &row, 0); size > 0; size = PQgetCopyData(raw, &row, 0)) {
    const std::unique_ptr<char, void (*)(void*)> owner(row, PQfreemem);
    take({row, static_cast<std::size_t>(size)});
  }
  finish_copy(raw);
}

void Sql::copy_in(const std::string& statement, const std::function<Bytes()>& next) {
  PGconn* raw = state_->raw;
  expect(raw, PQexec(raw, statement.c_str()), PGRES_COPY_IN);
  for (Bytes piece = next(); !piece.empty(); piece = next()) {
    if (PQputCopyData(raw, piece.data(), static_cast<int>(piece.size())) != 1) copy_failed(raw);
  }
  if (PQputCopyEnd(raw, nullptr) != 1) copy_failed(raw);
  finish_copy(raw);
}

void Sql::listen(std::string_view channel, std::function<void(std::string_view)> take) {
  state_->listens = true;
  translated([&] {
    state_->connection.listen(channel, [take = std::move(take)](pqxx::notification note) { take(note.payload); });
  });
}

void Sql::await_notice(std::chrono::milliseconds longest) {
  translated([&] { state_->connection.await_notification(longest.count() / 1000, longest.count() % 1000 * 1000); });
}

void Sql::expect_to_write(std::size_t bytes) {
  constexpr int version_15 = 150'000;
  if (bytes <= part_bytes || PQserverVersion(state_->raw) < version_15) return;
  // Every commit would wait while a new file is filled with zeros. What this leaves unwritten of the last one costs the
  // commits that follow far less.
  query(R"(
      SELECT set_config(name, 'off', true) FROM pg_settings
      WHERE name = 'wal_init_zero' AND source = 'default' AND has_parameter_privilege('wal_init_zero', 'SET'))");
}

void Sql::flush() {
  if (!state_->can_flush) {
    state_->can_flush = query(R"(SELECT has_function_privilege(
        to_regprocedure('pg_logical_emit_message(boolean, text, text, boolean)'), 'EXECUTE'))")
                            .at(0)
                            .flag(0);
  }
  if (*state_->can_flush) query("SELECT pg_logical_emit_message(false, 'troupe', ''::text, flush => true)");
}

bool Sql::alive() noexcept {
  try {
    query("SELECT 1");
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

Transaction::Transaction(Sql& sql) : sql_(sql) { sql_.script("BEGIN"); }

Transaction::~Transaction() {
  try {
    if (open_) sql_.script("ROLLBACK");
  } catch (const std::exception&) {
    // libpq takes a null for a connection that is lost.
    sql_.state_->raw = nullptr;
    sql_.state_->connection.close();
  }
}

void Transaction::commit() {
  sql_.script("COMMIT");
  open_ = false;
}

void Database::GiveBack::operator()(Sql* sql) const {
  const std::scoped_lock lock(database->mutex_);
  database->idle_.emplace_back(sql);
}

std::unique_ptr<Sql> Database::take_idle() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Sql> sql = std::move(idle_.back());
  idle_.pop_back();
  return sql;
}

Database::Loan Database::borrow() {
  std::unique_ptr<Sql> sql = take_idle();
  while (sql && !sql->alive()) sql = take_idle();
  if (!sql) sql = connect();
  return {sql.release(), GiveBack{this}};
}

}  // namespace troupe::server
