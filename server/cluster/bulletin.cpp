#include "server/cluster/bulletin.hpp"

#include <utility>

#include "server/base/log.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;
using std::to_underlying;

constexpr std::string_view channel = "troupe";
constexpr std::chrono::milliseconds poll = 200ms;

void notify(Sql& sql, const JsonObject& note) { sql.query("SELECT pg_notify($1, $2)", {channel, to_text(note)}); }

JsonObject json_of(const News& news) {
  return {{"account", to_underlying(news.account)}, {"project", news.project.text()}};
}

std::int64_t whole_at(const Json& note, std::string_view key) {
  return static_cast<std::int64_t>(number_at(note, key));
}

}  // namespace

void post_news(Sql& sql, const News& news) { notify(sql, json_of(news)); }

Bulletin::Bulletin(ServerId self, const Settings& settings, const Database& database)
    : self_(self), settings_(settings), database_(database) {
  connect();
}

void Bulletin::connect() {
  std::unique_ptr<Sql> sql = database_.connect();
  sql->listen(channel, [this](std::string_view text) { notes_.push_back(parse_json(text).value_or(Json())); });
  sql_ = std::move(sql);
}

void Bulletin::start(Reader reader) {
  thread_ = std::jthread([this, reader = std::move(reader)](const std::stop_token& stop) { run(stop, reader); });
}

std::shared_ptr<Bulletin::Unread> Bulletin::post(Sql& sql, const News& news) {
  auto unread = std::make_shared<Unread>();
  unread->servers.insert_range(std::views::keys(store::other_servers(sql, self_)));
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(unread_, [](const auto& entry) { return entry.second.expired(); });
    unread->number = ++postings_;
    unread_[unread->number] = unread;
  }
  JsonObject note = json_of(news);
  note["from"] = to_underlying(self_);
  note["number"] = unread->number;
  notify(sql, note);
  return unread;
}

void Bulletin::await(Sql& sql, Unread& unread) {
  const Time deadline = Clock::now() + settings_.lease_time;
  std::unique_lock lock(mutex_);
  while (!answered_.wait_for(lock, poll, [&] { return unread.servers.empty(); }) && Clock::now() < deadline) {
    lock.unlock();
    const Contacts living = store::other_servers(sql, self_);
    lock.lock();
    std::erase_if(unread.servers, [&](ServerId server) { return !living.contains(server); });
  }
}

void Bulletin::run(const std::stop_token& stop, const Reader& reader) {
  while (!stop.stop_requested()) {
    try {
      if (!sql_) {
        connect();
        reader.catch_up(*sql_);
      }
      if (notes_.empty()) sql_->await_notice(poll);
      // What was posted before a query arrives no later than its answer.
      const Time asked = Clock::now();
      const bool checks = asked - heard() > settings_.lease_time / 6;
      if (checks) sql_->query("SELECT 1");
      for (const Json& note : std::exchange(notes_, {})) take(note, reader);
      if (checks) heard_ = asked;
    } catch (const std::exception& error) {
      if (sql_) log::warning("News from other servers cannot be heard now: {}", error.what());
      sql_.reset();
      std::this_thread::sleep_for(poll);
    }
  }
}

void Bulletin::take(const Json& note, const Reader& reader) {
  const auto sender = static_cast<ServerId>(whole_at(note, "from"));
  const std::int64_t number = whole_at(note, "number");
  if (sender == self_) return;
  if (member(note, "to") == nullptr) {
    reader.read(*sql_, {AccountId{whole_at(note, "account")}, ProjectId(text_at(note, "project"))});
    notify(*sql_, {{"from", to_underlying(self_)}, {"to", to_underlying(sender)}, {"number", number}});
  } else if (whole_at(note, "to") == to_underlying(self_)) {
    const std::scoped_lock lock(mutex_);
    const auto found = unread_.find(number);
    if (const auto unread = found == unread_.end() ? nullptr : found->second.lock()) unread->servers.erase(sender);
    answered_.notify_all();
  }
}

}  // namespace troupe::server
