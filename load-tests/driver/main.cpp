// Drives more sync sockets than Node.js can, on loopback. It reads one path a project from standard input, prints "go"
// when the measured part starts, and then the result as JSON. load-tests/sync/limits.mjs runs it.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "core/base/json.hpp"
#include "load-tests/driver/room.hpp"

namespace troupe::load {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr Seconds warm_up = 2s;
constexpr Seconds longest_drain = 10s;

/// In steps of a tenth of a millisecond, up to ten seconds.
class Delays {
 public:
  void add(Clock::duration delay) {
    ++counts_[std::min<std::size_t>(delay / 100us, counts_.size() - 1)];
    ++count_;
  }
  std::size_t count() const { return count_; }
  double milliseconds(double share) const {
    std::size_t step = 0;
    for (std::size_t below = counts_[0]; static_cast<double>(below) < share * static_cast<double>(count_);)
      below += counts_[++step];
    return static_cast<double>(step + 1) / 10;
  }

 private:
  std::vector<std::size_t> counts_ = std::vector<std::size_t>(100'000);
  std::size_t count_ = 0;
};

/// Sends every message when it is due, whatever the server does. The senders of all projects take even turns.
class Run {
 public:
  Run(const Plan& plan, double rate, std::deque<Room>& rooms)
      : plan_(plan),
        rooms_(rooms),
        senders_(rooms.size() * plan.senders),
        first_measured_(static_cast<std::size_t>(warm_up.count() * rate)),
        gap_(1 / rate / static_cast<double>(senders_)) {
    for (std::size_t index = 0; index < rooms.size() * plan.clients; ++index) {
      epoll_event event{.events = EPOLLIN, .data = {.u64 = index}};
      ::epoll_ctl(sockets_, EPOLL_CTL_ADD, rooms[index / plan.clients].socket(index % plan.clients), &event);
    }
  }

  JsonObject play() {
    Clock::time_point began;
    std::clock_t used = 0;
    const std::size_t turns = senders_ * plan_.sends_each;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      while (Clock::now() < due(turn)) read(due(turn));
      if (turn == first_measured_ * senders_) {
        std::cout << "go\n" << std::flush;
        began = Clock::now();
        used = std::clock();
      }
      // Also when it is behind, or the server would take it for a client that does not read.
      if (turn % 64 == 0) read({});
      rooms_[turn % senders_ / plan_.senders].send(turn % plan_.senders, turn / senders_);
    }
    while (missing() > 0 && Clock::now() < due(turns) + longest_drain) read(Clock::now() + 10ms);
    const double seconds = Seconds(Clock::now() - began).count();
    return {{"deliveries", delays_.count()},
            {"missing", missing()},
            {"p50", delays_.milliseconds(0.5)},
            {"p99", delays_.milliseconds(0.99)},
            {"max", delays_.milliseconds(1)},
            {"driverCores", static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC / seconds}};
  }

 private:
  Clock::time_point due(std::size_t turn) const {
    return start_ + std::chrono::duration_cast<Clock::duration>(gap_ * static_cast<double>(turn));
  }

  std::size_t missing() const {
    return std::ranges::fold_left(rooms_ | std::views::transform(&Room::missing), std::size_t{0}, std::plus());
  }

  void read(Clock::time_point until) {
    const timespec wait{.tv_nsec = std::clamp<Clock::duration>(until - Clock::now(), 0s, 500ms) / 1ns};
    pollfd any{.fd = sockets_, .events = POLLIN};
    if (::ppoll(&any, 1, &wait, nullptr) <= 0) return;
    std::array<epoll_event, 64> events{};
    const int count = ::epoll_wait(sockets_, events.data(), static_cast<int>(events.size()), 0);
    for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(count, 0)))) {
      const std::size_t room = event.data.u64 / plan_.clients;
      std::optional<Clock::time_point> now;
      rooms_[room].read(event.data.u64 % plan_.clients, [&](std::size_t sender, std::size_t number) {
        if (!now) now = Clock::now();
        if (number >= first_measured_) delays_.add(*now - due(number * senders_ + room * plan_.senders + sender));
      });
    }
  }

  const Plan& plan_;
  std::deque<Room>& rooms_;
  const std::size_t senders_;
  const std::size_t first_measured_;
  const Seconds gap_;
  const int sockets_ = ::epoll_create1(0);
  const Clock::time_point start_ = Clock::now() + 100ms;
  Delays delays_;
};

/// Takes each path as it comes: adds the plan's objects to that project, or joins it if there are none.
int visit(const Plan& plan) {
  std::cout << "ready\n" << std::flush;
  for (std::string path; std::getline(std::cin, path); std::cout << "done\n" << std::flush)
    plan.objects.empty() ? join(plan, path) : add_objects(plan, path);
  return 0;
}

int run(int argc, char** argv) {
  Plan plan;
  double rate = 30;
  double seconds = 10;
  std::size_t objects = 0;
  bool visits = false;
  CLI::App app("Load for a Troupe server on 127.0.0.1.");
  app.add_option("--port", plan.port)->required();
  app.add_option("--clients", plan.clients, "In each project")->check(CLI::Range(2, 5000));
  app.add_option("--senders", plan.senders, "How many of those send")->check(CLI::Range(1, 1000));
  app.add_option("--pointers", plan.pointers, "Whether they send presence instead of edits");
  app.add_option("--objects", objects, "To add first")->check(CLI::Range(0, 200'000));
  app.add_flag("--visit", visits, "Only add those to each project, or else join it, and say when that is done");
  app.add_option("--rate", rate, "Messages a second from each sender")->check(CLI::Range(1.0, 100.0));
  app.add_option("--seconds", seconds)->check(CLI::Range(1, 120));
  CLI11_PARSE(app, argc, argv);
  plan.objects = new_objects(objects);
  if (visits) return visit(plan);
  plan.sends_each = static_cast<std::size_t>((warm_up.count() + seconds) * rate);
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);

  std::deque<Room> rooms;
  for (std::string path; std::getline(std::cin, path);) rooms.emplace_back(plan, path);
  if (rooms.empty() || plan.senders > plan.clients)
    throw std::runtime_error("Give a project, and a client for each sender.");
  std::cout << to_text(Run(plan, rate, rooms).play()) << '\n' << std::flush;
  // The connections stay while the server is measured.
  std::this_thread::sleep_for(200ms);
  return 0;
}

}  // namespace
}  // namespace troupe::load

int main(int argc, char** argv) {
  try {
    return troupe::load::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
