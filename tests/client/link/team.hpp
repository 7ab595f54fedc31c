// A real server with one project, and people who have it open.
#pragma once

#include <atomic>

#include "client/link/session.hpp"
#include "tests/client/link/edits.hpp"
#include "tests/client/link/local_port.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {

using State = client::Status::State;

/// A Session, with all the news that it has brought.
class Seat {
 public:
  explicit Seat(client::Session::Options options) : session(counting_wakes(std::move(options))) {}

  /// Polls until the condition holds; false if it never does.
  bool until(const std::function<bool()>& condition) {
    return eventually([&] {
      auto news = session.poll();
      notices.append_range(news.notices);
      conflicts.append_range(news.conflicts);
      files.append_range(news.files);
      proposal_news += news.proposals ? 1 : 0;
      replacements += news.replaced ? 1 : 0;
      return condition();
    });
  }
  bool reaches(State state) {
    return until([&] { return session.status().state == state; });
  }
  bool sees(std::string_view name) {
    return until([&] { return count_named(model(), name) > 0; });
  }
  bool is_told(std::string_view words) {
    const auto says = [&](const client::Notice& notice) { return notice.message.contains(words); };
    return until([&] { return std::ranges::any_of(notices, says); });
  }

  const Model& model() { return session.document().model(); }

  /// Commits one step, and returns what it made, if anything.
  RecordId edit(JsonObject step) {
    auto planned = must(try_plan(session.document(), plan_of(std::move(step))));
    must(session.commit(planned.change));
    return planned.made.empty() ? RecordId() : planned.made.front();
  }

  std::atomic<int> wakes = 0;
  std::vector<client::Notice> notices;
  std::vector<client::Conflict> conflicts;
  std::vector<std::string> files;
  int replacements = 0;
  int proposal_news = 0;
  client::Session session;

 private:
  client::Session::Options counting_wakes(client::Session::Options options) {
    options.wake = [this] { ++wakes; };
    return options;
  }
};

/// The accounts "ada" and "bo" are editors of a project with one scene.
class Team {
 public:
  explicit Team(std::vector<std::string> flags = {}) : server(std::move(flags)) {
    project = ProjectId(server.make_project(server.admin_token()));
    for (const std::string name : {"ada", "bo"}) {
      tokens[name] = server.make_account(name);
      server.add_member(project.text(), name);
    }
    auto step = new_scene("Level");
    step["as"] = "$level";
    scene = RecordId(text_at(server.edit(project.text(), server.admin_token(), plan_of(step)), "$level"));
  }

  client::Session::Options options(const std::string& name) const {
    return {{must(client::Address::parse(server.url())), name, tokens.at(name)}, project, folder / name};
  }
  /// The same folder, with no way to the server.
  client::Session::Options cut_off(const std::string& name) const {
    auto result = options(name);
    result.login.server = nowhere.address();
    return result;
  }

  static std::unique_ptr<Seat> open(client::Session::Options options, State state) {
    auto seat = std::make_unique<Seat>(std::move(options));
    REQUIRE(seat->reaches(state));
    REQUIRE(seat->session.loaded());
    return seat;
  }
  std::unique_ptr<Seat> online(const std::string& name) const { return open(options(name), State::saved); }
  std::unique_ptr<Seat> offline(const std::string& name) const { return open(cut_off(name), State::offline); }

  int stored(std::string_view name) { return count_named(Model::from_json(server.records(project.text())), name); }

  TestServer server;
  TemporaryFolder folder;
  LocalPort nowhere;
  std::map<std::string, std::string> tokens;
  ProjectId project;
  RecordId scene;
};

/// Whether both come to hold the same saved document.
inline bool converge(Seat& a, Seat& b) {
  return a.reaches(State::saved) && b.reaches(State::saved) &&
         a.until([&] { return b.until([] { return true; }) && a.model().hash() == b.model().hash(); });
}

}  // namespace troupe::test
