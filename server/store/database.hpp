// Connections to PostgreSQL. Every call blocks, so none belongs on a strand.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <variant>
#include <vector>

#include "core/base/bytes.hpp"

namespace troupe::server {

/// What any function of the store may throw.
struct DatabaseError : std::runtime_error {
  DatabaseError(const std::string& message, bool is_away) : std::runtime_error(message), away(is_away) {}
  /// The database is out of reach or out of resources, as opposed to having refused a statement.
  bool away;
};

/// Files and compacted states are written in parts of this size, which reach the disk about as soon as the smallest
/// commit does.
constexpr std::size_t part_bytes = std::size_t{256} * 1024;

struct Binary {
  ByteView bytes;
};
using Parameter = std::variant<std::string_view, std::int64_t, bool, Binary>;

/// A row's columns as PostgreSQL writes them. A null is empty.
struct Row {
  std::vector<std::string> columns;

  const std::string& text(std::size_t column) const { return columns.at(column); }
  std::int64_t number(std::size_t column) const { return std::stoll(text(column)); }
  bool flag(std::size_t column) const { return text(column) == "t"; }
};

/// One connection. Outside a Transaction each statement commits by itself.
class Sql {
 public:
  /// `name` is what `pg_stat_activity` calls it.
  explicit Sql(const std::string& address, std::string_view name = "troupe-server");
  ~Sql();

  /// `statement` is a literal, and is prepared once for each connection.
  std::vector<Row> query(const char* statement, std::initializer_list<Parameter> parameters = {});
  /// As `query`, for large values: each column must be `text` or `bytea`, and comes as its plain bytes.
  std::vector<Row> query_bytes(const char* statement, std::initializer_list<Parameter> parameters);
  /// Any number of statements, with no parameters.
  void script(std::string_view statements);
  /// Runs a `COPY … TO STDOUT`. If `take` throws, the connection is good only for closing.
  void copy_out(const std::string& statement, const std::function<void(ByteView)>& take);
  /// Runs a `COPY … FROM STDIN` on what `next` gives, up to the first empty piece.
  void copy_in(const std::string& statement, const std::function<Bytes()>& next);
  /// From now on `take` is given each NOTIFY on `channel`, during any call but the copies.
  void listen(std::string_view channel, std::function<void(std::string_view payload)> take);
  /// Returns once a NOTIFY has come, or after `longest`.
  void await_notice(std::chrono::milliseconds longest);
  /// If that is much, the open transaction makes new files of the write-ahead log without filling them first. It does
  /// nothing before PostgreSQL 15, without the right to set `wal_init_zero`, or where someone has set that.
  void expect_to_write(std::size_t bytes);
  /// Puts on disk what a long transaction has written so far, which the next commit of anyone else would have to do. It
  /// does nothing before PostgreSQL 17, or without the right to call `pg_logical_emit_message`.
  void flush();
  /// Asks the database.
  bool alive() noexcept;
  std::chrono::steady_clock::time_point opened() const { return opened_; }

 private:
  friend class Transaction;
  struct State;
  std::unique_ptr<State> state_;
  const std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
};

/// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Sql& sql);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Sql& sql_;
  bool open_ = true;
};

/// Lends connections to any thread, and keeps them for the next.
class Database {
 public:
  struct GiveBack {
    Database* database = nullptr;
    void operator()(Sql* sql) const;
  };
  using Loan = std::unique_ptr<Sql, GiveBack>;

  Database(std::string address, std::string name) : address_(std::move(address)), name_(std::move(name)) {}
  /// A connection for its caller to keep.
  std::unique_ptr<Sql> connect() const { return std::make_unique<Sql>(address_, name_); }
  /// A connection that has just answered, so that a restart of the database fails no later request.
  Loan borrow();

 private:
  std::unique_ptr<Sql> take_idle();

  std::string address_;
  std::string name_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Sql>> idle_;
};

}  // namespace troupe::server
